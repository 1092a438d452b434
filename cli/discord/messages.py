"""The bot's messages: answers as the terminal words them, and the feed's posts."""

import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

import discord

from cli.discord.requests import Answer
from cli.output.phrases import entry_ranges, spoken_names
from cli.output.reply import error_reply
from cli.output.written import spoken_entries
from tracker import Batch, Refusal, discord_lines, discord_messages

Action: TypeAlias = Literal["dispute", "approve", "decline"]

_ATTACHED = "-# This is too long for a message. The file has all of it."
_CODE = re.compile(r"""\\`(?:[\w '"./#,-]|\\:)+\\`""")
"""Escaped words in backticks. They may be a user's, so only those with no markup count."""
_TYPED = re.compile(r"`|--[a-z]")


class Message(NamedTuple):
    """Each of its `buttons` makes a request about an entry, or a range of them."""

    content: str
    attached: str | None = None
    buttons: Sequence[tuple[Action, str]] = ()
    file_name: str = "wreckage.txt"
    is_earlier: bool = False

    def files(self) -> list[discord.File]:
        if self.attached is None:
            return []
        return [discord.File(io.BytesIO(self.attached.encode()), self.file_name)]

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


def answer(found: Answer, *heading: str) -> Message:
    message = fitted([*heading, _code_block(found.text)], found.text)
    if found.file is None:
        return message
    return Message(message.content, found.file, file_name=found.file_name)


def refused(refusal: Refusal) -> Message:
    text = error_reply(refusal).text
    lines = [
        _CODE.sub(lambda code: code[0].replace("\\", ""), each) for each in discord_lines(text)
    ]
    if _TYPED.search(refusal.hint) and "`/" not in refusal.hint:
        lines.append("-# `/wreck` takes any such command or option, as a typed line.")
    return fitted(lines, text)


def post(batch: Batch, *, recap: str | None, preview: str | None, is_earlier: bool) -> Message:
    """The feed's message for a command.

    One that starts a session has the last one's `recap`, and an open proposal its `preview`.
    """
    first = spoken_entries(batch.told)[0].entry
    summary = "(Earlier) " * is_earlier + batch.summary
    details = [(prefix, text) for prefix, text in _details(batch, preview) if text]
    head, *lines = discord_lines(summary)
    lines += (line for prefix, text in details for line in discord_lines(text, prefix))
    plain = [f"#{first} {summary}", *(text for _, text in details)]
    if recap:
        lines.append(_code_block(recap))
        plain.append(recap)
    message = fitted([f"**#{first}** {head}", *lines], "\n".join(plain))
    message = message._replace(is_earlier=is_earlier)
    if batch.open:
        return message._replace(buttons=[("approve", str(first)), ("decline", str(first))])
    if hits := [str(each.entry) for each in batch.told if each.type == "attack"]:
        return message._replace(
            buttons=[("dispute", f"{hits[0]}-{hits[-1]}" if hits[1:] else hits[0])]
        )
    return message


def _details(batch: Batch, preview: str | None) -> Iterator[tuple[str, str | None]]:
    """What there is to say under a command's sentence, each with the markup that leads it."""
    first = batch.told[0]
    if first.type == "add" and batch.outcomes:
        yield "- ", spoken_names([member for each in batch.outcomes for member in each.members])
    else:
        for each in batch.outcomes:
            yield "- ", f"{entry_ranges(each.entries)} {spoken_names(each.members)}: {each.summary}"
    yield "", " ".join(f"{ship.name} is now {ship.after}." for ship in batch.ships)
    yield "> ", first.note
    yield "", preview and f"If approved: {preview}"
    yield "", batch.decision and f"The GM {batch.decision} it."
    steps = (
        step for each in spoken_entries(batch.told) if each.type != "add" for step in each.steps
    )
    due = (step for step in steps if step.told and step.rule not in batch.reminded)
    texts = (step.text for step in due if step.source == "reminder" or not batch.outcomes)
    yield "-# ", " ".join(dict.fromkeys(texts))
    approvals = [each.summary for each in batch.told[1:] if each.type == "approve"]
    is_signed = first.by_player and first.type not in {"dispute", "propose"}  # those name them
    yield "-# ", " ".join([f"From {first.author}."] * is_signed + approvals)
