"""The bot: it finds the handle of whoever asks, makes the request, and shows the answer."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from cli.discord import messages, slash
from cli.discord.buttons import EntryButton
from cli.discord.feed import Feed
from cli.discord.messages import Message
from cli.discord.requests import Asker, Opener, Requests, in_thread
from cli.discord.responses import acknowledged, respond
from cli.discord.setup import PERMISSIONS, TableCommands
from cli.discord.table import TableFile
from tracker import Campaign, Command, Refusal, Request, Suggestion

_SUGGESTING_SECONDS = 2.5
"""Discord waits three seconds for suggestions, and they cannot be put off as an answer can."""


class Bot(discord.Client):
    """`logged_in` is called with the invitation link, once Discord has accepted the token."""

    def __init__(
        self, open_campaign: Opener, file: TableFile, logged_in: Callable[[str], None]
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.open_campaign, self.file, self._logged_in = open_campaign, file, logged_in
        self._open_players = partial(open_campaign, players=True)
        self._requests, self._feed = Requests(), Feed(self, self._open_players(), file)
        self._catalog: dict[str, Command] = {}
        self.tree = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True)
        )
        self.add_dynamic_items(EntryButton)

    def run_with(self, token: str) -> bool:
        """Run until Ctrl-C, or give `False` if the token is not accepted."""
        try:
            self.run(token, log_level=logging.WARNING, root_logger=True)
        except discord.LoginFailure:
            return False
        except (discord.DiscordException, OSError) as error:
            cause = f"Discord cannot be reached: {error}"
            raise Refusal(cause, "check the connection, and try again.") from None
        return True

    async def setup_hook(self) -> None:
        self._logged_in(discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))
        self._feed.poll.start(self._register_commands)

    async def close(self) -> None:
        self._feed.close()
        await super().close()

    async def _register_commands(self) -> None:
        """Tell Discord the commands, at the start and whenever a game file changes them."""
        if (catalog := await in_thread(self._open_players, slash.catalog)) == self._catalog:
            return
        self.tree.clear_commands(guild=None)
        self.tree.add_command(TableCommands(self))
        self.tree.add_command(slash.wreck)
        for name, command in catalog.items():
            self.tree.add_command(slash.slash_command(name, command))
        await self.tree.sync()
        self._catalog = catalog

    def is_gm(self, user: discord.abc.User) -> bool:
        app = self.application
        owner = app and (app.team.owner_id if app.team else app.owner.id)
        return user.id == owner or user.id in self.file.table.gms

    def check_place(self, interaction: discord.Interaction) -> None:
        """Refuse what comes from another channel, or from a post of another campaign's."""
        table, pressed = self.file.table, interaction.message
        if table.channel is None or interaction.channel_id != table.channel:
            hint = "the GM chooses the channel with `/table here`."
            raise Refusal("No campaign is played in this channel.", hint, "forbidden")
        if pressed and all(post.message != pressed.id for post in table.posts.values()):
            raise Refusal("That post is not of this campaign.", "use a slash command.", "stale")

    async def seated(self) -> dict[int, str]:
        return self.file.table.seated(await in_thread(self._open_players, Campaign.absences))

    async def _asker(self, interaction: discord.Interaction) -> Asker:
        self.check_place(interaction)
        user = interaction.user
        if self.is_gm(user):
            return Asker(user.name, partial(self.open_campaign, author=user.name))
        seat = (await self.seated()).get(user.id) if user.id in self.file.table.seats else None
        return Asker(user.name, partial(self._open_players, seat=seat))

    async def carry_out(
        self, interaction: discord.Interaction, asked: Request | str, *, show: bool = False
    ) -> None:
        """Answer to the asker alone or, with `show`, give the channel the players' answer."""
        async with acknowledged(interaction):
            asker, key = await self._asker(interaction), f"discord {interaction.id}"
            asker = Asker(asker.name, self._open_players) if show else asker
            answer = await self._requests.answer(asker, asked, key, only_ask=show)
            if len((answer.file or answer.text).encode()) > interaction.filesize_limit:
                hint = "ask for less, or ask in a terminal."
                raise Refusal("The answer is too long even for a file.", hint, "limit")
            await respond(interaction, Message("Shown.") if show else messages.answer(answer))
            if show:
                shown = messages.answer(answer, f"-# {interaction.user.mention} asked.")
                await interaction.followup.send(shown.content, files=shown.files())

    async def suggest(
        self, interaction: discord.Interaction, job: Callable[[Campaign], list[Suggestion]]
    ) -> list[Suggestion]:
        with suppress(Refusal, TimeoutError):
            async with asyncio.timeout(_SUGGESTING_SECONDS):
                return await in_thread((await self._asker(interaction)).open, job)
        return []
