"""Dice notation: reading it, and rolling it."""

import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from random import Random, SystemRandom
from typing import NamedTuple, NoReturn, TypeAlias, TypeVar

from attrs import frozen

from events.errors import Refusal
from events.model import Roll
from tracker.inputs.values import LIMIT, quoted

T = TypeVar("T")

MAX_DICE = MAX_SIDES = MAX_LENGTH = 1000
MAX_DEPTH = 20
OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

_SIGNS = str.maketrans("−–—x×÷", "---**/")
_AVERAGE = re.compile(r"\[[\s0-9.]+\]$")
_TOKEN = re.compile(r"\s*(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k|dh|dl)([0-9]*))?|([0-9]+)|([-+*/()]))")
_EXAMPLES = "give a whole number, or dice such as 2d6+3, d20, 4d6kh3 or (1d10 + 1d6) x 2."


class Pool(NamedTuple):
    """Some dice of one size, of which the highest or lowest `keep` count."""

    dice: int
    sides: int
    keep: int
    highest: bool = True


Term: TypeAlias = int | Pool | str


@frozen
class Dice:
    """An expression, in postfix order so that no length of it needs recursion."""

    text: str
    terms: tuple[Term, ...]

    @property
    def count(self) -> int:
        return sum(term.dice for term in self.terms if isinstance(term, Pool))

    def fold(self, leaf: Callable[[int | Pool], T], combine: Callable[[str, T, T], T]) -> T:
        stack: list[T] = []
        for term in self.terms:
            if isinstance(term, str):
                right = stack.pop()
                stack.append(combine(term, stack.pop(), right))
            else:
                stack.append(leaf(term))
        return stack.pop()

    def bounds(self) -> tuple[int, int]:
        """The least and the greatest total, before a negative one is raised to 0."""

        def leaf(term: int | Pool) -> tuple[int, int]:
            return (term, term) if isinstance(term, int) else (term.keep, term.keep * term.sides)

        def combine(sign: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
            if sign == "/" and right[0] <= 0 <= right[1]:
                raise Refusal(f"{quoted(self.text)} can divide by zero.", _EXAMPLES)
            corners = [OPERATIONS[sign](a, b) for a in left for b in right]
            if max(map(abs, corners)) > LIMIT:
                raise Refusal(f"{quoted(self.text)} is too large.", f"keep it to {LIMIT:,}.")
            return min(corners), max(corners)

        return self.fold(leaf, combine)

    def with_total(self, total: int, faces: tuple[int, ...] = ()) -> Roll:
        """The roll in which these dice come to a total."""
        return Roll(max(total, 0), self.text if self.count else None, faces)

    def roll(self, random: Random) -> Roll:
        faces: list[int] = []

        def leaf(term: int | Pool) -> int:
            if isinstance(term, int):
                return term
            thrown = [random.randint(1, term.sides) for _ in range(term.dice)]
            faces.extend(thrown)
            return sum(sorted(thrown, reverse=term.highest)[: term.keep])

        total = self.fold(leaf, lambda sign, left, right: OPERATIONS[sign](left, right))
        return self.with_total(total, tuple(faces))


class _Parser:
    """sum = product {(+|-) product};  product = factor {(*|/) factor};  factor = [-] atom."""

    def __init__(self, text: str, body: str) -> None:
        self._text = text
        self._tokens: list[Term] = []
        self._terms: list[Term] = []
        position = 0
        while position < len(body):
            if not (found := _TOKEN.match(body, position)):
                self._fail(f"{quoted(body[position:].strip())} makes no sense there")
            self._tokens.append(self._token(*found.groups()))
            position = found.end()
        self._tokens.reverse()

    def _fail(self, cause: str, hint: str = _EXAMPLES) -> NoReturn:
        raise Refusal(f"Cannot roll {quoted(self._text)}: {cause}.", hint)

    def _token(self, count: str, sides: str, mode: str, some: str, number: str, sign: str) -> Term:
        if sign:
            return sign
        if number:
            if int(number) > LIMIT:
                self._fail("the number is too large", f"keep it to {LIMIT:,}.")
            return int(number)
        dice, size = int(count or 1), 100 if sides == "%" else int(sides)
        if not (0 < dice <= MAX_DICE and 0 < size <= MAX_SIDES):
            self._fail("no such dice", f"roll 1 to {MAX_DICE:,} dice of 1 to {MAX_SIDES:,} sides.")
        if not mode:
            return Pool(dice, size, dice)
        keep = int(some or 1) if mode[0] == "k" else dice - int(some or 1)
        if not 0 < keep <= dice:
            self._fail(f"it keeps {keep} of {dice} dice")
        return Pool(dice, size, keep, highest=mode in {"kh", "k", "dl"})

    def _take(self, *signs: str) -> str | None:
        return str(self._tokens.pop()) if self._tokens and self._tokens[-1] in signs else None

    def parse(self) -> tuple[Term, ...]:
        self._sum(0)
        if self._tokens:
            self._fail("a sign is missing, or a bracket is left over")
        return tuple(self._terms)

    def _sum(self, depth: int) -> None:
        self._product(depth)
        while sign := self._take("+", "-"):
            self._product(depth)
            self._terms.append(sign)

    def _product(self, depth: int) -> None:
        self._factor(depth)
        while sign := self._take("*", "/"):
            self._factor(depth)
            self._terms.append(sign)

    def _factor(self, depth: int) -> None:
        negated = self._take("-", "+") == "-"
        if self._take("("):
            if depth == MAX_DEPTH:
                self._fail(f"its brackets are more than {MAX_DEPTH} deep")
            self._sum(depth + 1)
            if not self._take(")"):
                self._fail("a bracket is not closed")
        elif self._tokens and not isinstance(self._tokens[-1], str):
            self._terms.append(self._tokens.pop())
        else:
            self._fail("a number or dice are missing")
        if negated:
            self._terms += (-1, "*")


def generator(seed: str | None, entry: int) -> Random:
    """The source of the dice for one entry. With a seed, the same entry gets the same dice."""
    if seed is None:
        return SystemRandom()
    return Random(f"{seed}:{entry}".encode(errors="replace"))


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    """Read dice as people type them or paste them from a book, with its `[average]`."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"The dice run to {len(text):,} characters.", f"keep to {MAX_LENGTH:,}.")
    body = " ".join(_AVERAGE.sub("", text.strip()).lower().translate(_SIGNS).split())
    if re.fullmatch(r"- ?[0-9]+", body):
        raise Refusal(f"{quoted(text)} is negative.", "give 0 or more; to mend, use `repair`.")
    dice = Dice(body, _Parser(text, body).parse())
    if dice.count > MAX_DICE:
        raise Refusal(f"{quoted(text)} has {dice.count:,} dice.", f"roll up to {MAX_DICE:,}.")
    dice.bounds()
    return dice
