"""The tree of a parsed formula, and the values that formulas work with."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeAlias

from attrs import frozen

FormulaValue: TypeAlias = Fraction | bool | str | tuple[str, ...]
"""A number, a flag, a word or a list of words."""

Rows: TypeAlias = Mapping[str, Mapping[str, Fraction]]
"""A table: by row and then by column, both spelled as on the command line."""

KEYWORDS = frozenset({"and", "or", "not", "in", "true", "false"})
FUNCTIONS = ("min", "max", "floor", "ceil", "if", "known", "full")


class Constant(NamedTuple):
    value: FormulaValue


class Name(NamedTuple):
    name: str


class TableCell(NamedTuple):
    """`material.hp` or `material[type]`: a column of the row that an option picks."""

    option: Name
    column: "Node"


class Call(NamedTuple):
    """A function or an operator, other than those of `Arithmetic`. Unary minus is `-`."""

    function: str
    arguments: tuple["Node", ...]


class Arithmetic(NamedTuple):
    """A run of `+` and `-`, or of `*` and `/`. It is flat, so that a long one is not deep."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]


class Unparsed(NamedTuple):
    """Stands in for a formula with a fault, so that the rest of its file can be checked."""


Node: TypeAlias = Constant | Name | TableCell | Call | Arithmetic | Unparsed


@frozen
class Formula:
    """A formula of a file: the key under which it stands, its text and its tree."""

    key: str
    text: str
    tree: Node


def walk(node: Node) -> Iterator[Node]:
    """A node and every node below it."""
    waiting = [node]
    while waiting:
        yield (each := waiting.pop())
        match each:
            case TableCell(option, column):
                waiting += (option, column)
            case Call(_, arguments):
                waiting += arguments
            case Arithmetic(first, rest):
                waiting += (first, *(operand for _, operand in rest))


def names_in(node: Node) -> list[str]:
    """The names that a formula may read, in alphabetical order."""
    return sorted({each.name for each in walk(node) if isinstance(each, Name)})


def tested_with_known(node: Node) -> list[Node]:
    """The parts of a formula that it passes to `known`."""
    calls = (each for each in walk(node) if isinstance(each, Call))
    return [each.arguments[0] for each in calls if each.function == "known"]


def in_order(
    formulas: Mapping[str, Formula | None], adjustments: Mapping[str, Formula] | None = None
) -> tuple[tuple[str, ...], list[list[str]]]:
    """Every name, after those that it reads; and any circles of names, each ending as it begins.

    An adjustment is a name's second formula, which may read that name.
    """
    reads = {
        name: [each for each in names_in(formula.tree) if each in formulas] if formula else []
        for name, formula in formulas.items()
    }
    for name, formula in (adjustments or {}).items():
        reads[name] += (
            each for each in names_in(formula.tree) if each in formulas and each != name
        )
    circles: list[list[str]] = []
    while True:
        try:
            return tuple(TopologicalSorter(reads).static_order()), circles
        except CycleError as error:
            circles.append(error.args[1][::-1])
            reads[circles[-1][0]] = []
