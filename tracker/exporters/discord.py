"""A recap to paste into Discord, cut into messages."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle, Line
from tracker.exporters.final_state import Closing, titled
from tracker.exporters.markdown import code
from tracker.exporters.text import filled_lines
from tracker.games.kit import plural

LIMIT = 2000
_WIDTH = 900
"""The longest line before escaping, which can double it."""

_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=\S)|^[-#>+]")
_NUMBERED = re.compile(r"^[0-9]+(?=\.\s)")


def render(chronicle: Chronicle) -> Iterator[str]:
    for number, message in enumerate(_messages(_blocks(chronicle)), 1):
        if number > 1:
            yield f"\n--- message {number} ---\n\n"
        yield message


def _escaped(text: str, lead: str = "") -> list[str]:
    """Lines that read as typed and mention nobody, each short enough for a message."""
    pieces = (
        piece
        for line in filled_lines(text)
        for piece in (textwrap.wrap(line, _WIDTH) if len(line) > _WIDTH else [line])
    )
    plain = (_NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(r"\\\g<0>", piece)) for piece in pieces)
    # A backslash would only hide a mention: Discord still sends it.
    return [lead + piece.replace("@", "@\N{ZERO WIDTH SPACE}") for piece in plain]


def _entry(line: Line) -> list[str]:
    entry = line.entry
    first, *rest = _escaped(entry.summary)
    outcomes = (f"{each.name}: {each.summary}" for each in line.outcomes)
    small = " · ".join((*line.entry.dice, *outcomes, f"logged by {entry.author}", *line.marks))
    quoted = "\n".join((*line.ruling, entry.note or ""))
    return [f"**#{entry.entry}** {first}", *rest, *_escaped(quoted, "> "), *_escaped(small, "-# ")]


def _blocks(chronicle: Chronicle) -> Iterator[list[str]]:
    """Groups of lines that belong in one message. A heading goes with what follows it."""
    yield [*_escaped(chronicle.name, "# "), *_escaped(chronicle.subtitle, "-# ")]
    for chapter in chronicle.chapters():
        heading = [*_escaped(chapter.heading, "## "), f"-# {chapter.date}"]
        for line in chapter.lines:
            yield heading + _entry(line)
            heading = []
    yield _state(chronicle.closing)
    yield [*_escaped(chronicle.game.credit, "-# "), f"-# Head hash: {code(chronicle.head)}"]


def _state(closing: Closing) -> list[str]:
    harmed = [each for each in closing.objects if each.status != "intact"]
    lines = [f"## {closing.state.title}"]
    for each in harmed:
        lines += _escaped(f"{titled(each)}: {each.status} ({each.summary})", "- ")
    if intact := len(closing.objects) - len(harmed):
        lines.append(f"- {plural(intact, 'object')} intact")
    return [*lines, closing.repairs.remark]


def _length(text: str) -> int:
    """In UTF-16 units, as Discord's message box counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def _messages(blocks: Iterable[list[str]]) -> Iterator[str]:
    """Cut between blocks; only one that no message could hold is cut between its lines."""
    message = ""
    for block in blocks:
        lines = [f"{line}\n" for line in block]
        whole = "".join(lines)
        for part in [whole] if _length(whole) <= LIMIT else lines:
            if _length(message + part) > LIMIT:
                yield message
                message = ""
            message += part
    yield message
