"""Matches headers to the options of `add`, and finds a sheet's header row."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve

from events.errors import BadFile, BadUsage, Refusal, in_field
from tracker.commands import catalog
from tracker.games.kit import AnyGame
from tracker.importers.tables import currencies, eclipse_phase
from tracker.importers.tables.grid import Row, cell_text
from tracker.inputs import value_types, values
from tracker.inputs.options import OptionSpec

HEADER_ROWS = 50
HEADER_CELLS = 1000
"""How many non-blank rows, and how many of their cells, are searched for the header."""

QUANTITY = "count"
CONTAINER = "stored_in"
"""The columns that become a row's `quantity` and `container`, and not options of its `add`."""
SUMMED = ("weight", "value")
"""The options that a table may give for a whole stack, and add up in a totals row."""

Basis: TypeAlias = Literal["each", "total"]
"""Whether a number is for one piece or for the whole stack."""

_NOT_COLUMNS = {"after", "dry_run", "expect", "qty", "in"}
_ONLY_BY_REQUEST = {"tag", "paid", "paid_by"}
"""A sheet's "Tags" or "Paid" may mean anything, so these need `--column`."""
_SYNONYMS = {
    "name": ("item", "object", "gear", "equipment", "thing", "title"),
    "holder": ("owner", "owned by", "held by", "carried by", "carrier", "bearer", "character"),
    "value": ("cost", "price", "worth"),
    QUANTITY: ("qty", "quantity"),
    CONTAINER: ("container", "inside", "kept in", "packed in"),
    "weight": ("wt", "mass"),
    "armor": ("armour", "armor range", "armour range"),
    "critical": ("crit", "critical damage"),
    "hp": ("hit points",),
    "dr": ("damage reduction",),
    "dt": ("damage threshold",),
    "rating": ("destruction rating",),
    "tl": ("tech level",),
}
_OTHER_NAME_HEADERS = {"description", "item description", "magic item", "magic items"}
"""Such a column has the names if no other does."""
_EACH = re.compile(r"\b(per (item|unit|piece)|each|ea|apiece)\b")
_FILLER = re.compile(rf"{_EACH.pattern}|\b(pcs|optional|required|total)\b")
_BRACKETS = re.compile(r"[(\[](.*?)[)\]]")


class KnownColumn(NamedTuple):
    """A column that matches an option. `unit` and `basis` are for cells that state none."""

    header: str
    option: OptionSpec
    unit: str = ""
    basis: Basis | None = None


class HeaderMatch(NamedTuple):
    """A header's position among the rows, and how many options its columns give."""

    row_index: int
    option_count: int


class HeaderMatcher:
    """Says what headers mean in one game. `chosen` has the values of `--column`."""

    def __init__(self, game: AnyGame, chosen: Mapping[str, str]) -> None:
        self._add = add = catalog.find(game, "add")
        options = {each.name: each for each in add.options if each.name not in _NOT_COLUMNS}
        options[QUANTITY] = evolve(options[QUANTITY], value_type=value_types.QUANTITY)
        options[CONTAINER] = evolve(options["holder"], name=CONTAINER, refers="object")
        synonyms = _SYNONYMS
        if eclipse_phase.is_game(game):
            options |= eclipse_phase.armor_parts(options["armor"])
            synonyms = {
                name: (*synonyms.get(name, ()), *eclipse_phase.SYNONYMS.get(name, ()))
                for name in options
            } | {"weight": ("mass",)}  # its WT is the Wound Threshold
        self.options = options
        unasked = [each for each in options.values() if each.name not in _ONLY_BY_REQUEST]
        self._by_header = _options_by_header(unasked, synonyms)
        with in_field("column"):
            self._chosen = {_key(each): self._choose(each, name) for each, name in chosen.items()}
        self._chosen_headers = list(chosen)

    def match_row(self, row: Row) -> dict[int, KnownColumn]:
        """The columns, by index, if this row were the header. Empty unless one is the name."""
        headers = {index: cell_text(cell) for index, cell in row.cells.items()}
        chosen = {
            index: column._replace(header=text)
            for index, text in headers.items()
            if (column := self._chosen.get(_key(text)))
        }
        others = {index: text for index, text in headers.items() if _key(text) not in self._chosen}
        matched = {index: each for index, text in others.items() if (each := self._match(text))}
        per_piece = {index: each for index, each in matched.items() if each.basis != "total"}
        matched = _merge(chosen, _merge(per_piece, matched))
        if name_index(matched) is not None:
            return matched
        for index, text in others.items():
            if _key(text).strip(":") in _OTHER_NAME_HEADERS:
                return matched | {index: KnownColumn(text, self.options["name"])}
        return {}

    def find_header(self, rows: Sequence[Row]) -> HeaderMatch:
        """The first of the top rows that gives the most options."""
        top = rows[:HEADER_ROWS]
        counts = [
            len({column.option.name for column in self.match_row(row).values()})
            for row, cells_so_far in zip(top, accumulate(len(r.cells) for r in top), strict=True)
            if cells_so_far <= HEADER_CELLS
        ] or [0]
        return HeaderMatch(counts.index(max(counts)), max(counts))

    def check_chosen(self, source: str, header_rows: Iterable[Row]) -> None:
        """Refuse a `--column` whose header is in none of these rows."""
        headers = [cell_text(cell) for row in header_rows for cell in row.cells.values()]
        keys = set(map(_key, headers))
        if missing := [each for each in self._chosen_headers if _key(each) not in keys]:
            raise BadFile(
                f"{source} has no column {list_headers(missing, 'or')}."
                + (f" Its headers are {list_headers(headers)}." if headers else ""),
                'give one of its headers to --column, as in `--column "Carried by=holder"`.',
                "not-found",
                field="column",
            )

    def _choose(self, header: str, name: str) -> KnownColumn | None:
        """The column that a `--column` asks for, or `None` if it asks to ignore one."""
        words = _words(header)
        key = "_".join(_words(name))
        option = self.options.get(CONTAINER if key == "in" else key)
        if key == "ignore" and not option:
            return None
        column = KnownColumn(header, option) if option else self._match(name)
        if column is None:
            raise BadUsage(
                f"No column can give {self._add.option(name).spelling}.",
                "choose an option that describes the object: `help add` lists them.",
            )
        units = (word for word in words[-1:] if _accepts_unit(column.option, word))
        basis = column.basis or _basis(header) if column.option.name in SUMMED else None
        return KnownColumn(header, column.option, column.unit or next(units, ""), basis)

    def _match(self, header: str) -> KnownColumn | None:
        """Match one header. `Weight (lb)`, `weight_lb` and `WeightLb` all give the same column."""
        if len(header) > 80:
            return None
        words = _words(_BRACKETS.sub(" ", header))
        remark = _words(" ".join(_BRACKETS.findall(header))) if _BRACKETS.search(header) else []
        if words[1:] and words[0] in {"item", "object", "unit", "is"}:
            words = words[1:]
        if words and "".join(words + remark) in self._by_header:  # Armor (energy)
            words, remark = words + remark, []
        for end in range(len(words), 0, -1):
            if option := self._by_header.get("".join(words[:end])):
                unit = " ".join([*words[end:], *remark]).removeprefix("in ")
                column = KnownColumn(header, option, unit, _basis(header))
                if column.basis == "total" and option.name not in SUMMED:
                    return None
                return _check_suffix(column, bracketed=not words[end:])
        return None


@cache
def number_type(option: OptionSpec) -> Literal["money", "measure", "integer"] | None:
    """The type of number that an option takes, if any, found by having it parse "1"."""
    if option.metavar == value_types.MONEY.metavar:
        return "money"
    with suppress(Refusal):
        if isinstance(one := option.read("1"), Decimal | int):
            return "integer" if isinstance(one, int) else "measure"
    return None


def name_index(columns: Mapping[int, KnownColumn]) -> int | None:
    return next((index for index, each in columns.items() if each.option.name == "name"), None)


def list_headers(headers: Iterable[str], joint: str = "and") -> str:
    return values.listed(map(values.quoted, dict.fromkeys(headers)), joint, most=30)


def apply_units_row(matched: dict[int, KnownColumn], row: Row) -> dict[int, KnownColumn] | None:
    """The columns with their units taken from `row`, or `None` if it is not a row of units."""
    texts = {index: " ".join(_words(str(row.cells[index]))) for index in matched.keys() & row.cells}
    units = {index: unit for index, unit in texts.items() if unit}
    if not units or not all(
        _accepts_unit(matched[index].option, unit) and matched[index].unit in {"", unit}
        for index, unit in units.items()
    ):
        return None
    return matched | {index: matched[index]._replace(unit=unit) for index, unit in units.items()}


def _merge(first: dict[int, KnownColumn], second: dict[int, KnownColumn]) -> dict[int, KnownColumn]:
    """The columns of `first`, and those of `second` that give other options, from left to right."""
    taken = {each.option.name for each in first.values()}
    rest = {index: each for index, each in second.items() if each.option.name not in taken}
    return dict(sorted((first | rest).items()))


def _accepts_unit(option: OptionSpec, unit: str) -> bool:
    if number_type(option) == "money":
        return unit in currencies.BY_SPELLING
    with suppress(Refusal):
        option.read(f"1 {unit}")
        return number_type(option) == "measure"
    return False


def _options_by_header(
    options: Collection[OptionSpec], synonyms: Mapping[str, Sequence[str]]
) -> dict[str, OptionSpec]:
    """The options by header, without its spaces. An option's name overrides another's synonym."""
    by_word = {word: each for each in options for word in synonyms.get(each.name, ())}
    by_word |= {word: each for each in options for word in (each.name, *each.aliases)}
    # A "Notes" column is the GM's own, and an entry's note would show it to the players.
    plurals = {f"{word}s": each for word, each in by_word.items() if word != "note"}
    return {re.sub("[ _]", "", word): each for word, each in (plurals | by_word).items()}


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


def _check_suffix(column: KnownColumn, *, bracketed: bool) -> KnownColumn | None:
    """Decide what the words after the option's name, so far held in `column.unit`, mean.

    A unit is kept, and a remark is dropped. Anything else, as in "Weight limit", is no match.
    """
    _, option, unit, _ = column
    if not unit or _accepts_unit(option, unit):
        return column
    if option.many and unit.isdigit():  # Type 1, Type 2
        return column._replace(unit="")
    if bracketed:
        if number_type(option) in {"money", "measure"}:
            return column  # an unknown unit is kept, so that `CellParser` refuses it
        if option.flag or option.choices or option.refers or option.argument:
            return column._replace(unit="")
    return column._replace(unit="") if option.refers and unit == "name" else None
