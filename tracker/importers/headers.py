"""Matches headers to the options of `add`, and finds a sheet's header row."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

from events.errors import BadFile, BadUsage, Refusal, in_field
from projections.stacks import MAX_QUANTITY
from tracker.importers import eclipse_phase, names
from tracker.importers.cells import CURRENCY, SUMMED, Basis, Column, number_type
from tracker.importers.grid import GridRow, cell_text
from tracker.importers.plan import Plan, all_quoted
from tracker.inputs import value_types, values
from tracker.inputs.options import OptionSpec

HEADER_ROWS = 50
HEADER_CELLS = 1000
"""How many non-blank rows, and how many of their cells, are searched for the header."""

GONE = "is gone"
"""The column that marks a row as sold or lost. It is no option of `add`."""

_NOT_COLUMNS = {"after", "dry_run", "expect", "count", "like", "dispute", "aloud"}
_ONLY_BY_REQUEST = {"paid", "paid_by"}
"""A sheet's "Paid" may mean anything, so these need `--column`."""
_SYNONYMS = {
    "name": ("item", "object", "gear", "equipment", "thing", "title", "magic item"),
    "holder": (
        *("owner", "owned by", "held by", "carried by", "carrier", "bearer", "character"),
        *("who", "who has it", "player", "pc"),
    ),
    "value": ("cost", "price", "worth"),
    "qty": ("quantity", "count", "amount", "amt"),
    "in": ("container", "inside", "stored in", "kept in", "packed in"),
    GONE: ("gone", "sold", "lost", "consumed"),
    "weight": ("wt", "mass"),
    "armor": ("armour", "armor range", "armour range"),
    "critical": ("crit", "critical damage"),
    "hp": ("hit points",),
    "dr": ("damage reduction",),
    "dt": ("damage threshold",),
    "rating": ("destruction rating",),
    "tl": ("tech level",),
}
_KIND_OF_GEAR = re.compile(
    r"(weapon|armou?r|shield|tool|potion|gem|loot|treasure|coin|currency)s?( name)?"
)
"""Such a column has the names if no other does."""
_EACH = re.compile(r"\b(per (item|unit|piece)|each|ea|apiece)\b")
_FILLER = re.compile(rf"{_EACH.pattern}|\b(pcs|optional|required|total)\b")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")


class HeaderMatch(NamedTuple):
    """A header's position among the rows, and how many options its columns give."""

    row_index: int
    option_count: int


class Headers:
    """Says what headers mean in one game, and under the `--column` options of one import."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        options = {each.name: each for each in plan.add.options if each.name not in _NOT_COLUMNS}
        options["qty"] = evolve(options["qty"], value_type=value_types.whole(0, MAX_QUANTITY))
        options[GONE] = evolve(options["unrated"], name=GONE)
        self.options = options = options | eclipse_phase.armor_parts(plan)
        by_word = {
            word: options[name]
            for synonyms in (_SYNONYMS, eclipse_phase.synonyms(plan))
            for name in synonyms.keys() & options
            for word in synonyms[name]
        }
        unasked = (each for each in options.values() if each.name not in _ONLY_BY_REQUEST)
        by_word |= {word: each for each in unasked for word in (each.name, *each.aliases)}
        # A "Notes" column is the GM's own, and an entry's note would show it to the players.
        plurals = {f"{word}s": each for word, each in by_word.items() if word != "note"}
        self._by_word = {re.sub("[ _]", "", word): o for word, o in (plurals | by_word).items()}
        with in_field("column"):
            self._chosen = {_key(h): self._choose(h, name) for h, name in plan.options.column}
            if len(self._chosen) < len(plan.options.column):
                raise BadUsage("--column is given twice for one header.", "give it once.")

    def column(self, header: str) -> Column:
        """A new column for a header. It may have no option."""
        if (key := _key(header)) in self._chosen:
            return evolve(self._chosen[key], header=header, readings={})
        return self._match(header) or Column(header)

    def is_chosen(self, column: Column) -> bool:
        return _key(column.header) in self._chosen

    def columns(self, row: GridRow) -> dict[int, Column]:
        """The columns, by index, if this row were the header."""
        columns = {index: self.column(cell_text(cell)) for index, cell in row.cells.items()}
        if name_index(columns) is not None:
            return columns
        for index, column in columns.items():
            if is_kind_of_gear(column.header) and not self.is_chosen(column):
                return columns | {index: Column(column.header, self.options["name"])}
        return columns

    def count_options(self, row: GridRow) -> int:
        """How many options a row would give as the header; none unless one is the name."""
        options = {column.name for column in self.columns(row).values() if column.option}
        return len(options) if "name" in options else 0

    def coin_columns(self, row: GridRow) -> dict[int, Column]:
        """The columns such as GP and SP, if the row would head those and one other at most."""
        coins = {
            index: Column(header, self.options["value"], header)
            for index, cell in row.cells.items()
            if names.money(self._plan, f"1 {(header := cell_text(cell))}")
        }
        return coins if len(row.cells) - len(coins) < 2 else {}

    def find_header(self, rows: Sequence[GridRow]) -> HeaderMatch:
        """The first of the top rows that gives the most options, or else one that heads coins."""
        top = rows[:HEADER_ROWS]
        counts = [
            self.count_options(row)
            for row, cells_so_far in zip(top, accumulate(len(r.cells) for r in top), strict=True)
            if cells_so_far <= HEADER_CELLS
        ] or [0]
        if top and not any(counts):
            widest = max(top, key=lambda row: len(row.cells))
            has_holder = any(each.name == "holder" for each in self.columns(widest).values())
            coins = self.coin_columns(widest)
            if len(coins) > 1 or (coins and has_holder):
                return HeaderMatch(top.index(widest), 2)
        return HeaderMatch(counts.index(max(counts)), max(counts))

    def check_chosen(self) -> None:
        """Refuse a `--column` whose header the file lacks."""
        found = self._plan.columns
        if missing := [c.header for key, c in self._chosen.items() if key not in map(_key, found)]:
            raise BadFile(
                f"{self._plan.source} has no column {all_quoted(missing, 'or')}."
                + (f" Its headers are {all_quoted(found)}." if found else ""),
                'give one of its headers to --column, as in `--column "Carried by=holder"`.',
                "not-found",
                field="column",
            )

    def option(self, name: str) -> OptionSpec:
        """The option that `--column` or `--cell` names."""
        found = self.options.get("_".join(_words(name))) or (self._match(name) or Column("")).option
        if found is None:
            hint = "choose an option that describes the object: `help add` lists them."
            raise BadUsage(f"No column can give {self._plan.add.option(name).spelling}.", hint)
        return found

    def _choose(self, header: str, name: str) -> Column:
        if _key(name) == "ignore" and "ignore" not in self.options:
            return Column(header)
        option, named = self.option(name), self._match(name) or Column(name)
        units = (word for word in _words(header)[-1:] if accepts_unit(option, word))
        basis = named.basis or _basis(header) if option.name in SUMMED else None
        return Column(header, option, named.unit or next(units, ""), basis)

    def _match(self, header: str) -> Column | None:
        """Match one header. `Weight (lb)`, `weight_lb` and `WeightLb` all give the same column."""
        if len(header) > 80:
            return None
        words = _words(_BRACKETS.sub(" ", header))
        remark = _words(" ".join(_BRACKETS.findall(header)))
        if words[1:] and words[0] in {"item", "object", "unit", "is"}:
            words = words[1:]
        if words and "".join(words + remark) in self._by_word:  # Armor (energy)
            words, remark = words + remark, []
        for end in range(len(words), 0, -1):
            if option := self._by_word.get("".join(words[:end])):
                unit = " ".join([*words[end:], *remark]).removeprefix("in ")
                if (basis := _basis(header)) == "total" and option.name not in SUMMED:
                    return None
                kept = _unit_after(option, unit, bracketed=not words[end:])
                return None if kept is None else Column(header, option, kept, basis)
        return None


def name_index(columns: Mapping[int, Column]) -> int | None:
    return next((index for index, each in columns.items() if each.name == "name"), None)


def is_kind_of_gear(header: str) -> bool:
    return bool(_KIND_OF_GEAR.fullmatch(_key(header)))


def accepts_unit(option: OptionSpec, unit: str) -> bool:
    if number_type(option) == "money" and CURRENCY.fullmatch(unit):
        return True
    with suppress(Refusal):
        option.read(f"1 {unit}")
        return number_type(option) in {"money", "measure"}
    return False


def _key(header: str) -> str:
    return " ".join(header.replace("_", " ").casefold().split())


def _spaced(text: str) -> str:
    return values.slug(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", text[:200])).replace("-", " ")


def _words(text: str) -> list[str]:
    """A header's words and unit symbols in lower case, without filler such as "each"."""
    return re.findall(r"[^\W_]+|[$¢-¥₠-⃀#%\"']", _FILLER.sub(" ", _spaced(text)))


def _basis(header: str) -> Basis | None:
    spaced = _spaced(header)
    if _EACH.search(spaced) or spaced.startswith("unit "):
        return "each"
    return "total" if re.search(r"\btotal\b", spaced) else None


def _unit_after(option: OptionSpec, words: str, *, bracketed: bool) -> str | None:
    """The unit in a header's words after the option's name; `None` as in "Weight limit"."""
    if not words or accepts_unit(option, words):
        return words
    if bracketed and number_type(option) in {"money", "measure"}:
        return words  # an unknown unit is kept, so that no cell is read without it
    is_text = option.flag or option.choices or option.refers or option.argument
    is_remark = (option.many and words.isdigit()) or (option.refers and words == "name")
    return "" if is_remark or (bracketed and is_text) else None
