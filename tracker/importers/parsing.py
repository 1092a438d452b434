"""Parses the rows of an `ImportPlan` into `add` commands."""

from typing import cast

from attrs import define, field

from events import codec
from events.errors import BadFile, Refusal
from projections.ruleset import AnyObjectState
from tracker.commands.base import build
from tracker.commands.naming import Owner
from tracker.commands.objects import MAX_COUNT, AddCommand
from tracker.commands.spec import CommandSpec
from tracker.importers.plan import ImportPlan, ImportRow
from tracker.inputs.options import OptionSpec, Value, checked, dice_in
from tracker.inputs.value_types import QUANTITY


@define(eq=False)
class ParsedRow:
    """A row with its command. `containers` and `naming` fill in the other fields, in that order."""

    row: ImportRow
    cmd: AddCommand
    holder: str | None = None
    container: "ParsedRow | AnyObjectState | None" = None
    """Another row, or an object that the campaign already has."""
    names: list[str] = field(factory=list)
    """The name of each object that it stands for."""

    @property
    def owner(self) -> Owner:
        return Owner(self.holder, self.cmd.part_of, self.cmd.room)

    @property
    def name(self) -> str:
        """The name of its first object."""
        return self.names[0]

    def give(self, **options: Value | None) -> None:
        """Change some options of its command. `None` takes one away."""
        given = {**self.cmd.given, **options}
        kept = {name: value for name, value in given.items() if value is not None}
        self.cmd = cast("AddCommand", build(self.cmd.spec, kept))

    def as_text(self, *, unrated: bool) -> dict[str, str]:
        """What was read, by option and as it would be typed."""
        shown: dict[str, Value | None] = {
            **self.cmd.given,
            "holder": self.holder,
            "in": self.container.name if self.container else None,
            "unrated": unrated or None,
        }
        return {
            option.name: self._show(option, value)
            for option in self.cmd.spec.options
            if (value := shown.get(option.name)) is not None
        }

    def _show(self, option: OptionSpec, value: Value) -> str:
        """Dice have no stored form until they are rolled, so they are shown as written."""
        is_dice = bool(dice_in(value))
        return option.show(self.row.options[option.name] if is_dice else codec.unstructure(value))


def parse_rows(plan: ImportPlan, add: CommandSpec, *, stacks: bool) -> list[ParsedRow]:
    """The rows whose options parse. Each of the others becomes an error in the plan."""
    rows = []
    for row in plan.rows:
        try:
            rows.append(parse_row(row, add, stacks=stacks))
        except Refusal as refusal:
            plan.add_error(row.ref, refusal)
    return rows


def parse_row(row: ImportRow, add: CommandSpec, *, stacks: bool = True) -> ParsedRow:
    given = add.read((), row.options)
    if row.quantity is not None:
        quantity = checked("The quantity", QUANTITY, row.quantity)
        if not stacks and quantity > MAX_COUNT:
            raise BadFile(
                f"A quantity of {quantity:,} is too large to make an object of each piece.",
                "give --stacks, which makes each row one stack.",
                "limit",
            )
        if not stacks or quantity > 1:
            given["qty" if stacks else "count"] = quantity
    return ParsedRow(row, cast("AddCommand", build(add, given)))
