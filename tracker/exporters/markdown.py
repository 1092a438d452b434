"""The chronicle as CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle, Line
from tracker.exporters.final_state import Table
from tracker.exporters.text import filled_lines

BREAK = "  \n"
"""Ends a line within a paragraph."""

_MARKUP = re.compile(
    r"""
      [\\`*_\[\]|~$^]
    | &(?=\#?\w+;)                 # an entity
    | \#(?![0-9]+(?![\w/-]))       # a heading or a tag, but not an entry's number
    | %(?=%) | (?<=%)%             # Obsidian's comments
    | =(?==) | (?<==)=             # and highlights
    | ^[-+>:] | ^=$                # a list, a quotation, or a line that underlines the last
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^[0-9]+(?=[.)](\s|$))")


def escape(text: str) -> str:
    """Text that reads as typed, here and in Obsidian, and cannot leave its paragraph."""
    lines = (_MARKUP.sub(r"\\\g<0>", line) for line in filled_lines(text))
    return BREAK.join(_NUMBERED.sub(r"\g<0>\\", line).replace("<", "&lt;") for line in lines)


def code(text: str) -> str:
    return f"`{' '.join(text.replace('`', ' ').split())}`"


def paragraph(line: Line, outcomes: Iterable[str]) -> str:
    """An entry, given its outcomes already marked up."""
    entry = line.entry
    signature = escape(", ".join((f"logged by {entry.author}", *line.marks)))
    parts = [
        f"**#{entry.entry}** {escape(entry.summary)} *({signature})*",
        " · ".join((*map(code, line.entry.dice), *outcomes)),
        *map(escape, line.ruling),
        f"*Note:* {escape(entry.note)}" if entry.note else "",
    ]
    return BREAK.join(filter(None, parts))


def tabled(table: Table) -> Iterator[str]:
    yield f"## {table.title}\n\n"
    if table.rows:
        yield _row(table.columns) + "|---" * len(table.columns) + "|\n"
        yield from map(_row, table.rows)
        yield "\n"
    if table.remark:
        yield f"{table.remark}\n\n"


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(escape(cell).replace(BREAK, ' ') for cell in cells)} |\n"


def colophon(chronicle: Chronicle) -> str:
    return f"{escape(chronicle.game.credit)}\n\nHead hash: {code(chronicle.head)}\n"


def render(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {escape(chronicle.name)}\n\n{escape(chronicle.subtitle)}\n\n"
    for chapter in chronicle.chapters():
        yield f"## {escape(chapter.heading)}\n\n*{chapter.date}*\n\n"
        for line in chapter.lines:
            outcomes = (escape(f"{each.name}: {each.summary}") for each in line.outcomes)
            yield "- " + paragraph(line, outcomes).replace("\n", "\n  ") + "\n"
        yield "\n"
    for table in chronicle.closing.tables:
        yield from tabled(table)
    yield f"---\n\n{colophon(chronicle)}"
