"""`Gear`, an item in the terms that the programs share, and its options in the campaign's game."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from attrs import define, field, frozen

from events import codec
from events.errors import Refusal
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


@frozen(kw_only=True)
class Gear:
    """One item. `None` is what the file does not give, or gives wrongly.

    `pounds` and `gold` are for `bundle` pieces. `stats` are by the option that a game may have for
    them. `container_id` is another item's `id`, and `container_name` stands in where there is none.
    """

    name: str | None
    quantity: int | None = 1
    pounds: Decimal | None = None
    gold: Decimal | None = None
    bundle: int | None = 1
    hp: int | None = None
    damage: int = 0
    stats: Mapping[str, int | str | None] = field(factory=dict)
    id: object = None
    container_id: object = None
    container_name: str | None = None

    def per_piece(self, amount: Decimal | None) -> str | None:
        if amount is None:
            return None
        return codec.plain(round(amount / (self.bundle or 1), values.PLACES))


@frozen
class Item:
    """An item of the file, whose bad fields become errors in the plan."""

    ref: RowRef
    _plan: ImportPlan

    def parse(self, key: str, value: object, parser: Callable[[object], T]) -> T | None:
        try:
            return parser(value)
        except Refusal as refusal:
            self._plan.add_error(self.ref, refusal, key)
            return None

    def skip(self, reason: str) -> None:
        self._plan.skip(self.ref, reason)


@define
class GearList:
    """Collects the gear of a file, and makes it the rows of a plan."""

    plan: ImportPlan
    _add: CommandSpec
    _count: int = 0
    _gear: list[tuple[Item, Owner, Gear]] = field(factory=list)
    _no_hp: list[str] = field(factory=list)

    def owner_name(self, value: object, noun: str) -> str:
        """The name of the character or the actor, without which the file is refused."""
        try:
            return fields.name(value)
        except Refusal as refusal:
            cause = f"{self.plan.source}, the {noun}'s name: {refusal.error}"
            raise Refusal(cause, refusal.hint) from None

    def next_item(self, name: object) -> Item:
        self._count += 1
        if self._count > MAX_OBJECTS:
            raise too_many_objects(self.plan.source)
        label = f"Item {self._count}, {values.quoted(str(name or ''))}"
        return Item(RowRef(self._count, label), self.plan)

    def add(self, item: Item, owner: Owner, gear: Gear) -> None:
        if gear.quantity == 0:
            item.skip("its quantity is 0")
        elif gear.name:
            self._gear.append((item, owner, gear))

    def skip_coins(self, holder: str, purse: object) -> None:
        if coins := fields.coins_in_words(purse):
            self.plan.skipped.append(f"The coins of {holder} ({coins}): money is not an object")

    def warn_of_no_hp(self, name: str) -> None:
        self._no_hp.append(name)

    def finish(self) -> ImportPlan:
        """Add the rows and the warnings to the plan, and return it."""
        refs = {(owner, str(gear.id)): item.ref for item, owner, gear in self._gear if gear.id}
        known = {each.name: each for each in self._add.options if each.scope == "game"}
        weightless = []
        for item, owner, gear in self._gear:
            stats = _stats(gear, known)
            options = {"name": gear.name, **owner._asdict(), "value": gear.per_piece(gear.gold)}
            container = refs.get((owner, str(gear.container_id)), gear.container_name)
            damage = gear.damage if stats.keys() & {"hp", "critical"} else 0
            self.plan.rows.append(
                ImportRow(item.ref, options | stats, gear.quantity, container, damage=damage)
            )
            if gear.name and gear.pounds == 0 and "weight" in stats:
                weightless.append(gear.name)
        for names, warning in (
            (weightless, "A weight of 0 was given for {}. Correct it with `set --weight`."),
            (self._no_hp, "0 hit points were taken for a blank: {}. If not, use `override`."),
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
    found: dict[str, RawValue] = {}
    for name, value in stats.items():
        if name in options and value is not None:
            with suppress(Refusal):
                options[name].read(value)
                found[name] = value if isinstance(value, bool) else str(value)
    return found
