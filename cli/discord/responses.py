"""Responding to an interaction, so that only its user sees it."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from cli.discord import messages
from cli.discord.messages import Message
from tracker import Refusal

_log = logging.getLogger(__name__)


@asynccontextmanager
async def acknowledged(interaction: discord.Interaction) -> AsyncIterator[None]:
    """Discord then waits 15 minutes for the block to `respond`, and not three seconds."""
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        yield
    except Refusal as refusal:
        await respond(interaction, messages.refused(refusal))
    except Exception:  # noqa: BLE001 - its text may hold a secret, so it is only logged
        _log.exception("A request failed.")
        hint = "`/wreck log` shows whether it was written, and the bot's terminal why it failed."
        await respond(interaction, messages.refused(Refusal("That went wrong.", hint)))


async def respond(interaction: discord.Interaction, message: Message) -> None:
    await interaction.edit_original_response(content=message.content, attachments=message.files())
