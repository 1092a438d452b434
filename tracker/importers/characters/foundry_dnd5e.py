"""Reads the items and vehicles of Foundry's dnd5e system."""

import re
from decimal import Decimal

from attrs import evolve

from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, foundry_system
from tracker.importers.characters.gear import Gear, GearList, Item
from tracker.inputs import values

_GEAR_TYPES = {"weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"}
_ARMOR_SUBTYPES = {"light", "medium", "heavy", "shield"}
_ROPE_OR_CHAIN = re.compile(r"\b(rope|chain)s?\b", re.IGNORECASE)


def read_item(document: JsonObject, owner: Owner, gear: GearList) -> None:
    item, system = gear.next_item(document.get("name")), foundry_system(document)
    item_type = str(document.get("type"))
    armor, hp = as_dict(system.get("armor")), as_dict(system.get("hp"))
    subtypes = {
        str(as_dict(system.get("type")).get("value")),
        str(armor.get("type")),
        str(system.get("weaponType")),
    }
    # Some compendiums call a spellcasting focus a natural weapon.
    if "natural" in subtypes and not any(
        _is_above_zero(system.get(k)) for k in ("weight", "price")
    ):
        item.skip("it is part of a body")
        return
    if document and item_type not in _GEAR_TYPES and "weight" not in system:
        item.skip(f"{values.quoted(item_type)} is not gear")
        return
    name = item.parse("name", document.get("name"), fields.name)
    is_armor = item_type == "armor" or subtypes & _ARMOR_SUBTYPES or armor.get("value")
    kind = None if is_armor or item_type == "weapon" else _ROPE_OR_CHAIN.search(name or "")
    found = Gear(
        name=name,
        quantity=item.parse("quantity", system.get("quantity"), fields.quantity),
        pounds=item.parse("weight", system.get("weight"), _pounds),
        gold=item.parse("price", system.get("price"), _gold),
        hp=item.parse("hp", hp.get("max"), fields.whole),
        stats={
            "kind": kind[1].lower() if kind else None,
            "threshold": item.parse("hp", hp.get("dt"), fields.whole) or None,
        },
        id=document.get("_id"),
        container_id=system.get("container"),
    )
    _add(item, owner, found, hp, gear)


def read_vehicle(actor: JsonObject, gear: GearList) -> None:
    """Read a vehicle. One from pf2e has its hit points in the same place, beside its hardness."""
    item = gear.next_item(actor.get("name"))
    attributes = as_dict(foundry_system(actor).get("attributes"))
    hp, ac = as_dict(attributes.get("hp")), as_dict(attributes.get("ac"))
    found = Gear(
        name=item.parse("name", actor.get("name"), fields.name),
        gold=item.parse("price", attributes.get("price"), _gold),
        hp=item.parse("hp", hp.get("max"), fields.whole),
        stats={
            "threshold": item.parse("hp", hp.get("dt"), fields.whole) or None,
            "ac": item.parse("ac", ac.get("flat"), fields.whole) or None,
            "hardness": item.parse("hardness", attributes.get("hardness"), fields.whole) or None,
            "vehicle": True,
        },
    )
    _add(item, Owner(None, None), found, hp, gear)


def _add(item: Item, owner: Owner, found: Gear, hp: JsonObject, gear: GearList) -> None:
    """Add an item, with the hit points that it has lost. Having 0 may mean that none were typed."""
    left = item.parse("hp", hp.get("value"), fields.whole) if found.hp else None
    gear.add(
        item, owner, evolve(found, damage=max(found.hp - left, 0)) if found.hp and left else found
    )
    if found.name and found.quantity and found.hp and hp.get("value") == 0:
        gear.warn_of_no_hp(found.name)


def _number_and_unit(value: object, unit_key: str, default_unit: str) -> tuple[object, str]:
    """Split a weight or a price. Older versions of dnd5e give the number alone."""
    if isinstance(value, dict):
        return value.get("value"), str(value.get(unit_key) or default_unit)
    return value, default_unit


def _is_above_zero(weight_or_price: object) -> bool:
    number, _ = _number_and_unit(weight_or_price, "", "")
    return fields.number_text(number) != "0"


def _pounds(value: object) -> Decimal:
    number, unit = _number_and_unit(value, "units", "lb")
    scale, unit = (1000, "kg") if unit == "Mg" else (1, unit)
    return scale * values.measure(f"{fields.number_text(number)} {unit}", values.POUNDS, "lb")


def _gold(value: object) -> Decimal | None:
    number, coin = _number_and_unit(value, "denomination", "gp")
    return None if fields.is_unset(number) else fields.gold(number, coin)
