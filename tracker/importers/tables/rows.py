"""Turns tables' rows into the rows of an `ImportPlan`, skipping those that are not objects."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Literal, NamedTuple

from attrs import define, field

from events.errors import BadFile, Refusal
from tracker.games.kit import AnyGame
from tracker.importers.plan import MAX_OBJECTS, ImportPlan, ImportRow, RawValue, RowRef
from tracker.importers.tables import eclipse_phase, names, stacks
from tracker.importers.tables.cells import CellParser, Parsed, decimal_separators
from tracker.importers.tables.columns import CONTAINER, QUANTITY, SUMMED, KnownColumn, number_type
from tracker.importers.tables.grid import Row
from tracker.importers.tables.table import ImportTable, Skip
from tracker.inputs import values
from tracker.inputs.options import OptionSpec


@define
class _RowValues:
    """A row's values by option. A row that is no object has only those that totals need."""

    ref: RowRef
    role: stacks.Role
    cells: dict[str, Parsed] = field(factory=dict)
    quantity: int | None = None

    @property
    def name(self) -> str:
        return str(self.cells["name"].value)

    @property
    def pieces(self) -> int:
        return self.quantity or 1

    def amount(self, option: OptionSpec) -> Decimal | None:
        cell = self.cells.get(option.name)
        return Decimal(str(option.read(cell.value))) if cell else None


class _Price(NamedTuple):
    ref: RowRef
    header: str
    currency: str


@define
class TableReader:
    """Reads the tables of one file into `plan`. Call `finish` after the last.

    With `keep_names`, "Torch x3" stays a name, and does not become three of "Torch".
    """

    plan: ImportPlan
    game: AnyGame
    keep_names: bool = False
    _prices: list[_Price] = field(factory=list)
    _names_by_warning: dict[str, dict[str, None]] = field(factory=dict)

    def read(self, table: ImportTable) -> None:
        table, skips = table.sort_rows()
        data = [row for index, row in enumerate(table.body) if index not in skips]
        self.plan.ignored += table.ignored_columns(data)
        if (parsers := self._parsers(table, data)) is None:
            return
        min_width = min((row.width for row in data), default=0)
        parsed = []
        for index, row in enumerate(table.body):
            if skip := skips.get(index):
                self.plan.skip(self.ref(row), skip.reason)
                parsed += self._parse_skipped(row, skip, parsers)
            elif refusal := table.check_width(row, min_width):
                self.plan.add_error(self.ref(row), refusal)
            else:
                parsed += self._parse_object(row, parsers)
            if len(self.plan.errors) > MAX_OBJECTS:
                self.plan.raise_errors()
        for column in table.columns.values():
            if column.option.name == "name" and column.header.lower() == "description":
                self.warn(
                    "For want of a better column, the names are from", values.quoted(column.header)
                )
            if column.option.name in SUMMED and number_type(column.option):
                self._make_per_piece(parsed, column.option)
        for each in parsed:
            if each.role == "object":
                self._add(each, table)

    def finish(self) -> None:
        """Check and report what concerns all the tables."""
        self.plan.ignored = list(dict.fromkeys(self.plan.ignored))
        used = sorted({price.currency for price in self._prices})
        for ref, header, currency in self._prices if len(used) > 1 else ():
            others = values.listed([each for each in used[:9] if each != currency])
            refusal = BadFile(
                f"This price is in {currency}, and others are in {others}.",
                "give every price in one currency: Wreckage knows the rates of coins alone.",
            )
            self.plan.add_error(ref, refusal, header)
        for warning, concerned in self._names_by_warning.items():
            self.plan.warnings.append(f"{warning}: {values.listed(concerned)}.")

    def ref(self, row: Row) -> RowRef:
        word = "Line" if self.plan.format == "notes" else "Row"
        return RowRef(
            row.number, f"{word} {row.number}" + (f", item {row.part}" if row.part else "")
        )

    def warn(self, warning: str, name: str) -> None:
        """Add a name to those that one warning lists."""
        self._names_by_warning.setdefault(warning, {})[name] = None

    def _parsers(self, table: ImportTable, rows: Sequence[Row]) -> dict[int, CellParser] | None:
        """A parser for each column, by index, or `None` if the header has errors."""
        cells = {
            index: [row.cells[index] for row in rows if index in row.cells]
            for index in table.columns
        }
        separators = set[str]().union(
            *(decimal_separators(column, cells[index]) for index, column in table.columns.items())
        )
        parsers = {}
        for index, column in table.columns.items():
            try:
                table.check_unique(index)
                parsers[index] = CellParser(column, cells[index], separators, table.delimiter)
            except Refusal as refusal:
                self.plan.add_error(self.ref(table.header), refusal, column.header)
        return parsers if len(parsers) == len(table.columns) else None

    def _parse_skipped(
        self, row: Row, skip: Skip, parsers: Mapping[int, CellParser]
    ) -> list[_RowValues]:
        """The readable numbers of a row that is no object, if it has a part in the totals."""
        if skip.role is None:
            return []
        parsed = _RowValues(self.ref(row), skip.role)
        for index, cell in row.cells.items():
            name = parsers[index].column.option.name if index in parsers else ""
            if name in {*SUMMED, QUANTITY}:
                with suppress(Refusal):
                    if value := parsers[index].parse(cell):
                        parsed.cells[name] = value
        parsed.quantity = _pop_quantity(parsed)
        return [parsed]

    def _parse_object(self, row: Row, parsers: Mapping[int, CellParser]) -> list[_RowValues]:
        """The row, unless there is none of it or it has bad cells, each of which is an error."""
        parsed, errors_before = _RowValues(self.ref(row), "object"), len(self.plan.errors)
        for index, parser in parsers.items():
            try:
                if cell := parser.parse(row.cells.get(index)):
                    self._store(parsed, parser.column, cell)
            except Refusal as refusal:
                self.plan.add_error(parsed.ref, refusal, parser.column.header)
        if len(self.plan.errors) > errors_before:
            return []
        self._set_quantity(parsed)
        if parsed.quantity == 0:
            self.plan.skip(parsed.ref, f"the quantity of {values.quoted(parsed.name)} is 0")
            return []
        return [parsed]

    def _store(self, row: _RowValues, column: KnownColumn, cell: Parsed) -> None:
        earlier = row.cells.get(column.option.name)
        if earlier and isinstance(earlier.value, list) and isinstance(cell.value, list):
            cell = Parsed(earlier.value + cell.value)  # a repeatable option's several columns
        row.cells[column.option.name] = cell
        if cell.currency and cell.value != "0":
            self._prices.append(_Price(row.ref, column.header, cell.currency))

    def _set_quantity(self, row: _RowValues) -> None:
        """Take the quantity from its column, and else from the name, as in "Torch x3"."""
        row.quantity = _pop_quantity(row)
        if (counted := names.split_quantity(row.name)) is None:
            return
        if row.quantity not in {None, counted.quantity}:
            if counted.has_times_sign:
                self.warn("The quantity is the column's, and not the one in the name", row.name)
        elif self.keep_names:
            self.warn("With --stacks, the number in a name would be its quantity", row.name)
        else:
            row.cells["name"], row.quantity = Parsed(counted.name), counted.quantity

    def _make_per_piece(self, rows: Sequence[_RowValues], option: OptionSpec) -> None:
        """Divide each stack's weight or value, where the table gives it for all the pieces."""
        name = option.name
        basis_of_totals = None
        if any(row.role != "object" and name in row.cells for row in rows):
            terms = [stacks.Term(row.role, row.amount(option), row.pieces) for row in rows]
            basis_of_totals = stacks.basis_of_totals(terms)
        for row in rows:
            cell = row.cells.get(name)
            if row.role != "object" or row.pieces == 1 or cell is None or cell.value == "0":
                continue
            basis = cell.basis or basis_of_totals
            if basis is None:
                self.warn(f"A stack's {name} was taken to be that of one piece", row.name)
            elif basis == "total" and (amount := row.amount(option)):
                share = stacks.per_piece(amount, row.pieces)
                row.cells[name] = Parsed(f"{share:f}")
                if cell.basis is None:
                    self.warn(f"To fit the totals, a stack's {name} was divided", row.name)
                if name == "value" and share * row.pieces != amount:
                    self.warn("The value of one piece was rounded", row.name)

    def _add(self, row: _RowValues, table: ImportTable) -> None:
        options: dict[str, RawValue] = {name: cell.value for name, cell in row.cells.items()}
        container = options.pop(CONTAINER, None)
        try:
            if eclipse_phase.is_game(self.game):
                eclipse_phase.complete(options)
        except Refusal as refusal:
            self.plan.add_error(row.ref, refusal)
        else:
            inside = None if container is None else str(container)
            unstated: list[Literal["quantity", "container"]] = []
            if row.quantity is None and not table.has_column(QUANTITY):
                unstated.append("quantity")
            if not table.has_column(CONTAINER):
                unstated.append("container")
            self.plan.rows.append(ImportRow(row.ref, options, row.quantity, inside, unstated))


def _pop_quantity(row: _RowValues) -> int | None:
    cell = row.cells.pop(QUANTITY, None)
    return values.whole(str(cell.value)) if cell else None
