"""Reads the JSON export of Pathbuilder 2e, which has no weights, prices or hit points."""

from tracker.commands.naming import Owner
from tracker.importers.characters.fields import JsonObject, as_dict, as_list
from tracker.importers.characters.foundry_pf2e import KINDS
from tracker.importers.characters.gear import GearList


def find_build(document: JsonObject) -> JsonObject | None:
    """The character, if this is Pathbuilder's export or the `build` from one."""
    build = as_dict(document.get("build", document))
    return build if build.keys() & {"equipment", "weapons", "armor"} else None


def read(build: JsonObject, gear: GearList) -> None:
    holder = gear.owner_name(build.get("name"), "character")
    owner, containers = Owner(holder), as_dict(build.get("equipmentContainers"))
    for entry in as_list(build.get("equipment")):
        name, quantity, place, *_ = *as_list(entry), None, None, None
        container = as_dict(containers.get(str(place))).get("containerName")
        gear.add(name, owner, quantity).container_name = str(container or "").strip() or None
    for each in map(as_dict, (*as_list(build.get("weapons")), *as_list(build.get("armor")))):
        item = gear.add(each.get("name"), owner, each.get("qty"))
        item.stats["kind"] = KINDS.get(str(each.get("prof")))
    gear.skip_coins(holder, build.get("money"))
