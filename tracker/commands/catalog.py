"""The commands that write, and their options: the common ones joined with a game's own."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from types import MappingProxyType
from typing import Any

from attrs import evolve, field, frozen

from events import model
from events.errors import BadUsage
from tracker.games import registry
from tracker.games.kit import GameDefinition
from tracker.inputs import values
from tracker.inputs.options import (
    DAMAGE,
    FLAG,
    HOURS,
    LABEL,
    MONEY,
    TEXT,
    WHOLE,
    Option,
    ValueType,
    choice,
    describe,
    read,
    scope_of,
    whole,
)

MAX_COUNT = 1000


def keyword(name: str) -> str:
    """An option's name, from any way of spelling it: `--dry-run`, `dry_run`, `with_`."""
    return name.strip("-_").replace("-", "_")


@frozen
class Command:
    """A command that `Campaign.record` takes. `example` is a whole line, without `wreck`."""

    name: str
    help: str
    example: str
    options: tuple[Option, ...]
    _event: type[model.Event] = field(repr=False)
    _origin: str = field(default="", repr=False)
    """The command whose game options it takes: its own name, or `attack` in an amendment of one."""

    @cached_property
    def _by_name(self) -> dict[str, Option]:
        return {name: each for each in self.options for name in (each.name, *each.aliases)}

    def option(self, name: str) -> Option:
        """The option of this name. If there is none, the refusal says which game has it."""
        key = keyword(name)
        if found := self._by_name.get(key):
            return found
        typed = f"--{key.replace('_', '-')}"
        owners = [
            game.title
            for game in map(registry.load, registry.FOLDERS)
            for each in getattr(commands(game).get(self._origin or self.name), "options", ())
            if scope_of(each) == "game" and key.removeprefix("no_") in (each.name, *each.aliases)
        ]
        see = f"see `wreck {self.name} --help`."
        if owners and key.removeprefix("no_") not in self._by_name:
            raise BadUsage(f"{typed} belongs to {values.listed(owners)}, not to this game.", see)
        guess = values.closest(typed, (each.spelling for each in self.options if not each.argument))
        raise BadUsage(
            f"`{self.name}` has no option {values.quoted(typed)}.",
            f"did you mean {guess}?" if guess else see,
        )


def event_of(command: Command) -> type[model.Event]:
    return command._event  # noqa: SLF001 - as in `options`, kept off the public class


def bind(command: Command, arguments: Sequence[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """What a caller passed, by option name, each value read. `None` means not given."""
    slots = [each for each in command.options if each.argument]
    usage = f"write it as in `{command.example}`."
    if len(arguments) > len(slots):
        raise BadUsage(f"`{command.name}` got {len(arguments)} arguments.", usage)
    named = ((command.option(key), value) for key, value in given.items() if value is not None)
    bound: dict[str, Any] = {}
    for each, value in (*zip(slots, arguments, strict=False), *named):
        if each.name in bound:
            raise BadUsage(f"{each.spelling} is given twice.", "give it once.")
        if value is not None:
            bound[each.name] = read(each, value)
    for each in command.options:
        if each.required and each.name not in bound:
            raise BadUsage(f"`{command.name}` needs {each.spelling}.", usage)
    return bound


def _argument(name: str, help_text: str, kind: ValueType, *, required: bool = True) -> Option:
    return Option(name, help_text, kind, argument=True, required=required)


def _switch(name: str, help_text: str, kind: ValueType = FLAG, *, many: bool = False) -> Option:
    """An option that steers the command, and is not part of the event."""
    return Option(name, help_text, kind, many=many, scope="command")


ENTRY = ValueType("N", lambda text: values.whole(text.strip().removeprefix("#"), 1))
_NAME = ValueType("OBJECT", values.label, refers="object")
_WHO = ValueType("WHO", values.label, refers="holder")
_SHIP = ValueType("SHIP", values.label, refers="ship")

_OBJECT = _argument("object", "The object's name, the start of a word in it, or id:N.", _NAME)
_BY = Option("by", "Who does it.", _WHO)
_COST = Option("cost", "What was paid, in place of the rule's price.", MONEY)
_LABELS = (
    Option("holder", "Who carries or owns it.", _WHO),
    Option("value", "What it is worth.", MONEY),
    Option("part_of", "The ship or structure that it belongs to.", _SHIP, aliases=("ship",)),
    Option("hidden", "Keep it out of everything that players see.", FLAG),
)
_UNSET = _switch("unset", "Clear this option's value.", evolve(LABEL, metavar="OPTION"), many=True)
_DISPUTE = _switch("dispute", "Settle this open dispute; --note is the decision.", ENTRY)
_AFTER = _switch("after", "It was forgotten: put it in the story right after this entry.", ENTRY)
_ALWAYS = (
    _switch("note", "A remark to keep with the entry.", TEXT),
    _switch("secret", "Players never see this entry."),
    _switch("dry_run", "Show what would happen, and write nothing."),
    _switch("expect", "Refuse unless this is the last entry, which makes a retry safe.", WHOLE),
)


def _command(event: type[model.Event], help_text: str, example: str, *own: Option) -> Command:
    backdates = event.kind == "story" and event is not model.Session
    options = (*own, *([_AFTER] if backdates else []), *_ALWAYS)
    return Command(event.type, help_text, example, options, event)


def _story(house: Sequence[Option]) -> Iterable[Command]:
    yield _command(
        model.Add,
        "Add an object to the campaign.",
        "add Lantern --holder Ranger",
        _argument("name", "What to call it.", LABEL),
        *_LABELS,
        _switch("count", 'Add this many, as "NAME 1", "NAME 2" and so on.', whole(1, MAX_COUNT)),
        _switch("like", "Start from this object's stats and value.", _NAME),
    )
    yield _command(
        model.Attack,
        "Attack an object.\n\nDAMAGE is the number that the table rolled, or dice for Wreckage to"
        " roll, such as 2d6+3.",
        "attack lantern 2d6+3 --by Pirate --with cutlass",
        _OBJECT,
        _argument("damage", "A number or dice.", DAMAGE, required=False),
        _switch("also", "Another object that the same roll hits.", _NAME, many=True),
        _BY,
        Option("with", "The weapon.", evolve(LABEL, metavar="WEAPON")),
        Option("miss", "It missed: no DAMAGE is needed.", FLAG),
    )
    yield _command(model.Repair, "Mend an object.", "repair lantern", _OBJECT, _BY, _COST)
    yield _command(
        model.Rest,
        "Rest, and mend what the game mends in a rest.",
        "rest --hours 8",
        Option("hours", "How long.", HOURS, default=4),
        Option("holder", "Only this holder rests.", _WHO, many=True),
    )
    yield _command(
        model.ShipRepair,
        "Repair the parts of a ship.",
        "ship-repair Meridian",
        _argument("ship", "The ship, as given to --part-of.", _SHIP),
        _COST,
    )
    yield _command(
        model.Set,
        "Change an object's name, holder or stats from now on.\n\nIts damage stays. To put right"
        " a mistake in its `add`, use `amend`.",
        'set lantern --name "Old Lantern" --unset holder',
        _OBJECT,
        Option("name", "Its new name.", LABEL),
        *_LABELS,
        _UNSET,
    )
    receiver = _argument("holder", "Its new holder.", _WHO)
    yield _command(model.Give, "Hand an object over.", "give lantern Smith", _OBJECT, receiver)
    yield _command(
        model.Remove,
        "Take away an object that was sold, lost or left behind.\n\nIts history stays.",
        "remove lantern",
        _OBJECT,
    )
    yield _command(
        model.Override,
        "Set an object's state by the GM's ruling, on the record.",
        "override lantern --status disabled",
        _OBJECT,
        Option("damage", "Its running total of damage.", WHOLE),
        Option("status", "Its status.", choice("intact", "disabled", "destroyed")),
        _DISPUTE,
    )
    names = [each.name.replace("_", "-") for each in house]
    settings = dict.fromkeys(value for each in house for value in each.choices)
    yield _command(
        model.HouseRule,
        "Set a house rule from here on, or list them.\n\nWith --after 1 it holds from the start."
        " `wreck rules house` says what each does.",
        f"house-rule {names[0]} {house[0].choices[-1]}" if house else "house-rule",
        _argument("name", "The rule.", ValueType("NAME", values.label, tuple(names))),
        _argument("value", "Its setting.", ValueType("VALUE", values.label, tuple(settings))),
        _DISPUTE,
    )
    yield _command(
        model.Session,
        "Start the next game session.",
        'session "The Sunken Vault"',
        _argument("title", "What to call it.", evolve(LABEL, metavar="TITLE"), required=False),
    )


def _corrections() -> Iterable[Command]:
    yield _command(
        model.Undo,
        "Take back the last command that still stands.",
        "undo",
        _switch("force", "Undo it even though someone else logged it."),
    )
    yield _command(model.Redo, "Bring back what the last undo took.", "redo")
    target = _argument("entry", "The entry's number.", ENTRY)
    yield _command(
        model.Void,
        "Cancel any one entry, and replay what followed.",
        'void 41 --note "wrong door"',
        target,
        _DISPUTE,
    )
    yield _command(
        model.Amend,
        "Correct a story entry, and replay what followed.\n\nIt takes the options of the entry's"
        " own command, with each argument as an option: --object, --damage, --ship. See them with"
        " `wreck amend 41 --help`.",
        'amend 41 --damage 59 --note "a half load"',
        target,
        _UNSET,
        _DISPUTE,
    )
    yield _command(
        model.Rewind,
        "Cancel all play and corrections after a moment.\n\nREF is an entry's number, session:N"
        " or a date. Notes and disputes stay, and `undo` takes the rewind back.",
        "rewind session:3",
        _argument("ref", "The last moment to keep.", evolve(LABEL, metavar="REF")),
        _DISPUTE,
    )
    text = _argument("text", "The words to keep.", TEXT)
    yield _command(model.Note, "Log a remark.", 'note "The vault floods at dawn"', text)
    yield _command(
        model.Dispute,
        "Put a challenge to an entry on record.\n\nIt changes nothing until it is settled.",
        'dispute 41 "The charge was a half load" --by Ranger',
        target,
        text,
        evolve(_BY, help="Who raises it."),
    )
    yield _command(
        model.Resolve,
        "Decide an open dispute without changing the story.",
        'resolve 44 "The ruling stands"',
        _argument("dispute", "The dispute's entry number.", ENTRY),
        text,
    )


INIT = _command(
    model.Init,
    "Start a campaign.",
    'init "Wreck of the Meridian" --game lur-asko',
    _argument("name", "The campaign's name.", LABEL),
    Option(
        "game", "Whose rules it follows.", choice(*registry.FOLDERS, metavar="GAME"), required=True
    ),
)


def _loosened(options: Iterable[Option]) -> tuple[Option, ...]:
    """Options as `set` and `amend` take them: none is needed, and none has a default."""
    return tuple(evolve(each, argument=False, required=False, default=None) for each in options)


def _joined(command: Command, options: Iterable[Option], cls: type[Any] | None = None) -> Command:
    """A command with a game's options after its own, and the help of the game's class."""
    own = [each for each in command.options if each not in (_AFTER, *_ALWAYS)]
    doc = inspect.cleandoc(cls.__doc__) if cls and cls.__doc__ else ""
    return evolve(
        command,
        help=f"{command.help}\n\n{doc}".strip(),
        origin=command.name,
        options=(*own, *options, *command.options[len(own) :]),
    )


@cache
def commands(game: GameDefinition | None) -> Mapping[str, Command]:
    """Every writing command under a game's rules; without a game, the common part of each."""
    house = describe(game.house) if game else ()
    found = {each.name: each for each in (INIT, *_story(house), *_corrections())}
    if game is not None:
        found["add"] = _joined(found["add"], describe(game.stats), game.stats)
        found["set"] = _joined(found["set"], _loosened(describe(game.stats)))
        own = _command(model.Act, "", "", _OBJECT, _BY)
        for name, verb in game.verbs.items():
            base = found.get(name) or evolve(own, name=name)
            found[name] = _joined(base, describe(verb.options), verb.options)
        for name, attempt in game.attempts.items():
            base = evolve(found[attempt.base], name=name, help="")
            found[name] = _joined(base, describe(attempt.options), attempt.options)
        for name, example in game.examples.items():
            found[name] = evolve(found[name], example=example)
    return MappingProxyType(found)


def find(game: GameDefinition, name: str) -> Command:
    """A command of this game. If there is none, the refusal says which game has it."""
    if found := commands(game).get(name):
        return found
    owners = [each.title for each in map(registry.load, registry.FOLDERS) if name in commands(each)]
    if owners:
        raise BadUsage(
            f"`{name}` belongs to {values.listed(owners)}, not to {game.title}.",
            "see `wreck --help` for this game's commands.",
        )
    raise BadUsage(
        f"There is no command {values.quoted(name)}.",
        f"choose {values.listed(commands(game), 'or', most=30)}.",
    )


def amending(game: GameDefinition, name: str) -> Command:
    """`amend`, for an entry that the command `name` wrote."""
    stored = (each for each in commands(game)[name].options if scope_of(each) != "command")
    amend = commands(game)["amend"]
    return evolve(
        amend, origin=name, options=(amend.options[0], *_loosened(stored), *amend.options[1:])
    )
