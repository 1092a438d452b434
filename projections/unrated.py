"""Unrated objects: those that were added without a stat that their game needs.

Such an object keeps the stats that it was given, and is always intact. The only rule of its game
that sees it is `validate`, which raises `MissingStats` until a `set` has given it enough.
"""

from attrs import evolve

from events.errors import Refusal
from projections.ruleset import (
    Condition,
    H,
    MissingStats,
    ObjectState,
    PassageState,
    R,
    Ruleset,
    S,
    Trace,
)

_UNRATED = Condition(damage=None, limit=None, words="unrated", conditions=("unrated",))


def condition_of(rules: Ruleset[S, H, R], obj: ObjectState[S, H]) -> Condition:
    """An object's condition, whether it is rated or not, and whether it is open."""
    found = _UNRATED if obj.unrated else rules.condition(obj)
    if not obj.opened_by or any(way.unrestricted for way in found.passages):
        return found
    return evolve(
        found,
        words=f"{found.words}, open",
        conditions=(*found.conditions, "open"),
        passages=(*found.passages, PassageState(obj.opened_by, unrestricted=True)),
    )


def validated(
    rules: Ruleset[S, H, R],
    old: ObjectState[S, H] | None,
    new: ObjectState[S, H],
    named: frozenset[str],
    trace: Trace[R],
) -> ObjectState[S, H]:
    """As `Ruleset.validate`. An unrated object stays so if it lacks a stat, and is rated if not."""
    if not new.unrated:
        return rules.validate(old, new, named, trace)
    try:
        return evolve(rules.validate(None, new, named, trace), unrated=False)
    except MissingStats:
        return new


def how_to_rate(rules: Ruleset[S, H, R], obj: ObjectState[S, H], house: R) -> str:
    """The `set` that would rate an unrated object."""
    command = f"set id:{obj.id}"
    try:
        rules.validate(None, obj, frozenset(), Trace(obj.id, house))
    except MissingStats as missing:
        return f"{command} {missing.options}"
    return command


def check_rated(rules: Ruleset[S, H, R], obj: ObjectState[S, H], house: R) -> None:
    """Refuse to use a rule of the game on an unrated object."""
    if obj.unrated:
        raise Refusal(
            f"{obj.name} is unrated: it lacks a stat that the rules need.",
            f"rate it with `{how_to_rate(rules, obj, house)}`; `help set` has more.",
        )
