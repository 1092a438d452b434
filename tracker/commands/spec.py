"""The description of a command: its help, its options, and how their values are read."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from attrs import evolve, field, frozen

from events.errors import BadUsage
from events.model import Add, Event, RuleChange
from projections.house import Seats, TableRules
from tracker.games import registry
from tracker.games.kit import AnyGame
from tracker.inputs import values
from tracker.inputs.options import Option, OptionSpec, Value, as_option, describe, option
from tracker.inputs.scanning import given_twice

Kind: TypeAlias = Literal["opening", "story", "correction", "remark", "question", "upkeep"]


@frozen(kw_only=True)
class Command(ABC):
    """What a `Request` can ask for. `example` is a whole line, without `wreck`.

    The first four kinds write entries of that kind. A question writes nothing, and upkeep works on
    the campaign as a whole. A game file's shortcut `stands_for` another command, and is stored as
    that one.
    """

    name: str
    kind: Kind
    help: str
    example: str
    options: tuple[Option, ...]
    stands_for: str | None = None

    @abstractmethod
    def option(self, name: str) -> Option:
        """The option of this name. If there is none, the refusal says which game has it."""


@frozen(kw_only=True)
class Spec(Command):
    """A command, with the parts that are not public."""

    options: tuple[OptionSpec, ...]
    cls: type = field(repr=False)
    game_command: str = field(repr=False)
    """The command whose game options it takes: its own name, or `attack` in an amendment of one."""

    @classmethod
    def of(cls, name: str, declaration: Any, **others: Any) -> Self:
        """Describe a class, whose docstring is its help and whose fields are its options."""
        return cls(
            name=name,
            help=inspect.cleandoc(declaration.__doc__),
            example=declaration.example,
            options=in_order(describe(declaration, "event")),
            cls=declaration,
            game_command=name,
            **others,
        )

    @cached_property
    def arguments(self) -> list[OptionSpec]:
        return [each for each in self.options if each.argument]

    @cached_property
    def by_flag(self) -> dict[str, OptionSpec]:
        return {flag: each for each in self.options for flag in each.flags}

    def option(self, name: str) -> OptionSpec:
        key = keyword(name)
        if found := self.by_flag.get(typed := as_option(key)):
            return found
        if (self.game_command, key) == (RuleChange.type, "game"):
            raise BadUsage(
                "This game is built into Wreckage, and has no game file for --game to replace.",
                "`house-rule` lists its house rules, and `override` records a ruling.",
            )
        positive = f"--{typed[2:].removeprefix('no-')}"
        owners = [
            game.title
            for game in map(registry.load, registry.NAMES)
            for each in game_options(game, self.game_command)
            if positive in each.flags
        ]
        see = f"`help {self.name}` lists its options."
        if owners and positive not in self.by_flag:
            raise BadUsage(f"{typed} belongs to {values.listed(owners)}, not to this game.", see)
        is_on_entry = self.name in {"amend", "approve"} and self.game_command != self.name
        subject = f"That entry is `{self.game_command}`, which" if is_on_entry else f"`{self.name}`"
        guess = values.closest(typed, (each.flags[0] for each in self.options))
        raise BadUsage(
            f"{subject} has no option {values.quoted(typed)}.",
            f"did you mean {guess}?" if guess else see,
            candidates=[guess] if guess else [],
        )

    def named(self, arguments: Sequence[object], given: Mapping[str, object]) -> dict[str, object]:
        """What a caller passed, by option name and in their order. `None` means not given."""
        last = len(self.arguments) - 1
        if self.arguments and self.arguments[last].many and arguments[last + 1 :]:
            arguments = [*arguments[:last], arguments[last:]]
        if arguments[last + 1 :]:
            raise BadUsage(f"`{self.name}` got {len(arguments)} arguments.", self.usage)
        options = ((self.option(key), value) for key, value in given.items() if value is not None)
        found: dict[str, object] = {}
        for each, value in (*zip(self.arguments, arguments, strict=False), *options):
            if each.name in found:
                raise given_twice(each)
            if value is not None:
                found[each.name] = value
        return {each.name: found[each.name] for each in self.options if each.name in found}

    def read(self, arguments: Sequence[object], options: Mapping[str, object]) -> dict[str, Value]:
        """As `named`, with each value checked and converted."""
        given = self.named(arguments, options)
        found = {name: self.option(name).read(value) for name, value in given.items()}
        for each in self.options:
            if each.required and found.get(each.name) in (None, ()):
                cause = f"`{self.name}` needs {each.spelling}."
                raise BadUsage(cause, self.usage, "missing", field=each.name)
        return found

    @property
    def usage(self) -> str:
        """The hint for a request that has the wrong shape."""
        return f"write it as in `{self.example}`."


@frozen(kw_only=True)
class CommandSpec(Spec):
    """A command that writes."""

    event: type[Event] = field(repr=False)
    handler: Callable[..., Iterable[Event]] = field(repr=False)
    amends: "CommandSpec | None" = field(default=None, repr=False)
    """For `amend`, the command that wrote the entry."""


def in_order(options: Iterable[OptionSpec]) -> tuple[OptionSpec, ...]:
    """Options as help lists them: those that all commands share come last."""
    return tuple(sorted(options, key=lambda each: each.shared))


def keyword(name: str) -> str:
    """An option's name, from any way of spelling it: `--dry-run`, `dry_run`, `with_`."""
    return name.strip("-_").replace("-", "_")


def optional(options: Iterable[OptionSpec]) -> tuple[OptionSpec, ...]:
    """Options as `set` and `amend` take them: none is needed, and none has a default."""
    return tuple(evolve(each, argument=False, required=False, default=None) for each in options)


def game_options(game: AnyGame, command: str) -> tuple[OptionSpec, ...]:
    """The options that a game adds to a command."""
    if command == Add.type:
        return describe(game.stats)
    if command == "set":
        return optional(describe(game.stats))
    if attempt := game.attempts.get(command):
        return (*game_options(game, attempt.event.type), *describe(attempt.options))
    if command == "again":
        return tuple(evolve(each, required=False) for each in game_options(game, "attack"))
    return describe(game.verbs[command].options) if command in game.verbs else ()


@frozen
class SeatOption:
    seats: Seats = option(
        "Which of a player's acts count at once: none, those on their own gear, or all.",
        default=TableRules().seats,
    )


def house_rules(game: AnyGame) -> dict[str, OptionSpec]:
    """A game's house rules, by the names that users type."""
    own = {each.name.replace("_", "-"): each for each in describe(game.house)}
    return own | {each.name: each for each in describe(SeatOption) if each.name not in own}
