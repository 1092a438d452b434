"""A pool is some dice of one size, with the modifiers that follow them, as in `4d6rr1kh3`."""

from collections.abc import Container
from typing import NamedTuple, TypeAlias, assert_never

from attrs import evolve, frozen

MAX_EXPLOSIONS = 100


@frozen
class Reroll:
    """Replace each die that shows one of `faces`: once, or until it shows another."""

    faces: frozenset[int]
    once: bool


@frozen
class Explode:
    """Roll one more for each die that shows one of `faces`, and so on, `times` times at most.

    With `compound`, the extra rolls are added to that die. Without, they are dice of their own.
    """

    faces: range
    times: int = MAX_EXPLOSIONS
    compound: bool = False


@frozen
class Clamp:
    """Raise each die that is below `limit` to it or, without `is_least`, lower each one above."""

    limit: int
    is_least: bool

    def of(self, value: int) -> int:
        return max(value, self.limit) if self.is_least else min(value, self.limit)


@frozen
class Select:
    """Keep, or else drop, the highest or the lowest `count` dice."""

    count: int
    highest: bool
    keep: bool


DieModifier: TypeAlias = Reroll | Explode | Clamp
"""A modifier that treats each die without regard to the others."""
Modifier: TypeAlias = DieModifier | Select


class Extent(NamedTuple):
    """Limits on a pool: how many of its dice count in the end, and what each of them shows."""

    fewest: int
    most: int
    low: int
    high: int


@frozen
class Pool:
    """Its modifiers apply from left to right. A new roll meets only those that are still ahead."""

    dice: int
    sides: int
    modifiers: tuple[Modifier, ...] = ()

    def then(self, modifier: Modifier) -> "Pool":
        """The pool with one more modifier. Rerolls of one kind, side by side, are one."""
        match self.modifiers, modifier:
            case (*earlier, Reroll(faces, once)), Reroll() if modifier.once == once:
                return evolve(self, modifiers=(*earlier, Reroll(faces | modifier.faces, once)))
            case _:
                return evolve(self, modifiers=(*self.modifiers, modifier))

    def extent(self) -> Extent:
        fewest, most, low, high = self.dice, self.dice, 1, self.sides
        for each in self.modifiers:
            match each:
                case Reroll(faces, once):
                    low, high = 1, max(high, self.sides)
                    while not once and low in faces:
                        low += 1
                    while not once and high in faces:
                        high -= 1
                case Explode(compound=True):
                    high += each.times * self.sides
                case Explode():
                    most, low, high = most * (1 + each.times), 1, max(high, self.sides)
                case Clamp():
                    low, high = each.of(low), each.of(high)
                case Select(count, keep=True):
                    fewest, most = min(fewest, count), min(most, count)
                case Select(count):
                    fewest, most = fewest - count, most - count
                case _:
                    assert_never(each)
        return Extent(fewest, most, low, high)

    def bounds(self) -> tuple[int, int]:
        """No total lies outside these, though an unusual pool may not reach them."""
        fewest, most, low, high = self.extent()
        return fewest * low, most * high

    def other_faces(self, faces: Container[int]) -> list[int]:
        return [face for face in range(1, self.sides + 1) if face not in faces]

    def throws(self) -> float:
        """The average number of dice thrown, if every reroll and explosion is set off."""
        dice = throws = float(self.dice)
        for each in self.modifiers:
            if isinstance(each, Reroll):
                throws += dice * (1 if each.once else self._throws_to_miss(each.faces))
            elif isinstance(each, Explode):
                extra = dice * min(each.times, self._throws_to_miss(each.faces))
                dice, throws = dice + (0 if each.compound else extra), throws + extra
        return throws

    def _throws_to_miss(self, faces: Container[int]) -> float:
        others = self.other_faces(faces)
        return self.sides / len(others) if others else float("inf")
