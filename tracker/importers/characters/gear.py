"""`Gear`, an item in the terms that the programs share, and its options in the campaign's game."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from attrs import define, field

from events import codec
from events.errors import BadFile, Refusal
from tracker.commands.naming import Owner
from tracker.commands.spec import CommandSpec
from tracker.importers.characters import fields
from tracker.importers.plan import (
    MAX_OBJECTS,
    ImportPlan,
    ImportRow,
    RawValue,
    RowRef,
    too_many_objects,
)
from tracker.inputs import values
from tracker.inputs.options import OptionSpec

T = TypeVar("T")


@define
class Gear:
    """One item, which a reader fills in. `None` is what the file does not give, or gives wrongly.

    `pounds` and `gold` are for `bundle` pieces. `stats` are by the option that a game may have for
    them. `container_id` is another item's `id`, and `container_name` stands in where there is none.
    """

    ref: RowRef
    _plan: ImportPlan
    owner: Owner
    name: str | None = None
    quantity: int | None = 1
    pounds: Decimal | None = None
    gold: Decimal | None = None
    bundle: int | None = 1
    hp: int | None = None
    hp_left: int | None = None
    stats: dict[str, int | str | None] = field(factory=dict)
    id: object = None
    container_id: object = None
    container_name: str | None = None

    def parse(self, key: str, value: object, parser: Callable[[object], T]) -> T | None:
        """A field's value. A bad one becomes an error in the plan."""
        try:
            return parser(value)
        except Refusal as refusal:
            self._plan.add_error(self.ref, refusal, key)
            return None

    def per_piece(self, amount: Decimal | None) -> str | None:
        if amount is None:
            return None
        return codec.plain(round(amount / (self.bundle or 1), values.PLACES))

    @property
    def damage(self) -> int:
        return 0 if self.hp is None or self.hp_left is None else max(self.hp - self.hp_left, 0)


@define
class GearList:
    """Collects the gear of a file, and makes it the rows of a plan."""

    plan: ImportPlan
    _add: CommandSpec
    _count: int = 0
    _gear: list[Gear] = field(factory=list)
    no_hp: list[str] = field(factory=list)
    """The items whose 0 hit points left were taken for a blank."""

    def owner_name(self, value: object, noun: str) -> str:
        """The name of the character or the actor, without which the file is refused."""
        try:
            return fields.name(value)
        except Refusal as refusal:
            cause = f"{self.plan.source}, the {noun}'s name: {refusal.error}"
            raise BadFile(cause, refusal.hint) from None

    def add(self, name: object, owner: Owner, quantity: object = None) -> Gear:
        """Add an item, for the reader to fill in the rest of."""
        item = Gear(self._next_ref(name), self.plan, owner)
        item.name = item.parse("name", name, fields.name)
        item.quantity = item.parse("quantity", quantity, fields.quantity)
        if item.quantity == 0:
            self.plan.skip(item.ref, "its quantity is 0")
        elif item.name:
            self._gear.append(item)
        return item

    def skip(self, name: object, reason: str) -> None:
        self.plan.skip(self._next_ref(name), reason)

    def _next_ref(self, name: object) -> RowRef:
        self._count += 1
        if self._count > MAX_OBJECTS:
            raise too_many_objects(self.plan.source)
        return RowRef(self._count, f"Item {self._count}, {values.quoted(str(name or ''))}")

    def skip_coins(self, holder: str, purse: object) -> None:
        if coins := fields.coins_in_words(purse):
            self.plan.skipped.append(f"The coins of {holder} ({coins}): money is not an object")

    def finish(self) -> ImportPlan:
        """Add the rows and the warnings to the plan, and return it."""
        refs = {(gear.owner, str(gear.id)): gear.ref for gear in self._gear if gear.id}
        known = {each.name: each for each in self._add.options if each.scope == "game"}
        weightless = []
        for gear in self._gear:
            owner, stats = gear.owner, _stats(gear, known)
            options = {"name": gear.name, **owner._asdict(), "value": gear.per_piece(gear.gold)}
            container = refs.get((owner, str(gear.container_id)), gear.container_name)
            damage = gear.damage if stats.keys() & {"hp", "critical"} else 0
            self.plan.rows.append(
                ImportRow(gear.ref, options | stats, gear.quantity, container, damage=damage)
            )
            if gear.name and gear.pounds == 0 and "weight" in stats:
                weightless.append(gear.name)
        for names, warning in (
            (weightless, "A weight of 0 was given for {}. Correct it with `set --weight`."),
            (self.no_hp, "0 hit points were taken for a blank: {}. If not, use `override`."),
        ):
            if names:
                self.plan.warnings.append(warning.format(values.listed(names, most=40)))
        return self.plan


def _stats(gear: Gear, options: Mapping[str, OptionSpec]) -> dict[str, RawValue]:
    """Those of an item's stats that the game has an option for, which takes the value."""
    stats = {
        "weight": gear.per_piece(gear.pounds),
        "hp" if "hp" in options else "critical": gear.hp or None,
        **gear.stats,
    }
    if gear.pounds == 0 and "weight" in options and not options["weight"].prominent:
        del stats["weight"]  # no rule of the game needs it
    found: dict[str, RawValue] = {}
    for name, value in stats.items():
        if name in options and value is not None:
            with suppress(Refusal):
                options[name].read(value)
                found[name] = value if isinstance(value, bool) else str(value)
    return found
