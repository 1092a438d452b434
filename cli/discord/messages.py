"""The bot's messages: answers as the terminal words them, and the feed's posts."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import discord

from cli.output.phrases import entry_ranges, spoken_names
from cli.output.reply import error_reply
from tracker import Batch, Refusal, discord_lines, discord_messages

Action: TypeAlias = Literal["dispute", "approve", "decline"]

_ATTACHED = "-# This is too long for a message. The file has all of it."


class Message(NamedTuple):
    """Each of its `buttons` makes a request about an entry."""

    content: str
    attached: str | None = None
    buttons: Sequence[tuple[Action, int]] = ()

    def files(self) -> list[discord.File]:
        if self.attached is None:
            return []
        return [discord.File(io.BytesIO(self.attached.encode()), "wreckage.txt")]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def fitted(lines: list[str], plain: str) -> Message:
    """The lines if they fit in a message. Otherwise the first of them, with `plain` attached."""
    first, *rest = discord_messages([lines])
    if not rest:
        return Message(first.rstrip())
    notice, _, start = next(discord_messages([[_ATTACHED, *lines]])).partition("\n")
    return Message(start + notice, plain)


def _code_block(text: str) -> str:
    """Text with its columns in line, which can neither end the block nor mention anyone."""
    while "``" in text:
        text = text.replace("``", "`\N{ZERO WIDTH SPACE}`")
    return f"```\n{discord.utils.escape_mentions(text)}\n```"


def answer(text: str, *heading: str) -> Message:
    return fitted([*heading, _code_block(text)], text)


def refused(refusal: Refusal) -> Message:
    text = error_reply(refusal).text
    return fitted(discord_lines(text), text)


def post(batch: Batch, recap: str | None) -> Message:
    """The feed's message for a command. One that starts a session has the last one's `recap`."""
    first = batch.told[0].entry
    details = [(prefix, text) for prefix, text in _details(batch) if text]
    head, *lines = discord_lines(batch.summary)
    lines += (line for prefix, text in details for line in discord_lines(text, prefix))
    plain = [f"#{first} {batch.summary}", *(text for _, text in details)]
    if recap:
        lines.append(_code_block(recap))
        plain.append(recap)
    message = fitted([f"**#{first}** {head}", *lines], "\n".join(plain))
    if batch.open:
        return message._replace(buttons=[("approve", first), ("decline", first)])
    hits = [each.entry for each in batch.told if each.type == "attack"]
    return message._replace(buttons=[("dispute", entry) for entry in hits[:1]])


def _details(batch: Batch) -> Iterator[tuple[str, str | None]]:
    """What there is to say under a command's sentence, each with the markup that leads it."""
    first = batch.told[0]
    if first.type == "add" and batch.outcomes:
        yield "- ", spoken_names([member for each in batch.outcomes for member in each.members])
    else:
        for each in batch.outcomes:
            yield "- ", f"{entry_ranges(each.entries)} {spoken_names(each.members)}: {each.summary}"
    yield "> ", first.note
    if not batch.outcomes:
        steps = (step for each in batch.told if each.type != "add" for step in each.steps)
        yield "-# ", " ".join(step.text for step in steps if step.source != "reminder")
    approvals = [each.summary for each in batch.told[1:] if each.type == "approve"]
    is_signed = first.by_player and first.type not in {"dispute", "propose"}  # those name them
    yield "-# ", " ".join([f"From {first.author}."] * is_signed + approvals)
