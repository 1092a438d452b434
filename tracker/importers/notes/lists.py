"""Reads a note's lists into rows, and follows the headings that they are under."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from events.errors import BadUsage
from tracker.answers.imports import ImportQuestion
from tracker.importers import names
from tracker.importers.cells import Column, fit_columns
from tracker.importers.grid import RawCell, too_much
from tracker.importers.headers import Headers
from tracker.importers.headings import CHAT, LOOSE, NOT_GEAR, UNTICKED, is_skipped
from tracker.importers.notes.blocks import Heading, Line, PipeTable
from tracker.importers.notes.inline import Inline, InlineParser
from tracker.importers.notes.items import Cells, Item, ItemParser, between_commas, is_sentence
from tracker.importers.plan import FURTHER_WORDS, Plan, Row, all_quoted
from tracker.importers.rows import TAG
from tracker.importers.secrets import MARK, MENTION, take_asides

_CHECKBOX = re.compile(r"^\[[ xX]\]( +|$)")
_SPEAKER = re.compile(r"^\[[^\]]{0,20}[0-9]:[0-9]{2}[^\]]{0,20}\] ([^:]{1,40}): ")
_TIME = re.compile(r"\b[0-9]{1,2}:[0-9]{2}\b")
_NOTHING = re.compile(r"\(?(none|nothing|empty)( yet)?\.?\)?", re.IGNORECASE)
_YES_OR_NO = re.compile(r": (yes|no|true|false)$", re.IGNORECASE)
MAX_DEPTH = 12
_LABEL = 7
"""The level of a heading that is a plain line. One under such a heading has the next."""
_FAR_IN = 100
"""An indent that puts a line under the last item, however deep that is."""


class _Open(NamedTuple):
    """An item that later lines may be under. One that is a heading has a `label` and no `row`."""

    indent: int
    row: Row | None = None
    label: str | None = None


def _what_is(below: Heading | Line | PipeTable | None) -> str | None:
    """What a line stands over: a "list" (as a table is too), or more "lines" of its paragraph."""
    if isinstance(below, Line) and below.kind != "item":
        return None if below.is_first else "lines"
    return "list" if isinstance(below, Line | dict) else None


class ListReader:
    """Takes a note's headings and lines in order. If it `is_bare`, each line is an item."""

    def __init__(
        self, plan: Plan, headers: Headers, inline: InlineParser, *, is_bare: bool
    ) -> None:
        self._plan, self._inline, self._is_bare = plan, inline, is_bare
        self._items = ItemParser(plan, headers)
        self._headings: dict[float, str] = {}
        self._tags: list[str] = []
        self._open: list[_Open] = []
        self._with_commas: dict[str, str] = {}
        self._commas = [each.casefold() for each in chain(*plan.options.commas)]

    @property
    def headings(self) -> tuple[str, ...]:
        return (*self._headings.values(), *(each.label for each in self._open if each.label))

    def add(self, block: Line, below: Heading | Line | PipeTable | None) -> None:
        line = self._parse(block.text)
        if not line.full_text:
            return
        is_flush = not self._open or block.indent <= self._open[0].indent
        is_plain = block.kind == "text" or (block.kind == "detail" and is_flush)
        over = _what_is(below)
        level = self._heading_level(block, line, over) if is_plain else None
        is_own = level and (over == "list" or self._is_bare)
        may_head = block.is_first and over == "lines" and MENTION.search(line.text)
        if is_plain and not is_own and (may_head or self._speaks_of_secret(line.text)):
            section = max((n for n in self._headings if n in range(_LABEL)), default=0)
            self._headings[section + 0.5] = "Secret"  # for the rest of that section
        indent = block.indent + _FAR_IN if is_flush else block.indent
        if level:
            is_mark = block.kind == "detail" and MARK.fullmatch(block.text)
            if is_mark and _LABEL not in self._headings and (row := self._row_over(_FAR_IN)):
                self._add_detail(str(block.number), row, line.text)  # it may be meant for either
            self._plan.labels.add(line.text)
            self.start_section(level, line.text)
        elif block.kind == "item" or self._is_bare:
            self._add_item(block, line)
        elif block.kind == "detail" and (row := self._row_over(indent)):
            self._add_detail(str(block.number), row, line.text)
        else:
            self._add_text(block, line)

    def end_list(self) -> None:
        self._open.clear()
        self._headings = {n: each for n, each in self._headings.items() if n < _LABEL}

    def finish(self) -> None:
        """Tell the columns how the note writes numbers, and ask about its commas."""
        cells: dict[Column, list[RawCell]] = defaultdict(list)
        for column, cell in chain(*(row.cells for row in self._plan.rows if row.is_list_item)):
            cells[column].append(cell)
        fit_columns(cells, "|")
        unheaded = set(self._items.unheaded.values())
        self._plan.columns |= {each.header: each.name for each in cells if each not in unheaded}
        if wrong := [w for w in self._commas if w not in {"split", "keep", *self._with_commas}]:
            cause = f"--commas: {all_quoted(wrong)} is no line with a comma."
            raise BadUsage(cause, "give split, keep or the numbers of lines.", field="commas")
        if self._with_commas:
            lines = "".join(f"\n  {n}: {t[:200]}" for n, t in list(self._with_commas.items())[:20])
            question = ImportQuestion(
                option="commas",
                text=f"Is a line with commas one object, or several?{lines}",
                hint="give `--commas keep`, `--commas split`, or the lines to split, as in"
                f" `--commas {next(iter(self._with_commas))}`.",
                choices=["keep", "split"],
                rows=list(self._with_commas),
                answer=self._commas or None,
            )
            self._plan.questions.append(question)

    def _parse(self, text: str) -> Inline:
        return self._inline.parse(_SPEAKER.sub("", _CHECKBOX.sub("", text)))

    def start_section(self, level: int, text: str) -> None:
        self._plan.headings.append(text)
        outer = {n: each for n, each in self._headings.items() if n < level}
        self._tags = [] if self._open or level < _LABEL else self._tags
        self._headings, self._open = outer | {level: text}, []

    def _heading_level(self, block: Line, line: Inline, over: str | None) -> int | None:
        """A plain line is a heading if it is over a list or a table, or is styled as one."""
        text, label = line.text, self._headings.get(_LABEL, "")
        if self._coins(text) or not TAG.sub("", text).strip():
            return None
        is_short = len(text.split()) <= 6 and ": " not in text
        is_styled = line.is_bold or text.endswith(":") or self._items.is_holder(text)
        is_usual = any(each.fullmatch(text) for each in (MARK, NOT_GEAR, names.PARTYS))
        if is_short and (is_styled or is_usual):
            is_about_item = block.kind == "detail" and not (label or over == "list")
            return None if is_about_item else _LABEL
        if over != "list":
            if block.is_first and over and is_short and not re.search(r"[0-9,]|\.$", text):
                is_holder = self._items.is_holder("all")  # by `--holders all`
                if is_holder or NOT_GEAR.search(text) or self._speaks_of_secret(text):
                    return _LABEL
                self._plan.first_lines.append(text)
            return None
        if block.kind == "detail" and self._items.headed(text):
            return None
        goes_on = block.kind == "detail" and (is_sentence(text) or MENTION.search(label))
        return _LABEL + 1 if label and (goes_on or not self._open) else _LABEL

    def _speaks_of_secret(self, text: str) -> bool:
        """Whether a line has a word for a secret, other than as a mark on a single object."""
        text = (self._is_bare and take_asides(text).text) or text
        return bool(MENTION.search(TAG.sub("", text))) and not _YES_OR_NO.search(text)

    def _coins(self, text: str) -> str | None:
        label, _, rest = text.partition(": ")
        coins = rest if names.MONEY_WORD.fullmatch(label) else text
        return None if names.money(self._plan, coins) is None else coins

    def _row_over(self, indent: int) -> Row | None:
        return next((o.row for o in reversed(self._open) if o.indent + 2 <= indent), None)

    def _add_text(self, block: Line, line: Inline) -> None:
        """A line outside any list gives coins or tags, is a title or prose, or is asked about."""
        text = line.text
        if self._open and block.kind == "text":
            self.end_list()
        if not TAG.sub("", text).strip():
            self._tags += TAG.findall(text)
        elif coins := self._coins(text):
            self._add_coins(str(block.number), coins)
        elif block.number == 1 or is_sentence(text) or text.endswith((".", ":")) or ": " in text:
            self._plan.skip("outside any table or list", str(block.number), text)
        else:
            self._add_item(block._replace(indent=0), line)
            self._open.clear()

    def _tag_cells(self, tags: Iterable[str]) -> Cells:
        return [(self._items.option_column("tag"), tag) for tag in tags]

    def _add_detail(self, number: str, row: Row, text: str) -> None:
        marked = take_asides(text)
        row.cells += self._tag_cells(() if marked.is_hidden else TAG.findall(marked.text))
        headed = self._items.headed(text := TAG.sub("", text).strip())
        if names.money(self._plan, text) is not None:
            self._add_coins(number, text, row)
        else:
            is_column = headed and headed[0].name != "name" and not marked.is_hidden
            row.cells.append(headed if headed and is_column else (FURTHER_WORDS, text))

    def _add_coins(self, row_id: str, text: str, outer: Row | None = None) -> None:
        cell = self._items.option_column("name"), text
        self._plan.append(Row(row_id, [cell], outer.headings if outer else self.headings, outer))

    def _add_item(self, block: Line, whole: Inline) -> None:
        marked = take_asides(_SPEAKER.sub("", block.text))
        line = self._parse(marked.text)
        text, number, indent = line.text, str(block.number), block.indent
        item = self._items.split(line, TAG.sub("", text).strip(" ,;"))
        headed = self._items.headed(text or whole.text)
        is_mark = bool(MARK.fullmatch(text))
        is_prose = not item.name or is_sentence(item.name)
        if self._is_bare and self._open and headed and headed[0].name not in {None, "name"}:
            indent = self._open[-1].indent + 2
        self._open = [each for each in self._open if each.indent + 2 <= indent]
        if len(self._open) >= MAX_DEPTH:
            raise too_much(self._plan.source, f"{MAX_DEPTH} lists inside each other")
        outer = self._open[-1].row if self._open else None
        if line.first_word.struck:
            self._plan.skip("struck through", number, line.full_text)
            self._open.append(_Open(indent, outer))
        elif outer and (is_prose or is_mark or headed) and names.money(self._plan, text) is None:
            self._add_detail(number, outer, whole.text)
        elif not item.name or _NOTHING.fullmatch(text):
            self._plan.skip("naming no object", number, whole.text)
        elif (whole.text.endswith(":") and not is_prose) or is_mark or self._items.is_holder(text):
            self._open.append(_Open(indent, outer, whole.text))
        else:
            is_loose = is_prose if self._is_bare else block.kind != "item"
            label, parts = (
                ([], [item]) if is_loose and is_prose else self._parts(number, line, item)
            )
            headings = (*self.headings, *self._doubts(block.text, is_loose=is_loose), *label)
            shared = self._tag_cells((*self._tags, *TAG.findall(text)))
            shared += [(FURTHER_WORDS, aside) for aside in marked.asides]
            if marked.is_hidden:
                shared.append((self._items.option_column("hidden"), "yes"))
            for index, part in enumerate(parts, 1):
                row_id = f"{number}.{index}" if len(parts) > 1 else number
                cells = [*self._items.cells(part), *shared]
                row = Row(row_id, [*cells], headings, outer, ("qty", "in"), is_list_item=True)
                self._take_out_coins(number, line, self._plan.append(row))
            self._open.append(_Open(indent, row))

    def _doubts(self, text: str, *, is_loose: bool) -> Iterator[str]:
        """What stands in for headings over a line that may be no gear, and who said it."""
        if text.startswith("[ ]"):
            yield UNTICKED
        if self._is_bare and _TIME.search(text):
            yield CHAT
        yield from _SPEAKER.findall(text)
        if is_loose:
            yield LOOSE

    def _take_out_coins(self, number: str, line: Inline, row: Row) -> None:
        """Several coins, as in "Pouch (15 gp, 3 sp)", may be a price or money, so it is asked."""
        value = self._items.option_column("value")
        for cell in [str(cell) for column, cell in row.cells if column is value]:
            question = f"{line.text} (keep: the coins are its price; split: they are money)"
            if re.search(r"[0-9] ?[^\W\d].*[0-9]", cell) and self._is_split(number, question):
                row.cells.remove((value, cell))
                self._add_coins(f"{row.id}.1", cell, row)

    def _parts(self, number: str, line: Inline, item: Item) -> tuple[list[str], list[Item]]:
        """The objects of a line, and its label if it is as "Odrun: Axe" or "Weapons: Axe, Bow"."""
        label: list[str] = []
        if self._items.is_label(item):
            label, item = [item.name], self._items.split(Inline([]), item.comment)
        parts, after = between_commas(item.name), between_commas(item.comment)
        ends_in_coins = item.dash == "," and names.money(self._plan, item.comment) is not None
        if ends_in_coins and (len(parts) > 1 or any(map(self._items.is_holder, label))):
            if self._splits(number, line.text, [*parts, item.comment]):
                return label, self._as_items([*parts, item.comment])
        elif len(parts) > 1 and names.money(self._plan, item.name) is None:
            if self._splits(number, line.text, parts):
                return label, [*self._as_items(parts[:-1]), item._replace(name=parts[-1])]
        elif (
            (item.dash == ":" or (self._is_bare and item.dash != ","))
            and len(after) > 1
            and self._items.may_be_objects(item.comment)
            and self._splits(number, f"{line.text} (split: {item.name} is only a heading)", after)
        ):
            return [*label, item.name], self._as_items(after)
        return label, [item]

    def _as_items(self, parts: list[str]) -> list[Item]:
        return [self._items.split(Inline([]), part) for part in parts]

    def _splits(self, number: str, text: str, parts: list[str]) -> bool:
        """Whether a line's parts are objects. Unless each has its own count, that is asked."""
        return all(map(names.split_quantity, parts)) or self._is_split(number, text)

    def _is_split(self, number: str, text: str) -> bool:
        if not is_skipped(self._plan, self.headings):
            self._with_commas.setdefault(number, text)
        return "split" in self._commas or number in self._commas
