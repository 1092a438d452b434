"""`/table`: the GM says where the campaign is played, and who is who."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Literal

import discord
from discord import app_commands

from cli.discord import messages
from cli.discord.requests import in_thread
from cli.discord.responses import acknowledged, respond
from cli.discord.slash import Choices, choices
from cli.discord.table import Seat, Table
from tracker import Campaign, Refusal, Suggestion, discord_lines, listed

if TYPE_CHECKING:
    from cli.discord.bot import Bot

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, attach_files=True, read_message_history=True
)
"""What the bot needs in the table's channel."""


class TableCommands(app_commands.Group):
    def __init__(self, bot: "Bot") -> None:
        super().__init__(name="table", description="For the GM: set up the table.")
        self._bot, self._table = bot, bot.file.table

    @app_commands.command()
    async def here(self, interaction: discord.Interaction) -> None:
        """Play the campaign in this channel."""
        async with acknowledged(interaction), self._changing(interaction, anywhere=True):
            if lacking := [name for name, on in PERMISSIONS & ~interaction.app_permissions if on]:
                cause = f"In this channel the bot may not: {listed(lacking).replace('_', ' ')}."
                raise Refusal(cause, "allow that in the channel's permissions.", "forbidden")
            self._table.channel = interaction.channel_id
            self._table.last_sent = self._table.last_sent or interaction.id

    @app_commands.command()
    @app_commands.describe(user="The player.", who="A member of the party. Leave it out to unseat.")
    async def seat(
        self, interaction: discord.Interaction, user: discord.User, who: str | None = None
    ) -> None:
        """Give a player a seat, from which they log their own acts."""
        async with acknowledged(interaction), self._changing(interaction):
            if who is None:
                self._table.seats.pop(user.id, None)
            else:
                self._table.seats[user.id] = await in_thread(
                    self._bot.open_campaign,
                    lambda gm: Seat(name := gm.find_seat(who), gm.absences()[name]),
                )

    @seat.autocomplete("who")
    async def _seats(self, interaction: discord.Interaction, typed: str) -> Choices:
        def seats(campaign: Campaign) -> list[Suggestion]:
            names = campaign.view(players=True).seats()
            return [Suggestion(name) for name in names if typed.casefold() in name.casefold()]

        return choices(await self._bot.suggest(interaction, seats))

    @app_commands.command()
    @app_commands.describe(user="Who will see every secret.", remove="Take that away again.")
    async def gm(
        self, interaction: discord.Interaction, user: discord.User, *, remove: bool = False
    ) -> None:
        """Add a GM."""
        async with acknowledged(interaction), self._changing(interaction):
            self._table.gms = self._table.gms - {user.id} if remove else self._table.gms | {user.id}

    @app_commands.command()
    @app_commands.describe(state="What is logged while it is off is not posted later.")
    async def feed(self, interaction: discord.Interaction, state: Literal["on", "off"]) -> None:
        """Post whatever players newly see, or stop that."""
        async with acknowledged(interaction), self._changing(interaction):
            self._table.has_feed = state == "on"

    @asynccontextmanager
    async def _changing(
        self, interaction: discord.Interaction, *, anywhere: bool = False
    ) -> AsyncIterator[None]:
        """The block in which a GM changes the table. It is then saved, and described to them."""
        if not self._bot.is_gm(interaction.user):
            raise Refusal("Only the GM can use `/table`.", "ask the bot's owner.", "forbidden")
        if not anywhere:
            self._bot.check_place(interaction)
        yield
        self._bot.file.save()
        lines = list(_described(self._table, await self._bot.seated()))
        await respond(interaction, messages.fitted(lines, "\n".join(lines)))


def _described(table: Table, seated: dict[int, str]) -> Iterator[str]:
    yield f"The table is in <#{table.channel}>. The feed is {'on' if table.has_feed else 'off'}."
    yield from (f"- <@{user}> is a GM." for user in sorted(table.gms))
    for user, who in seated.items():
        yield from discord_lines(who, f"- <@{user}> plays ")
