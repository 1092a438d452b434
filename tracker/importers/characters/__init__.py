"""Reads the JSON that character programs export: Foundry VTT, Pathbuilder 2e and D&D Beyond."""

import json

from events.errors import BadFile
from tracker.commands.naming import Owner
from tracker.importers.characters import dndbeyond, foundry_dnd5e, foundry_pf2e, pathbuilder
from tracker.importers.characters.fields import JsonObject, as_dict, foundry_system
from tracker.importers.characters.gear import GearList
from tracker.importers.headers import Headers
from tracker.importers.plan import Plan

_WHAT_IS_READ = (
    'in Foundry, right-click an item or an actor and choose "Export Data".'
    " The JSON of a Pathbuilder or D&D Beyond character is read too."
)


def read_json(plan: Plan, headers: Headers, text: str) -> None:
    """Tell the program from the document's keys, and read its gear."""
    parsed, gear = _parse(plan.source, text), GearList(plan, headers)
    document = as_dict(parsed)
    if document.get("success") is False:
        raise BadFile(
            f"{plan.source} is an error message from a website, and holds no character.",
            "check the character's number and, on D&D Beyond, that it is public.",
        )
    if build := pathbuilder.find_build(document):
        plan.format = "pathbuilder"
        pathbuilder.read(build, gear)
    elif character := dndbeyond.find_character(document):
        plan.format = "dndbeyond"
        dndbeyond.read(character, gear)
    else:
        plan.format = "foundry"
        for each in parsed if isinstance(parsed, list) else [parsed]:
            _read_foundry(as_dict(each), gear)
    gear.finish()


def _read_foundry(document: JsonObject, gear: GearList) -> None:
    """Read one document of "Export Data". An actor holds its items; a vehicle is their ship."""
    source = gear.plan.source
    if "pages" in document:
        raise BadFile(f"{source} is a Foundry journal, which holds no objects.", _WHAT_IS_READ)
    if "name" not in document or not document.keys() & {"system", "data"}:
        raise BadFile(f"{source} is JSON, but not a history, an item or an actor.", _WHAT_IS_READ)
    owner, items = Owner(), [document]
    if isinstance(embedded := document.get("items"), list):
        name, items = gear.owner_name(document["name"], "actor"), list(map(as_dict, embedded))
        owner = Owner(name)
        gear.add_coins(owner, foundry_system(document).get("currency"))
    if document.get("type") == "vehicle":
        owner = Owner(part_of=gear.owner_name(document["name"], "actor"))
        foundry_dnd5e.read_vehicle(document, gear)
        items = [each for each in items if each is not document]
    system = foundry_pf2e if any(map(foundry_pf2e.is_physical_item, items)) else foundry_dnd5e
    for item in items:
        system.read_item(item, owner, gear)


def _parse(source: str, text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno}: This is not valid JSON ({error.msg.removesuffix(' at')})."
        raise BadFile(f"{source}, {cause}", "it may be cut short; export it again.") from None
    except (ValueError, RecursionError):
        cause = "has a number too long, or brackets too deep, to be a character's export."
        raise BadFile(f"{source} {cause}", "export the character again, as JSON.") from None
