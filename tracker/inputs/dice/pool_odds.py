"""The exact odds of one pool."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import Generic, TypeVar

from attrs import evolve

from tracker.inputs.dice.pools import Clamp, DieModifier, Explode, Pool, Reroll, Select
from tracker.inputs.dice.tallies import Hands, Summaries, Summary, Tally, Totals
from tracker.inputs.dice.ways import Budget, Ways, best_sum, plain_sum

T = TypeVar("T")


class _DieOdds(Generic[T]):
    """The tally of what becomes of one die under some modifiers, with all the dice that it adds."""

    def __init__(self, sides: int, modifiers: Sequence[DieModifier], tally: Tally[T]) -> None:
        self._faces, self._modifiers, self._tally = range(1, sides + 1), modifiers, tally
        self.showing = cache(self._showing)
        self._rerolled = cache(self._reroll)
        self._extra_dice = cache(self._explosion)
        self._extra_total = cache(self._compound_explosion)

    def thrown(self, count: int = 1) -> T:
        """The tally of some such dice."""
        if count == 1:
            return self._any_of(self._faces, 0)
        half = self.thrown(count // 2)
        even = self._tally.both(half, half)
        return self._tally.both(even, self.thrown()) if count % 2 else even

    def _any_of(self, faces: Sequence[int], step: int) -> T:
        return self._tally.either((1, self.showing(face, step)) for face in faces)

    def _showing(self, value: int, step: int = 0) -> T:
        """For a die that has a value when it comes to the modifier numbered `step`."""
        self._tally.budget.spend(5)
        if step == len(self._modifiers):
            return self._tally.die(value)
        match modifier := self._modifiers[step]:
            case Clamp():
                return self.showing(modifier.of(value), step + 1)
            case Reroll() if value in modifier.faces:
                return self._rerolled(modifier, step + 1)
            case Explode(compound=True) if value in modifier.faces:
                extras = self._extra_total(modifier).items()
                self._tally.budget.spend(len(extras))
                return self._tally.either((n, self.showing(value + x, step + 1)) for x, n in extras)
            case Explode() if value in modifier.faces:
                extra = self._extra_dice(modifier, step + 1)
                return self._tally.both(self.showing(value, step + 1), extra)
            case _:
                return self.showing(value, step + 1)

    def _reroll(self, reroll: Reroll, step: int) -> T:
        return self._any_of([f for f in self._faces if reroll.once or f not in reroll.faces], step)

    def _explosion(self, explode: Explode, step: int) -> T:
        """For the dice that one exploding die adds. It is built up from the last that may be."""
        going = [face for face in self._faces if face in explode.faces]
        ending = [face for face in self._faces if face not in explode.faces]
        extra = self._any_of(self._faces, step)
        if going:
            goes_on = self._any_of(going, step)
            ends = [(len(ending), self._any_of(ending, step))] if ending else []
            for _ in range(explode.times - 1):
                extra = self._tally.either([*ends, (len(going), self._tally.both(goes_on, extra))])
        return extra

    def _compound_explosion(self, explode: Explode) -> Ways[int]:
        plain = _DieOdds(len(self._faces), (), Totals(self._tally.budget))
        return plain._explosion(explode, 0)


def _stages(pool: Pool) -> tuple[list[tuple[list[DieModifier], Select]], list[DieModifier]]:
    """Each selection with the modifiers that lead up to it, and then those after the last one."""
    stages, run = [], list[DieModifier]()
    for modifier in pool.modifiers:
        if isinstance(modifier, Select):
            stages.append((run, modifier))
            run = []
        else:
            run.append(modifier)
    if run and isinstance(run[-1], Explode):  # the sum is the same, and takes less work
        run[-1] = evolve(run[-1], compound=False)
    return stages, run


def _after(
    pool: Pool, left: Ways[tuple[int, ...]] | None, run: Sequence[DieModifier], tally: Tally[T]
) -> T:
    """The tally after some modifiers: of the dice that a selection left, or else of a new throw."""
    die = _DieOdds(pool.sides, run, tally)
    if left is None:
        return die.thrown(pool.dice)
    tally.budget.spend(10 * sum(map(len, left)))
    return tally.either(
        (ways, reduce(tally.both, map(die.showing, values))) for values, ways in left.items()
    )


def pool_distribution(pool: Pool, budget: Budget) -> Ways[int]:
    stages, last_run = _stages(pool)
    if not pool.modifiers:
        return plain_sum(pool.dice, pool.sides, budget)
    if len(stages) == 1 and not last_run:
        ((run, select),) = stages
        if not any(isinstance(each, Explode) and not each.compound for each in run):
            die = _DieOdds(pool.sides, run, Totals(budget)).thrown()
            return best_sum(die, pool.dice, select.count, budget, highest=select.highest)
    left = None
    for number, (run, select) in enumerate(stages, 1):
        hands = Hands(budget, select, is_last=number == len(stages) and not last_run)
        left = hands.selected(_after(pool, left, run, hands))
    return _after(pool, left, last_run, Totals(budget))


def pool_summary(pool: Pool, budget: Budget) -> Summary:
    stages, run = _stages(pool)
    if not pool.modifiers:
        return Summary(*pool.bounds(), Fraction(pool.dice * (pool.sides + 1), 2))
    if stages:
        return Summary.of(pool_distribution(pool, budget))
    return _after(pool, None, run, Summaries(budget))
