"""What players have been told of each object. Replay works this out beside the true state.

An object's `Description` is changed only by the words of entries that are not secret. Its harm is
always the true one.
"""

from collections.abc import Sequence
from itertools import count

import attrs
from attrs import evolve

from events import codec
from events.amendments import amended
from events.model import Add, Event, HouseRule, LogEntry, Set
from projections.labels import without_labels
from projections.names import name_key
from projections.places import Place
from projections.ruleset import AnyObjectState, AnyRuleset, Description, H, ObjectState, S
from projections.transitions import common_fields

_NOT_WORDS = frozenset(
    {
        *("object", "damage", "miss", "status", "hours", "qty", "game", "unrated"),
        *("value", "paid", "price", "cost", "money", "ship_pays"),
        *("hidden", "secret_stats", "appears_as", "history", "unseen", "unset"),
        *("vital", "concealed", "at_a_glance", "restore"),
    }
)
"""The fields that a secret amendment changes for players too. Any other field holds words."""

_DESCRIBED = [name for name in attrs.fields_dict(Description) if name != "parts"]
_UNNAMED = "unnamed"


def told_event(entry: LogEntry, amendments: Sequence[LogEntry]) -> Event:
    """An entry's event with the numbers of all its amendments, and the words of the open ones.

    It may still hold the name of a part, which `told_part` replaces.
    """
    if as_known := getattr(entry.event, "as_known", None):
        stored = codec.unstructure(entry.event) | as_known | {"as_known": None}
        given = {key: value for key, value in stored.items() if value is not None}
        entry = evolve(entry, event=codec.structure(given, type(entry.event)))
    true = amended(entry, amendments)
    if isinstance(true, HouseRule) or not any(each.secret for each in amendments):
        return true
    told = _openly_amended(entry, amendments)
    words = attrs.fields_dict(type(true)).keys() - _NOT_WORDS
    event = evolve(true, **{name: getattr(told, name) for name in words})
    event = without_labels(event, unless_in=told)
    if isinstance(event, Set) and isinstance(told, Set):
        stored_words = {name.rstrip("_") for name in words}
        unset = {*event.unset} - stored_words | {*told.unset} & stored_words
        return evolve(event, unset=tuple(sorted(unset)))
    return event


def _openly_amended(entry: LogEntry, amendments: Sequence[LogEntry]) -> Event:
    return amended(entry, (each for each in amendments if not each.secret))


def told_part(rules: AnyRuleset, entry: LogEntry, amendments: Sequence[LogEntry]) -> str | None:
    """The part of an object that players were told an entry is about, if any."""
    if rules.parts is None or entry.secret:
        return None
    name: str | None = getattr(_openly_amended(entry, amendments), "game", {}).get(
        rules.parts.option
    )
    return name


def with_known(
    rules: AnyRuleset,
    before: ObjectState[S, H] | None,
    after: ObjectState[S, H],
    entry: LogEntry,
    amendments: Sequence[LogEntry],
    place: Place,
) -> ObjectState[S, H]:
    """An object after an entry, with its `known` brought up to date."""
    has_secrets = entry.secret or amendments or getattr(entry.event, "as_known", None)
    if after is before or not (has_secrets or after.known or (rules.parts and after.hidden)):
        return after
    known = description(rules, before) if before else Description(name="")
    event = told_event(entry, amendments)
    if isinstance(event, Add) or (isinstance(event, Set) and not entry.secret):
        told = common_fields(event)
        if before and told.get("container", known.container) != known.container:
            told["put_in_at"] = place
        known = evolve(known, **{name: told[name] for name in _DESCRIBED if name in told})
    if rules.parts and before:
        old = dict(zip(rules.parts.names(before.harm), known.parts, strict=True))
        named = None if after.hidden else told_part(rules, entry, amendments)
        known = evolve(known, parts=_known_parts(rules.parts.names(after.harm), old, named))
    return evolve(after, known=None if known == true_description(rules, after) else known)


def _known_parts(names: Sequence[str], old: dict[str, str], named: str | None) -> tuple[str, ...]:
    """What players call each part. `old` has the earlier parts, and `named` is the entry's own."""
    found: dict[str, str] = {}
    for name in names:
        if named and name_key(named) == name_key(name) != name_key(old.get(name, "")):
            known = named
        else:
            known = old.get(name) or named or _UNNAMED
        choices = (known if number == 1 else f"{known} {number}" for number in count(1))
        known = next(each for each in choices if name_key(each) not in found)
        found[name_key(known)] = known
    return tuple(found.values())


def true_description(rules: AnyRuleset, obj: AnyObjectState) -> Description:
    parts = tuple(rules.parts.names(obj.harm)) if rules.parts else ()
    return Description(parts=parts, **{name: getattr(obj, name) for name in _DESCRIBED})


def description(rules: AnyRuleset, obj: AnyObjectState) -> Description:
    """An object as it has been described to players, or will be when it is revealed."""
    return obj.known or true_description(rules, obj)


def as_described(rules: AnyRuleset, obj: ObjectState[S, H]) -> ObjectState[S, H]:
    """An object with its true harm, and its `known` description in place of the true one."""
    if (known := obj.known) is None:
        return obj
    harm = rules.parts.renamed(obj.harm, known.parts) if rules.parts else obj.harm
    return evolve(obj, known=None, harm=harm, **{name: getattr(known, name) for name in _DESCRIBED})
