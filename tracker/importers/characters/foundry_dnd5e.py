"""Reads the items of Foundry's dnd5e system, and the vehicles of either system."""

import re
from decimal import Decimal

from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, as_list, foundry_system
from tracker.importers.characters.gear import Gear, GearList
from tracker.inputs import values

_GEAR_TYPES = {"weapon", "equipment", "consumable", "tool", "loot", "container", "backpack"}
_ROPE_OR_CHAIN = re.compile(r"(?:hempen |silk )?(rope|chain)(, \w+)?( \(.*\))?", re.IGNORECASE)
"""The system's own names for them."""
_DAMAGE_TRAITS = {"di": "immune", "dr": "resist", "dv": "vulnerable"}


def read_item(document: JsonObject, owner: Owner, gear: GearList) -> None:
    system, item_type = foundry_system(document), str(document.get("type"))
    is_natural = "natural" in (as_dict(system.get("type")).get("value"), system.get("weaponType"))
    # Some compendiums call a spellcasting focus a natural weapon.
    if is_natural and not any(_is_above_zero(system.get(key)) for key in ("weight", "price")):
        gear.skip("natural weapon")
        return
    if document and item_type not in _GEAR_TYPES and "weight" not in system:
        gear.skip(item_type)
        return
    item = gear.add(document.get("name"), owner, system.get("quantity"))
    item.id, item.container_id = document.get("_id"), system.get("container")
    item.pounds = item.parse("weight", system["weight"], _pounds) if "weight" in system else None
    if kind := _ROPE_OR_CHAIN.fullmatch(item.name or ""):
        item.stats["kind"] = kind[1].lower()
    if system.get("identified") is False:
        item.unidentified(as_dict(system.get("unidentified")).get("name"))
    _read_price_and_hp(item, system)
    if item.hp and item.hp_left == 0:
        item.hp_left = None
        warning = "0 hit points left were taken for a blank; if not, `override`"
        gear.plan.warn(warning, item.name or "")
    gear.add_coins(owner, system.get("currency"))


def read_vehicle(actor: JsonObject, gear: GearList) -> None:
    """Read a vehicle. One from pf2e has its hit points in the same place, beside its hardness."""
    item, system = gear.add(actor.get("name"), Owner()), foundry_system(actor)
    attributes, traits = as_dict(system.get("attributes")), as_dict(system.get("traits"))
    _read_price_and_hp(item, {"price": as_dict(system.get("details")).get("price"), **attributes})
    item.stats |= {
        "ac": item.parse("ac", as_dict(attributes.get("ac")).get("flat"), fields.whole) or None,
        "hardness": item.parse("hardness", attributes.get("hardness"), fields.whole) or None,
        "vehicle": True,
    }
    for key, option in _DAMAGE_TRAITS.items():
        trait = as_dict(traits.get(key))
        item.stats[option] = list(map(str, as_list(trait.get("value"))))
        if trait.get("custom") or (trait.get("value") and trait.get("bypasses")):
            bypasses = (f"bypassed by {each}" for each in as_list(trait.get("bypasses")))
            remarks = filter(None, (trait.get("custom"), *bypasses))
            item.row.remark(option, ", ".join(map(str, remarks)))
    if immunities := as_list(attributes.get("immunities")):
        item.stats["immune"] = [str(as_dict(each).get("type")) for each in immunities]
    for key in ("resistances", "weaknesses"):
        for each in map(as_dict, as_list(attributes.get(key))):
            item.row.remark(key, f"{each.get('type')} {each.get('value')}")


def _read_price_and_hp(item: Gear, given: JsonObject) -> None:
    hp = as_dict(given.get("hp"))
    item.gold = item.parse("value", given.get("price"), _gold)
    item.hp = item.parse("hp", hp.get("max"), fields.whole)
    item.stats["threshold"] = item.parse("threshold", hp.get("dt"), fields.whole) or None
    if not fields.is_unset(hp.get("value")):
        item.hp_left = item.parse("hp", hp["value"], fields.whole)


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
