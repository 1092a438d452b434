"""Reading the part of an event that belongs to the game into the game's own classes."""

from typing import TypeVar

import attrs
from attrs import AttrsInstance

from events import codec
from events.amendments import without
from events.errors import Unreadable
from events.model import Add, Event, Fields, FileChange, HouseRule, RuleChange, SeatRule, Set
from projections.game_files import FromFile, has_file
from projections.house import TableRules
from projections.ruleset import AnyRuleset

T = TypeVar("T")


def stored_names(cls: type) -> set[str]:
    """The names under which an attrs class's fields are stored."""
    return {each.name.rstrip("_") for each in attrs.fields(cls)}


def read_fields(stored: Fields, cls: type[T]) -> T:
    """Stored stats or options in a game's class."""
    if issubclass(cls, FromFile):
        return cls.RULES.read(stored, cls)
    return codec.structure(stored, cls)


def given_stats(rules: AnyRuleset, event: Add | Set) -> Fields:
    """The stats that an event gives: its `game` fields, less the options of an attempt."""
    if event.verb is None:
        return rules.upcast_stats(event.game)
    options = stored_names(rules.attempts[event.verb].options)
    return rules.upcast_stats(without(event.game, options))


def read_options(rules: AnyRuleset, number: int, event: Event) -> AttrsInstance | None:
    """The event's options in the game's class, if the game has one for this command.

    Everything else in the event that is the game's is checked too, so that the rules never meet an
    unknown name. In a coded game such a name is `Unreadable`. Under a game file it raises
    `NotInFile`, since the entry may have been written under another.
    """
    try:
        return _read_options(rules, event)
    except Unreadable as error:
        raise codec.unreadable(number, error.error) from error


def _read_options(rules: AnyRuleset, event: Event) -> AttrsInstance | None:
    if isinstance(event, RuleChange):
        _check_rule_change(rules, event)
    if (stored := getattr(event, "game", None)) is None or getattr(event, "restore", None):
        return None
    if isinstance(event, Add | Set) and event.verb is None:
        read_fields(given_stats(rules, event), rules.stats)
        return None
    name = getattr(event, "verb", event.type)
    verb = rules.attempts.get(name) if isinstance(event, Add | Set) else rules.verbs.get(name)
    if verb is None or not isinstance(event, verb.event):
        raise Unreadable(f"{rules.name} has no verb {name!r}.", codec.UPGRADE)
    if isinstance(event, Add | Set):
        stats = given_stats(rules, event)
        codec.structure(stats, rules.stats)
        stored = without(stored, stats)
    options: AttrsInstance = read_fields(stored, verb.options)
    return options


def _check_rule_change(rules: AnyRuleset, event: RuleChange) -> None:
    match event:
        case SeatRule():
            codec.structure({event.name: event.value}, TableRules)
        case HouseRule() if has_file(rules):
            rules.with_setting(rules.house(), event)
        case HouseRule():
            codec.structure({event.name.replace("-", "_"): event.value}, rules.house)
        case FileChange() if has_file(rules):
            rules.replacement(event)
        case _:
            raise Unreadable(f"{rules.name} has no file to replace.", codec.UPGRADE)
