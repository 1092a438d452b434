"""Reads the JSON of a D&D Beyond character."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tracker.commands.naming import Owner
from tracker.importers.characters import fields
from tracker.importers.characters.fields import JsonObject, as_dict, as_list
from tracker.importers.characters.gear import GearList

_OVERRIDDEN = {"8": "name", "19": "cost", "22": "weight"}
"""By the `typeId` in `characterValues`, the field of a definition that the player has changed."""


def find_character(document: JsonObject) -> JsonObject | None:
    """The character, which is the document or is wrapped in it, if this is D&D Beyond's."""
    places = (as_dict(document.get("data")), as_dict(document.get("character")), document)
    return next((each for each in places if isinstance(each.get("inventory"), list)), None)


def read(character: JsonObject, gear: GearList) -> None:
    holder = gear.owner_name(character.get("name"), "character")
    inventory = list(map(as_dict, as_list(character["inventory"])))
    changes: dict[str, list[JsonObject]] = defaultdict(list)
    for change in map(as_dict, as_list(character.get("characterValues"))):
        changes[str(change.get("valueId"))].append(change)
    for entry in (*inventory, *_other_custom_items(character, inventory)):
        definition = _definition(entry, changes.pop(str(entry.get("id")), ()))
        item = gear.add(definition.get("name"), Owner(holder), entry.get("quantity"))
        item.pounds = item.parse("weight", definition.get("weight"), fields.amount)
        item.gold = item.parse("value", definition.get("cost"), fields.amount)
        item.bundle = item.parse("value", definition.get("bundleSize"), fields.quantity)
        item.id, container = entry.get("id"), entry.get("containerEntityId")
        item.container_id = None if container == character.get("id") else container
    gear.add_coins(Owner(holder), character.get("currencies"))


def _definition(entry: JsonObject, changes: Sequence[JsonObject]) -> JsonObject:
    """An entry's definition with the player's changes. A spell may have the same id."""
    definition = dict(as_dict(entry.get("definition")))
    for change in changes:
        types = set(map(str, filter(None, (entry.get("entityTypeId"), change.get("valueTypeId")))))
        key = _OVERRIDDEN.get(str(change.get("typeId")))
        if key and len(types) < 2 and not fields.is_unset(change.get("value")):
            definition[key] = change["value"]
    return definition


def _other_custom_items(
    character: JsonObject, inventory: Sequence[JsonObject]
) -> Iterator[JsonObject]:
    """The custom items that the inventory does not list too, each in the shape of an entry."""
    definitions = (as_dict(entry.get("definition")) for entry in inventory)
    listed = [each for each in definitions if each.get("isCustomItem")]
    customs = list(map(as_dict, as_list(character.get("customItems"))))
    ids = {str(c["id"]) for c in customs if c.get("id")} & {str(each.get("id")) for each in listed}
    names = Counter(str(each.get("name")) for each in listed if str(each.get("id")) not in ids)
    for custom in customs:
        if str(custom.get("id")) in ids:
            continue
        if names[name := str(custom.get("name"))]:
            names[name] -= 1
        else:
            yield {"definition": custom, "quantity": custom.get("quantity")}
