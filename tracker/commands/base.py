"""The base classes of commands.

A command is an attrs class. Its docstring is its help, and each field made with `option(...)` is
one of its arguments or options.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import ClassVar, TypeVar

from attrs import frozen

from events.errors import Refusal
from events.model import Event
from tracker.commands.context import Context
from tracker.commands.shared_options import dispute_option, seat_option
from tracker.commands.spec import CommandSpec, Spec
from tracker.inputs import values
from tracker.inputs.options import Scope, Value, option
from tracker.inputs.value_types import ENTRY_OR_LAST, TEXT, WHOLE


@frozen(kw_only=True)
class BaseCommand:
    """The options that every command has."""

    example: ClassVar[str]

    spec: CommandSpec
    given: Mapping[str, Value]
    """Every value that was given, the game's too, in the order in which they arrived."""

    note: str | None = option("A remark to keep with the entry.", TEXT, stored=False)
    secret: bool = option(
        "Players see what it does to objects that they know, and none of its words.",
        default=False,
        stored=False,
    )
    aloud: bool = option(
        "Players get its words even if they name something hidden.", default=False, stored=False
    )
    dry_run: bool = option(
        "Show what would happen, and write nothing.", default=False, stored=False
    )
    expect: int | None = option(
        "Refuse unless this is the last entry, which makes a retry safe.", WHOLE, stored=False
    )

    seat: str | None = seat_option()

    @property
    def game(self) -> dict[str, Value]:
        """The values of the game's own options."""
        return self._in_scope("game")

    @property
    def stored(self) -> dict[str, Value]:
        """The values that go into the event, unlike those of options such as `--dry-run`."""
        return self._in_scope("event", "game")

    def _in_scope(self, *scopes: Scope) -> dict[str, Value]:
        given = self.given.items()
        return {name: value for name, value in given if self.spec.option(name).scope in scopes}

    @property
    def settles(self) -> int | None:
        """The dispute that the command settles, if it has a `dispute` option."""
        return getattr(self, "dispute", None)


@frozen(kw_only=True)
class StoryCommand(BaseCommand):
    """A command whose entries can be put earlier in the story."""

    after: int | None = option(
        "It was forgotten: put it in the story right after this entry.", ENTRY_OR_LAST, stored=False
    )
    dispute: int | None = dispute_option()


CommandT = TypeVar("CommandT", bound=BaseCommand)


def command(
    name: str, cls: type[CommandT], event: type[Event]
) -> Callable[[Callable[[CommandT, Context], Iterable[Event]]], CommandSpec]:
    """Make a command of a handler. `event` is its main event, though it may give others too."""
    return lambda handler: CommandSpec.of(name, cls, kind=event.kind, event=event, handler=handler)


def build(spec: CommandSpec, given: Mapping[str, Value]) -> BaseCommand:
    """An instance of a command's class, from the values that `spec.read` gave."""
    command: BaseCommand = spec.cls(spec=spec, given=given, **own_fields(spec, given))
    return command


def own_fields(spec: Spec, given: Mapping[str, Value]) -> dict[str, Value]:
    """Those values that are fields of a command's own class, by the names of the fields."""
    options = map(spec.option, given)
    return {each.attribute: given[each.name] for each in options if each.owner is spec.cls}


def attempt_name(cmd: BaseCommand, ctx: Context) -> str | None:
    """The command's name, if it is a game's own way to add or change an object."""
    return cmd.spec.name if cmd.spec.name in ctx.game.attempts else None


def names_to_unset(cmd: BaseCommand, texts: Collection[str], needed: Collection[str]) -> set[str]:
    """The options that `--unset` names. Those in `needed` cannot be unset."""
    names = set()
    for text in texts:
        each = cmd.spec.option(values.slug(text))
        if each.scope == "command" or each.name in needed:
            raise Refusal(
                f"{each.spelling} cannot be unset.",
                "give it another value instead.",
                "invalid",
                field="unset",
            )
        if each.name in cmd.given:
            raise Refusal(
                f"{each.spelling} is both given and unset.",
                "do one or the other.",
                "invalid",
                field="unset",
            )
        names.add(each.name)
    return names
