"""Reads Foundry VTT's "Export Data" file of a dnd5e item or actor."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import define, field

from events import codec
from events.errors import Refusal
from projections.names import name_key
from tracker.commands import catalog
from tracker.games import registry
from tracker.games.kit import AnyGame
from tracker.importers.plan import (
    MAX_OBJECTS,
    ImportPlan,
    ImportRow,
    RawValue,
    RowRef,
    too_many_objects,
)
from tracker.inputs import values

T = TypeVar("T")
_JsonObject: TypeAlias = Mapping[str, object]

_GEAR_TYPES = {"weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"}
_ARMOR_SUBTYPES = {"light", "medium", "heavy", "shield"}
_GOLD_PER_COIN = {"pp": "10", "gp": "1", "ep": "0.5", "sp": "0.1", "cp": "0.01"}
_ROPE_OR_CHAIN = re.compile(r"\b(rope|chain)s?\b", re.IGNORECASE)
_EXPORT_HINT = 'in Foundry, right-click an item or an actor and choose "Export Data".'


def read_foundry(source: str, text: str, game: AnyGame) -> ImportPlan:
    items = list(_items(source, _parse_json(source, text)))
    if not _has_weight_option(game):
        games = map(registry.load, registry.FOLDERS)
        titles = [each.title for each in games if _has_weight_option(each)]
        raise Refusal(
            f"A Foundry export gives weights, and {game.title} does not go by weight.",
            f"import it into a campaign of {values.listed(titles, 'or')}, or use a spreadsheet.",
        )
    if len(items) > MAX_OBJECTS:
        raise too_many_objects(source)
    builder = _PlanBuilder(ImportPlan(source, "foundry"))
    for number, (holder, item) in enumerate(items, 1):
        builder.add_item(number, holder, item)
    return builder.finish()


def _has_weight_option(game: AnyGame) -> bool:
    return any(each.name == "weight" for each in catalog.find(game, "add").options)


def _parse_json(source: str, text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: This is not valid JSON ({error.msg.removesuffix(' at')})."
        raise Refusal(f"{source}, {cause}", "it may be cut short; export it again.") from None
    except (ValueError, RecursionError):
        cause = "has a number too long, or brackets too deep, to be a Foundry export."
        raise Refusal(f"{source} {cause}", _EXPORT_HINT) from None


def _items(source: str, parsed: object) -> Iterator[tuple[str | None, _JsonObject]]:
    """Each item with the name of its holder, from a document or a list of them."""
    for document in map(_as_dict, parsed if isinstance(parsed, list) else [parsed]):
        if "pages" in document:
            raise Refusal(f"{source} is a Foundry journal, which holds no objects.", _EXPORT_HINT)
        if "name" not in document or not document.keys() & {"system", "data"}:
            cause = f"{source} is JSON, but not a history, an item or an actor."
            raise Refusal(cause, _EXPORT_HINT)
        if isinstance(items := document.get("items"), list):
            try:
                holder = _parse_name(document["name"])
            except Refusal as refusal:
                cause = f"{source}, the actor's name: {refusal.error}"
                raise Refusal(cause, refusal.hint) from None
            yield from ((holder, _as_dict(item)) for item in items)
        else:
            yield None, document


def _as_dict(value: object) -> _JsonObject:
    """The value if it is a JSON object, or else an empty one."""
    return value if isinstance(value, dict) else {}


def _number_and_unit(value: object, unit_key: str, default_unit: str) -> tuple[object, str]:
    """Split a weight or a price. Older versions of dnd5e give the number alone."""
    if isinstance(value, dict):
        return value.get("value"), str(value.get(unit_key) or default_unit)
    return value, default_unit


def _number_text(value: object) -> str:
    """A numeric field as text. Null and "", which Foundry writes for an unset number, are 0."""
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    return "0" if value in (None, "") else str(value)


def _parse_name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refusal("It is missing.", "give it a name in Foundry, and export it again.")
    return values.label(" ".join(value.split()))


def _parse_pounds(value: object) -> Decimal:
    number, unit = _number_and_unit(value, "units", "lb")
    scale, unit = (1000, "kg") if unit == "Mg" else (1, unit)
    return scale * values.measure(f"{_number_text(number)} {unit}", values.POUNDS, "lb")


def _parse_gold(value: object) -> Decimal | None:
    number, coin = _number_and_unit(value, "denomination", "gp")
    if number in (None, ""):
        return None
    if coin.lower() not in _GOLD_PER_COIN:
        hint = f"price it in {values.listed(_GOLD_PER_COIN, 'or')}."
        raise Refusal(f"{values.quoted(coin)} is not a known coin.", hint)
    return values.money(_number_text(number)) * Decimal(_GOLD_PER_COIN[coin.lower()])


def _parse_quantity(value: object) -> int:
    return 1 if value in (None, "") else values.whole(_number_text(value))


def _parse_max_hp(value: object) -> int | None:
    return values.whole(_number_text(_as_dict(value).get("max"))) or None


class _Gear(NamedTuple):
    """An item's parsed fields. The weight and the price are those of one piece of a stack."""

    name: str
    quantity: int
    pounds: Decimal
    gold: Decimal | None
    max_hp: int | None
    has_lost_hp: bool


@define
class _PlanBuilder:
    """Adds items to a plan, and collects the names that its warnings list."""

    plan: ImportPlan
    _name_counts: Counter[tuple[str, str]] = field(factory=Counter)
    _stacks: list[str] = field(factory=list)
    _weightless: list[str] = field(factory=list)
    _damaged: list[str] = field(factory=list)

    def add_item(self, number: int, holder: str | None, item: _JsonObject) -> None:
        """Add the item to the plan's rows, its skipped rows or its errors."""
        system, item_type = _as_dict(item.get("system", item.get("data"))), str(item.get("type"))
        ref = RowRef(number, f"Item {number}, {values.quoted(str(item.get('name') or ''))}")
        subtypes = {
            str(_as_dict(system.get("type")).get("value")),
            str(_as_dict(system.get("armor")).get("type")),
            str(system.get("weaponType")),
        }
        if "natural" in subtypes:
            self.plan.skip(ref, "it is part of a body")
        elif item and item_type not in _GEAR_TYPES and "weight" not in system:
            self.plan.skip(ref, f"{values.quoted(item_type)} is not gear")
        elif (gear := self._parse_gear(ref, item, system)) is None:
            return
        elif not gear.quantity:
            self.plan.skip(ref, "its quantity is 0")
        else:
            is_weapon_or_armor = item_type in {"weapon", "armor"} or subtypes & _ARMOR_SUBTYPES
            name = self._unique_name(gear.name, holder)
            kind = None if is_weapon_or_armor else _ROPE_OR_CHAIN.search(name)
            options: dict[str, RawValue | None] = {
                "name": name,
                "holder": holder,
                "kind": kind[1].lower() if kind else None,
                "weight": codec.plain(gear.pounds),
                "value": None if gear.gold is None else codec.plain(gear.gold),
                "critical": None if gear.max_hp is None else str(gear.max_hp),
            }
            self.plan.rows.append(ImportRow(ref, options))
            self._collect_warnings(name, gear)

    def finish(self) -> ImportPlan:
        """Add the warnings to the plan, and return it."""
        for names, warning in (
            (self._weightless, "A weight of 0 was given for {}. Correct it with `set --weight`."),
            (self._stacks, "A stack is one object, with the weight and value of one piece: {}."),
            (self._damaged, "Lost hit points were not imported for {}. Log them with `override`."),
        ):
            if names:
                self.plan.warnings.append(warning.format(values.listed(names, most=40)))
        return self.plan

    def _parse_gear(self, ref: RowRef, item: _JsonObject, system: _JsonObject) -> _Gear | None:
        """The item's fields, or `None` if any is bad. Each bad one is an error in the plan."""

        def parse(key: str, parent: _JsonObject, parser: Callable[[object], T], fallback: T) -> T:
            try:
                return parser(parent.get(key))
            except Refusal as refusal:
                self.plan.add_error(ref, refusal, key)
                return fallback

        errors_before, hp = len(self.plan.errors), _as_dict(system.get("hp"))
        gear = _Gear(
            name=parse("name", item, _parse_name, ""),
            quantity=parse("quantity", system, _parse_quantity, 0),
            pounds=parse("weight", system, _parse_pounds, Decimal(0)),
            gold=parse("price", system, _parse_gold, None),
            max_hp=parse("hp", system, _parse_max_hp, None),
            has_lost_hp=hp.get("value") not in (None, hp.get("max")),
        )
        return gear if len(self.plan.errors) == errors_before else None

    def _unique_name(self, name: str, holder: str | None) -> str:
        """Number a holder's second and later items of one name: "Dagger (2)"."""
        key = name_key(name), name_key(holder or "")
        self._name_counts[key] += 1
        return f"{name} ({self._name_counts[key]})" if self._name_counts[key] > 1 else name

    def _collect_warnings(self, name: str, gear: _Gear) -> None:
        if gear.quantity > 1:
            self._stacks.append(f"{name} ({gear.quantity:,})")
        if not gear.pounds:
            self._weightless.append(name)
        if gear.max_hp and gear.has_lost_hp:
            self._damaged.append(name)
