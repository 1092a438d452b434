"""`GameDefinition`, which each game exports, and the parts that games build it from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from attrs import AttrsInstance, define, evolve, field, fields, frozen

from events.codec import plain
from events.model import Act, Attack, Fields, Override, RepairEvent, Rest, Roll
from projections.coins import Coins
from projections.replay import ObjectOutcome
from projections.ruleset import (
    AnyRuleset,
    Attempt,
    Condition,
    H,
    NamedParts,
    ObjectState,
    R,
    Rule,
    S,
    Status,
    Trace,
    Verb,
)
from tracker.inputs.options import describe
from tracker.inputs.value_types import NUMBER, ValueType
from tracker.inputs.values import format_number

StatsT = TypeVar("StatsT", bound=AttrsInstance)

OWN_FILE = "file"
"""The `name` of every game that comes from a GM's own file."""
WEIGHT_HELP = "What one piece weighs, for totals. No rule reads it."


@define
class Rulebook:
    """A game's rules in the order of their declaration, which is how `rules` lists them."""

    rules: list[Rule] = field(factory=list)

    def book(self, name: str, gist: str, template: str, house_rule: str | None = None) -> Rule:
        """Declare a rule that the game's text states."""
        return self._add(Rule(name, "book", gist, template, house_rule))

    def reading(self, name: str, gist: str, template: str, house_rule: str | None = None) -> Rule:
        """Declare our interpretation of a point on which the text is silent or unclear."""
        return self._add(Rule(name, "reading", gist, template, house_rule))

    def reminder(self, name: str, text: str) -> Rule:
        """Declare a rule of the book that is shown to the GM and changes no state."""
        return self._add(Rule(name, "reminder", text, text))

    def _add(self, rule: Rule) -> Rule:
        self.rules.append(rule)
        return rule


@frozen
class NoOptions:
    # No docstring: an options class's docstring becomes its command's help.
    pass


class RulesTable(NamedTuple):
    """A table for `rules`, made from the data that the rules use."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]


class Quote(NamedTuple):
    """The usual way to repair an object, which `repairs` prices and describes.

    `options` are passed to the game's `repair` rule. `how` is a template that is filled in from
    that rule's result, such as `{hours} hours of work`.
    """

    options: AttrsInstance
    how: str


class Gauge(NamedTuple):
    """How an object's damage is drawn.

    `thresholds` has what it becomes at which damage, in rising order. It `counts_down` if the
    game's own number is what is left, as with hit points.
    """

    thresholds: Sequence[tuple[int, str]]
    counts_down: bool = False


@frozen(kw_only=True)
class Shortcut:
    """A command that stands for another, with some of the game's `options` filled in."""

    command: str
    options: Mapping[str, object]
    help: str


@frozen(kw_only=True, eq=False)
class GameDefinition(Generic[S, H, R]):
    """A game: the `Ruleset` that replay uses, and what help and reports show.

    A command's help is the docstring of its options class (for `add`, of the stats class).
    """

    # The members of `Ruleset`, which documents them.
    name: str
    stats: type[S]
    harm: type[H]
    house: type[R]
    status: Callable[[S, H], Status]
    condition: Callable[[ObjectState[S, H]], Condition]
    validate: Callable[
        [ObjectState[S, H] | None, ObjectState[S, H], frozenset[str], Trace[R]], ObjectState[S, H]
    ]
    override: Callable[[ObjectState[S, H], Override, Trace[R]], H]
    verbs: Mapping[str, Verb[S, H, R]]
    attempts: Mapping[str, Attempt[R]] = field(factory=dict)
    upcast_stats: Callable[[Fields], Fields] = field(default=lambda stored: stored)
    is_barrier: Callable[[ObjectState[S, H]], bool] = field(default=lambda obj: not obj.holder)
    """In a game whose rules leave no passages, whatever nobody holds may be a door."""
    parts: NamedParts[H] | None = None
    coins: Coins = field(factory=Coins)

    title: str
    credit: str
    """Whose game it is."""
    file: str | None = None
    """The text that it was made from, if it is written as a game file."""
    rulebook: Rulebook
    examples: Mapping[str, str]
    """By command, a line that works after the example for `add`."""
    facts: Callable[[ObjectState[S, H]], Iterable[str]]
    """What it takes to hit the object and to break it, a sentence each."""
    margin: Callable[[ObjectState[S, H]], str | None]
    """How far the object is from its next threshold, as a sentence."""
    shown: Callable[[ObjectState[S, H]], Iterable[str]]
    """The numbers that the table needs before a roll, a few words each: "AC 15"."""
    gauge: Callable[[ObjectState[S, H]], Gauge | None] = field(default=lambda _obj: None)
    """`None` for an object that keeps no count of damage."""
    labels: Mapping[str, str] = field(factory=dict)
    """What sentences call a stat, by its stored name, where that is not its option's name."""
    shortcuts: Mapping[str, Shortcut] = field(factory=dict)
    shortcuts_for: Callable[[ObjectState[S, H]], Sequence[str]] = field(default=lambda _obj: ())
    """The names of the shortcuts that suit an object."""
    quote: Callable[[ObjectState[S, H]], Quote]
    tables: Callable[[], Mapping[str, RulesTable]] = field(default=dict)
    """The game's tables, by their topic in `rules`."""
    passage_size: ValueType[Decimal] = NUMBER
    """How to read the size of a passage that a user types."""
    passage_unit: str = ""
    entry_results: tuple[str, ...] = ()
    """The keys of its results that hold an entry's number, which a merge changes."""
    weight: Callable[[S], Decimal | None] = field(default=attrgetter("weight"))
    """The pounds that one piece weighs. Every game's stats have a `weight`."""
    replaces: Mapping[str, Sequence[str]] = field(factory=dict)
    """For each basis, the stats that `add --like` does not copy when that basis is given.

    A basis is a stat from which others are derived, such as a preset or a material.
    """
    batch_warnings: Callable[[Sequence[ObjectOutcome[S, H, R]]], Iterable[str]] = field(
        default=lambda _outcomes: ()
    )
    """Warnings about one command's outcomes taken together, which no single entry can give."""


AnyGame: TypeAlias = GameDefinition[Any, Any, Any]


def as_game(rules: AnyRuleset) -> AnyGame:
    """The whole game, for rules that `projections` holds. All of them come from `registry`."""
    return cast("AnyGame", rules)


def house_setting(rule: Rule, house: object) -> str | None:
    """The setting in force, as a sentence, if a house rule has changed this rule.

    A step shows it in place of the rule's gist, which describes the default.
    """
    name = rule.house_rule
    if name is None or (setting := getattr(house, name)) == getattr(type(house)(), name):
        return None
    decides = next((each.help for each in describe(type(house)) if each.attribute == name), "")
    shown = plain(setting) if isinstance(setting, Decimal) else setting
    stated = f"`{name.replace('_', '-')}` is set to {shown}."
    return f"{decides.removesuffix('.')}: {stated}" if decides else stated


def rest_without_effect(
    obj: ObjectState[S, H], _event: Rest, _options: NoOptions, _trace: Trace[R]
) -> H:
    """The `rest` rule of a game in which resting repairs nothing."""
    return obj.harm


def plural(count: int | Decimal, noun: str) -> str:
    """A count with its noun: `1 wound`, `2 wounds`, `3 entries`."""
    many = "entries" if noun == "entry" else f"{noun}s"
    return f"{format_number(count)} {noun if count == 1 else many}"


def with_dice(roll: Roll, notation: str) -> Roll:
    """A roll as a step shows it: the total of real dice gets the notation that was asked for."""
    return roll if roll.dice else Roll(roll.total, notation)


def voice(event: Attack | RepairEvent | Act, with_actor: str, without: str) -> str:
    """The form of a sentence that suits the event, which may not say who acted.

    The form `without` an actor is about the object. `{name}` may be a possessive, so no template
    puts "the" before it or "'s" after it.
    """
    return with_actor if event.by else without


def say_miss(trace: Trace[R], event: Attack) -> None:
    trace.say(voice(event, "{who} misses {name}{using}", "A miss{using} leaves {name} untouched"))


def say_hit(trace: Trace[R], event: Attack, dealt: int, fate: str = "", aside: str = "") -> None:
    """Say what a hit dealt.

    `fate` is what that damage does, with the object as its subject: "is disabled". It is left out
    if none was dealt. `aside` is a whole clause to end on: "Kara takes 3 damage".
    """
    if dealt:
        sentence = voice(
            event,
            "{who} deals {dealt} damage to {name}{using}",
            "{name} takes {dealt} damage{source}",
        )
        sentence += voice(event, ": it {fate}", ", and {fate}") if fate else ""
    else:
        sentence = voice(
            event, "{who} hits {name}{using}, but does no damage", "{name} takes no damage{source}"
        )
    trace.say(sentence + ("; {aside}" if aside else ""), dealt=dealt, fate=fate, aside=aside)


def say_wear(trace: Trace[R], event: Attack, fate: str = "", aside: str = "") -> None:
    """As `say_hit`, for a hit that deals no damage and yet has an effect, such as worn armor."""
    sentence = voice(event, "{who} hits {name}{using}", "{name} is hit{using}")
    sentence += voice(event, ": it {fate}", ", and {fate}") if fate else ""
    trace.say(sentence + ("; {aside}" if aside else ""), fate=fate, aside=aside)


def mends(event: RepairEvent) -> str:
    """How the sentence for a successful repair begins."""
    return voice(event, "{who} mends {name}", "{name} is mended")


def fails_to_mend(event: RepairEvent) -> str:
    return voice(event, "{who} fails to mend {name}", "{name} is still not mended")


def warn_of_no_value(obj: ObjectState[S, H], trace: Trace[R]) -> None:
    """Say that a repair which is priced by the object's value has no price yet."""
    trace.warn(
        f"{obj.name} has no value, so the price is not known: "
        f"`amend {obj.id} --value MONEY` fills it in."
    )


def outdated(replaces: Mapping[str, Sequence[str]], named: Collection[str]) -> set[str]:
    """The stats that the bases in `named` replace, except those that are named too.

    `named` and the answer hold stored names, which have no trailing underscore.
    """
    replaced = {stat.rstrip("_") for basis in named for stat in replaces.get(basis, ())}
    return replaced.difference(named)


def clear_outdated(
    stats: StatsT, named: Collection[str], replaces: Mapping[str, Sequence[str]]
) -> StatsT:
    """The stats after a `set`, with each that a newly given basis replaces back at its default."""
    # A basis that was unset is named as well, and replaces nothing.
    given = {basis: replaces[basis] for basis in replaces if getattr(stats, basis) is not None}
    stale = outdated(given, named)
    defaults = {
        each.name: each.default for each in fields(type(stats)) if each.name.rstrip("_") in stale
    }
    return evolve(stats, **defaults)  # type: ignore[misc]  # mypy needs a concrete attrs class
