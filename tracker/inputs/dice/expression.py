"""A dice expression: pools and numbers, joined by arithmetic."""

import operator
import re
from collections.abc import Callable, Mapping
from random import Random
from typing import TypeAlias, TypeVar

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Comparison, Roll
from tracker.inputs.dice.pools import Pool
from tracker.inputs.dice.rolling import Face, marks, roll_pool
from tracker.inputs.values import LIMIT, quoted

T = TypeVar("T")

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

DiceTerm: TypeAlias = int | Pool | str
Bounds: TypeAlias = tuple[int, int]


@frozen
class Dice:
    """An expression, in postfix order so that no length of it needs recursion.

    `text` is what was typed, tidied, and `unlabelled` the same without its labels.
    """

    text: str
    unlabelled: str
    terms: tuple[DiceTerm, ...]
    comparisons: tuple[Comparison, ...]

    @property
    def labels(self) -> list[str]:
        return re.findall(r"\[(.*?)\]", self.text)

    @property
    def pools(self) -> list[Pool]:
        return [term for term in self.terms if isinstance(term, Pool)]

    @property
    def count(self) -> int:
        """The dice that it names, before any is rerolled or explodes."""
        return sum(pool.dice for pool in self.pools)

    def fold(self, leaf: Callable[[int | Pool], T], combine: Callable[[str, T, T], T]) -> T:
        stack: list[T] = []
        for term in self.terms:
            if isinstance(term, str):
                right = stack.pop()
                stack.append(combine(term, stack.pop(), right))
            else:
                stack.append(leaf(term))
        return stack.pop()

    def bounds(self, of_pool: Callable[[Pool], Bounds] = Pool.bounds) -> Bounds:
        """The least and the greatest total, before a negative one is raised to 0."""

        def leaf(term: int | Pool) -> Bounds:
            return (term, term) if isinstance(term, int) else of_pool(term)

        def combine(sign: str, left: Bounds, right: Bounds) -> Bounds:
            if sign == "/" and right[0] <= 0 <= right[1]:
                raise Refusal(
                    f"{quoted(self.text)} can divide by zero.",
                    "divide by 1 or more, as in 2d6/2.",
                    "invalid",
                )
            corners = [OPERATIONS[sign](a, b) for a in left for b in right]
            if max(map(abs, corners)) > LIMIT:
                raise Refusal(
                    f"{quoted(self.text)} is too large.", f"keep it to {LIMIT:,}.", "limit"
                )
            return min(corners), max(corners)

        return self.fold(leaf, combine)

    def with_total(self, total: int) -> Roll:
        """The roll in which these dice come to a total."""
        return Roll(max(total, 0), self.unlabelled if self.count else None)

    def roll(self, random: Random) -> Roll:
        faces: list[Face] = []

        def leaf(term: int | Pool) -> int:
            if isinstance(term, int):
                return term
            total, thrown = roll_pool(term, random)
            faces.extend(thrown)
            return total

        total = self.fold(leaf, lambda sign, left, right: OPERATIONS[sign](left, right))
        return evolve(
            self.with_total(total),
            faces=tuple(face.number for face in faces),
            marks=marks(faces),
            comparisons=self.comparisons,
            labelled=None if self.text == self.unlabelled else self.text,
        )
