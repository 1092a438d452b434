"""Reads the JSON export of Pathbuilder 2e, which has no weights, prices or hit points."""

import re
from collections import Counter

from tracker.commands.naming import Owner
from tracker.importers.characters.fields import JsonObject, as_dict, as_list
from tracker.importers.characters.foundry_pf2e import KINDS
from tracker.importers.characters.gear import GearList

_USE = re.compile(r" - (Melee|Ranged)$")
"""A combination weapon has a line for each."""
_ONLY_POTENCY = re.compile(r"\+[0-9] ")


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
    unpaired = Counter[tuple[str, str]]()
    for each in map(as_dict, (*as_list(build.get("weapons")), *as_list(build.get("armor")))):
        plain, shown = each.get("name"), str(each.get("display") or "")
        if found := _USE.search(str(plain)):
            plain, other = _USE.sub("", str(plain)), "Melee" if found[1] == "Ranged" else "Ranged"
            if unpaired[plain, other]:
                unpaired[plain, other] -= 1
                continue
            unpaired[plain, found[1]] += 1
        if each.get("prof") == "unarmed":
            gear.skip("natural weapon")
            continue
        shown = _USE.sub("", shown)
        has_runes = _ONLY_POTENCY.sub("", shown) not in ("", plain)
        item = gear.add(shown if has_runes else plain, owner, each.get("qty"))
        item.stats["kind"] = KINDS.get(str(each.get("prof")))
        if shown and shown != item.name:
            item.row.remark("", shown)
    gear.add_coins(owner, build.get("money"))
