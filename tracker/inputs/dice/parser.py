"""Reading a dice expression: its labels, its numbers and pools, and its arithmetic."""

import re
from functools import lru_cache

from events.errors import Refusal
from events.model import Comparison
from tracker.inputs import values
from tracker.inputs.dice.expression import Dice, DiceTerm
from tracker.inputs.dice.notation import MAX_DICE, BadDice, TwoReadings, read_pool
from tracker.inputs.dice.pasted import without_wrapping
from tracker.inputs.values import LIMIT, quoted

MAX_LENGTH = 1000
MAX_DEPTH = 20
MAX_THROWS = 10_000

_SIGNS = str.maketrans("−–—×÷", "---*/")
_OPERATOR = re.compile(r"floor ?\(|//|[-+*/()x ]")
_FLOOR = "floor("
_LABEL = re.compile(r"( ?\[[^\[\]]*\])")
_NUMBER = re.compile(r"[0-9]+")
_SPACED_POOL = re.compile(r"(?<![\w!<>=])([0-9]+) (?=d[0-9%])")
_WORDS = re.compile(r" [#a-z]")
_WORDS_HINT = "put words in square brackets, and no space before a modifier: 2d6ro1 [fire]."


class _Scanner:
    """Splits an expression into `tokens`, and writes it out again in a tidy form."""

    def __init__(self, body: str, *, is_new: bool) -> None:
        self._is_new = is_new
        self.tokens: list[DiceTerm] = []
        self.comparisons: list[Comparison] = []
        self.text = self.unlabelled = ""
        pieces = _LABEL.split(body)
        for index, piece in enumerate(pieces):
            if index % 2:
                self._label(piece)
                continue
            try:
                self._arithmetic(_SPACED_POOL.sub(r"\1", piece.lower().translate(_SIGNS)))
            except TwoReadings as two:
                before, after = "".join(pieces[:index]), "".join(pieces[index + 1 :])
                offers = (f"{before}{text}{after} {why}" for text, why in two.offers.items())
                raise BadDice(two.cause, f"write {', or '.join(offers)}.", "ambiguous") from None

    def _label(self, piece: str) -> None:
        last = self.tokens[-1] if self.tokens else "("
        if isinstance(last, str) and last != ")":
            raise BadDice("a label follows nothing", "put it after its dice, as in 2d6 [fire].")
        space, _, words = piece.removesuffix("]").partition("[")
        if words.strip():
            self.text += f"{space}[{values.label(words)}]"

    def _arithmetic(self, piece: str) -> None:
        position = 0
        while position < len(piece):
            tidy = self._next(piece, position)
            self.text += tidy
            self.unlabelled += tidy
            position += len(tidy)

    def _next(self, piece: str, position: int) -> str:
        """Take the token or the space at a position, and return its tidy form, which is as long."""
        if found := read_pool(piece, position, is_new=self._is_new):
            pool, comparisons, end = found
            self.tokens.append(pool)
            self.comparisons += comparisons
            return piece[position:end]
        if number := _NUMBER.match(piece, position):
            if int(number[0]) > LIMIT:
                raise BadDice("the number is too large", f"keep it to {LIMIT:,}.", "limit")
            self.tokens.append(int(number[0]))
            return number[0]
        if not (operator := _OPERATOR.match(piece, position)):
            cause = f"{quoted(piece[position:])} makes no sense there"
            if self.tokens and _WORDS.match(piece, max(position - 1, 0)):
                raise BadDice(cause, _WORDS_HINT)
            raise BadDice(cause)
        if (sign := operator[0].replace("x", "*")) != " ":
            self.tokens.append(sign.replace("//", "/").replace(" ", ""))
        return sign


class _Parser:
    """sum = product {(+|-) product};  product = factor {(*|/) factor};  factor = [-] atom."""

    def __init__(self, tokens: list[DiceTerm]) -> None:
        self._tokens = tokens[::-1]
        self._terms: list[DiceTerm] = []

    def _take(self, *signs: str) -> str | None:
        return str(self._tokens.pop()) if self._tokens and self._tokens[-1] in signs else None

    def parse(self) -> tuple[DiceTerm, ...]:
        self._sum(0)
        if self._tokens:
            raise BadDice("a sign is missing, or a bracket is left over")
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
        if bracket := self._take("(", _FLOOR):
            start = len(self._terms)
            if depth == MAX_DEPTH:
                raise BadDice(f"its brackets are more than {MAX_DEPTH} deep", code="limit")
            self._sum(depth + 1)
            if not self._take(")"):
                raise BadDice("a bracket is not closed")
            if bracket == _FLOOR and "/" in self._terms[start:-1]:
                cause = "floor() rounds once, and here each division is rounded down at once"
                raise BadDice(cause, "make the division the last step inside floor().")
        elif self._tokens and not isinstance(self._tokens[-1], str):
            self._terms.append(self._tokens.pop())
        else:
            raise BadDice("a number or dice are missing")
        if negated:
            self._terms += (-1, "*")


def read(text: str) -> Dice:
    """Read dice as people type them, or paste them from a chat or a book."""
    return parse(text, is_new=True)


@lru_cache(maxsize=256)
def parse(text: str, *, is_new: bool = False) -> Dice:
    """Read dice. Only new ones are refused for having two readings: a log may hold such dice."""
    if len(text) > MAX_LENGTH:
        raise Refusal(
            f"The dice run to {len(text):,} characters.", f"keep to {MAX_LENGTH:,}.", "limit"
        )
    try:
        scanned = _Scanner(without_wrapping(text), is_new=is_new)
        terms = _Parser(scanned.tokens).parse()
    except BadDice as bad:
        raise Refusal(f"Cannot roll {quoted(text)}: {bad.error}.", bad.hint, bad.code) from None
    if re.fullmatch(r"- ?[0-9]+", scanned.unlabelled):
        raise Refusal(
            f"{quoted(text)} is negative.", "give 0 or more; to mend, use `repair`.", "invalid"
        )
    dice = Dice(scanned.text, scanned.unlabelled, terms, tuple(dict.fromkeys(scanned.comparisons)))
    if dice.count > MAX_DICE:
        raise Refusal(
            f"{quoted(text)} has {dice.count:,} dice.", f"roll up to {MAX_DICE:,}.", "limit"
        )
    if sum(pool.throws() for pool in dice.pools) > MAX_THROWS:
        raise Refusal(
            f"{quoted(text)} could well take over {MAX_THROWS:,} throws.",
            "roll fewer dice, or reroll or explode on fewer faces.",
            "limit",
        )
    dice.bounds()
    return dice
