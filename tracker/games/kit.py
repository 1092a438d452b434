"""All that a game's folder provides: the protocol for replay, and what people are shown."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from events.codec import plain
from events.model import Rest
from projections.ruleset import AnyObjectState, Ruleset, Stats, Verb
from projections.work import Rulebook, Trace
from tracker.inputs.options import NUMBER, ValueType


@frozen
class NoOptions:
    pass


class Table(NamedTuple):
    """A table for `wreck rules`, made from the data that the rules use."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Quote(NamedTuple):
    """The usual way to mend an object: options for the real `repair` rule, and that way in words.

    `how` is a template over the rule's result, such as `{hours} hours of trace`.
    """

    options: Any
    how: str


@frozen(kw_only=True, eq=False)
class GameDefinition(Ruleset):
    """A command's help is the docstring of its options class (for `add`, of the stats class)."""

    title: str
    credit: str
    rulebook: Rulebook
    examples: Mapping[str, str]
    """By command, a line that works after the example for `add`."""
    facts: Callable[[AnyObjectState], Sequence[str]]
    """What it takes to hit the object and to break it, a sentence each."""
    margin: Callable[[AnyObjectState], str | None]
    """How far the object is from its next threshold."""
    quote: Callable[[AnyObjectState], Quote]
    tables: Callable[[], Mapping[str, Table]] = field(default=dict)
    passage_size: ValueType = NUMBER
    passage_unit: str = ""


def _unchanged(obj: AnyObjectState, _rest: Rest, _options: NoOptions, _trace: Trace[Any]) -> Any:
    return obj.harm


IDLE_REST = Verb(NoOptions, _unchanged)
"""The rest of a game in which resting mends nothing."""


def plural(count: int | Decimal, noun: str) -> str:
    return f"{plain(Decimal(count))} {noun}{'' if count == 1 else 's'}"


def rebased(stats: Stats, named: frozenset[str], replaces: Mapping[str, Sequence[str]]) -> Stats:
    """Stats after a `set` that may name a new basis, such as a preset.

    `replaces` has, for each basis, the optional fields that it puts out of date. They are cleared,
    unless the same command names them too.
    """
    bases = (basis for basis in replaces if basis in named and getattr(stats, basis) is not None)
    stale = (name for basis in bases for name in replaces[basis] if name.rstrip("_") not in named)
    return evolve(stats, **dict.fromkeys(stale))  # type: ignore[misc]
