"""Story commands into entries: names found, dice rolled, the rule tried, and nothing written."""

from collections.abc import Mapping
from typing import Any

from events import codec
from events.errors import Refusal
from events.model import Add, Fields, ObjectEvent, Session, Set
from projections import places
from projections.append import Draft
from projections.moves import keys
from projections.places import Place
from projections.ruleset import AnyObjectState
from projections.timeline import Timeline
from tracker.commands.catalog import Command, event_of
from tracker.commands.context import Desk, own_dice, roll_all, stored, to_unset
from tracker.inputs import values


def draft(desk: Desk, command: Command, given: Mapping[str, Any], first: int) -> list[Draft]:
    """The entries of one story command, numbered from `first`."""
    cls, anchor = event_of(command), desk.anchor(given.get("after"))
    before = anchor and f"{anchor}.{places.of(first)}"
    things = _targets(desk, given, before) if issubclass(cls, ObjectEvent) else []
    given = desk.settle_labels(command.name, given, before, things[0].id if things else None)
    random = desk.hand.dice(first)
    given = roll_all(given, random)

    shared: Fields = {}
    if command.name in desk.game.attempts or cls.type == "act":
        shared["verb"] = command.name
    parts: list[tuple[Fields, AnyObjectState | None]] = [
        ({"object": each.id}, each) for each in things
    ]
    if cls is Add:
        given["hidden"] = given.pop("secret", False) or given.get("hidden", False)
        shared |= _likeness(desk, given, before)
        parts = [({"name": name}, None) for name in _new_names(desk, given)]
    elif issubclass(cls, Set):
        shared["unset"] = _changes(desk, command, given, things[0])
    elif cls is Session:
        sessions = Timeline(desk.tx).sessions()
        shared["number"] = max((each.number for _, each in sessions), default=0) + 1

    drafts = []
    for number, (own, obj) in enumerate(parts or [({}, None)], first):
        fields = stored(command, given | roll_all(own_dice(command, given, obj), random))
        if "game" in shared:
            fields["game"] = shared["game"] | fields.get("game", {})
        entry = desk.hand.entry(
            number, desk.first, codec.structure(shared | fields | own, cls), given
        )
        drafts.append(desk.draft(entry, anchor, obj))
    return drafts


def _targets(desk: Desk, given: Mapping[str, Any], before: Place | None) -> list[AnyObjectState]:
    found = (desk.find(text, before) for text in (given["object"], *given.get("also", ())))
    return list({obj.id: obj for obj in found}.values())


def _new_names(desk: Desk, given: Mapping[str, Any]) -> list[str]:
    name, count = given["name"], given.get("count", 1)
    new = [name] if count == 1 else [values.label(f"{name} {n}") for n in range(1, count + 1)]
    for each in new:
        desk.claim(each)
    return new


def _likeness(desk: Desk, given: Mapping[str, Any], before: Place | None) -> Fields:
    """What `--like` copies. It is written into the entry, so the two objects stay independent."""
    if "like" not in given:
        return {}
    model = desk.find(given["like"], before)
    if model.hidden and not given["hidden"]:
        desk.warnings.append(f"{model.name} is hidden, but players can see its copy.")
    return {"value": codec.unstructure(model.value), "game": codec.unstructure(model.stats)}


def _changes(
    desk: Desk, command: Command, given: Mapping[str, Any], obj: AnyObjectState
) -> list[str]:
    """Check what a `set` names, and give the options that it clears."""
    attempt = desk.game.attempts.get(command.name)
    unset = to_unset(
        command, given, {"object", "name", *(keys(attempt.options) if attempt else ())}
    )
    if not unset and stored(command, given).keys() == {"object"}:
        raise Refusal(
            f"`{command.name}` names nothing to change.",
            f"give an option, as in `{command.example}`.",
        )
    if given.get("holder", "").casefold() in {"nobody", "none", "no one"}:
        desk.warnings.append("That names a holder. For none at all, use `set --unset holder`.")
    if "name" in given:
        desk.claim(given["name"], obj.id)
    return unset
