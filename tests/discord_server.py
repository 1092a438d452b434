"""A simulated Discord server, with the bot in it. Nothing here reaches the network."""

from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import discord
import simcord

from cli.discord.bot import Bot
from cli.discord.table import TableFile
from tests.conftest import evening
from tracker import Campaign


class Server:
    """`gm` owns the application. `kara`, `smith` and `stranger` are the other members."""

    def __init__(self, env, new_bot):
        self.env, self._new_bot = env, new_bot
        guild = env.create_guild()
        self.channel, self.elsewhere = map(guild.create_text_channel, ("table", "elsewhere"))
        self.gm, self.kara, self.smith, self.stranger = (
            guild.add_member(env.create_user(name)) for name in ("gm", "kara", "smith", "stranger")
        )
        self._own()

    def _own(self):
        """The simulator has the bot own itself."""
        self.env.bot.application.owner = discord.Object(self.gm.id)

    async def restart(self, meanwhile=lambda: None):
        await self.env.bot.close()
        meanwhile()
        await self.env.restart_bot(self._new_bot())
        self._own()

    async def set_up(self, **seats):
        await self.ask(self.gm, "table here")
        for user, who in seats.items():
            await self.ask(self.gm, "table seat", user=getattr(self, user), who=who)

    async def ask(self, user, command, /, channel=None, **options):
        """The answer to a slash command."""
        return await self.answer(await user.slash(channel or self.channel, command, **options))

    async def line(self, user, line, **options):
        return await self.ask(user, "wreck", line=line, **options)

    async def press(self, user, entry, label, text=None, which=None):
        result = await user.click(self.post(entry), label=label)
        fields = {"text": text} | ({"entry": which} if which else {})
        return await self.answer(await user.submit_modal(result, fields) if text else result)

    async def answer(self, result):
        """Every answer is for the asker alone."""
        assert result.response.ephemeral
        await self.wait()
        return await text_of(result.response)

    async def suggested(self, user, command, option, typed="", channel=None):
        choices = await user.autocomplete(channel or self.channel, command, option, typed)
        return [each["value"] for each in choices]

    async def wait(self, seconds=0.6):
        await self.env.advance_time(seconds)

    def messages(self, channel=None):
        """Those that everyone in a channel sees."""
        return (channel or self.channel).history(viewer=self.stranger)

    @property
    def feed(self):
        return [each.content for each in self.messages()]

    def post(self, entry):
        (found,) = (each for each in self.messages() if each.content.startswith(f"**#{entry}** "))
        return found


async def text_of(message):
    """A message with its files."""
    files = [(await each.read()).decode() for each in message.attachments]
    return "\n".join([message.content, *files])


def labels(message):
    return [button.label for row in message.components for button in row.children]


@asynccontextmanager
async def discord_server(location="campaign.wreck"):
    path = Path(location).absolute()  # noqa: ASYNC240
    open_campaign = partial(Campaign, path, seed=1, clock=evening)

    def new_bot():
        return Bot(open_campaign, TableFile(path.with_suffix(".json")), lambda _link: None)

    async with simcord.run(new_bot(), settle_timeout=60) as env:
        server = Server(env, new_bot)
        await env.settle()
        try:
            yield server
        finally:
            await env.bot.close()
