"""Splits a note's table into cells, and finds its header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.grid import MAX_ROWS, CellCounter, GridRow, RawCell, too_many_objects
from tracker.importers.headers import Headers, name_index
from tracker.importers.notes.blocks import RULE, PipeTable
from tracker.importers.notes.inline import WIKILINK, Inline, InlineParser
from tracker.importers.secrets import SPOILER
from tracker.importers.tables import ImportTable

_PIPE = re.compile(r"(?<!\\)\|")
_DASHED_ROW = re.compile(r"(\|? +- +)(\| +(- +)?)*\|?")
"""`| - | - |`, which is a row with nothing in it unless it is just below the header."""


class _TableLine(NamedTuple):
    number: int
    cells: list[Inline]
    has_rule_below: bool

    def as_row(self, name_column: int | None = None) -> GridRow:
        texts: dict[int, RawCell] = {n: t for n, cell in enumerate(self.cells) if (t := cell.text)}
        row = GridRow(self.number, texts, len(self.cells))
        if name_column is None or name_column >= len(self.cells):
            return row
        name = self.cells[name_column]
        if name.first_word.struck:
            return row._replace(cells=texts | {name_column: name.full_text}, style="struck")
        return row._replace(style="section") if name.is_bold and self.has_rule_below else row


def split_tables(
    block: PipeTable, headers: Headers, inline: InlineParser, counter: CellCounter
) -> Iterator[ImportTable]:
    """The block's tables: one, unless another's header follows with no empty line between."""
    header: GridRow | None = None
    name_at: int | None = None
    body: list[GridRow] = []
    for line in _lines(block, inline, counter):
        is_below_title = header and name_at is None and not body and len(header.cells) == 1
        if header is None or is_below_title or line.has_rule_below:
            row = line.as_row()
            if row.cells and (header is None or headers.count_options(row) > 1):
                if header:
                    yield ImportTable(header, body, "|")
                header, name_at, body = row, name_index(headers.columns(row)), []
                continue
        if (row := line.as_row(name_at)).cells:
            body.append(row)
    if header:
        yield ImportTable(header, body, "|")


def _lines(block: PipeTable, inline: InlineParser, counter: CellCounter) -> Iterator[_TableLine]:
    """The lines that are rows."""
    rules = {number for number, text in block.items() if RULE.fullmatch(text)}
    if len(block) - len(rules) > MAX_ROWS:
        raise too_many_objects(counter.source)
    pipes = max(block[number].count("|") for number in (min(block), *rules))
    for number, text in block.items():
        if number not in rules:
            counter.add(text.count("|"), len(text))
            below = block[number + 1] if number + 1 in rules else None
            has_rule_below = below is not None and not _DASHED_ROW.fullmatch(below)
            cells = _split(text, has_spoilers=text.count("|") >= pipes + 3)
            yield _TableLine(number, list(map(inline.parse, cells)), has_rule_below)


def _split(line: str, *, has_spoilers: bool) -> list[str]:
    """A row's cells. A pipe that is escaped, or in a wikilink or a spoiler, divides nothing."""
    for pattern in (WIKILINK, SPOILER) if has_spoilers else (WIKILINK,):
        line = pattern.sub(lambda found: _PIPE.sub(r"\\|", found[0]), line)
    cells = [cell.strip().replace("\\|", "|") for cell in _PIPE.split(line.strip())]
    start = 0 if cells[0] else 1  # the pipes at a row's ends are optional
    return cells[start:] if cells[-1] else cells[start:-1]
