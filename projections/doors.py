"""Opening and closing a barrier, which is the same in every game."""

from attrs import evolve

from events.errors import Refusal
from projections.ruleset import H, ObjectState, R, Ruleset, S, Trace


def open_(rules: Ruleset[S, H, R], obj: ObjectState[S, H], trace: Trace[R]) -> ObjectState[S, H]:
    if obj.opened_by:
        raise Refusal(f"{obj.name} is already open.", "`close` ends that.")
    _check_door(rules, obj)
    return evolve(obj, opened_by=trace.entry)


def close(rules: Ruleset[S, H, R], obj: ObjectState[S, H]) -> ObjectState[S, H]:
    _check_door(rules, obj)
    if not obj.opened_by:
        raise Refusal(f"{obj.name} is not open.", "`open` makes it a way through.")
    return evolve(obj, opened_by=None)


def _check_door(rules: Ruleset[S, H, R], obj: ObjectState[S, H]) -> None:
    if not rules.is_barrier(obj):
        hint = "only a door, a wall or the like does: `set` can make it one."
        raise Refusal(f"{obj.name} is no barrier, so it neither opens nor closes.", hint)
    if obj.status == "destroyed" or (obj.status == "disabled" and rules.condition(obj).passages):
        raise Refusal(f"{obj.name} is broken open.", "`repair` it first.")
