"""Renders the chronicle as CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.items import ChronicleEntry
from tracker.exporters.text import URL, URL_TAIL, nonblank_lines

LINE_BREAK = "  \n"
"""Ends a line within a paragraph."""

_MARKUP = re.compile(
    rf"""
      (?P<url>{URL})
    | (?P<www>(?<![\w@./-])www\.{URL_TAIL})
    | [\\`*_\[\]|~$^<]
    | &(?=\#?\w+;)                 # an entity
    | \#(?![0-9]+(?![\w/-]))       # a heading or a tag, but not an entry's number
    | %(?=%) | (?<=%)%             # Obsidian's comments
    | =(?==) | (?<==)=             # and highlights
    | ^[-+>:] | ^=$                # a list, a quotation, or a line that underlines the last
    """,
    re.VERBOSE,
)
_UNSAFE_IN_URL = re.compile(r"[\\|^]|%(?![0-9A-Fa-f]{2})")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=[.)](\s|$))")


def escape(text: str) -> str:
    """Escape text so that CommonMark and Obsidian show it literally, within one paragraph.

    A web address becomes a link, since a reader that found it unaided would keep its backslashes.
    """
    lines = (_MARKUP.sub(_escaped, line) for line in nonblank_lines(text))
    return LINE_BREAK.join(_LIST_NUMBER.sub(r"\g<0>\\", line) for line in lines)


def _escaped(found: re.Match[str]) -> str:
    if found["url"] or found["www"]:
        url = _UNSAFE_IN_URL.sub(lambda unsafe: quote(unsafe[0]), found[0])
        return f"<{url}>" if found["url"] else f"<https://{url}>"
    return "&lt;" if found[0] == "<" else f"\\{found[0]}"


def code_span(text: str) -> str:
    return f"`{' '.join(text.replace('`', ' ').split())}`"


def entry_paragraph(item: ChronicleEntry, changes: Iterable[str]) -> str:
    """An entry as one paragraph. `changes` describe its objects, and are already Markdown."""
    entry = item.entry
    parts = [
        f"**#{entry.entry}** {escape(entry.summary)} *({escape(', '.join(item.byline))})*",
        " · ".join((*map(code_span, entry.dice), *changes)),
        *map(escape, item.dispute_lines),
        f"*Note:* {escape(entry.note)}" if entry.note else "",
    ]
    return LINE_BREAK.join(filter(None, parts))


def final_sections(chronicle: Chronicle) -> Iterator[str]:
    for table in chronicle.tables.values():
        yield f"## {table.title}\n\n"
        if table.rows:
            yield _table_row(table.columns) + "|---" * len(table.columns) + "|\n"
            yield from map(_table_row, table.rows)
            yield "\n"
        if table.remark:
            yield f"{table.remark}\n\n"
    yield f"---\n\n{escape(chronicle.game.credit)}\n"
    if chronicle.head:
        yield f"\nHead hash: {code_span(chronicle.head)}\n"


def _table_row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(escape(cell).replace(LINE_BREAK, ' ') for cell in cells)} |\n"


def render(chronicle: Chronicle) -> Iterator[str]:
    yield f"# {escape(chronicle.name)}\n\n{escape(chronicle.subtitle)}\n\n"
    for session in chronicle.sessions():
        yield f"## {escape(session.heading)}\n\n*{session.date}*\n\n"
        for item in session.entries:
            paragraph = entry_paragraph(item, map(escape, item.change_lines))
            yield "- " + paragraph.replace("\n", "\n  ") + "\n"
        yield "\n"
    yield from final_sections(chronicle)
