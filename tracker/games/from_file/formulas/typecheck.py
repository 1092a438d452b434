"""Checking a formula's names and types without working it out."""

from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from attrs import frozen

from tracker.games.from_file.faults import suggestion
from tracker.games.from_file.formulas.numbers import to_text
from tracker.games.from_file.formulas.syntax import (
    FUNCTIONS,
    Arithmetic,
    Call,
    Constant,
    Name,
    Node,
    TableCell,
)
from tracker.inputs.values import quoted, slug

BasicType: TypeAlias = Literal["number", "flag", "word", "list", "faulty"]
"""`faulty` fits everywhere, so that one fault is not reported again wherever its value is used."""


class FormulaType(NamedTuple):
    kind: BasicType
    words: Collection[str] | None = None
    """The words that it can be or hold, where they are known."""
    columns: Collection[str] | None = None
    """For an option that picks a row, the columns of its table; for amounts, the choices."""


NUMBER, FLAG, FAULTY = FormulaType("number"), FormulaType("flag"), FormulaType("faulty")
_TYPES_OF_CONSTANTS = {
    Fraction: NUMBER,
    bool: FLAG,
    str: FormulaType("word"),
    tuple: FormulaType("list"),
}

NOUNS: Mapping[BasicType, str] = {
    "number": "a number",
    "flag": "true or false",
    "word": "a word",
    "list": "a list of words",
}
_MENDS: Mapping[tuple[BasicType, BasicType], str] = {
    ("word", "number"): "Choose a number with if(x == 'a word', 1, 0), or use a table's column.",
    ("flag", "number"): "Turn it into a number with if(x, 1, 0).",
    ("number", "flag"): "Compare it, as in `x > 0`, or ask known(x).",
    ("word", "flag"): "Compare it, as in `x == 'a word'`, or ask known(x).",
    ("list", "flag"): "Ask what is in it, as in `'a word' in x`.",
    ("list", "word"): "Ask what is in it, as in `'a word' in x`.",
    ("word", "list"): "Compare with ==, or write a list, as in ['fire', 'acid'].",
}
_USAGE = {
    "floor": (1, "floor(hp / 2)"),
    "ceil": (1, "ceil(hp / 2)"),
    "known": (1, "known(value)"),
    "full": (1, "full(hp)"),
    "if": (3, "if(hp > 0, 1, 0)"),
}
"""For each function with a fixed number of arguments, that number and an example."""


@frozen
class TypeChecker:
    """Finds the type of a formula, and passes the message for each fault in it to `report`."""

    _types: Mapping[str, FormulaType]
    """The names that the formula may use."""
    _unworn: Collection[str]
    """Those that `full` takes."""
    _elsewhere: Mapping[str, str]
    """For names that exist only in other formulas, which those are: "an attack's steps"."""
    _report: Callable[[str], None]

    def expect(self, node: Node, kind: BasicType) -> FormulaType:
        """The node's type, which must be of this kind."""
        found = self.type_of(node)
        if found.kind == kind or "faulty" in {found.kind, kind}:
            return found
        mend = _MENDS.get((found.kind, kind), f"Put {NOUNS[kind]} in its place.")
        return self._fault(
            f"{_described(node)} is {NOUNS[found.kind]}, where {NOUNS[kind]} is needed. {mend}"
        )

    def type_of(self, node: Node) -> FormulaType:
        match node:
            case Constant(value):
                return _TYPES_OF_CONSTANTS[type(value)]
            case Name(name):
                return self._types.get(name) or self._unknown_name(name)
            case TableCell():
                return self._column(node)
            case Arithmetic(first, rest):
                self._expect_all((first, *(operand for _, operand in rest)), "number")
                return NUMBER
            case Call():
                return self._call(node)
            case _:
                return FAULTY

    def _fault(self, message: str) -> FormulaType:
        self._report(message)
        return FAULTY

    def _expect_all(self, nodes: Iterable[Node], kind: BasicType) -> None:
        for node in nodes:
            self.expect(node, kind)

    def _unknown_name(self, name: str) -> FormulaType:
        if place := self._elsewhere.get(name):
            return self._fault(f"`{name}` has no value here. Use it only in {place}.")
        if any(slug(name) in (each.words or ()) for each in self._types.values()):
            return self._fault(f"Nothing is named `{name}`. If it is a word, write '{name}'.")
        return self._fault(f"Nothing is named `{name}`. {suggestion(name, self._types)}")

    def _column(self, node: TableCell) -> FormulaType:
        option, column = node
        picker = self.type_of(option)
        self.expect(column, "word")
        if picker.columns is not None:
            self._check_offered(column, picker.columns, f"a column of `{option.name}`")
        elif picker != FAULTY:
            self._report(
                f"`{option.name}` picks no row of a table, so it has no columns. Declare it with"
                ' kind = "choice" and the name of a table as its choices.'
            )
        return NUMBER

    def _check_offered(self, node: Node, offered: Collection[str] | None, what: str) -> None:
        """Report each word that `node` spells out and that is not among those `offered`."""
        if offered is None or not isinstance(node, Constant):
            return
        for word in node.value if isinstance(node.value, tuple) else [node.value]:
            if isinstance(word, str) and slug(word) not in offered:
                self._report(f"{quoted(word)} is not {what}. {suggestion(word, offered)}")

    def _call(self, call: Call) -> FormulaType:
        function, arguments = call
        if function in _USAGE and len(arguments) != _USAGE[function][0]:
            return self._fault(
                f"`{function}` is given the wrong number of values."
                f" Write it as in {_USAGE[function][1]}."
            )
        match function:
            case "and" | "or" | "not":
                self._expect_all(arguments, "flag")
                return FLAG
            case "<" | "<=" | ">" | ">=":
                self._expect_all(arguments, "number")
                return FLAG
            case "-" | "min" | "max" | "floor" | "ceil":
                self._expect_all(arguments, "number")
                return NUMBER
            case "==" | "!=" | "in":
                return self._comparison(function, *arguments)
            case "if":
                return self._if(*arguments)
            case "known":
                self.type_of(arguments[0])
                return FLAG
            case "full":
                return self._full(arguments[0])
            case _:
                return self._fault(
                    f"There is no function `{function}`. {suggestion(function, FUNCTIONS)}"
                )

    def _comparison(self, sign: str, left: Node, right: Node) -> FormulaType:
        first = self.expect(left, "word") if sign == "in" else self.type_of(left)
        if first.kind == "list":
            return self._fault(f"{_described(left)} is a list. {_MENDS['list', 'word']}")
        second = self.expect(right, "list" if sign == "in" else first.kind)
        self._check_offered(right, first.words, f"a choice of {_described(left)}")
        self._check_offered(left, second.words, f"a choice of {_described(right)}")
        return FLAG

    def _if(self, test: Node, then: Node, otherwise: Node) -> FormulaType:
        self.expect(test, "flag")
        first = self.type_of(then)
        self.expect(otherwise, first.kind)
        return FormulaType(first.kind)

    def _full(self, node: Node) -> FormulaType:
        found = self.type_of(node)
        if found == FAULTY or (isinstance(node, Name) and node.name in self._unworn):
            return found
        return self._fault("`full` takes the name of a stat. Write it as in full(hp).")


def _described(node: Node) -> str:
    """A part of a formula, as the subject of a message."""
    match node:
        case Name(name):
            return f"`{name}`"
        case Constant(str(word)):
            return quoted(word)
        case Constant(bool(flag)):
            return f"`{str(flag).lower()}`"
        case Constant(Fraction() as number):
            return to_text(number)
        case Call(function):
            return f"The result of `{function}`"
        case _:
            return "A part of the formula"
