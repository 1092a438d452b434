"""Exact odds: every total of every die, put through the game's rule."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import product
from math import prod
from typing import get_args

from attrs import evolve

from events import codec
from events.errors import Refusal
from events.model import Attack, Roll
from projections.game_files import has_file
from projections.read_model import ReadModel
from projections.ruleset import AnyObjectState, PassageState, Status
from projections.unrated import check_rated, condition_of
from tracker.answers.asked import Odds
from tracker.answers.written import Passage
from tracker.commands.catalog import commands
from tracker.commands.rolls import game_dice
from tracker.commands.spec import CommandSpec
from tracker.games.kit import AnyGame
from tracker.inputs.dice import Dice
from tracker.inputs.dice.distributions import distribution
from tracker.inputs.options import Value, dice_in, rolled

MAX_CASES = 40_000
"""The most combinations of rolls that are tried, which keeps an answer to a second or two."""
MAX_FILE_CASES = 5_000
"""The same in a game that is written as a file, whose rule is slower."""


def odds_spec(game: AnyGame) -> CommandSpec:
    """`odds` takes the arguments of `attack`, and the game's options for it."""
    attack = commands(game)["attack"]
    options = tuple(each for each in attack.options if each.argument or each.scope == "game")
    example = attack.example.replace("attack", "odds", 1).partition(" --by")[0]
    return evolve(attack, name="odds", example=example, options=options)


def lets_through(way: PassageState | Passage, size: Decimal) -> bool:
    """An unrestricted passage fits anything, and one of unknown size may."""
    return way.size is None or way.size >= size


def odds(
    model: ReadModel,
    house: object,
    spec: CommandSpec,
    obj: AnyObjectState,
    given: Mapping[str, Value],
    size: Decimal | None,
) -> Odds:
    """The odds under the house rules `house`. It does not read the database."""
    if not obj.has_numbers:
        raise Refusal(f"The stats of {obj.name} are not known, so nor are the odds.", "ask the GM.")
    check_rated(model.rules, obj, model.house())
    options = {name: each for name, each in given.items() if spec.option(name).scope == "game"}
    options |= game_dice(spec.options, given, obj)
    damage, dice = given.get("damage"), list[Dice]()
    for value in (*filter(None, [damage]), *options.values()):
        dice += dice_in(value)
    possible = [
        [(each.with_total(total), ways) for total, ways in distribution(each).items()]
        for each in dice
    ]
    most = MAX_FILE_CASES if has_file(model.rules) else MAX_CASES
    if (cases := prod(map(len, possible))) > most:
        raise Refusal(
            f"Exact odds would take {cases:,} uses of the rule, and the limit is {most:,}.",
            "use fewer dice, or give one of the rolls as a plain number.",
            "limit",
            field="damage",
        )
    rules = model.rules
    statuses: Counter[Status] = Counter()
    dealt = passable = 0
    harms, after = set(), obj
    for case in product(*possible):
        event = _attack(obj, damage, options, (roll for roll, _ in case))
        applied = model.what_if(event, {obj.id: obj}, house)
        if applied.refusal:
            raise applied.refusal
        outcome, ways = applied.outcomes[0], prod(ways for _, ways in case)
        after = outcome.after or obj
        statuses[after.status] += ways
        harms.add(after.harm)
        dealt += ways * (outcome.trace.result.get("dealt") or 0)
        if size is not None and any(
            lets_through(w, size) for w in condition_of(rules, after).passages
        ):
            passable += ways
    total = statuses.total()
    return Odds(
        object=obj.name,
        status={each: statuses[each] / total for each in get_args(Status) if statuses[each]},
        dealt=None if rules.condition(obj).damage is None else dealt / total,
        fits=None if size is None else passable / total,
        left=condition_of(rules, after).words if len(harms) == 1 else None,
    )


def _attack(
    obj: AnyObjectState, damage: Value | None, options: Mapping[str, Value], rolls: Iterator[Roll]
) -> Attack:
    """The attack with `rolls` in place of its dice: first the damage, then those of its options."""
    total = None if damage is None else next(rolls)
    game = {name: rolled(each, lambda _: next(rolls)) for name, each in options.items()}
    stored = {name: codec.unstructure(each) for name, each in game.items()}
    return Attack(object=obj.id, damage=total, game=stored)
