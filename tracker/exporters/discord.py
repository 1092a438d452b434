"""Renders the chronicle as a recap to paste into Discord, split into messages."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle, ChronicleEntry
from tracker.exporters.final_state import FinalState, display_name
from tracker.exporters.markdown import code_span
from tracker.exporters.text import nonblank_lines
from tracker.games.kit import plural

_MAX_MESSAGE = 2000
_MAX_LINE = 900
"""The longest line before escaping, which can double it."""

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=\S)|^[-#>+]")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=\.\s)")


def render(chronicle: Chronicle) -> Iterator[str]:
    for number, message in enumerate(_messages(_blocks(chronicle)), 1):
        if number > 1:
            yield f"\n--- message {number} ---\n\n"
        yield message


def _escape_lines(text: str, prefix: str = "") -> list[str]:
    """Escape markup and @mentions, wrap long lines, and put `prefix` before each line."""
    pieces = (
        piece
        for line in nonblank_lines(text)
        for piece in (textwrap.wrap(line, _MAX_LINE) if len(line) > _MAX_LINE else [line])
    )
    escaped = (_LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", piece)) for piece in pieces)
    # A backslash would only hide a mention: Discord still sends it.
    return [prefix + piece.replace("@", "@\N{ZERO WIDTH SPACE}") for piece in escaped]


def _entry_lines(item: ChronicleEntry) -> list[str]:
    entry = item.entry
    first, *rest = _escape_lines(entry.summary)
    changes = (f"{each.name}: {each.summary}" for each in item.state_changes)
    subtext = " · ".join((*entry.dice, *changes, f"logged by {entry.author}", *item.marks))
    quoted = "\n".join((*item.dispute_lines, entry.note or ""))
    return [
        f"**#{entry.entry}** {first}",
        *rest,
        *_escape_lines(quoted, "> "),
        *_escape_lines(subtext, "-# "),
    ]


def _blocks(chronicle: Chronicle) -> Iterator[list[str]]:
    """Groups of lines that belong in one message. A heading goes with what follows it."""
    yield [*_escape_lines(chronicle.name, "# "), *_escape_lines(chronicle.subtitle, "-# ")]
    for session in chronicle.sessions():
        heading = [*_escape_lines(session.heading, "## "), f"-# {session.date}"]
        for item in session.entries:
            yield heading + _entry_lines(item)
            heading = []
    yield _final_state_lines(chronicle.final_state)
    yield [
        *_escape_lines(chronicle.game.credit, "-# "),
        f"-# Head hash: {code_span(chronicle.head)}",
    ]


def _final_state_lines(final_state: FinalState) -> list[str]:
    harmed = [each for each in final_state.objects if each.status != "intact"]
    lines = [f"## {final_state.objects_table.title}"]
    for each in harmed:
        lines += _escape_lines(f"{display_name(each)}: {each.status} ({each.summary})", "- ")
    if intact := len(final_state.objects) - len(harmed):
        lines.append(f"- {plural(intact, 'object')} intact")
    return [*lines, final_state.repairs_table.remark]


def _length(text: str) -> int:
    """The length in UTF-16 units, as Discord's message box counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _messages(blocks: Iterable[list[str]]) -> Iterator[str]:
    """Pack blocks into messages. A block is split between lines only if it exceeds the limit."""
    message = ""
    for block in blocks:
        lines = [f"{line}\n" for line in block]
        whole = "".join(lines)
        for part in [whole] if _length(whole) <= _MAX_MESSAGE else lines:
            if _length(message + part) > _MAX_MESSAGE:
                yield message
                message = ""
            message += part
    yield message
