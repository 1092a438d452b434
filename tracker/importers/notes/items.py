"""Takes one line of a list apart: its name, the figures that go with it, and its further words."""

import re
from itertools import chain
from typing import NamedTuple

from tracker.importers import names
from tracker.importers.cells import Column
from tracker.importers.headers import GONE, Headers, is_kind_of_gear
from tracker.importers.headings import holder_key
from tracker.importers.notes.inline import Inline
from tracker.importers.plan import FURTHER_WORDS, Plan
from tracker.importers.rows import IS_GONE
from tracker.inputs import values

_DASH = re.compile(r" ?— ?| (?:–|--?) |: ")
_CUT = re.compile(f"{_DASH.pattern}|, | (?=worth |valued at )")
_COMMA = re.compile(", ")
_BRACKETS = re.compile(r" ?\(([^()]*)\)")
_BETWEEN_FACTS = re.compile(r"; | [-–—|] |, (?![0-9]+ ?[cesgp]p\b)|(?<![cesgp]p), ")
_FIGURE = re.compile(
    r"(?:worth |valued at )?(?:about |~ ?)?(.*?)(?:[ /](?:each|ea\.?|apiece|(?:in )?total))?",
    re.IGNORECASE,
)
_WEIGHT = re.compile(r"[0-9.,/ ¼-¾]*[0-9¼-¾] ?([a-z]{2,})\.?", re.IGNORECASE)  # g may be gold
_QUANTITY = re.compile(r"[x×]? ?[0-9]{1,9}|[0-9]{1,9} ?[x×]")
_HEADED = re.compile(r"([^\W\d][^:]{0,39}): (.+)|(\w+ by) (.+)", re.IGNORECASE)
_STAT = re.compile(r"([^\W\d][\w ]{0,39}) ([0-9]{1,9})")
_SENTENCE = re.compile(r"(\S+ ){4}.*(?<![ 0-9]ft|lbs|.lb)[.!?][\"”]?|(\S+ ){10}.*")
_SHORT = 4
"""The most words after a hyphen or a colon, or in brackets, that can be part of a name."""

Cells = list[tuple[Column, str]]


class Item(NamedTuple):
    """A line's `name`, with any brackets, and the `comment` after its `dash`."""

    name: str
    dash: str = ""
    comment: str = ""


class ItemParser:
    def __init__(self, plan: Plan, headers: Headers) -> None:
        self._plan, self._headers = plan, headers
        self._columns: dict[str, Column] = {}
        self.unheaded: dict[str, Column] = {"": FURTHER_WORDS}
        self._holders = {*plan.known, *map(holder_key, chain(*plan.options.holders))}

    def is_holder(self, text: str) -> bool:
        return holder_key(text) in self._holders

    def is_label(self, item: Item) -> bool:
        """Whether the objects come after the colon, as in "Odrun: Axe" and "Weapons: Axe"."""
        if item.dash != ":":
            return item.dash not in {",", ""} and self.is_holder(item.name)
        is_gear = self.column(item.name).name == "name" or is_kind_of_gear(item.name)
        return self.is_holder(item.name) or (is_gear and not self._fact(item.comment))

    def may_be_objects(self, text: str) -> bool:
        return not (is_sentence(text) or self._fact(_BETWEEN_FACTS.split(text)[0]))

    def column(self, header: str) -> Column:
        """The one column that all of a note's lists have for a header."""
        if header not in self._columns:
            self._columns[header] = self._headers.column(header)
        return self._columns[header]

    def option_column(self, option: str) -> Column:
        """The column of what a line says without a header."""
        column = Column(option.capitalize(), self._headers.options.get(option))
        return self.unheaded.setdefault(option, column)

    def headed(self, text: str) -> tuple[Column, str] | None:
        """The column and the value of "Held by: Ana"."""
        if not (found := _HEADED.fullmatch(text)):
            return None
        column = self.column(found[1] or found[3])
        return (column, found[2] or found[4]) if found[1] or column.option else None

    def split(self, line: Inline, text: str) -> Item:
        """Cut at the first dash or colon, or comma or "worth" before a figure, that ends the name.

        A hyphen or a colon before a few capitalized words does not: "Scroll: Fireball" is a name.
        """
        if names.money(self._plan, text) is not None:
            return Item(text)
        marked = line.first_word.text.strip().rstrip(":") if line.first_word.marked else None
        for start, end in _outside_brackets(_CUT, text):
            item = Item(text[:start].rstrip(":,; "), text[start:end].strip(), text[end:])
            words = item.comment
            is_title = words[:1].isupper() and _is_short(words) and ", " not in words
            is_marked = item.name.endswith((")", marked or ")")) or self.is_label(item)
            is_dash = item.dash not in {",", ""}
            ends_name = is_dash and (is_marked or not is_title or item.dash not in "-:")
            if item.name and (ends_name or self._fact(_BETWEEN_FACTS.split(item.comment)[0])):
                return item
        return Item(text)

    def cells(self, item: Item) -> Cells:
        """The name, the figures in its brackets and its comment, and whatever else those say."""
        facts: Cells = []

        def take_facts(text: str) -> str:
            parts = _BETWEEN_FACTS.split(text)
            found = {part: self._fact(part) for part in parts} | self._stat_block(parts)
            facts.extend(filter(None, found.values()))
            rest = ", ".join(part for part, fact in found.items() if not fact)
            return rest if any(found.values()) else text

        def shortened(brackets: re.Match[str]) -> str:
            if not _is_short(rest := take_facts(brackets[1])):
                facts.append((FURTHER_WORDS, rest))
                return ""
            return brackets[0].replace(brackets[1], rest) if rest else ""

        name = _BRACKETS.sub(shortened, item.name).strip() or item.name
        if rest := take_facts(item.comment):
            facts.append((FURTHER_WORDS, rest))
        if len(name) > values.NAME_LENGTH:
            facts.append((FURTHER_WORDS, name))
            name = f"{name[:60]}..."
        return [(self.option_column("name"), name), *facts]

    def _stat_block(self, parts: list[str]) -> dict[str, tuple[Column, str]]:
        """The cells of "Hardness 5, HP 20". One alone, such as "AC 16", may be its bearer's."""
        cells = {}
        for found in filter(None, map(_STAT.fullmatch, parts)):
            column = self.column(found[1])
            if column.option and column.option.scope == "game":
                cells[found[0]] = column, found[2]
        return cells if len(cells) > 1 else {}

    def _fact(self, text: str) -> tuple[Column, str] | None:
        """The cell of a text that is just a price, a weight, a quantity, a holder or "sold"."""
        if not text or len(text) > 80:
            return None
        figure = found[1] if (found := _FIGURE.fullmatch(text)) else text
        if (headed := self.headed(text)) and headed[0].name not in {None, "name"}:
            return headed
        tests = {
            "qty": _QUANTITY.fullmatch(text),
            "value": figure[:1].isdigit() and names.money(self._plan, figure) is not None,
            "weight": (unit := _WEIGHT.fullmatch(figure)) and unit[1].lower() in values.POUNDS,
            "holder": self.is_holder(text),
            GONE: IS_GONE.fullmatch(text),
        }
        option = next((option for option, is_one in tests.items() if is_one), None)
        return (self.option_column(option), text) if option else None


def between_commas(text: str) -> list[str]:
    cuts = _outside_brackets(_COMMA, text)
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    parts = (text[start:end] for start, end in zip(starts, ends, strict=True))
    return [each for part in parts if (each := part.removeprefix("and ").strip())]


def is_sentence(text: str) -> bool:
    """Whether a text, less its brackets, has a part between commas that is no object's name."""
    return any(map(_SENTENCE.fullmatch, _BRACKETS.sub("", text[:1000]).split(", ")))


def _is_short(text: str) -> bool:
    return len(_BRACKETS.sub("", text).split()) <= _SHORT


def _outside_brackets(pattern: re.Pattern[str], text: str) -> list[tuple[int, int]]:
    masked = _BRACKETS.sub(lambda found: "_" * len(found[0]), text[:2000])
    return [found.span() for found in pattern.finditer(masked)]
