"""Splits a note's table into cells, and finds its header."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.notes.blocks import PipeTable, is_rule
from tracker.importers.notes.inline import WIKILINK, Inline, InlineParser
from tracker.importers.plan import too_many_objects
from tracker.importers.tables.columns import HeaderMatcher, KnownColumn, name_index
from tracker.importers.tables.grid import MAX_ROWS, CellCounter, RawCell, Row
from tracker.importers.tables.table import ImportTable

_PIPE = re.compile(r"(?<!\\)\|")
_DASHED_ROW = re.compile(r"(\|? +- +)(\| +(- +)?)*\|?")
"""`| - | - |`, which is a row with nothing in it unless it is just below the header."""


class _TableLine(NamedTuple):
    number: int
    cells: list[Inline]
    has_rule_below: bool

    def as_row(self, name_column: int | None = None) -> Row:
        texts: dict[int, RawCell] = {
            n: text for n, cell in enumerate(self.cells) if (text := cell.text)
        }
        row = Row(self.number, texts, len(self.cells))
        if name_column is None or name_column >= len(self.cells):
            return row
        name = self.cells[name_column]
        if name.first_word.struck:
            return row._replace(cells=texts | {name_column: name.full_text}, style="struck")
        return row._replace(style="section") if name.is_bold and self.has_rule_below else row


def split_tables(
    block: PipeTable, headers: HeaderMatcher, inline: InlineParser, counter: CellCounter
) -> Iterator[ImportTable]:
    """The block's tables: one, unless another's header follows with no empty line between.

    A table that has no name column has no `columns`.
    """
    header: Row | None = None
    columns: dict[int, KnownColumn] = {}
    body: list[Row] = []
    for line in _lines(block, inline, counter):
        is_below_title = header is not None and not (columns or body) and len(header.cells) == 1
        if header is None or is_below_title or line.has_rule_below:
            row = line.as_row()
            matched = headers.match_row(row)
            if row.cells and (header is None or len(matched) > 1):
                if header:
                    yield ImportTable(header, columns, body, "|")
                header, columns, body = row, matched, []
                continue
        if (row := line.as_row(name_index(columns))).cells:
            body.append(row)
    if header:
        yield ImportTable(header, columns, body, "|")


def _lines(block: PipeTable, inline: InlineParser, counter: CellCounter) -> Iterator[_TableLine]:
    """The lines that are rows."""
    rules = {number for number, text in block.lines.items() if is_rule(text)}
    if len(block.lines) - len(rules) > MAX_ROWS:
        raise too_many_objects(counter.source)
    for number, text in block.lines.items():
        if number not in rules:
            counter.add(text.count("|"), len(text))
            below = block.lines[number + 1] if number + 1 in rules else None
            has_rule_below = below is not None and not _DASHED_ROW.fullmatch(below)
            yield _TableLine(number, list(map(inline.parse, _split(text))), has_rule_below)


def _split(line: str) -> list[str]:
    """A row's cells. A pipe that is escaped, or inside a wikilink, divides nothing."""
    line = WIKILINK.sub(lambda found: _PIPE.sub(r"\\|", found[0]), line.replace("<!---->", ""))
    cells = [cell.strip().replace("\\|", "|") for cell in _PIPE.split(line.strip())]
    return cells[not cells[0] : -1 if not cells[-1] else None]
