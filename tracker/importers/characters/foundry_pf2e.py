"""Reads the items of Foundry's pf2e system. Bulk is no weight, even under the key `weight`.

It stores an item's base figures. A shield's Hardness and HP follow from its rune and its material.
"""

from decimal import Decimal

from events.errors import BadFile
from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, as_list, foundry_system
from tracker.importers.characters.gear import Gear, GearList
from tracker.inputs import values

KINDS = {"shield": "shield"} | {each: f"{each}-armor" for each in ("light", "medium", "heavy")}
"""The `kind` in Wreckage's pf2e game, by the category of an armor."""

_REINFORCING = {
    "1": ((3, 8), (44, 64)),
    "2": ((3, 10), (52, 80)),
    "3": ((3, 13), (64, 104)),
    "4": ((5, 15), (80, 120)),
    "5": ((5, 17), (84, 136)),
    "6": ((7, 20), (108, 160)),
}
"""What each grade of the rune adds to a shield's Hardness and to its HP, and up to how much."""
_GRADES = ("low", "standard", "high")
_HARDNESS = {
    "abysium": ((0, 6, 10), (0, 4, 7)),
    "adamantine": ((0, 10, 13), (0, 8, 11)),
    "cold-iron": ((5, 7, 10), (3, 5, 8)),
    "dawnsilver": ((0, 5, 8), (0, 3, 6)),
    "djezet": ((0, 5, 8), (0, 3, 6)),
    "duskwood": ((0, 5, 8), (0, 3, 5)),
    "inubrix": ((0, 4, 7), (0, 2, 5)),
    "keep-stone": ((0, 0, 11), (0, 0, 0)),
    "noqual": ((0, 0, 10), (0, 0, 7)),
    "orichalcum": ((0, 0, 16), (0, 0, 14)),
    "siccatite": ((0, 6, 10), (0, 4, 7)),
    "silver": ((3, 5, 8), (1, 3, 6)),
}
"""Of a shield and of a buckler, in each grade that exists. HP are mostly four times as much."""
_BUCKLERS = (
    "buckler",
    "casters-targe",
    "dart-shield",
    "gauntlet-buckler",
    "heavy-rondache",
    "klar",
)
_OLDER_KEYS = ("potencyRune", "strikingRune", "resiliencyRune", "propertyRune1", "preciousMaterial")


def is_physical_item(document: JsonObject) -> bool:
    """Whether an item has a field that pf2e gives its gear, and dnd5e does not."""
    system = foundry_system(document)
    coins = as_dict(system.get("price")).get("value")
    return "containerId" in system or dict in {type(system.get("bulk")), type(coins)}


def read_item(document: JsonObject, owner: Owner, gear: GearList) -> None:
    """Read an item, and those that are attached to it, which are put inside it."""
    waiting: list[tuple[JsonObject, object]] = [(document, None)]
    while waiting:
        document, attached_to = waiting.pop()
        system, item_type = foundry_system(document), str(document.get("type"))
        is_coins = system.get("stackGroup") == "coins" or system.get("category") == "coin"
        if "quantity" not in system:
            gear.skip(item_type)
        elif item_type == "treasure" and is_coins:
            gear.add_coins(owner, as_dict(system.get("price")).get("value"), system["quantity"])
        else:
            item = gear.add(document.get("name"), owner, system["quantity"])
            item.id = document.get("_id")
            item.container_id = attached_to or system.get("containerId")
            _read_figures(item, item_type, system)
            _read_price(item, item_type, system)
            identification = as_dict(system.get("identification"))
            if (status := str(identification.get("status") or "identified")) != "identified":
                item.unidentified(as_dict(identification.get(status)).get("name"))
            waiting += ((as_dict(each), item.id) for each in as_list(system.get("subitems"))[::-1])


def _read_figures(item: Gear, item_type: str, system: JsonObject) -> None:
    hp, material = as_dict(system.get("hp")), as_dict(system.get("material"))
    item.hp = item.parse("hp", hp.get("max"), fields.whole)
    hardness = item.parse("hardness", system.get("hardness"), fields.whole) or 0
    if item_type == "shield" and (pair := _HARDNESS.get(str(material.get("type")))):
        shield, buckler = pair
        figures = buckler if system.get("baseItem") in _BUCKLERS else shield
        by_grade = dict(zip(_GRADES, figures, strict=True))
        if own := by_grade.get(str(material.get("grade"))):
            hardness, item.hp = own, 46 if material["type"] == "keep-stone" else 4 * own
    rune = _REINFORCING.get(str(as_dict(system.get("runes")).get("reinforcing")))
    if item.hp and rune:
        gains = zip((hardness, item.hp), rune, strict=True)
        hardness, item.hp = (max(base, min(base + more, most)) for base, (more, most) in gains)
    item.hp_left = item.parse("hp", hp.get("value", item.hp), fields.whole) if item.hp else None
    item.stats["hardness"] = hardness if item.hp or hardness else None
    category = system.get("category") if item_type == "armor" else item_type
    item.stats["kind"] = KINDS.get(str(category))


def _read_price(item: Gear, item_type: str, system: JsonObject) -> None:
    """A specific item's price is whole. Any other that has been changed is left out."""
    price, material = as_dict(system.get("price")), as_dict(system.get("material"))
    item.gold = item.parse("value", price.get("value"), _gold)
    item.bundle = item.parse("value", price.get("per"), fields.quantity)
    changes = {
        **as_dict(system.get("runes")),
        **{key: as_dict(system.get(key)).get("value") for key in _OLDER_KEYS},
        "material": material.get("type") and f"{material['type']} ({material.get('grade')})",
        "size": system.get("size") in ("lg", "huge", "grg") and system["size"],
        "shoddy": "shoddy" in as_list(as_dict(system.get("traits")).get("otherTags")),
    }
    changes = {key: value for key, value in changes.items() if value}
    for key, value in changes.items():
        item.row.remark(key, ", ".join(map(str, as_list(value) or [value])))
    if changes and item_type != "treasure" and not system.get("specific"):
        if item.gold:
            item.row.remark("base price", f"{values.format_number(item.gold)} gp")
        item.gold = None


def _gold(coins: object) -> Decimal | None:
    if not coins:
        return None
    if not isinstance(coins, dict):
        raise BadFile(
            f"{values.quoted(str(coins))} is not a set of coins.",
            "import the file into a newer Foundry, and export it from there.",
        )
    return sum((fields.gold(number, coin) for coin, number in coins.items() if number), Decimal(0))
