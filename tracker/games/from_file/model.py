"""A game file, once it has been read. Each `key` says where a part stands in the file."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, cast

from attrs import field, frozen

from events.errors import Refusal
from events.model import Roll
from projections.ruleset import Status
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue, Rows, in_order
from tracker.inputs import options
from tracker.inputs.dice import Dice
from tracker.inputs.value_types import ValueType

OptionKind: TypeAlias = Literal["number", "decimal", "dice", "flag", "choice", "list"]
AmountAction: TypeAlias = Literal["set", "add", "multiply", "soak", "threshold", "cap"]
Action: TypeAlias = Literal[AmountAction, "wear", "mend", "hole", "report", "say", "refuse"]
CommandName: TypeAlias = Literal["attack", "repair", "rest"]

NUMERIC: tuple[OptionKind, ...] = ("number", "decimal", "dice")


@frozen(kw_only=True)
class FileOption:
    """A stat, a house rule, or an option of `attack` or `repair`."""

    key: str
    name: str
    kind: OptionKind
    value_type: ValueType[options.Value]
    help: str = ""
    default: FormulaValue | Formula | None = None
    dice: str | None = None
    """The dice that are rolled unless it is given. `default` is then their mean."""
    rows: Rows | None = None
    """The table from which it picks a row."""
    once: bool = False
    """It is a roll made at the table, which `again` does not repeat."""
    prominent: bool = False
    is_faulty: bool = False
    """Its kind or its choices could not be read."""

    @property
    def spelling(self) -> str:
        return f"--{self.name.replace('_', '-')}"

    def read(self, given: object) -> FormulaValue:
        """A value as formulas see it. Raises `Refusal` if the option does not take it.

        It may come from the file, from the log, or from an option of another file and kind.
        """
        if self.kind == "flag":
            if not isinstance(given, bool):
                raise Refusal(
                    f"{self.spelling} is a flag.", "give true or false.", "invalid", field=self.name
                )
            return given
        several = given if isinstance(given, list | tuple) else [given]
        if self.kind == "list":
            return tuple(dict.fromkeys(str(self._read_one(each)) for each in several))
        if len(several) != 1:
            raise Refusal(
                f"{self.spelling} takes one value.", "give just one.", "invalid", field=self.name
            )
        return self._read_one(several[0])

    def _read_one(self, given: object) -> Fraction | str:
        total = given.total if isinstance(given, Roll) else given
        value = options.checked(self.spelling, self.value_type, total)
        if isinstance(value, Dice):
            if value.count:
                raise Refusal(
                    f"{self.spelling} cannot be rolled here.",
                    "give a whole number.",
                    "invalid",
                    field=self.name,
                )
            return Fraction(max(value.bounds()[0], 0))
        return value if isinstance(value, str) else Fraction(cast("int | Decimal", value))


@frozen(kw_only=True)
class FileStep:
    """One rule of an attack, a repair or a rest. Which operand it has depends on its action."""

    key: str
    name: str
    help: str
    is_reading: bool
    each: bool
    when: Formula | None
    action: Action
    round: Literal["down", "up"] | None
    formula: Formula | None = None
    """The operand of `hole`, and of the actions on `amount`."""
    formulas: Mapping[str, Formula] = field(factory=dict)
    """The operand of `wear` and `mend`, by stat, and of `report`, by result."""
    text: str = ""
    """The operand of `say` and `refuse`."""

    @property
    def all_formulas(self) -> list[Formula]:
        return [each for each in (self.when, self.formula, *self.formulas.values()) if each]


class Procedure(NamedTuple):
    """The options and the steps of one command."""

    options: Mapping[str, FileOption]
    steps: tuple[FileStep, ...]


class Stage(NamedTuple):
    name: str
    when: Formula
    status: Status | None


class Forbid(NamedTuple):
    when: Formula
    say: str


class Example(NamedTuple):
    key: str
    name: str
    add: str
    then: tuple[str, ...]
    expect: Mapping[str, FormulaValue]


@frozen(kw_only=True, eq=False)
class GameFile:
    name: str
    credit: str
    types: tuple[str, ...]
    tables: Mapping[str, Rows]
    stats: Mapping[str, FileOption]
    presets: Mapping[str, Mapping[str, FormulaValue]]
    derived: Mapping[str, Formula]
    forbids: tuple[Forbid, ...]
    house: Mapping[str, FileOption]
    procedures: Mapping[CommandName, Procedure]
    stages: tuple[Stage, ...]
    zero: Status
    open: Formula | None
    examples: tuple[Example, ...]

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The stats and derived values, each after those that it needs."""
        return in_order(self.formulas_by_name)[0]

    @property
    def conditions(self) -> list[Formula]:
        """The formulas of `open`, the forbids and the stages."""
        found = [self.open] if self.open else []
        return found + [each.when for each in self.forbids] + [each.when for each in self.stages]

    @property
    def all_formulas(self) -> list[Formula]:
        found = [*self.formulas_by_name.values(), *self.conditions]
        for declared, steps in self.procedures.values():
            found += default_formulas(declared).values()
            found += (formula for step in steps for formula in step.all_formulas)
        return list(filter(None, found))

    @property
    def formulas_by_name(self) -> dict[str, Formula | None]:
        """Every stat and derived value, with the formula that gives it, if one does."""
        return {**default_formulas(self.stats), **self.derived}


def default_formulas(declared: Mapping[str, FileOption]) -> dict[str, Formula | None]:
    """Each option's default, where that is a formula."""
    return {
        name: each.default if isinstance(each.default, Formula) else None
        for name, each in declared.items()
    }


def tables_of(*declared: Mapping[str, FileOption]) -> dict[str, Rows]:
    """By option, the table from which it picks a row."""
    return {name: each.rows for group in declared for name, each in group.items() if each.rows}
