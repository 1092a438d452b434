"""`Gear`, an item in the terms that the programs share, and its row in the campaign's game."""

from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from attrs import Factory, define

from events import codec
from events.errors import BadFile, Refusal
from projections.coins import GOLD_PER_COIN, rounded
from tracker.commands.naming import Owner
from tracker.importers.cells import Column
from tracker.importers.characters import fields
from tracker.importers.grid import MAX_OBJECTS, too_many_objects
from tracker.importers.headers import Headers
from tracker.importers.plan import Plan, Row, Unread
from tracker.inputs import values
from tracker.inputs.inventory import join_list

T = TypeVar("T")


@define
class Gear:
    """One item, which a reader fills in. `None` is what the file does not give, or gives wrongly.

    `pounds` and `gold` are for `bundle` pieces. `stats` are by the option that a game may have for
    them. `container_id` is another item's `id`, and `container_name` stands in where there is none.
    """

    row: Row
    owner: Owner
    name: str | None = None
    quantity: int | None = 1
    pounds: Decimal | None = None
    gold: Decimal | None = None
    bundle: int | None = 1
    hp: int | None = None
    hp_left: int | None = None
    stats: dict[str, int | str | list[str] | None] = Factory(dict)
    appears_as: str | None = None
    id: object = None
    container_id: object = None
    container_name: str | None = None

    def parse(self, option: str, value: object, parser: Callable[[object], T]) -> T | None:
        """A field's value. A bad one is left unread."""
        try:
            return parser(value)
        except Refusal as refusal:
            self.row.leave_unread(Unread(option, option, ascii(value)[:200], refusal.error))
            return None

    def unidentified(self, name: object) -> None:
        """Players are to know it only by this name."""
        own = None if fields.is_unset(name) else self.parse("appears_as", name, fields.name)
        self.appears_as = own or "Unidentified item"


@define
class GearList:
    """Collects the gear of a file, and makes it the rows of a plan."""

    plan: Plan
    _headers: Headers
    _count: int = 0
    _gear: list[Gear] = Factory(list)
    _not_gear: Counter[str] = Factory(Counter)
    _columns: dict[str, Column] = Factory(dict)

    def owner_name(self, value: object, noun: str) -> str:
        """The name of the character or the actor, without which the file is refused."""
        try:
            return fields.name(value)
        except Refusal as refusal:
            cause = f"{self.plan.source}, the {noun}'s name: {refusal.error}"
            raise BadFile(cause, refusal.hint) from None

    def add(self, name: object, owner: Owner, quantity: object = None) -> Gear:
        """Add an item, for the reader to fill in the rest of."""
        item = Gear(Row(self._next_id(), [], implied=("qty", "in"), is_literal=True), owner)
        item.name = item.parse("name", name, fields.name)
        item.quantity = item.parse("qty", quantity, fields.quantity)
        if item.name and item.name.casefold() == "unarmed strike":
            self._not_gear["natural weapon"] += 1
        else:
            self._gear.append(item)
        return item

    def skip(self, kind: str) -> None:
        """Count an item that is no gear, such as a spell."""
        self._next_id()
        self._not_gear[values.escape_controls(kind[:40])] += 1

    def _next_id(self) -> str:
        self._count += 1
        if self._count > MAX_OBJECTS:
            raise too_many_objects(self.plan.source)
        return str(self._count)

    def add_coins(self, owner: Owner, purse: object, times: object = 1) -> None:
        """Add a row for a purse such as {"gp": 19, "sp": 4}, unless it is empty."""
        counts = {coin: fields.as_dict(purse).get(coin) for coin in GOLD_PER_COIN}
        if text := " ".join(f"{fields.number_text(n)} {coin}" for coin, n in counts.items() if n):
            given = {"name": text, "holder": owner.holder or owner.part_of, "qty": times}
            cells = [(self._column(name), str(value)) for name, value in given.items() if value]
            if times != 0:
                self.plan.append(Row(self._next_id(), list(cells), role="coins", is_literal=True))

    def finish(self) -> None:
        rows = {(gear.owner, str(gear.id)): gear.row for gear in self._gear if gear.id}
        for gear in self._gear:
            gear.row.container = rows.get((gear.owner, str(gear.container_id)))
            self._fill(gear)
            self.plan.append(gear.row)
        if kinds := [f"{kind}{'es' if kind.endswith('s') else 's'}" for kind in self._not_gear]:
            count = self._not_gear.total()
            what = values.listed(kinds if count > 1 else self._not_gear)
            self.plan.summed_up.append(f"{count:,} {what}")

    def _column(self, option: str) -> Column:
        column = Column(option, self._headers.options.get(option), is_literal=True)
        return self._columns.setdefault(option, column)

    def _fill(self, gear: Gear) -> None:
        """Give an item's row its cells. A stat that the game has no use for is only named."""
        hp_option = "critical" if self._column("critical").option else "hp"
        share, price = Decimal(1) / (gear.bundle or 1), None
        if gear.gold is not None:
            price = f"{codec.plain(rounded(gear.gold * (gear.quantity or 1) * share))} gp total"
        given = {
            "name": gear.name,
            **gear.owner._asdict(),
            "qty": gear.quantity,
            "in": gear.container_name,
            "appears_as": gear.appears_as,
            "value": price,
            "weight": None if gear.pounds is None else codec.plain(rounded(gear.pounds * share)),
            hp_option: gear.hp or None,
            **gear.stats,
        }
        for name, value in given.items():
            if value is None or value == []:
                continue
            column = self._column(name)
            choices = column.option.choices if column.option else ()
            if isinstance(value, list) and choices:
                if others := [each for each in value if each not in choices]:
                    gear.row.remark(name, ", ".join(others))
                value = join_list(each for each in value if each in choices)  # noqa: PLW2901
            elif not column.option or (choices and value not in choices):
                self.plan.columns.setdefault(name, None)
                continue
            self.plan.columns[name] = name
            gear.row.cells.append((column, str(value)))
        if gear.pounds == 0 and self.plan.has_weight_rule:
            self.plan.warn("A weight of 0 was given, which `set` corrects", gear.name or "")
        if gear.hp and gear.hp_left is not None and self._column(hp_option).option:
            gear.row.damage = max(gear.hp - gear.hp_left, 0)
