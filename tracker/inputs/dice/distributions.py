"""The exact distribution of a dice expression, and its least, greatest and mean total."""

from collections import Counter
from fractions import Fraction

from events.errors import Refusal
from tracker.inputs.dice.expression import OPERATIONS, Bounds, Dice
from tracker.inputs.dice.pool_odds import pool_distribution, pool_summary
from tracker.inputs.dice.pools import Pool
from tracker.inputs.dice.tallies import Summary
from tracker.inputs.dice.ways import Budget, TooCostly, Ways, added, combined
from tracker.inputs.values import quoted

BUDGET = 2_000_000
"""The additions that one distribution may take: about half a second's worth."""


def distribution(dice: Dice, additions: int = BUDGET) -> Ways[int]:
    """The ways to each total, with totals below 0 counted as 0. Refused if it would take long."""
    budget = Budget(additions)

    def leaf(term: int | Pool) -> Ways[int]:
        return {term: 1} if isinstance(term, int) else pool_distribution(term, budget)

    def combine(sign: str, left: Ways[int], right: Ways[int]) -> Ways[int]:
        if sign == "+":
            return added(left, right, budget)
        if sign == "-":
            return added(left, {-total: ways for total, ways in right.items()}, budget)
        return combined(left, right, OPERATIONS[sign], budget)

    try:
        totals = dice.fold(leaf, combine)
    except TooCostly:
        raise Refusal(
            f"{quoted(dice.text)} has too many outcomes to count exactly in {additions:,} steps.",
            "use fewer or smaller dice, or their average as a plain number.",
            "limit",
        ) from None
    floored: Counter[int] = Counter()
    for total, ways in totals.items():
        floored[max(total, 0)] += ways
    return floored


def summary(dice: Dice, additions: int = BUDGET) -> tuple[Bounds, Fraction | None]:
    """The least and the greatest total, and the mean, or `None` where that would take long."""
    budget = Budget(additions)
    try:
        pools = {pool: pool_summary(pool, budget) for pool in dict.fromkeys(dice.pools)}
    except TooCostly:
        return _floored(dice.bounds()), None
    bounds = dice.bounds(lambda pool: (pools[pool].low, pools[pool].high))
    if "/" not in dice.terms and bounds[0] >= 0:
        # Independent dice: the mean of a sum or a product is the sum or product of the means.
        return bounds, dice.fold(
            lambda term: Fraction(term) if isinstance(term, int) else pools[term].mean,
            lambda sign, a, b: a * b if sign == "*" else a + b if sign == "+" else a - b,
        )
    try:
        return _floored(bounds), Summary.of(distribution(dice, additions)).mean
    except Refusal:
        return _floored(bounds), None


def mean(dice: Dice, additions: int = BUDGET) -> Fraction | None:
    """The average total, or `None` where finding it would take long."""
    return summary(dice, additions)[1]


def _floored(bounds: Bounds) -> Bounds:
    return max(bounds[0], 0), max(bounds[1], 0)
