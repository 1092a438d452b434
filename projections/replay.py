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
from projections.game import AnyThing, Game, Thing, fold
from projections.moves import Move, given_stats, subject
from projections.work import Rule, Work

DICE = Rule("dice", "table", "Wreckage rolled the damage and kept every face.", "Rolled {roll}.")
PRICE = Rule("price", "table", "A price that the GM names replaces the rule's.", "Paid {cost}.")
OVERRIDE = Rule(
    "override", "table", "The rules advise and the GM decides.", "No rule of the game was applied."
)

_LABELS = ("name", "holder", "value", "part_of", "hidden")


class Outcome(NamedTuple):
    """What one move did to one object. With a `refusal`, the move is without effect."""

    object: int
    before: AnyThing | None
    after: AnyThing | None
    work: Work[Any]
    refusal: Refusal | None = None


@define
class Replay:
    """Plays moves on `things`, in place. With `only`, moves on other objects are passed over."""

    game: Game
    things: dict[int, AnyThing]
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
            reached = [t for t in reached if fold(t.part_of or "") == fold(event.ship)]
        elif holders := {fold(holder) for holder in event.holder}:
            reached = [t for t in reached if fold(t.holder or "") in holders]
        rule, outcomes = self.game.verbs[event.type].rule, []
        for thing in sorted(reached, key=lambda each: each.id):
            work = Work(move.number, self.house)
            try:
                harm = rule(thing, event, move.options, work)
            except Refusal:
                continue
            if harm != thing.harm:
                outcomes.append(Outcome(thing.id, thing, _harmed(self.game, thing, harm), work))
        return outcomes


def with_rule(house: Any, event: HouseRule) -> Any:
    return evolve(house, **{event.name.replace("-", "_"): event.value})


def apply(game: Game, target: int, thing: AnyThing | None, move: Move, house: Any) -> Outcome:
    """One move on the object that it names."""
    work = Work(move.number, house)
    try:
        return Outcome(target, thing, _change(game, thing, move, work), work)
    except Refusal as refusal:
        return Outcome(target, thing, thing, Work(move.number, house), refusal.with_traceback(None))


def overall(game: Game, move: Move, house: Any, outcomes: list[Outcome]) -> Work[Any]:
    """The result of a move as a whole."""
    event = move.event
    if subject(move.number, event) is not None:
        return outcomes[0].work
    work = Work(move.number, house)
    if isinstance(event, Rest | ShipRepair):
        work.result["mended"] = [each.object for each in outcomes if mended(game, each)]
        if isinstance(event, ShipRepair):
            costs = [each.work.result.get("cost", 0) for each in outcomes]
            work.result["cost"] = None if None in costs else sum(costs, Decimal(0))
            _reprice(event, work)
        if rule := game.verbs[event.type].overall:
            rule(event, move.options, work)
    return work


def mended(game: Game, outcome: Outcome) -> bool:
    """Whether a sweep made a difference that shows. A game may also just note that a rest came."""
    before, after = outcome.before, outcome.after
    if before is None or after is None:
        return False
    return before.status != after.status or game.look(before) != game.look(after)


def _change(game: Game, thing: AnyThing | None, move: Move, work: Work[Any]) -> AnyThing | None:
    event = move.event
    if isinstance(event, Add):
        return _added(game, event, move, work)
    if thing is None:
        raise Refusal(
            "The object does not exist at this point of the story.",
            "put the entry after the object's `add`, or bring that `add` back.",
        )
    if thing.removed:
        raise Refusal(
            f"{thing.name} has been removed.", "void the entry that removed it, or add it anew."
        )
    match event:
        case Attack():
            return _attacked(game, thing, event, move, work)
        case Repair():
            return _repaired(game, thing, event, move, work)
        case Set():
            return _set(game, thing, event, move, work)
        case Remove():
            return evolve(thing, removed=True)
        case Override():
            return _overridden(game, thing, event, work)
        case _:
            return _ruled(game, thing, move, work)


def _harmed(game: Game, thing: AnyThing, harm: Any) -> AnyThing:
    return thing.harmed(harm, game.status(thing.stats, harm))


def _ruled(game: Game, thing: AnyThing, move: Move, work: Work[Any]) -> AnyThing:
    harm = game.verbs[move.event.command].rule(thing, move.event, move.options, work)
    after = _harmed(game, thing, harm)
    work.result["status"] = after.status
    return after


def _attacked(game: Game, thing: AnyThing, event: Attack, move: Move, work: Work[Any]) -> AnyThing:
    if thing.status == "destroyed":
        raise Refusal(
            f"{thing.name} is already destroyed.",
            "if it should not be, correct the entry that destroyed it or use `override`.",
        )
    if event.damage is None and not event.miss:
        raise Refusal("A hit needs its DAMAGE.", "give a number or dice, such as 2d6+3, or --miss.")
    if event.damage and event.damage.dice and not event.miss:
        work.step(DICE, roll=event.damage)
    return _ruled(game, thing, move, work)


def _repaired(game: Game, thing: AnyThing, event: Repair, move: Move, work: Work[Any]) -> AnyThing:
    if thing.status == "intact":
        raise Refusal(
            f"{thing.name} is intact: there is nothing to mend.", "`wreck repairs` lists what is."
        )
    after = _ruled(game, thing, move, work)
    _reprice(event, work)
    return after


def _reprice(event: Repair | ShipRepair, work: Work[Any]) -> None:
    if event.cost is not None:
        work.result["cost"] = event.cost
        work.step(PRICE, cost=event.cost)


def _overridden(game: Game, thing: AnyThing, event: Override, work: Work[Any]) -> AnyThing:
    if (event.damage is None) == (event.status is None):
        raise Refusal(
            "An override sets either the damage or the status.",
            "give one of --damage N and --status intact|disabled|destroyed.",
        )
    work.step(OVERRIDE)
    harm = game.harm() if event.status == "intact" else game.override(thing, event, work)
    return _harmed(game, thing, harm)


def _added(game: Game, event: Add, move: Move, work: Work[Any]) -> AnyThing | None:
    given = given_stats(game, event)
    labels = {name: getattr(event, name) for name in _LABELS}
    new = Thing(move.number, stats=codec.structure(given, game.stats), harm=game.harm(), **labels)
    return _admitted(game, None, new, frozenset(given), move, work)


def _set(game: Game, thing: AnyThing, event: Set, move: Move, work: Work[Any]) -> AnyThing | None:
    given = given_stats(game, event)
    stats = codec.unstructure(thing.stats) | given
    labels = {name: value for name in _LABELS if (value := getattr(event, name)) is not None}
    for name in event.unset:
        stats.pop(name, None)
        if name in _LABELS and name != "name":
            labels[name] = False if name == "hidden" else None
    new = evolve(thing, stats=codec.structure(stats, game.stats), **labels)
    return _admitted(game, thing, new, frozenset({*given, *labels, *event.unset}), move, work)


def _admitted(
    game: Game,
    old: AnyThing | None,
    new: AnyThing,
    named: frozenset[str],
    move: Move,
    work: Work[Any],
) -> AnyThing | None:
    new = game.admit(old, new, named, work)
    attempt, shown = game.attempts.get(move.event.command), len(work.steps)
    if attempt and not attempt.succeeds(move.options, work):
        del work.steps[:shown]  # they tell of stats that never came to be
        return old
    return _harmed(game, new, new.harm)
