"""The fold: objects and house rules before a move, the same after it. No clock, no dice, no SQL."""

from collections.abc import Container
from decimal import Decimal
from typing import Any, NamedTuple

from attrs import define, evolve

from events import codec
from events.errors import Refusal
from events.model import (
    Add,
    Attack,
    HouseRule,
    Override,
    Remove,
    Repair,
    Rest,
    Set,
    ShipRepair,
)
from projections.moves import Move, given_stats, subject
from projections.ruleset import AnyObjectState, ObjectState, Ruleset, name_key
from projections.work import Rule, Trace

DICE = Rule("dice", "table", "Wreckage rolled the damage and kept every face.", "Rolled {roll}.")
PRICE = Rule("price", "table", "A price that the GM names replaces the rule's.", "Paid {cost}.")
OVERRIDE = Rule(
    "override", "table", "The rules advise and the GM decides.", "No rule of the game was applied."
)

_LABELS = ("name", "holder", "value", "part_of", "hidden")


class Outcome(NamedTuple):
    """What one move did to one object. With a `refusal`, the move is without effect."""

    object: int
    before: AnyObjectState | None
    after: AnyObjectState | None
    trace: Trace[Any]
    refusal: Refusal | None = None


@define
class Replay:
    """Plays moves on `things`, in place. With `only`, moves on other objects are passed over."""

    game: Ruleset
    things: dict[int, AnyObjectState]
    house: Any
    only: Container[int] | None = None

    def play(self, move: Move) -> list[Outcome]:
        outcomes = []
        if (target := subject(move.number, move.event)) is not None:
            if self.only is None or target in self.only:
                outcomes = [apply(self.game, target, self.things.get(target), move, self.house)]
        elif isinstance(move.event, Rest | ShipRepair):
            outcomes = self._sweep(move, move.event)
        elif isinstance(move.event, HouseRule):
            self.house = with_rule(self.house, move.event)
        for outcome in outcomes:
            if outcome.after is not None:
                self.things[outcome.object] = outcome.after
        return outcomes

    def _sweep(self, move: Move, event: Rest | ShipRepair) -> list[Outcome]:
        """The outcomes on the harmed objects that a table-wide move reaches and changes."""
        reached = [t for t in self.things.values() if t.status != "intact" and not t.removed]
        if isinstance(event, ShipRepair):
            reached = [t for t in reached if name_key(t.part_of or "") == name_key(event.ship)]
        elif holders := {name_key(holder) for holder in event.holder}:
            reached = [t for t in reached if name_key(t.holder or "") in holders]
        rule, outcomes = self.game.verbs[event.type].rule, []
        for obj in sorted(reached, key=lambda each: each.id):
            trace = Trace(move.number, self.house)
            try:
                harm = rule(obj, event, move.options, trace)
            except Refusal:
                continue
            if harm != obj.harm:
                outcomes.append(Outcome(obj.id, obj, _harmed(self.game, obj, harm), trace))
        return outcomes


def with_rule(house: Any, event: HouseRule) -> Any:
    return evolve(house, **{event.name.replace("-", "_"): event.value})


def apply(
    game: Ruleset, target: int, obj: AnyObjectState | None, move: Move, house: Any
) -> Outcome:
    """One move on the object that it names."""
    trace = Trace(move.number, house)
    try:
        return Outcome(target, obj, _change(game, obj, move, trace), trace)
    except Refusal as refusal:
        return Outcome(target, obj, obj, Trace(move.number, house), refusal.with_traceback(None))


def overall(game: Ruleset, move: Move, house: Any, outcomes: list[Outcome]) -> Trace[Any]:
    """The result of a move as a whole."""
    event = move.event
    if subject(move.number, event) is not None:
        return outcomes[0].trace
    trace = Trace(move.number, house)
    if isinstance(event, Rest | ShipRepair):
        trace.result["mended"] = [each.object for each in outcomes if mended(game, each)]
        if isinstance(event, ShipRepair):
            costs = [each.trace.result.get("cost", 0) for each in outcomes]
            trace.result["cost"] = None if None in costs else sum(costs, Decimal(0))
            _reprice(event, trace)
        if rule := game.verbs[event.type].overall:
            rule(event, move.options, trace)
    return trace


def mended(game: Ruleset, outcome: Outcome) -> bool:
    """Whether a sweep made a difference that shows. A game may also just note that a rest came."""
    before, after = outcome.before, outcome.after
    if before is None or after is None:
        return False
    return before.status != after.status or game.look(before) != game.look(after)


def _change(
    game: Ruleset, obj: AnyObjectState | None, move: Move, trace: Trace[Any]
) -> AnyObjectState | None:
    event = move.event
    if isinstance(event, Add):
        return _added(game, event, move, trace)
    if obj is None:
        raise Refusal(
            "The object does not exist at this point of the story.",
            "put the entry after the object's `add`, or bring that `add` back.",
        )
    if obj.removed:
        raise Refusal(
            f"{obj.name} has been removed.", "void the entry that removed it, or add it anew."
        )
    match event:
        case Attack():
            return _attacked(game, obj, event, move, trace)
        case Repair():
            return _repaired(game, obj, event, move, trace)
        case Set():
            return _set(game, obj, event, move, trace)
        case Remove():
            return evolve(obj, removed=True)
        case Override():
            return _overridden(game, obj, event, trace)
        case _:
            return _ruled(game, obj, move, trace)


def _harmed(game: Ruleset, obj: AnyObjectState, harm: Any) -> AnyObjectState:
    return obj.harmed(harm, game.status(obj.stats, harm))


def _ruled(game: Ruleset, obj: AnyObjectState, move: Move, trace: Trace[Any]) -> AnyObjectState:
    harm = game.verbs[move.event.command].rule(obj, move.event, move.options, trace)
    after = _harmed(game, obj, harm)
    trace.result["status"] = after.status
    return after


def _attacked(
    game: Ruleset, obj: AnyObjectState, event: Attack, move: Move, trace: Trace[Any]
) -> AnyObjectState:
    if obj.status == "destroyed":
        raise Refusal(
            f"{obj.name} is already destroyed.",
            "if it should not be, correct the entry that destroyed it or use `override`.",
        )
    if event.damage is None and not event.miss:
        raise Refusal("A hit needs its DAMAGE.", "give a number or dice, such as 2d6+3, or --miss.")
    if event.damage and event.damage.dice and not event.miss:
        trace.step(DICE, roll=event.damage)
    return _ruled(game, obj, move, trace)


def _repaired(
    game: Ruleset, obj: AnyObjectState, event: Repair, move: Move, trace: Trace[Any]
) -> AnyObjectState:
    if obj.status == "intact":
        raise Refusal(
            f"{obj.name} is intact: there is nothing to mend.", "`wreck repairs` lists what is."
        )
    after = _ruled(game, obj, move, trace)
    _reprice(event, trace)
    return after


def _reprice(event: Repair | ShipRepair, trace: Trace[Any]) -> None:
    if event.cost is not None:
        trace.result["cost"] = event.cost
        trace.step(PRICE, cost=event.cost)


def _overridden(
    game: Ruleset, obj: AnyObjectState, event: Override, trace: Trace[Any]
) -> AnyObjectState:
    if (event.damage is None) == (event.status is None):
        raise Refusal(
            "An override sets either the damage or the status.",
            "give one of --damage N and --status intact|disabled|destroyed.",
        )
    trace.step(OVERRIDE)
    harm = game.harm() if event.status == "intact" else game.override(obj, event, trace)
    return _harmed(game, obj, harm)


def _added(game: Ruleset, event: Add, move: Move, trace: Trace[Any]) -> AnyObjectState | None:
    given = given_stats(game, event)
    labels = {name: getattr(event, name) for name in _LABELS}
    new = ObjectState(
        move.number, stats=codec.structure(given, game.stats), harm=game.harm(), **labels
    )
    return _admitted(game, None, new, frozenset(given), move, trace)


def _set(
    game: Ruleset, obj: AnyObjectState, event: Set, move: Move, trace: Trace[Any]
) -> AnyObjectState | None:
    given = given_stats(game, event)
    stats = codec.unstructure(obj.stats) | given
    labels = {name: value for name in _LABELS if (value := getattr(event, name)) is not None}
    for name in event.unset:
        stats.pop(name, None)
        if name in _LABELS and name != "name":
            labels[name] = False if name == "hidden" else None
    new = evolve(obj, stats=codec.structure(stats, game.stats), **labels)
    return _admitted(game, obj, new, frozenset({*given, *labels, *event.unset}), move, trace)


def _admitted(
    game: Ruleset,
    old: AnyObjectState | None,
    new: AnyObjectState,
    named: frozenset[str],
    move: Move,
    trace: Trace[Any],
) -> AnyObjectState | None:
    new = game.validate(old, new, named, trace)
    attempt, shown = game.attempts.get(move.event.command), len(trace.steps)
    if attempt and not attempt.succeeds(move.options, trace):
        del trace.steps[:shown]  # they tell of stats that never came to be
        return old
    return _harmed(game, new, new.harm)
