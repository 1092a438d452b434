"""Rolling a pool, with a record of each face and what became of it."""

from collections.abc import Iterator, Sequence
from random import Random, SystemRandom
from typing import assert_never

from attrs import Factory, define

from events.model import FaceMark, Fate
from tracker.inputs.dice.pools import Clamp, Explode, Pool, Reroll, Select


def generator(seed: str | None, entry: int) -> Random:
    """The source of the dice for one entry. With a seed, the same entry gets the same dice."""
    if seed is None:
        return SystemRandom()
    return Random(f"{seed}:{entry}".encode(errors="replace"))


@define
class Face:
    """One throw of a die. A fate comes with the new value, if it is to be raised or lowered."""

    number: int
    fates: list[tuple[Fate, int | None]] = Factory(list)


@define
class _Die:
    """`faces` has all its throws, of which those from `start` on make its `value`."""

    value: int
    faces: list[Face]
    start: int = 0
    counts: bool = True

    def mark_last(self, fate: Fate, value: int | None = None) -> None:
        self.faces[-1].fates.append((fate, value))

    def mark_all(self, fate: Fate) -> None:
        for face in self.faces[self.start :]:
            face.fates.append((fate, None))


def roll_pool(pool: Pool, random: Random) -> tuple[int, list[Face]]:
    """A pool's total and its faces. A new roll is listed right after the face that caused it."""
    dice = [_throw(pool.sides, random) for _ in range(pool.dice)]
    for modifier in pool.modifiers:
        counting = [die for die in dice if die.counts]
        match modifier:
            case Reroll():
                for die in counting:
                    _reroll(die, modifier, pool.sides, random)
            case Explode():
                dice = [new for die in dice for new in _explode(die, modifier, pool.sides, random)]
            case Clamp():
                for die in counting:
                    _clamp(die, modifier)
            case Select():
                _select(counting, modifier)
            case _:
                assert_never(modifier)
    total = sum(die.value for die in dice if die.counts)
    return total, [face for die in dice for face in die.faces]


def marks(faces: Sequence[Face]) -> tuple[FaceMark, ...]:
    """The fates of a roll's faces, as they are stored."""
    return tuple(FaceMark(index, *fate) for index, face in enumerate(faces) for fate in face.fates)


def _throw(sides: int, random: Random) -> _Die:
    number = random.randint(1, sides)
    return _Die(number, [Face(number)])


def _reroll(die: _Die, reroll: Reroll, sides: int, random: Random) -> None:
    while die.value in reroll.faces:
        die.mark_all("rerolled")
        new = _throw(sides, random)
        die.value, die.start = new.value, len(die.faces)
        die.faces += new.faces
        if reroll.once:
            break


def _explode(die: _Die, explode: Explode, sides: int, random: Random) -> Iterator[_Die]:
    """The die, and any that it adds to the pool."""
    yield die
    last = die
    for _ in range(explode.times):
        if not last.counts or last.value not in explode.faces:
            break
        last.mark_last("exploded")
        last = _throw(sides, random)
        if explode.compound:
            die.value += last.value
            die.faces += last.faces
        else:
            yield last


def _clamp(die: _Die, clamp: Clamp) -> None:
    if (value := clamp.of(die.value)) != die.value:
        die.mark_last("raised" if clamp.is_least else "lowered", value)
        die.value = value


def _select(dice: Sequence[_Die], select: Select) -> None:
    ordered = sorted(dice, key=lambda die: die.value, reverse=select.highest)
    for die in ordered[select.count :] if select.keep else ordered[: select.count]:
        die.mark_all("dropped")
        die.counts = False
