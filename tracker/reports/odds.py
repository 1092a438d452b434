"""Exact odds: every total of every die, put through the real rule."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from itertools import product
from math import prod
from typing import Any, cast, get_args

from attrs import evolve, fields

from events import codec
from events.errors import Refusal
from events.model import Attack
from projections.moves import prepare
from projections.read_model import ReadModel
from projections.replay import apply
from projections.ruleset import AnyObjectState, PassageState, Status
from tracker.answers import Odds, Passage
from tracker.commands.catalog import Command
from tracker.commands.context import own_dice, stored
from tracker.inputs.dice import Dice
from tracker.reports.chances import distribution

MAX_CASES = 40_000
"""About a second's worth of rules."""


def lets_through(way: PassageState | Passage, size: Decimal) -> bool:
    """An unrestricted passage fits anything, and one of unknown size may."""
    return way.size is None or way.size >= size


def odds(
    moment: ReadModel,
    command: Command,
    obj: AnyObjectState,
    given: Mapping[str, Any],
    size: Decimal | None,
) -> Odds:
    dice = {key: value for key, value in given.items() if isinstance(value, Dice)}
    dice |= own_dice(command, given, obj)
    throws = [
        [(each.giving(total), ways) for total, ways in distribution(each).items()]
        for each in dice.values()
    ]
    if (cases := prod(map(len, throws))) > MAX_CASES:
        raise Refusal(
            f"Exact odds would take {cases:,} uses of the rule, and the limit is {MAX_CASES:,}.",
            "use fewer dice, or give one of the rolls as a plain number.",
        )
    game, house = moment.game, moment.house()
    sample = {**given, "object": obj.id} | {key: each.giving(0) for key, each in dice.items()}
    event = codec.structure(stored(command, sample), Attack)
    move = prepare(game, moment.last + 1, moment.until, event)
    attributes = {each.name.rstrip("_"): each.name for each in fields(type(move.options))}

    statuses: Counter[Status] = Counter()
    dealt = passable = 0
    for case in product(*throws):
        rolls = {key: roll for key, (roll, _) in zip(dice, case, strict=True)}
        hit = evolve(event, damage=rolls.pop("damage", None))
        options = evolve(move.options, **{attributes[key]: roll for key, roll in rolls.items()})
        outcome = apply(game, obj.id, obj, move._replace(event=hit, options=options), house)
        if outcome.refusal:
            raise outcome.refusal
        after, ways = cast("AnyObjectState", outcome.after), prod(ways for _, ways in case)
        statuses[after.status] += ways
        dealt += ways * (outcome.trace.result.get("dealt") or 0)
        if size is not None and any(lets_through(way, size) for way in game.look(after).passages):
            passable += ways
    total = statuses.total()
    return Odds(
        object=obj.name,
        status={each: statuses[each] / total for each in get_args(Status) if statuses[each]},
        dealt=None if game.look(obj).damage is None else dealt / total,
        fits=None if size is None else passable / total,
    )
