"""The buttons under the feed's posts. Each has its request in its id, to outlast a restart."""

import re
from typing import TYPE_CHECKING, Any, Self, cast

import discord
from discord import ui

from cli.discord.messages import Action, Message
from tracker import Request

if TYPE_CHECKING:
    from cli.discord.bot import Bot

_STYLES = {"approve": discord.ButtonStyle.success, "decline": discord.ButtonStyle.danger}
_MAX_OBJECTION = 1_000


class EntryButton(
    ui.DynamicItem[ui.Button[ui.View]],
    template=r"(?P<action>dispute|approve|decline):(?P<entry>[0-9]+(-[0-9]+)?)",
):
    def __init__(self, action: Action, entry: str) -> None:
        style = _STYLES.get(action, discord.ButtonStyle.secondary)
        super().__init__(
            ui.Button(label=action.title(), style=style, custom_id=f"{action}:{entry}")
        )
        self._action, self._entry = action, entry

    @classmethod
    async def from_custom_id(
        cls, _interaction: discord.Interaction, _item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(cast("Action", match["action"]), match["entry"])

    async def callback(self, interaction: discord.Interaction) -> None:
        if self._action == "dispute":
            await interaction.response.send_modal(_Objection(self._entry))
        else:
            request = Request(self._action, {"entry": self._entry})
            await cast("Bot", interaction.client).carry_out(interaction, request)


class _Objection(ui.Modal):
    """Asks for a dispute's text and, after a hit on a group, for one of its range of entries."""

    def __init__(self, entry: str) -> None:
        super().__init__(title=f"Dispute #{entry}", timeout=3600)
        self._entry = entry
        self._which = ui.TextInput[Self](custom_id="entry", placeholder=entry)
        if "-" in entry:
            self.add_item(
                ui.Label(text="Which hit? The post has its number.", component=self._which)
            )
        self._text = ui.TextInput[Self](
            style=discord.TextStyle.paragraph, custom_id="text", max_length=_MAX_OBJECTION
        )
        self.add_item(ui.Label(text="What is wrong with it?", component=self._text))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        entry = self._which.value or self._entry
        request = Request("dispute", {"entry": entry, "text": self._text.value})
        await cast("Bot", interaction.client).carry_out(interaction, request)


def view_of(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for action, entry in message.buttons:
        view.add_item(EntryButton(action, entry))
    return view
