"""A game file, once it has been read. Each `key` says where a part stands in the file."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, cast

from attrs import field, frozen

from events.errors import Refusal
from events.model import Roll
from projections.coins import Coins
from projections.ruleset import Status
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue, Rows, in_order
from tracker.games.from_file.wording import Wording
from tracker.inputs import options
from tracker.inputs.dice import Dice
from tracker.inputs.options import as_option
from tracker.inputs.value_types import ValueType, choice

OptionKind: TypeAlias = Literal["number", "decimal", "dice", "flag", "choice", "list", "amounts"]
AmountAction: TypeAlias = Literal["set", "add", "multiply", "soak", "threshold", "cap"]
Action: TypeAlias = Literal[AmountAction, "wear", "mend", "hole", "report", "say", "refuse"]
CommandName: TypeAlias = Literal["attack", "repair", "rest"]

NUMERIC: tuple[OptionKind, ...] = ("number", "decimal", "dice")
LISTS: tuple[OptionKind, ...] = ("list", "amounts")


@frozen(kw_only=True)
class FileOption:
    """A stat, a house rule, or an option of `attack` or `repair`."""

    key: str
    name: str
    kind: OptionKind
    value_type: ValueType[options.Value]
    help: str = ""
    label: str = ""
    """What sentences call a stat."""
    adjust: Formula | None = None
    """What a stat finally is, whether it was given, preset or a default."""
    choices: tuple[str, ...] = ()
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
        return as_option(self.name)

    def read(self, given: object) -> FormulaValue:
        """A value as formulas see it. Raises `Refusal` if the option does not take it.

        It may come from the file, from the log, or from an option of another file and kind.
        """
        if self.kind == "flag":
            if not isinstance(given, bool):
                raise self._invalid("is a flag", "give true or false.")
            return given
        several = given if isinstance(given, list | tuple) else [given]
        if self.kind in LISTS:
            words = tuple(dict.fromkeys(str(self._read_one(each)) for each in several))
            if len({each.partition(":")[0] for each in words}) < len(words):
                raise self._invalid("gives one choice two numbers", "give each just one.")
            return words
        if len(several) != 1:
            raise self._invalid("takes one value", "give just one.")
        return self._read_one(several[0])

    def _read_one(self, given: object) -> Fraction | str:
        total = given.total if isinstance(given, Roll) else given
        value = options.checked(self.spelling, self.value_type, total)
        if isinstance(value, Dice):
            if value.count:
                raise self._invalid("cannot be rolled here", "give a whole number.")
            return Fraction(max(value.bounds()[0], 0))
        return value if isinstance(value, str) else Fraction(cast("int | Decimal", value))

    def _invalid(self, fault: str, hint: str) -> Refusal:
        return Refusal(f"{self.spelling} {fault}.", hint, "invalid", field=self.name)


def type_option(types: tuple[str, ...]) -> FileOption:
    """The `--type` of an attack, in a file that has damage types."""
    return FileOption(
        key="types",
        name="type",
        kind="choice",
        value_type=choice(*types, metavar="TYPE"),
        help="The type of its damage.",
        default=types[0],
        prominent=True,
    )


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
    tell: Wording | None = None
    """Its line, in place of the usual one."""
    is_silent: bool = False
    sentence: Wording | None = None
    """What it adds to the entry's sentence."""
    explain: Wording | None = None
    """Its line in `explain`, when it is not told."""

    @property
    def text_formulas(self) -> list[Formula]:
        """The formulas in its own words, which are worked out after its action."""
        return [each for words in self.texts.values() for each in words.formulas]

    @property
    def texts(self) -> dict[str, Wording]:
        texts = {"tell": self.tell, "sentence": self.sentence, "explain": self.explain}
        return {key: words for key, words in texts.items() if words}

    @property
    def all_formulas(self) -> list[Formula]:
        found = [self.when, self.formula, *self.formulas.values(), *self.text_formulas]
        return [each for each in found if each]


class Procedure(NamedTuple):
    """The options and the steps of one command."""

    options: Mapping[str, FileOption]
    steps: tuple[FileStep, ...]

    @property
    def reports(self) -> dict[str, Formula]:
        """Each result that a step can report, with the last formula that gives it."""
        reporting = (step for step in self.steps if step.action == "report")
        return {name: formula for step in reporting for name, formula in step.formulas.items()}


class Stage(NamedTuple):
    name: str
    when: Formula
    status: Status | None


class Forbid(NamedTuple):
    when: Formula
    say: str


class FileShortcut(NamedTuple):
    key: str
    command: CommandName
    options: Mapping[str, FormulaValue]
    when: Formula | None
    help: str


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
    shown: tuple[Wording, ...]
    shortcuts: Mapping[str, FileShortcut]
    coins: Coins
    examples: tuple[Example, ...]

    @property
    def hp(self) -> str:
        """What the game calls the stat `hp`."""
        return self.stats["hp"].label

    @property
    def steps(self) -> list[FileStep]:
        """The steps of all its commands."""
        return [step for each in self.procedures.values() for step in each.steps]

    @cached_property
    def adjustments(self) -> dict[str, Formula]:
        return {name: each.adjust for name, each in self.stats.items() if each.adjust}

    @cached_property
    def order(self) -> tuple[str, ...]:
        """The stats and derived values, each after those that it needs."""
        return in_order(self.formulas_by_name, self.adjustments)[0]

    @property
    def conditions(self) -> list[Formula]:
        """The formulas of `open`, the forbids, the stages and the shortcuts."""
        found = [self.open]
        for parts in (self.forbids, self.stages, self.shortcuts.values()):
            found += (each.when for each in parts)
        return [each for each in found if each]

    @property
    def object_formulas(self) -> list[Formula]:
        """All that are worked out from an object alone."""
        found = [*self.formulas_by_name.values(), *self.adjustments.values(), *self.conditions]
        found += (each for text in self.shown for each in text.formulas)
        return [each for each in found if each]

    @property
    def all_formulas(self) -> list[Formula]:
        found: list[Formula | None] = [*self.object_formulas]
        for declared, steps in self.procedures.values():
            found += default_formulas(declared).values()
            found += (formula for step in steps for formula in step.all_formulas)
        return [each for each in found if each]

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
