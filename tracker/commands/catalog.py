"""Every writing command of a game: the common ones, with the game's options and its own verbs."""

import inspect
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module

from attrs import evolve

from events.errors import BadUsage, in_field
from projections import places
from projections.game_files import has_file
from projections.gm import GmReadModel
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.commands.base import BaseCommand, build
from tracker.commands.context import anchor
from tracker.commands.entries import amendable
from tracker.commands.shortcuts import shortcut
from tracker.commands.spec import CommandSpec, game_options, house_rules, in_order, optional
from tracker.games import registry
from tracker.games.kit import AnyGame, as_game
from tracker.inputs import values
from tracker.inputs.moments import find_entry
from tracker.inputs.options import OptionSpec, checked
from tracker.inputs.value_types import ENTRY_OR_LAST, MONEY, in_coins

_COMMON = {
    "init": "campaign_wide.init",
    "add": "objects.add",
    "attack": "actions.attack",
    "again": "again.again",
    "repair": "actions.repair",
    "rest": "campaign_wide.rest",
    "ship-repair": "ships.ship_repair",
    "open": "doors.open_",
    "close": "doors.close",
    "set": "changing.set_",
    "give": "giving.give",
    "put": "giving.put",
    "copy": "copying.copy",
    "use": "stacks.use",
    "gain": "stacks.gain",
    "sell": "money.sell",
    "earn": "purses.earn",
    "pay": "purses.pay",
    "share": "purses.share",
    "reveal": "hiding.reveal",
    "hide": "hiding.hide",
    "remove": "objects.remove",
    "override": "actions.override",
    "house-rule": "house_rules.house_rule",
    "party": "campaign_wide.party",
    "session": "campaign_wide.session",
    "undo": "corrections.undo",
    "redo": "corrections.redo",
    "void": "corrections.void",
    "amend": "amend.amend",
    "rewind": "corrections.rewind",
    "note": "remarks.note",
    "dispute": "remarks.dispute",
    "resolve": "remarks.resolve",
    "approve": "proposals.approve",
    "decline": "proposals.decline",
    "settle": "money.settle",
}
"""The commands that every game has, each with its module and handler."""


class _Commands(Mapping[str, CommandSpec]):
    """Commands by name. Each is loaded when it is first used, so that more cost no start-up."""

    def __init__(self, names: Iterable[str], load: Callable[[str], CommandSpec]) -> None:
        self._names, self._load = dict.fromkeys(names), cache(load)

    def __getitem__(self, name: str) -> CommandSpec:
        if name not in self._names:
            raise KeyError(name)
        return self._load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _load(handler: str) -> CommandSpec:
    module, _, name = handler.partition(".")
    spec: CommandSpec = getattr(import_module(f"{__package__}.{module}"), name)
    return spec


COMMON: Mapping[str, CommandSpec] = _Commands(_COMMON, lambda name: _load(_COMMON[name]))
"""Without any game's options."""


@cache
def commands(game: AnyGame) -> Mapping[str, CommandSpec]:
    """Every writing command under a game's rules."""
    names = [*COMMON, *game.verbs, *game.attempts, *game.shortcuts]
    return _Commands(names, partial(_in_game, game))


def _in_game(game: AnyGame, name: str) -> CommandSpec:
    if name == "house-rule":
        return _house_rule(game)
    if name in game.shortcuts and name not in COMMON:
        return shortcut(game, name, commands(game)[game.shortcuts[name].command])
    own = game.verbs.get(name) or game.attempts.get(name)
    base = game.attempts[name].event.type if name in game.attempts else name
    common = COMMON[base] if base in COMMON else _load("actions.act")
    described = own.options if own else game.stats if name == "add" else None
    own_help = inspect.cleandoc(described.__doc__ or "") if described else ""
    return evolve(
        common,
        name=name,
        help=f"{common.help if name in COMMON else ''}\n\n{own_help}".strip(),
        example=game.examples.get(name, common.example),
        options=in_order(_priced(game, _joined(common.options, game_options(game, name)))),
        game_command=name,
    )


def _priced(game: AnyGame, options: Iterable[OptionSpec]) -> Iterator[OptionSpec]:
    """Options, of which those that take MONEY read the game's own coins."""
    for each in options:
        yield evolve(each, value_type=in_coins(game.coins)) if each.value_type is MONEY else each


def _joined(common: Sequence[OptionSpec], own: Sequence[OptionSpec]) -> list[OptionSpec]:
    """A command's options, and then a game's. Where both have a name, it is the game's.

    So a stored game file keeps an option whose name a later release takes. Only an argument stays.
    """
    arguments = {each.name for each in common if each.argument}
    added = {each.name: each for each in own if each.name not in arguments}
    return [*_without(common, added), *added.values()]


def _without(options: Iterable[OptionSpec], names: Container[str]) -> Iterator[OptionSpec]:
    for each in options:
        if each.name not in names:
            yield evolve(each, aliases=tuple(name for name in each.aliases if name not in names))


def _house_rule(game: AnyGame) -> CommandSpec:
    """`house-rule` with a game's rules and settings as the choices of its two arguments."""
    spec = _load("house_rules.file_rule") if game.file else COMMON["house-rule"]
    rules = house_rules(game)
    name, value, *others = spec.options
    settings = dict.fromkeys(setting for each in rules.values() for setting in each.choices)
    first_name, first = next(iter(rules.items()))
    options = evolve(name, choices=tuple(rules)), evolve(value, choices=tuple(settings)), *others
    example = game.examples.get("house-rule") or f"house-rule {first_name} {first.choices[-1]}"
    return evolve(spec, example=example, options=options)


def find(game: AnyGame, name: str) -> CommandSpec:
    """A command of this game. If there is none, the refusal says which game has it."""
    if found := commands(game).get(name):
        return found
    raise not_in_game(game, name, commands(game))


def not_in_game(game: AnyGame, name: str, known: Iterable[str]) -> BadUsage:
    owners = [each.title for each in map(registry.load, registry.NAMES) if name in commands(each)]
    if owners:
        cause = f"`{name}` belongs to {values.listed(owners)}, not to {game.title}."
        return BadUsage(cause, "`help` lists this game's commands.")
    return no_command(name, known)


def no_command(name: str, known: Iterable[str]) -> BadUsage:
    from difflib import get_close_matches

    guesses = get_close_matches(name.lower(), list(known), n=1, cutoff=0.7)
    return BadUsage(
        f"There is no command {values.quoted(name)}.",
        f"did you mean {guesses[0]}?" if guesses else "`help` lists them.",
        candidates=guesses,
    )


def amending(game: AnyGame, name: str) -> CommandSpec:
    """`amend`, with the options of the command `name`."""
    original = commands(game)[name]
    stored = optional(each for each in original.options if each.scope != "command")
    return evolve(with_options(COMMON["amend"], stored, game_command=name), amends=original)


def with_options(spec: CommandSpec, added: Sequence[OptionSpec], game_command: str) -> CommandSpec:
    """A command on an entry, with the options of that entry's own command after its argument."""
    entry, *others = spec.options
    options = (entry, *_without(added, [entry.name]), *_without(others, [o.name for o in added]))
    return evolve(spec, options=options, game_command=game_command)


def amending_entry(tx: Transaction, number: object) -> CommandSpec:
    """`amend`, with the options of the command that wrote an entry."""
    with in_field("entry"):
        number = find_entry(GmReadModel(tx), checked("ENTRY", ENTRY_OR_LAST, number))
        row = amendable(tx, number)
    return amending(as_game(Timeline(tx).rules(row.place)), row.type)


def built(tx: Transaction, spec: CommandSpec, given: Mapping[str, object]) -> BaseCommand:
    """An instance of a command's class, with an entry's number in place of each `last`."""
    read = spec.read((), given)
    for name, value in read.items():
        if value == "last" and spec.option(name).value_type is ENTRY_OR_LAST:
            with in_field(name):
                read[name] = find_entry(GmReadModel(tx), "last")
    return build(spec, read)


def game_after(tx: Transaction, after: object) -> AnyGame:
    """The game in force for an entry with this `--after`."""
    if not has_file(tx.rules):
        return as_game(tx.rules)
    with in_field("after"):
        place = anchor(tx, find_entry(GmReadModel(tx), checked("--after", ENTRY_OR_LAST, after)))
    return as_game(Timeline(tx).rules(places.under(place, tx.head.number + 1)))
