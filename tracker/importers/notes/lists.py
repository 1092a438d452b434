"""Reads a note's lists. Each becomes a table, so that its rows follow the rules of any other."""

import re
from collections.abc import Iterator
from itertools import islice

from attrs import define, field

from tracker.importers.notes import holders, items
from tracker.importers.notes.blocks import Heading, ListItem, Paragraph
from tracker.importers.notes.inline import Inline, InlineParser
from tracker.importers.plan import RowRef, too_many_objects
from tracker.importers.tables.columns import HeaderMatcher, KnownColumn, number_type
from tracker.importers.tables.grid import MAX_ROWS, RawCell, Row
from tracker.importers.tables.rows import TableReader
from tracker.importers.tables.table import ImportTable
from tracker.inputs import values

_OPTIONS = ("name", "holder", "value", "weight")
"""The columns of the table that a list becomes."""
_NAME = _OPTIONS.index("name")

_CHECKBOX = re.compile(r"\[[ xX]\] +")
_LONG_LINE = 9
"""In words. A paragraph with many lines that are longer is prose that was wrapped."""


@define
class ListReader:
    """Takes a note's headings, paragraphs and items in order, and reads each list at its end.

    With `read_paragraphs`, each line of a paragraph is an item too, unless the paragraph is prose.
    """

    reader: TableReader
    headers: HeaderMatcher
    inline: InlineParser
    read_paragraphs: bool
    _headings: list[tuple[int, str]] = field(factory=list)
    _label: str | None = None
    """A line such as "Odrun:" or "**Odrun**", which stands in for a heading."""
    _items: list[ListItem] = field(factory=list)
    _unlisted: list[Row] = field(factory=list)
    """Short lines around the items, which are named as skipped in case they were meant as gear."""

    def add(self, block: Heading | Paragraph | ListItem) -> None:
        match block:
            case ListItem():
                self._items.append(block)
            case Heading(level, text):
                self.end_list()
                outer = [each for each in self._headings if each[0] < level]
                self._headings, self._label = [*outer, (level, self.inline.parse(text).text)], None
            case Paragraph():
                self._add_paragraph(block)

    def end_list(self) -> None:
        """Read the items that were added since the last call."""
        listed, self._items = self._items, []
        unlisted, self._unlisted = self._unlisted, []
        if not (listed or unlisted):
            return
        plan = self.reader.plan
        heading = self._label or (self._headings[-1][1] if self._headings else "")
        if holders.is_not_gear(heading):
            if listed:
                self._skip(
                    listed[0].line, f"the list under {values.quoted(heading)} is not of gear"
                )
            return
        columns = {
            index: KnownColumn(name.title(), option)
            for index, name in enumerate(_OPTIONS)
            if (option := self.headers.options.get(name))
            and (name != "weight" or number_type(option) == "measure")
        }
        holder, has_weight = self.holder(), _OPTIONS.index("weight") in columns
        rows = (row for item in listed for row in self._rows(item, holder, has_weight=has_weight))
        first, body = len(plan.rows), list(islice(rows, MAX_ROWS + 1))
        if first + len(body) > MAX_ROWS:
            raise too_many_objects(plan.source)
        body = sorted(body + unlisted, key=lambda row: row.number)
        no_header = Row(0, {}, len(_OPTIONS))
        self.reader.read(ImportTable(no_header, columns, body, "|"))
        self._nest(listed, first)

    def holder(self) -> str | None:
        """Whom the headings so far name, or else the label."""
        holder = holders.holder_under(self._headings)
        if holder is None and self._label and _is_name(self._label):
            return holders.holder_under([(2, self._label)])
        return holder

    def _skip(self, line: int, reason: str) -> None:
        self.reader.plan.skip(RowRef(line, f"Line {line}"), reason)

    def _add_paragraph(self, paragraph: Paragraph) -> None:
        lines, touches_item = paragraph
        parsed = {number: self.inline.parse(line) for number, line in lines.items()}
        prose = [
            line
            for line in parsed.values()
            if len(items.split_comment(line).name.split()) > _LONG_LINE
        ]
        is_prose = len(prose) > len(parsed) / 2 and len(parsed) > 1
        if is_prose and self.read_paragraphs:
            number, line = next(iter(parsed.items()))
            self._skip(number, f"{values.quoted(line.full_text)} begins a paragraph of prose")
        for number, line in parsed.items():
            if not line.full_text:
                continue
            # Just below an item, "Found:" is about that item, unless such a line began the list.
            if _is_label(line) and (self._label or not touches_item):
                self.end_list()
                self._label = line.text
                self._skip(number, f"{values.quoted(line.text)} is taken for a heading")
            elif self.read_paragraphs and not is_prose:
                indent = len(lines[number]) - len(lines[number].lstrip())
                self._items.append(ListItem(number, indent, lines[number].strip()))
            else:
                if self._items and not touches_item:
                    self.end_list()
                    self._label = None
                if not is_prose and _may_be_gear(line):
                    self._unlisted.append(Row(number, {_NAME: line.text}, 1, style="unlisted"))

    def _rows(self, item: ListItem, holder: str | None, *, has_weight: bool) -> Iterator[Row]:
        """A row for each object that an item names."""
        checkbox = _CHECKBOX.match(item.text)
        line = self.inline.parse(item.text[checkbox.end() if checkbox else 0 :])
        text = items.split_comment(line)
        parts = items.split_objects(text.name)
        if line.first_word.struck:
            yield Row(item.line, {_NAME: line.full_text}, 1, style="struck")
        elif text.is_gone:
            yield Row(item.line, {_NAME: line.text}, 1, style="gone")
        elif items.is_remark(line, text.name) or max(map(len, parts)) > values.NAME_LENGTH:
            yield Row(item.line, {_NAME: line.text}, 1, style="remark")
        elif text.name:
            if text.comment:
                self.reader.warn("What follows a name's dash or colon was not read", text.name)
            for number, part in enumerate(parts, 1 if len(parts) > 1 else 0):
                name, facts = items.split_facts(part, has_weight=has_weight)
                if items.may_be_several(name):
                    self.reader.warn("A name with a comma was read as one object", f'"{name}"')
                given = [("name", name), ("holder", holder), *facts.items()]
                cells: dict[int, RawCell] = {
                    _OPTIONS.index(key): each for key, each in given if each
                }
                yield Row(item.line, cells, len(_OPTIONS), part=number)

    def _nest(self, listed: list[ListItem], first: int) -> None:
        """Put each of the plan's rows from `first` on inside the nearest one indented less."""
        rows = self.reader.plan.rows
        indexes_by_line: dict[int, list[int]] = {}
        for index in range(first, len(rows)):
            indexes_by_line.setdefault(rows[index].ref.number, []).append(index)
        above: list[ListItem] = []
        for item in listed:
            while above and item.indent < above[-1].indent + 2:
                above.pop()
            outer = [index for each in above for index in indexes_by_line.get(each.line, ())]
            container = rows[outer[-1]].ref if outer else None
            for index in indexes_by_line.get(item.line, ()):
                rows[index] = rows[index]._replace(container=container, unstated=())
            above.append(item)


def _is_label(line: Inline) -> bool:
    return line.is_bold or (line.text.endswith(":") and _is_name(line.text))


def _is_name(label: str) -> bool:
    words = holders.heading_name(label).split()
    return 0 < len(words) <= 4 and words[0][0].isalpha() and not words[-1][0].islower()


def _may_be_gear(line: Inline) -> bool:
    is_short = 0 < len(items.split_comment(line).name.split()) <= _LONG_LINE
    return is_short and not line.text.endswith((".", "!", "?", ":"))
