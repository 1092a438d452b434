"""Foundry VTT's "Export Data" of a dnd5e item or actor, as objects to add."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from attrs import define, field

from events import codec
from events.errors import Refusal
from events.model import Fields
from projections.ruleset import name_key
from tracker.commands import catalog
from tracker.games import registry
from tracker.games.kit import GameDefinition
from tracker.importers.plan import MAX_OBJECTS, ImportPlan, ImportRow, RowRef, too_many
from tracker.inputs import values

_GEAR = {"weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"}
_ARMOR = {"light", "medium", "heavy", "shield"}
_GOLD = {"pp": "10", "gp": "1", "ep": "0.5", "sp": "0.1", "cp": "0.01"}
_LINE = re.compile(r"\b(rope|chain)s?\b", re.IGNORECASE)
_EXPORT = 'in Foundry, right-click an item or an actor and choose "Export Data".'


def read(source: str, text: str, game: GameDefinition) -> ImportPlan:
    items = list(_items(source, _parse(source, text)))
    if not _goes_by_weight(game):
        able = [
            each.title for each in map(registry.load, registry.FOLDERS) if _goes_by_weight(each)
        ]
        raise Refusal(
            f"A Foundry export gives weights, and {game.title} does not go by weight.",
            f"import it into a campaign of {values.listed(able, 'or')}, or use a spreadsheet.",
        )
    if len(items) > MAX_OBJECTS:
        raise too_many(source)
    reader = _Reader(ImportPlan(source, "foundry"))
    for number, (holder, item) in enumerate(items, 1):
        reader.take(number, holder, item)
    return reader.finish()


def _goes_by_weight(game: GameDefinition) -> bool:
    return any(each.name == "weight" for each in catalog.find(game, "add").options)


def _parse(source: str, text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: This is not valid JSON ({error.msg.removesuffix(' at')})."
        raise Refusal(f"{source}, {cause}", "it may be cut short; export it again.") from None
    except (ValueError, RecursionError):
        cause = "has a number too long, or brackets too deep, to be a Foundry export."
        raise Refusal(f"{source} {cause}", _EXPORT) from None


def _items(source: str, parsed: object) -> Iterator[tuple[str | None, object]]:
    """Each item with the name of its holder, from a document or a list of them."""
    for document in parsed if isinstance(parsed, list) else [parsed]:
        fields = _mapping(document)
        if "pages" in fields:
            raise Refusal(f"{source} is a Foundry journal, which holds no objects.", _EXPORT)
        if "name" not in fields or not fields.keys() & {"system", "data"}:
            raise Refusal(f"{source} is JSON, but not a history, an item or an actor.", _EXPORT)
        if isinstance(held := fields.get("items"), list):
            try:
                holder = _label(fields["name"])
            except Refusal as refusal:
                cause = f"{source}, the actor's name: {refusal.error}"
                raise Refusal(cause, refusal.hint) from None
            yield from ((holder, item) for item in held)
        else:
            yield None, fields


def _mapping(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def _measured(value: object, unit_key: str, usual: str) -> tuple[object, str]:
    """A number and its unit. Older versions of dnd5e give the number alone."""
    if isinstance(value, dict):
        return value.get("value"), str(value.get(unit_key) or usual)
    return value, usual


def _numeral(value: object) -> str:
    """A field as text. Null and "" are how Foundry leaves a number unset."""
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    return "0" if value in (None, "") else str(value)


def _label(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise Refusal("It is missing.", "give it a name in Foundry, and export it again.")
    return values.label(" ".join(value.split()))


def _weight(value: object) -> Decimal:
    number, unit = _measured(value, "units", "lb")
    scale, unit = (1000, "kg") if unit == "Mg" else (1, unit)
    return scale * values.measure(f"{_numeral(number)} {unit}", values.POUNDS, "lb")


def _price(value: object) -> Decimal | None:
    number, coin = _measured(value, "denomination", "gp")
    if number in (None, ""):
        return None
    if coin.lower() not in _GOLD:
        hint = f"price it in {values.listed(_GOLD, 'or')}."
        raise Refusal(f"{values.quoted(coin)} is not a known coin.", hint)
    return values.money(_numeral(number)) * Decimal(_GOLD[coin.lower()])


def _quantity(value: object) -> int:
    return 1 if value in (None, "") else values.whole(_numeral(value))


def _hit_points(value: object) -> int | None:
    return values.whole(_numeral(_mapping(value).get("max"))) or None


@define
class _Reader:
    plan: ImportPlan
    _seen: Counter[tuple[str, str]] = field(factory=Counter)
    _stacks: list[str] = field(factory=list)
    _weightless: list[str] = field(factory=list)
    _harmed: list[str] = field(factory=list)

    def take(self, number: int, holder: str | None, document: object) -> None:
        item = _mapping(document)
        system, sort = _mapping(item.get("system", item.get("data"))), str(item.get("type"))
        spot = RowRef(number, f"Item {number}, {values.quoted(str(item.get('name') or ''))}")
        subtypes = {
            str(_mapping(system.get("type")).get("value")),
            str(_mapping(system.get("armor")).get("type")),
            str(system.get("weaponType")),
        }
        if "natural" in subtypes:
            self.plan.skip(spot, "it is part of a body")
        elif item and sort not in _GEAR and "weight" not in system:
            self.plan.skip(spot, f"{values.quoted(sort)} is not gear")
        elif (found := self._fields(spot, item, system)) is None:
            return
        elif not found["quantity"]:
            self.plan.skip(spot, "its quantity is 0")
        else:
            martial = sort in {"weapon", "armor"} or bool(subtypes & _ARMOR)
            self.plan.lots.append(
                ImportRow(spot, self._given(found, holder, system, martial=martial))
            )

    def _fields(self, spot: RowRef, item: Fields, system: Fields) -> Fields | None:
        found: Fields = {}
        before = len(self.plan.faults)
        for key, reader, value in (
            ("name", _label, item.get("name")),
            ("quantity", _quantity, system.get("quantity")),
            ("weight", _weight, system.get("weight")),
            ("price", _price, system.get("price")),
            ("hp", _hit_points, system.get("hp")),
        ):
            try:
                found[key] = reader(value)
            except Refusal as refusal:
                self.plan.fault(spot, refusal, key)
        return found if len(self.plan.faults) == before else None

    def _given(
        self, found: Fields, holder: str | None, system: Fields, *, martial: bool
    ) -> dict[str, Any]:
        """A stack keeps the weight and price of one piece, since a hit breaks one of them."""
        name, pieces = found["name"], found["quantity"]
        key = name_key(name), name_key(holder or "")
        self._seen[key] += 1
        if self._seen[key] > 1:
            name = f"{name} ({self._seen[key]})"
        if pieces > 1:
            self._stacks.append(f"{name} ({pieces:,})")
        if not found["weight"]:
            self._weightless.append(name)
        if found["hp"] and _mapping(system["hp"]).get("value") not in (None, system["hp"]["max"]):
            self._harmed.append(name)
        line = None if martial else _LINE.search(name)
        return {
            "name": name,
            "holder": holder,
            "kind": line and line[1].lower(),
            "weight": codec.plain(found["weight"]),
            "value": None if found["price"] is None else codec.plain(found["price"]),
            "critical": found["hp"],
        }

    def finish(self) -> ImportPlan:
        for names, warning in (
            (self._weightless, "A weight of 0 was given for {}. Correct it with `set --weight`."),
            (self._stacks, "A stack is one object, with the weight and value of one piece: {}."),
            (self._harmed, "Lost hit points were not imported for {}. Log them with `override`."),
        ):
            if names:
                self.plan.warnings.append(warning.format(values.listed(names, most=40)))
        return self.plan
