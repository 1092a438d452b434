"""An object under a game file: its harm, and the values that formulas see."""

import math
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Self, TypeAlias, get_args

from attrs import evolve, frozen

from projections.ruleset import ObjectState, Status
from tracker.games.from_file.classes import Given, given_values
from tracker.games.from_file.formulas.evaluation import (
    Bindings,
    Unknown,
    Values,
    holds,
    value_or_unknown,
)
from tracker.games.from_file.formulas.numbers import to_plain
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue
from tracker.games.from_file.model import LISTS, FileOption, GameFile, Stage, tables_of

severity = get_args(Status).index
"""A status's rank, from 0 for `intact`."""


@frozen
class Wear:
    stat: str
    points: int


@frozen
class Hole:
    """A passage. `id` is the number of the entry that made it."""

    id: int
    size: Decimal


@frozen
class Harm:
    """What has happened to an object, under any file."""

    damage: int = 0
    wear: tuple[Wear, ...] = ()
    holes: tuple[Hole, ...] = ()
    forced: Status | None = None
    """The status that an override gave it, where no damage would."""
    opened_in: int | None = None
    """The entry since which the file's `open` has held."""
    status: Status | None = None
    """As last worked out. A stage may read `value` and `held`, which stats and harm do not give."""

    def worn(self, stat: str) -> int:
        """The points that a stat has lost. Those of `hp` are the damage."""
        if stat == "hp":
            return self.damage
        return next((each.points for each in self.wear if each.stat == stat), 0)

    def with_worn(self, stat: str, points: int) -> Self:
        if stat == "hp":
            return evolve(self, damage=points)
        wear = {each.stat: each.points for each in self.wear} | {stat: points}
        return evolve(self, wear=tuple(Wear(*each) for each in sorted(wear.items()) if each[1]))


State: TypeAlias = ObjectState[Given, Harm]


def bare_object(stats: Given, harm: Harm) -> State:
    """An object with no name, value or holder."""
    return ObjectState(id=0, name="", stats=stats, harm=harm, status="intact")


def _worked_out(option: FileOption, formula: Formula, scope: Bindings) -> FormulaValue | Unknown:
    """A formula's value for an option, rounded down unless the option is a decimal."""
    value = value_or_unknown(formula.tree, scope)
    is_whole = option.kind != "decimal"
    return Fraction(math.floor(value)) if is_whole and isinstance(value, Fraction) else value


def default_of(option: FileOption, scope: Bindings) -> FormulaValue | Unknown:
    """The value of an option that was not given."""
    if isinstance(option.default, Formula):
        return _worked_out(option, option.default, scope)
    if option.default is not None:
        return option.default
    if option.kind == "flag":
        return False
    if option.kind in LISTS:
        return ()
    return Unknown(f"{option.spelling} was not given")


def rule_stats(stats: Given) -> dict[str, object]:
    """What was given of the preset and the file's own stats."""
    own = stats.FILE.stats
    return {n: each for n, each in given_values(stats).items() if n in own or n == "preset"}


def _unworn(obj: State, *, ship_repair: bool) -> Values:
    """What formulas see of an object without harm. Refused if a stat does not fit its file."""
    stats, value, file = obj.stats, obj.value, obj.stats.FILE
    given = {name: stats.OPTIONS[name].read(each) for name, each in rule_stats(stats).items()}
    unless_own = {"vital": obj.vital, "ship_repair": ship_repair}
    preset = file.presets[str(given.pop("preset"))] if "preset" in given else {}
    values: dict[str, FormulaValue | Unknown] = {
        "damage": Fraction(0),
        "value": Unknown("the object has no --value") if value is None else Fraction(value),
        "held": obj.holder is not None,
        **{name: flag for name, flag in unless_own.items() if name not in file.stats},
        **preset,
        **given,
    }
    scope = Bindings(values, values, tables_of(file.stats))
    for name in file.order:
        if name in file.derived:
            values[name] = value_or_unknown(file.derived[name].tree, scope)
        elif name not in values:
            values[name] = default_of(file.stats[name], scope)
        if name in file.adjustments:
            values[name] = _worked_out(file.stats[name], file.adjustments[name], scope)
    return values


class StatBlock:
    """An object's stats and derived values with some harm, and what follows from them."""

    def __init__(self, file: GameFile, unworn: Values, harm: Harm) -> None:
        self.file = file
        self.harm = harm
        values = {**unworn, "damage": Fraction(harm.damage)}
        self.scope = Bindings(values, unworn, tables_of(file.stats))
        for stat in ("hp", *(each.stat for each in harm.wear)):
            if isinstance(full := unworn.get(stat), Fraction) and full > 0:
                values[stat] = max(full - harm.worn(stat), Fraction(0))
        for name in file.order:
            if name in file.derived:
                values[name] = value_or_unknown(file.derived[name].tree, self.scope)

    @classmethod
    def of(cls, obj: State, *, ship_repair: bool = False) -> Self:
        """An object's stat block, under the file that its stats belong to."""
        return cls(obj.stats.FILE, _unworn(obj, ship_repair=ship_repair), obj.harm)

    def with_harm(self, harm: Harm) -> "StatBlock":
        return StatBlock(self.file, self.scope.unworn, harm)

    def with_damage(self, damage: int) -> "StatBlock":
        """The stat block with this running total, held between 0 and full HP."""
        return self.with_harm(evolve(self.harm, damage=min(max(damage, 0), self.full_hp)))

    def repaired(self) -> "StatBlock":
        """The stat block as a repair leaves it: with no override, and no holes at full HP."""
        holes = self.harm.holes if self.harm.damage else ()
        return self.with_harm(evolve(self.harm, holes=holes, forced=None))

    def cut_to_stats(self) -> "StatBlock":
        """The stat block with no more damage or wear than its stats have points to lose."""
        harm = self.harm
        for stat in ("hp", *(each.stat for each in harm.wear)):
            harm = harm.with_worn(stat, min(harm.worn(stat), self.most_wear(stat)))
        return self.with_harm(harm)

    def most_wear(self, stat: str) -> int:
        """The points that bring a stat to 0. One that is unknown or no number has none."""
        full = self.scope.unworn.get(stat) if stat in self.file.stats else None
        return max(math.ceil(full), 0) if isinstance(full, Fraction) else 0

    @property
    def full_hp(self) -> int:
        return self.most_wear("hp")

    @property
    def hp(self) -> int:
        return self.full_hp - self.harm.damage

    @property
    def stages(self) -> list[Stage]:
        return [each for each in self.file.stages if holds(each.when.tree, self.scope)]

    @property
    def stage_names(self) -> tuple[str, ...]:
        """Each name once, though several stages may have it."""
        return tuple(dict.fromkeys(each.name for each in self.stages))

    @property
    def is_open(self) -> bool:
        return self.file.open is not None and holds(self.file.open.tree, self.scope)

    @property
    def status(self) -> Status:
        harm = self.harm
        applying: list[Status | None] = [
            "damaged" if harm.damage or harm.wear else "intact",
            "breached" if harm.holes or self.is_open else None,
            self.file.zero if harm.damage and not self.hp else None,
            harm.forced,
            *(each.status for each in self.stages),
        ]
        return max((each for each in applying if each), key=severity)

    @property
    def details(self) -> Mapping[str, object]:
        names = (*self.file.stats, *self.file.derived)
        return {name: plain(self.scope.values[name]) for name in names}

    def final_harm(self, entry: int) -> Harm:
        """The harm to keep after an entry, with the fields that follow from the others."""
        opened_in = (self.harm.opened_in or entry) if self.is_open else None
        return evolve(self.harm, opened_in=opened_in, status=self.status)


def plain(value: FormulaValue | Unknown) -> object:
    """A value as results and details hold it."""
    if isinstance(value, Unknown):
        return None
    if isinstance(value, tuple):
        return list(value)
    return to_plain(value) if isinstance(value, Fraction) else value
