"""Reads the items of Foundry's pf2e system. Bulk is no weight, even under the key `weight`."""

from decimal import Decimal

from events.errors import BadFile
from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, as_list, foundry_system
from tracker.importers.characters.gear import Gear, GearList
from tracker.inputs import values

KINDS = {
    "shield": "shield",
    "light": "light-armor",
    "medium": "medium-armor",
    "heavy": "heavy-armor",
}
"""The `kind` in Wreckage's pf2e game, by the category of an armor."""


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
        name, system = document.get("name"), foundry_system(document)
        item_type = str(document.get("type"))
        is_coins = system.get("stackGroup") == "coins" or system.get("category") == "coin"
        if "quantity" not in system:
            gear.skip(name, f"{values.quoted(item_type)} is not gear")
        elif item_type == "treasure" and is_coins:
            gear.skip(name, "money is not an object")
        else:
            item = gear.add(name, owner, system["quantity"])
            item.id = document.get("_id")
            item.container_id = attached_to or system.get("containerId")
            _read_figures(item, item_type, system)
            waiting += ((as_dict(each), item.id) for each in as_list(system.get("subitems"))[::-1])


def _read_figures(item: Gear, item_type: str, system: JsonObject) -> None:
    price, hp = as_dict(system.get("price")), as_dict(system.get("hp"))
    item.gold = item.parse("price", price.get("value"), _gold)
    item.bundle = item.parse("price", price.get("per"), fields.quantity)
    item.hp = item.parse("hp", hp.get("max"), fields.whole)
    item.hp_left = item.parse("hp", hp.get("value", item.hp), fields.whole) if item.hp else None
    hardness = item.parse("hardness", system.get("hardness"), fields.whole)
    item.stats["hardness"] = hardness if item.hp or hardness else None
    item.stats["kind"] = KINDS.get(
        str(system.get("category") if item_type == "armor" else item_type)
    )


def _gold(coins: object) -> Decimal | None:
    if not coins:
        return None
    if not isinstance(coins, dict):
        raise BadFile(
            f"{values.quoted(str(coins))} is not a set of coins.",
            "import the file into a newer Foundry, and export it from there.",
        )
    return sum((fields.gold(number, coin) for coin, number in coins.items() if number), Decimal(0))
