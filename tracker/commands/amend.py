"""The command that corrects a story entry."""

from collections.abc import Mapping

import attrs
from attrs import frozen

from events import codec
from events.amendments import amended
from events.errors import Refusal
from events.model import (
    Amend,
    Entry,
    Event,
    Fields,
    HouseRule,
    Override,
    Rest,
    ShipRepair,
    object_id,
)
from projections import standing
from projections.game_fields import read_options
from projections.replay import apply
from projections.rows import EntryRow
from projections.transaction import Transaction
from tracker.commands import targets
from tracker.commands.base import BaseCommand, names_to_unset
from tracker.commands.campaign_wide import checked_house_rule
from tracker.commands.context import Context, objects_for
from tracker.commands.corrections import correctable
from tracker.commands.rolls import game_dice, roll_all
from tracker.commands.shared_options import dispute_option, entry_argument, unset_option
from tracker.commands.spec import CommandSpec
from tracker.inputs import values
from tracker.inputs.options import Value


@frozen(kw_only=True)
class AmendCommand(BaseCommand):
    """Correct a story entry, and replay what followed.

    It takes the options of the entry's own command, with each argument as an option: --object,
    --damage, --ship. See them with `wreck amend 41 --help`.
    """

    example = 'amend 41 --damage 59 --note "a half load"'

    entry: int = entry_argument()
    unset: tuple[str, ...] = unset_option()
    dispute: int | None = dispute_option()

    @property
    def changes(self) -> dict[str, Value]:
        """The new values for the entry's own options."""
        return {name: value for name, value in self.stored.items() if name != "entry"}


def amend(cmd: AmendCommand, ctx: Context) -> list[Amend]:
    row, original = amendable(ctx.tx, cmd.entry), cmd.spec.amends or cmd.spec
    _, entry, amendments = next(ctx.timeline.load([row]))
    old = amended(entry, amendments)
    needed = {"entry", "name", *(each.name for each in original.options if each.required)}
    unset = names_to_unset(cmd, cmd.unset, needed)
    if not unset and not cmd.changes:
        raise _nothing_named(cmd)
    _warn_of_limits(cmd, ctx, row, entry)

    changes, target = cmd.changes, object_id(row.number, old)
    if "object" in changes:
        changes["object"] = target = targets.find_at(ctx.tx, str(changes["object"]), row.place).id
    changes = _with_names_checked(ctx, row, old, target, changes)
    if isinstance(old, Override) and changes.keys() & {"damage", "status"}:
        unset |= {"damage" if old.status is None else "status"} - changes.keys()  # one or the other

    random = ctx.random()
    changes |= roll_all(changes, random)
    if target and (stale := _dice_depending_on(original, {*changes, *unset}) - changes.keys()):
        kept = {k: v for k, v in _game_values(ctx, row, old).items() if k not in unset | stale}
        obj = ctx.tx.objects(row.place, [target]).get(target)
        dice = game_dice(original, {**kept, **changes}, obj)
        changes |= roll_all({name: each for name, each in dice.items() if name in stale}, random)
        unset = (unset | stale) - changes.keys()
    fields = stored_fields(cmd.spec, changes)
    return [Amend(target=row.number, fields=fields, unset=tuple(sorted(unset)))]


def amendable(tx: Transaction, number: int) -> EntryRow:
    """An entry's row, provided that it is a standing story entry."""
    row = correctable(tx, number)
    if row.type == Amend.type:
        raise Refusal(
            f"#{number} is itself an amendment.", f"amend #{row.about} again, or void #{number}."
        )
    if row.kind != "story":
        raise Refusal(
            f"#{number} is a {row.kind} ({row.type}), and only story entries can be amended.",
            f"void #{number}, and log it anew if need be.",
        )
    return row


def amended_result(ctx: Context, target: int, amendment: Entry) -> Fields:
    """The result of entry `target` under one more amendment. Refused if it would have none."""
    row, entry, earlier = next(ctx.timeline.load([ctx.tx.row(target)]))
    amendments = [*earlier, amendment]
    try:
        objects = objects_for(ctx.tx, target, amended(entry, amendments), row.place)
        house = ctx.timeline.house(row.place)
        applied = apply(ctx.game, objects, house, entry, row.place, amendments)
        refusal, result = applied.refusal, applied.trace.result if applied.trace else {}
    except Refusal as unreadable:
        refusal = unreadable
    if refusal:
        cause = f"So amended, #{target} would be without effect. {refusal.error}"
        raise Refusal(cause, refusal.hint)
    return result


def stored_fields(spec: CommandSpec, given: Mapping[str, Value]) -> Fields:
    """Values in the stored form of an event, with the game's under its `game` key."""
    fields: Fields = {}
    for name, value in given.items():
        into = fields.setdefault("game", {}) if spec.option(name).scope == "game" else fields
        into[name] = codec.unstructure(value)
    return fields


def _with_names_checked(
    ctx: Context, row: EntryRow, old: Event, target: int | None, changes: dict[str, Value]
) -> dict[str, Value]:
    """The changes, with each name checked and spelled as the entry's own command would."""
    match old, changes:
        case HouseRule(), _:
            new = {"name": old.name, "value": old.value} | changes
            rule = checked_house_rule(ctx.game, str(new["name"]), str(new["value"]))
            return {"name": rule.name, "value": rule.value}
        case Rest(), {"holder": tuple(texts)}:
            return changes | {"holder": targets.find_holders(ctx.tx, map(str, texts), row.place)}
        case ShipRepair(), {"ship": str(text)}:
            return changes | {"ship": targets.find_ship(ctx.tx, text, row.place)}
    if "name" in changes:
        targets.reserve_name(ctx, str(changes["name"]), target)
    spelled = dict(changes)
    for field in targets.LABEL_FIELDS:
        if field in changes:
            spelled[field] = targets.usual_spelling(ctx, field, str(changes[field]), target) or ""
    return spelled


def _nothing_named(cmd: AmendCommand) -> Refusal:
    hint = f"see `wreck amend {cmd.entry} --help`."
    if cmd.given.keys() & {"note", "secret"}:
        hint = (
            f"--note and --secret belong to the amendment; to change #{cmd.entry}'s own, "
            f"void it and log it again with --after {cmd.entry}."
        )
    return Refusal("`amend` names nothing to change.", hint)


def _warn_of_limits(cmd: AmendCommand, ctx: Context, row: EntryRow, entry: Entry) -> None:
    """Warn where an amendment does less than a GM may think."""
    if cmd.secret and not entry.secret:
        ctx.warnings.append(f"Only the amendment is secret: players see #{row.number} as amended.")
    batch = standing.standing_batch(ctx.tx, row) if "damage" in cmd.changes else []
    if others := values.listed(f"#{each.number}" for each in batch if each != row):
        ctx.warnings.append(f"The same roll also made {others}, which this does not amend.")


def _dice_depending_on(spec: CommandSpec, names: set[str]) -> set[str]:
    """The game's own dice that are among these options, or depend on one of them."""
    dice = ((each.name, each.value_type.die) for each in spec.options)
    return {name for name, die in dice if die and names & {name, *die.inputs}}


def _game_values(ctx: Context, row: EntryRow, event: Event) -> dict[str, Value]:
    """The values of the game's options in an event, defaults included."""
    options = read_options(ctx.game, row.number, event)
    fields = attrs.asdict(options, recurse=False) if options else {}
    return {name.rstrip("_"): value for name, value in fields.items()}
