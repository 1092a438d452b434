"""The command that corrects a story entry."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO, cast

import attrs
from attrs import evolve, frozen

from events import codec
from events.amendments import amend as amend_event
from events.amendments import amended
from events.errors import Refusal
from events.model import (
    Add,
    Amend,
    Attack,
    Event,
    Fields,
    FileChange,
    HouseRule,
    Override,
    Party,
    Rest,
    RuleChange,
    Set,
    Share,
    ShipRepair,
    object_id,
)
from projections import standing
from projections.game_fields import read_options
from projections.game_files import has_file
from projections.rows import EntryRow
from tracker.commands import containers, naming, payers, targets, weapons
from tracker.commands.base import BaseCommand, command, names_to_unset
from tracker.commands.context import Context, candidates_at
from tracker.commands.corrections import warn_of_company
from tracker.commands.dice_source import Roller
from tracker.commands.entries import amendable
from tracker.commands.house_rules import checked_file_change, checked_house_rule
from tracker.commands.naming import Owner
from tracker.commands.purses import sharers
from tracker.commands.rolls import game_dice, roll_all
from tracker.commands.shared_options import all_option, dispute_option, entry_argument, unset_option
from tracker.commands.spec import CommandSpec, keyword
from tracker.games.kit import as_game
from tracker.inputs import names, values
from tracker.inputs.options import Value

_LABELS: dict[str, naming.LabelKind] = {"holder": "holder", "part_of": "ship", "room": "room"}


@frozen(kw_only=True)
class AmendCommand(BaseCommand):
    """Correct a story entry, and replay what followed.

    It takes the options of the entry's own command, with each argument as an option: --object,
    --damage, --ship. See them with `help amend 41`.
    """

    example = 'amend 41 --damage 59 --note "a half load"'

    entry: int = entry_argument()
    all: bool = all_option()
    unset: tuple[str, ...] = unset_option()
    dispute: int | None = dispute_option()

    @property
    def changes(self) -> dict[str, Value]:
        """The new values for the entry's own options."""
        return {name: value for name, value in self.stored.items() if name != "entry"}


@command("amend", AmendCommand, Amend)
def amend(cmd: AmendCommand, ctx: Context) -> Iterator[Amend]:
    row, original = amendable(ctx.tx, cmd.entry), cmd.spec.amends or cmd.spec
    needed = {"entry", *(each.name for each in original.options if each.required)}
    needed |= {"name", "among"} & {each.name for each in original.options if each.scope == "event"}
    lacking = _options_not_in_file(ctx, row, original)
    named = {text: keyword(values.slug(text)) for text in cmd.unset}
    unset = names_to_unset(cmd, [text for text in named if named[text] not in lacking], needed)
    unset |= lacking.intersection(named.values())
    if not unset and not cmd.changes:
        raise _nothing_named(cmd)
    rows = [each for each in standing.standing_batch(ctx.tx, row) if each.type == row.type]
    if not cmd.all:
        warn_of_company(ctx, row, rows, "amend")
        rows = [row]
    elif len(rows) > 1:
        if single := [name for name in ("object", "name") if name in cmd.changes]:
            raise Refusal(
                f"--{single[0]} is for one entry.", "leave --all out.", "invalid", field="all"
            )
        ctx.group.members.update(each.object for each in rows if each.object)
    if cmd.secret and not ctx.tx.entry(row.number).secret:
        ctx.warnings.append(
            f"Only the amendment is secret: players see #{row.number} with its new numbers and its"
            f" old words. To take those back, use `hide --entry {row.number}`."
        )
    roll = ctx.dice()
    changes = roll_all(cmd.changes, roll)
    for each, entry, amendments in ctx.timeline.load(rows):
        old = amended(entry, amendments)
        if isinstance(old, RuleChange):
            yield _of_rule_change(ctx, each, old, changes, unset)
        else:
            yield _amendment(cmd, ctx, each, old, changes, unset, roll)


def _options_not_in_file(ctx: Context, row: EntryRow, original: CommandSpec) -> set[str]:
    """The options that an entry uses and the game file at its place lacks. They can be unset."""
    if not has_file(ctx.tx.rules):
        return set()
    _, entry, amendments = next(ctx.timeline.load([row]))
    used: Fields = getattr(amended(entry, amendments), "game", {})
    return used.keys() - {each.name for each in original.options}


def _of_rule_change(
    ctx: Context, row: EntryRow, old: RuleChange, changes: Mapping[str, Value], unset: set[str]
) -> Amend:
    """The amendment of a house rule's name or setting, or of the file that is put in force."""
    new: RuleChange
    if isinstance(old, HouseRule) and "game" not in changes and not unset:
        name, value = changes.get("name", old.name), changes.get("value", old.value)
        new = checked_house_rule(as_game(ctx.timeline.rules(row.place)), str(name), str(value))
    elif isinstance(old, FileChange) and changes.keys() == {"game"} and not unset:
        new = checked_file_change(ctx, cast("str | BinaryIO", changes["game"]), row.place)
    else:
        options = "--game" if isinstance(old, FileChange) else "--name or --value"
        raise Refusal(
            f"An amendment of #{row.number} can only give it another {options}.",
            f"for anything else, void it and log a new entry with --after {row.number}.",
            "invalid",
        )
    if type(new) is not type(old):
        hint = f"void #{row.number}, and log the other with --after {row.number}."
        raise Refusal("`seats` and a rule of the game cannot be amended into each other.", hint)
    return Amend(target=row.number, fields=codec.unstructure(new))


def _amendment(
    cmd: AmendCommand,
    ctx: Context,
    row: EntryRow,
    old: Event,
    changes: dict[str, Value],
    unset: set[str],
    roll: Roller,
) -> Amend:
    """The amendment of one entry, with the game's own dice rolled again where they must be."""
    original = cmd.spec.amends or cmd.spec
    common = {name: value for name, value in changes.items() if name not in cmd.game}
    common = _with_names_checked(ctx, row, old, common)
    changes, given = changes | common, common.get("object")
    target = given if isinstance(given, int) else object_id(row.number, old)
    unset = unset | _also_cleared(old, common, unset)
    if target and (stale := _dice_depending_on(original, {*changes, *unset}) - changes.keys()):
        kept = {k: v for k, v in _game_values(ctx, row, old).items() if k not in unset | stale}
        obj = ctx.tx.objects(row.place, [target]).get(target)
        dice = game_dice(original.options, {**kept, **changes}, obj)
        changes |= roll_all({name: each for name, each in dice.items() if name in stale}, roll)
        unset = (unset | stale) - changes.keys()
    fields = _stored_fields(cmd.spec, changes)
    amendment = Amend(target=row.number, fields=fields, unset=tuple(sorted(unset)))
    if {"object", "ship", "part_of", "holder"} & {*changes, *unset}:
        pays = payers.ship_pays(ctx, amend_event(old, amendment))
        if pays != getattr(old, "ship_pays", False):
            return evolve(amendment, fields=fields | {"ship_pays": pays})
    return amendment


def _also_cleared(old: Event, changes: Mapping[str, Value], unset: set[str]) -> set[str]:
    """The options that must lose their values, since they would contradict the changes."""
    cleared = set()
    if isinstance(old, Override) and changes.keys() & {"damage", "status"}:  # one or the other
        cleared.add("damage" if old.status is None else "status")
    if isinstance(old, Add | Set) and "in" in changes:  # unless the new container gives them
        may_have_holder = "holder" not in old.unset if isinstance(old, Set) else old.holder
        if may_have_holder:
            cleared.add("holder")
        if old.room:
            cleared.add("room")
    if isinstance(old, Rest) and old.ship and "holder" in unset:
        cleared.add("ship")
    return cleared - changes.keys()


def _stored_fields(spec: CommandSpec, given: Mapping[str, Value]) -> Fields:
    """Values in the stored form of an event, with the game's under its `game` key."""
    fields: Fields = {}
    of_game = {each.name for each in spec.options if each.scope == "game"}
    for name, value in given.items():
        into = fields.setdefault("game", {}) if name in of_game else fields
        into[name] = codec.unstructure(value)
    return fields


def _with_names_checked(
    ctx: Context, row: EntryRow, old: Event, changes: dict[str, Value]
) -> dict[str, Value]:
    """The changes, with each name found or checked as the entry's own command would."""
    new = dict(changes)
    match old, changes:
        case Rest(), {"holder": tuple(texts)}:
            rest = targets.find_resting(ctx.tx, map(str, texts), row.place)
            return new | {"holder": rest.holder, "ship": rest.ship}
        case ShipRepair(), {"ship": str(text)}:
            new["ship"] = targets.find_ship(ctx.tx, text, row.place)
        case Attack(), {"with": str(weapon)}:
            weapons.warn_if_broken(ctx, weapon, _text(changes.get("by", old.by)), row.place)
        case Share(), {"among": tuple(texts)}:
            new["among"] = sharers(ctx, map(str, texts))
        case Party(), {"who": tuple(texts)}:
            new["who"] = naming.party_members(ctx, map(str, texts), old.who)
    target = object_id(row.number, old)
    if "object" in changes:
        candidates = candidates_at(ctx.tx, row.place)
        new["object"] = target = names.find_object(str(changes["object"]), candidates)
    if "in" in changes:
        new |= _into_container(ctx, row, target or 0, changes)
    for name, kind in _LABELS.items():
        if name in changes:
            new[name] = naming.spelled(ctx, kind, str(changes[name]), target)
    for name in changes.keys() & {"paid_by", "paid_to"}:
        new[name] = payers.named(ctx, str(changes[name]), name) or ""
    if isinstance(tags := changes.get("tag"), tuple):
        new["tag"] = naming.spelled_tags(ctx, map(str, tags))
    if "appears_as" in changes:
        names.check_name(str(changes["appears_as"]))
    if "name" in changes:
        obj = ctx.tx.object(target or 0)
        own = Owner.of(obj) if obj else Owner()
        owner = Owner(*(_text(new.get(name, was)) for name, was in own._asdict().items()))
        naming.reserve_name(ctx, str(changes["name"]), owner, target)
    return new


def _into_container(
    ctx: Context, row: EntryRow, target: int, changes: Mapping[str, Value]
) -> dict[str, Value]:
    """The container that `--in` names, and its holder.

    If players do not know that holder, the amendment is made secret.
    """
    candidates = candidates_at(ctx.tx, row.place)
    key = names.find_object(str(changes["in"]), candidates)
    container = ctx.tx.objects(row.place, [key])[key]
    containers.check_container(container, _text(changes.get("holder")), _text(changes.get("room")))
    containers.check_no_circle(candidates, target, key)
    shared = {"holder": container.holder, "room": container.room}
    if not any(shared.values()):
        return {"in": key}
    known = container.known or container
    is_elsewhere = (known.holder, known.room) != (container.holder, container.room)
    if (container.hidden or is_elsewhere) and "holder" not in changes:
        ctx.is_secret = True
        ctx.warnings.append(f"This is secret, as players do not know where {container.name} is.")
    return {"in": key, **{name: value for name, value in shared.items() if value}}


def _text(value: Value | None) -> str | None:
    return None if value is None else str(value)


def _nothing_named(cmd: AmendCommand) -> Refusal:
    hint = f"see `help amend {cmd.entry}`."
    if cmd.given.keys() & {"note", "secret"}:
        hint = (
            f"--note and --secret belong to the amendment. To make #{cmd.entry} secret, use"
            f" `hide --entry {cmd.entry}`; to change its note, void it and log it again with"
            f" --after {cmd.entry}."
        )
    return Refusal("`amend` names nothing to change.", hint, "missing")


def _dice_depending_on(spec: CommandSpec, names: set[str]) -> set[str]:
    """The game's own dice that are among these options, or depend on one of them."""
    dice = ((each.name, each.value_type.die) for each in spec.options)
    return {name for name, die in dice if die and names & {name, *die.inputs}}


def _game_values(ctx: Context, row: EntryRow, event: Event) -> dict[str, Value]:
    """The values of the game's options in an event, with a coded game's defaults."""
    if has_file(ctx.tx.rules):
        return dict(getattr(event, "game", {}))
    options = read_options(ctx.game, row.number, event)
    fields = attrs.asdict(options, recurse=False) if options else {}
    return {name.rstrip("_"): value for name, value in fields.items()}
