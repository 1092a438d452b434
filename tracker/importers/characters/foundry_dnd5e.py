"""Reads the items and vehicles of Foundry's dnd5e system."""

import re
from decimal import Decimal

from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, foundry_system
from tracker.importers.characters.gear import Gear, GearList
from tracker.inputs import values

_GEAR_TYPES = {"weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"}
_ARMOR_SUBTYPES = {"light", "medium", "heavy", "shield"}
_ROPE_OR_CHAIN = re.compile(r"\b(rope|chain)s?\b", re.IGNORECASE)


def read_item(document: JsonObject, owner: Owner, gear: GearList) -> None:
    name, system = document.get("name"), foundry_system(document)
    item_type = str(document.get("type"))
    armor = as_dict(system.get("armor"))
    subtypes = {
        str(as_dict(system.get("type")).get("value")),
        str(armor.get("type")),
        str(system.get("weaponType")),
    }
    # Some compendiums call a spellcasting focus a natural weapon.
    if "natural" in subtypes and not any(
        _is_above_zero(system.get(k)) for k in ("weight", "price")
    ):
        gear.skip(name, "it is part of a body")
        return
    if document and item_type not in _GEAR_TYPES and "weight" not in system:
        gear.skip(name, f"{values.quoted(item_type)} is not gear")
        return
    item = gear.add(name, owner, system.get("quantity"))
    item.id, item.container_id = document.get("_id"), system.get("container")
    item.pounds = item.parse("weight", system.get("weight"), _pounds)
    is_armor = item_type == "armor" or subtypes & _ARMOR_SUBTYPES or armor.get("value")
    if not is_armor and item_type != "weapon" and (kind := _ROPE_OR_CHAIN.search(item.name or "")):
        item.stats["kind"] = kind[1].lower()
    _read_price_and_hp(item, system, gear)


def read_vehicle(actor: JsonObject, gear: GearList) -> None:
    """Read a vehicle. One from pf2e has its hit points in the same place, beside its hardness."""
    item = gear.add(actor.get("name"), Owner())
    attributes = as_dict(foundry_system(actor).get("attributes"))
    _read_price_and_hp(item, attributes, gear)
    item.stats |= {
        "ac": item.parse("ac", as_dict(attributes.get("ac")).get("flat"), fields.whole) or None,
        "hardness": item.parse("hardness", attributes.get("hardness"), fields.whole) or None,
        "vehicle": True,
    }


def _read_price_and_hp(item: Gear, given: JsonObject, gear: GearList) -> None:
    """Having 0 hit points left may mean that none were typed."""
    hp = as_dict(given.get("hp"))
    item.gold = item.parse("price", given.get("price"), _gold)
    item.hp = item.parse("hp", hp.get("max"), fields.whole)
    item.stats["threshold"] = item.parse("hp", hp.get("dt"), fields.whole) or None
    if item.hp:
        item.hp_left = item.parse("hp", hp.get("value"), fields.whole) or None
        if item.name and item.quantity and hp.get("value") == 0:
            gear.no_hp.append(item.name)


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
