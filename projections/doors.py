"""Opening and closing a barrier, which is the same in every game."""

from contextlib import suppress

from attrs import evolve

from events.errors import Refusal
from events.model import Override
from projections.game_files import has_file
from projections.ruleset import H, ObjectState, R, Ruleset, S, Trace


def open_(rules: Ruleset[S, H, R], obj: ObjectState[S, H], trace: Trace[R]) -> ObjectState[S, H]:
    if obj.opened_by:
        raise Refusal(f"{obj.name} is already open.", "`close` ends that.")
    _check_door(rules, obj, trace)
    return evolve(obj, opened_by=trace.entry)


def close(rules: Ruleset[S, H, R], obj: ObjectState[S, H], trace: Trace[R]) -> ObjectState[S, H]:
    _check_door(rules, obj, trace)
    if not obj.opened_by:
        raise Refusal(f"{obj.name} is not open.", "`open` makes it a way through.")
    return evolve(obj, opened_by=None)


def _check_door(rules: Ruleset[S, H, R], obj: ObjectState[S, H], trace: Trace[R]) -> None:
    if not is_barrier(rules, obj, trace.house):
        hint = "a barrier is whatever the game's rules can leave a passage in."
        raise Refusal(f"{obj.name} is no barrier, so it neither opens nor closes.", hint)
    if obj.status in {"disabled", "destroyed"} and rules.condition(obj).passages:
        raise Refusal(f"{obj.name} is broken open.", "`repair` it first.")


def is_barrier(rules: Ruleset[S, H, R], obj: ObjectState[S, H], house: R) -> bool:
    """Whether its game can leave a passage in an object, as it does when that is destroyed."""
    if has_file(rules):
        return rules.is_barrier(obj)
    with suppress(Refusal):
        harm = rules.override(obj, Override(object=obj.id, status="destroyed"), Trace(obj.id, house))
        ruin = evolve(obj, harm=harm, status=rules.status(obj.stats, harm))
        return bool(rules.condition(ruin).passages)
    return False
