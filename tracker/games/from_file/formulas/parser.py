"""Reading a formula's text into a tree.

From the loosest binding to the tightest:

    either     = both {"or" both}
    both       = negation {"and" negation}
    negation   = {"not"} comparison
    comparison = sum [("==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "not" "in") sum]
    sum        = product {("+" | "-") product}
    product    = signed {("*" | "/") signed}
    signed     = {"-"} atom
    atom       = NUMBER | WORD | "true" | "false" | "[" [WORD {"," WORD}] "]" | "(" either ")"
               | NAME ["(" either {"," either} ")" | "." NAME | "[" either "]"]

Only brackets recurse, so their limit bounds the depth of the tree.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from tracker.games.from_file.formulas.numbers import LARGEST, is_too_large
from tracker.games.from_file.formulas.syntax import (
    KEYWORDS,
    Arithmetic,
    Call,
    Constant,
    Name,
    Node,
    TableCell,
)
from tracker.inputs.values import quoted

MAX_LENGTH = 500
MAX_DEPTH = 20
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_TOKEN = re.compile(
    r"(?P<dice>[0-9]+d[0-9]+)|(?P<number>[0-9]*\.?[0-9]+)|(?P<name>[A-Za-z_][A-Za-z0-9_]*)"
    r"|(?P<word>'[^']*')|(?P<sign>[=!<>]=|[-+*/<>()\[\],.])|(?P<stray>=[<>]|\S)"
)
_INSTEAD_OF = {
    "=": "To compare, write ==.",
    "=<": "Write <=.",
    "=>": "Write >=.",
    "≤": "Write <=.",
    "≥": "Write >=.",
    "^": "There are no powers or roots. Multiply, or use a table.",
    "‘": "Put a word between straight quotes, as in 'fire'.",
    "’": "Put a word between straight quotes, as in 'fire'.",
    "!": "Write `not`, or != to compare.",
    "&": "Write `and`.",
    "|": "Write `or`.",
    "×": "To multiply, write *.",
    "÷": "To divide, write /.",
    "%": "Write a share as a decimal, such as 0.25.",
    "'": "Close the word with a second '.",
    '"': "Put a word between single quotes, as in 'fire'.",
}


class BadFormula(Exception):
    """Text that is not a formula. The message says why, and how to mend it."""


class _Token(NamedTuple):
    kind: str
    text: str


_END = _Token("end", "")


def parse(text: str) -> Node:
    """The tree of a formula. Raises `BadFormula` at its first fault."""
    if len(text) > MAX_LENGTH:
        raise BadFormula(
            f"The formula has {len(text):,} characters, and the limit is {MAX_LENGTH}."
            " Move a part of it to [derived] or to another step."
        )
    return _Parser(list(_tokens(text))).formula()


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        token = _Token(found.lastgroup or "stray", found[0])
        if token.kind == "dice":
            raise BadFormula(
                f"A formula cannot roll {token.text}. Declare an option with"
                f' kind = "dice" and default = "{token.text}", and use its name here.'
            )
        if token.kind == "stray":
            mend = _INSTEAD_OF.get(token.text, "Take it out.")
            raise BadFormula(f"{quoted(token.text)} makes no sense in a formula. {mend}")
        yield _Token("sign", token.text) if token.text in KEYWORDS else token


class _Parser:
    def __init__(self, tokens: list[_Token]) -> None:
        self._unread = [_END, *reversed(tokens)]
        self._depth = 0

    def formula(self) -> Node:
        tree = self._either()
        if self._unread[-1] is not _END:
            raise self._expected("an operator such as + or `and`")
        return tree

    def _take(self, *signs: str) -> str | None:
        """The next token, if it is one of these signs or keywords."""
        return self._unread.pop().text if self._unread[-1].text in signs else None

    def _take_kind(self, kind: str) -> str | None:
        return self._unread.pop().text if self._unread[-1].kind == kind else None

    def _expected(self, what: str) -> BadFormula:
        if (token := self._unread[-1]) is _END:
            return BadFormula(f"The formula ends too soon. Finish it with {what}.")
        return BadFormula(f"{quoted(token.text)} is out of place. Put {what} there.")

    @contextmanager
    def _brackets(self, closing: str) -> Iterator[None]:
        """What stands between a bracket that was just opened and its partner."""
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise BadFormula(
                f"Its brackets are more than {MAX_DEPTH} deep. Move a part of it to [derived]."
            )
        yield
        if not self._take(closing):
            raise self._expected(f'a closing "{closing}"')
        self._depth -= 1

    def _separated(self, sign: str, operand: Callable[[], Node]) -> tuple[Node, ...]:
        operands = [operand()]
        while self._take(sign):
            operands.append(operand())
        return tuple(operands)

    def _either(self) -> Node:
        operands = self._separated("or", self._both)
        return Call("or", operands) if len(operands) > 1 else operands[0]

    def _both(self) -> Node:
        operands = self._separated("and", lambda: self._prefixed("not", self._comparison))
        return Call("and", operands) if len(operands) > 1 else operands[0]

    def _prefixed(self, sign: str, operand: Callable[[], Node]) -> Node:
        """An operand behind any number of `not` or `-`, of which at most two are kept."""
        count = 0
        while self._take(sign):
            count += 1
        if not count:
            return operand()
        once = Call(sign, (operand(),))
        return once if count % 2 else Call(sign, (once,))

    def _comparison(self) -> Node:
        left = self._sum()
        if self._take("not"):
            if not self._take("in"):
                raise self._expected("`in`")
            return Call("not", (Call("in", (left, self._sum())),))
        if not (sign := self._take(*COMPARISONS, "in")):
            return left
        comparison = Call(sign, (left, self._sum()))
        if self._take(*COMPARISONS):
            raise BadFormula("Comparisons cannot be chained. Write `1 < x and x < 5`.")
        return comparison

    def _sum(self) -> Node:
        return self._arithmetic(("+", "-"), self._product)

    def _product(self) -> Node:
        return self._arithmetic(("*", "/"), lambda: self._prefixed("-", self._atom))

    def _arithmetic(self, signs: tuple[str, str], operand: Callable[[], Node]) -> Node:
        first, rest = operand(), []
        while sign := self._take(*signs):
            rest.append((sign, operand()))
        return Arithmetic(first, tuple(rest)) if rest else first

    def _atom(self) -> Node:
        if digits := self._take_kind("number"):
            if is_too_large(number := Fraction(digits)):
                raise BadFormula(f"{quoted(digits)} has too many digits. Keep to {LARGEST:,}.")
            return Constant(number)
        if word := self._take_kind("word"):
            return Constant(word[1:-1])
        if flag := self._take("true", "false"):
            return Constant(flag == "true")
        if name := self._take_kind("name"):
            return self._after_name(name)
        if self._take("["):
            with self._brackets("]"):
                return self._words()
        if self._take("("):
            with self._brackets(")"):
                return self._either()
        raise self._expected("a number or a name")

    def _words(self) -> Constant:
        words = []
        while self._unread[-1].text != "]":
            if not (word := self._take_kind("word")):
                raise self._expected("a word in single quotes")
            words.append(word[1:-1])
            if not self._take(","):
                break
        return Constant(tuple(words))

    def _after_name(self, name: str) -> Node:
        if self._take("("):
            with self._brackets(")"):
                return Call(name, self._separated(",", self._either))
        if self._take("["):
            with self._brackets("]"):
                return TableCell(Name(name), self._either())
        if not self._take("."):
            return Name(name)
        if column := self._take_kind("name"):
            return TableCell(Name(name), Constant(column))
        raise self._expected("a column's name")
