"""Working out a formula whose types have been checked."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias, cast

from tracker.games.from_file.formulas.numbers import is_too_large
from tracker.games.from_file.formulas.syntax import (
    Arithmetic,
    Call,
    Constant,
    FormulaValue,
    Name,
    Node,
    Rows,
    TableCell,
)
from tracker.inputs.values import slug

_slug = lru_cache(maxsize=1024)(slug)
"""The form in which words are compared. Uncached, it is most of the time that `in` takes."""

_OPERATIONS: Mapping[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_OF_NUMBERS: Mapping[str, Callable[..., Fraction | bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "-": operator.neg,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "floor": lambda number: Fraction(math.floor(number)),
    "ceil": lambda number: Fraction(math.ceil(number)),
}


class Unknown(Exception):
    """A value that cannot be worked out. Its text is the cause, as a clause."""


Values: TypeAlias = Mapping[str, FormulaValue | Unknown]


class Bindings(NamedTuple):
    """What a formula can read. `tables` has the rows of each option that picks one."""

    values: Values
    unworn: Values
    tables: Mapping[str, Rows]


def value_or_unknown(node: Node, scope: Bindings) -> FormulaValue | Unknown:
    try:
        return evaluate(node, scope)
    except Unknown as unknown:
        return unknown.with_traceback(None)


def holds(node: Node, scope: Bindings) -> bool:
    """Whether a condition is known to be true."""
    return value_or_unknown(node, scope) is True


def number(node: Node, scope: Bindings) -> Fraction:
    return cast("Fraction", evaluate(node, scope))


def within_limit(result: Fraction) -> Fraction:
    if is_too_large(result):
        raise Unknown("a number has more than 18 digits")
    return result


def evaluate(node: Node, scope: Bindings) -> FormulaValue:
    """A formula's value. Raises `Unknown` if it needs one that is unknown."""
    match node:
        case Constant(value):
            return value
        case Name(name):
            if isinstance(found := scope.values[name], Unknown):
                raise Unknown(*found.args)
            return found
        case TableCell():
            return _cell(node, scope)
        case Arithmetic(first, rest):
            total = number(first, scope)
            for sign, operand in rest:
                if (by := number(operand, scope)) == 0 and sign == "/":
                    raise Unknown("it divides by 0")
                total = within_limit(_OPERATIONS[sign](total, by))
            return total
        case Call():
            return _call(node, scope)
        case _:
            raise Unknown("the formula has a fault")


def _cell(node: TableCell, scope: Bindings) -> Fraction:
    """A column of the row that an option picks, or the number that it has for a choice."""
    name, row = node.option.name, evaluate(node.option, scope)
    heading = _slug(str(evaluate(node.column, scope)))
    if isinstance(row, tuple):
        if (amount := _amounts(row).get(heading)) is None:
            raise Unknown(f"{name} has no {heading}")
        return Fraction(amount)
    if (cell := scope.tables[name][str(row)].get(heading)) is None:
        raise Unknown(f"{name} {row} has no column {heading}")
    return cell


def _amounts(words: tuple[str, ...]) -> dict[str, str]:
    return {word: amount for word, _, amount in (each.partition(":") for each in words)}


def _call(call: Call, scope: Bindings) -> FormulaValue:
    function, arguments = call
    values = (evaluate(each, scope) for each in arguments)  # each is read only when needed
    match function:
        case "and":
            return all(values)
        case "or":
            return any(values)
        case "not":
            return not next(values)
        case "if":
            return evaluate(arguments[1 if next(values) else 2], scope)
        case "known":
            return not isinstance(value_or_unknown(arguments[0], scope), Unknown)
        case "full":
            return evaluate(arguments[0], scope._replace(values=scope.unworn))
        case "==" | "!=":
            left, right = (_slug(each) if isinstance(each, str) else each for each in values)
            return (left == right) == (function == "==")
        case "in":
            word, words = values
            return _slug(str(word)) in map(_slug, _amounts(cast("tuple[str, ...]", words)))
        case _:
            return _OF_NUMBERS[function](*values)
