"""Every writing command of a game: the common ones, with the game's options and its own verbs."""

import inspect
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from types import MappingProxyType
from typing import TypeVar

from attrs import evolve

from events import model
from events.errors import BadUsage, in_field
from projections import places
from projections.game_files import has_file
from projections.gm import GmReadModel
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.commands import (
    actions,
    again,
    amend,
    campaign_wide,
    corrections,
    handing,
    hiding,
    house_rules,
    money,
    objects,
    remarks,
    stacks,
)
from tracker.commands.base import BaseCommand, build
from tracker.commands.context import Context, anchor
from tracker.commands.spec import CommandSpec, game_options, in_order, optional
from tracker.games import registry
from tracker.games.kit import AnyGame, as_game
from tracker.inputs import values
from tracker.inputs.moments import find_entry
from tracker.inputs.options import OptionSpec, checked
from tracker.inputs.value_types import ENTRY_OR_LAST

CommandT = TypeVar("CommandT", bound=BaseCommand)


def _help(cls: type) -> str:
    return inspect.cleandoc(cls.__doc__ or "")


def _define(
    name: str,
    cls: type[CommandT],
    handler: Callable[[CommandT, Context], Iterable[model.Event]],
    event: type[model.Event],
) -> CommandSpec:
    return CommandSpec.of(name, cls, kind=event.kind, event=event, handler=handler)


_COMMON = (
    _define("init", campaign_wide.InitCommand, campaign_wide.init, model.Init),
    _define("add", objects.AddCommand, objects.add, model.Add),
    _define("attack", actions.AttackCommand, actions.attack, model.Attack),
    _define("again", again.AgainCommand, again.again, model.Attack),
    _define("repair", actions.RepairCommand, actions.repair, model.Repair),
    _define("rest", campaign_wide.RestCommand, campaign_wide.rest, model.Rest),
    _define(
        "ship-repair", campaign_wide.ShipRepairCommand, campaign_wide.ship_repair, model.ShipRepair
    ),
    _define("set", objects.SetCommand, objects.set_, model.Set),
    _define("give", handing.GiveCommand, handing.give, model.Give),
    _define("copy", handing.CopyCommand, handing.copy, model.Add),
    _define("use", stacks.UseCommand, stacks.use, model.Use),
    _define("gain", stacks.GainCommand, stacks.gain, model.Gain),
    _define("sell", money.SellCommand, money.sell, model.Sell),
    _define("reveal", hiding.RevealCommand, hiding.reveal, model.Reveal),
    _define("hide", hiding.HideCommand, hiding.hide, model.Hide),
    _define("remove", objects.RemoveCommand, objects.remove, model.Remove),
    _define("override", actions.OverrideCommand, actions.override, model.Override),
    _define("house-rule", house_rules.HouseRuleCommand, house_rules.house_rule, model.HouseRule),
    _define("party", campaign_wide.PartyCommand, campaign_wide.party, model.Party),
    _define("session", campaign_wide.SessionCommand, campaign_wide.session, model.Session),
    _define("undo", corrections.UndoCommand, corrections.undo, model.Undo),
    _define("redo", corrections.RedoCommand, corrections.redo, model.Redo),
    _define("void", corrections.VoidCommand, corrections.void, model.Void),
    _define("amend", amend.AmendCommand, amend.amend, model.Amend),
    _define("rewind", corrections.RewindCommand, corrections.rewind, model.Rewind),
    _define("note", remarks.NoteCommand, remarks.note, model.Note),
    _define("dispute", remarks.DisputeCommand, remarks.dispute, model.Dispute),
    _define("resolve", remarks.ResolveCommand, remarks.resolve, model.Resolve),
    _define("settle", money.SettleCommand, money.settle, model.Settle),
)
_ACT = _define("act", actions.ActCommand, actions.act, model.Act)
_FILE_RULE = _define(
    "house-rule", house_rules.FileRuleCommand, house_rules.file_rule, model.RuleChange
)

COMMON: Mapping[str, CommandSpec] = MappingProxyType({each.name: each for each in _COMMON})
"""The commands that every game has, without any game's options."""


@cache
def commands(game: AnyGame) -> Mapping[str, CommandSpec]:
    """Every writing command under a game's rules."""
    found = dict(COMMON)

    def extend(name: str, common: CommandSpec, help_class: type | None) -> None:
        paragraphs = [
            common.help if name in COMMON else "",
            _help(help_class) if help_class else "",
        ]
        found[name] = evolve(
            common,
            name=name,
            help="\n\n".join(paragraphs).strip(),
            example=game.examples.get(name, common.example),
            options=in_order(_joined(common.options, game_options(game, name))),
            game_command=name,
        )

    extend("add", COMMON["add"], game.stats)
    extend("set", COMMON["set"], None)
    extend("again", COMMON["again"], None)
    for name, verb in game.verbs.items():
        extend(name, COMMON.get(name, _ACT), verb.options)
    for name, attempt in game.attempts.items():
        extend(name, COMMON[attempt.event.type], attempt.options)
    found["house-rule"] = _house_rule(game)
    return MappingProxyType(found)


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
    spec = _FILE_RULE if game.file else COMMON["house-rule"]
    if not (rules := house_rules.house_rules(game)):
        return spec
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
    owners = [each.title for each in map(registry.load, registry.FOLDERS) if name in commands(each)]
    if owners:
        cause = f"`{name}` belongs to {values.listed(owners)}, not to {game.title}."
        return BadUsage(cause, "`help` lists this game's commands.")
    return no_command(name, known)


def no_command(name: str, known: Iterable[str]) -> BadUsage:
    from difflib import get_close_matches

    guesses = get_close_matches(name.lower(), list(known), n=1)
    return BadUsage(
        f"There is no command {values.quoted(name)}.",
        f"did you mean {guesses[0]}?" if guesses else "`help` lists them.",
        candidates=guesses,
    )


def amending(game: AnyGame, name: str) -> CommandSpec:
    """`amend`, with the options of the command `name`."""
    original, (entry, *others) = commands(game)[name], COMMON["amend"].options
    stored = optional(each for each in original.options if each.scope != "command")
    options = (entry, *_without(stored, [entry.name]), *_without(others, [o.name for o in stored]))
    return evolve(COMMON["amend"], options=options, game_command=name, amends=original)


def amending_entry(tx: Transaction, number: object) -> CommandSpec:
    """`amend`, with the options of the command that wrote an entry."""
    with in_field("entry"):
        number = find_entry(GmReadModel(tx), checked("ENTRY", ENTRY_OR_LAST, number))
        row = amend.amendable(tx, number)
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
    """The game in force for an entry with this `--after`; `None` means at the story's end."""
    if after is None or not has_file(tx.rules):
        return as_game(Timeline(tx).rules())
    with in_field("after"):
        place = anchor(tx, find_entry(GmReadModel(tx), checked("--after", ENTRY_OR_LAST, after)))
    return as_game(Timeline(tx).rules(places.under(place, tx.head.number + 1)))
