"""`amend` into an entry: the fields that it gives, checked by playing the amended entry."""

from collections.abc import Mapping
from typing import Any, cast

from attrs import asdict, evolve

from events import model
from events.errors import Refusal
from projections import cancelling
from projections.append import Draft
from projections.moves import amended, prepare, subject
from projections.rows import EntryRow
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.commands.catalog import Command, commands
from tracker.commands.context import Desk, own_dice, roll_all, stored, to_unset
from tracker.commands.corrections import standing
from tracker.inputs import values
from tracker.inputs.options import kind_of


def amendable(tx: Transaction, number: int) -> EntryRow:
    row = standing(tx, number)
    if row.type == model.Amend.type:
        raise Refusal(
            f"#{number} is itself an amendment.", f"amend #{row.about} again, or void #{number}."
        )
    if row.kind != "story":
        raise Refusal(
            f"#{number} is a {row.kind} ({row.type}), and only story entries can be amended.",
            f"void #{number}, and log it anew if need be.",
        )
    return row


def draft(desk: Desk, command: Command, given: Mapping[str, Any]) -> Draft:
    row = amendable(desk.tx, given["entry"])
    old = cast("model.Story", next(Timeline(desk.tx).read([row])).event)
    original = commands(desk.game)[row.type]
    changes = {key: value for key, value in given.items() if key != "entry"}
    needed = {"entry", "name", *(each.name for each in original.options if each.required)}
    unset = set(to_unset(command, changes, needed))
    if not unset and not stored(command, changes):
        raise _nothing_named(row.number, given)
    _warn(desk, row, given)

    target = subject(row.number, old)
    if "object" in changes:
        changes["object"] = target = desk.find(changes["object"], row.place).id
    if isinstance(old, model.HouseRule):  # a setting is checked against its rule
        changes = {"name": old.name, "value": old.value} | changes
    elif "name" in changes:
        desk.claim(changes["name"], target)
    elif isinstance(old, model.Override) and changes.keys() & {"damage", "status"}:
        unset |= {"damage" if old.status is None else "status"} - changes.keys()  # one or the other
    random = desk.hand.dice(desk.first)
    changes = roll_all(desk.settle_labels(row.type, changes, row.place, target), random)

    if target and (stale := _stale_dice(command, {*changes, *unset}) - changes.keys()):
        obj = desk.tx.things(row.place, [target]).get(target)
        inputs = _game_options(desk, row, old, but=unset | stale) | changes
        dice = own_dice(original, inputs, obj)
        changes |= roll_all({key: dice[key] for key in stale & dice.keys()}, random)
        unset = (unset | stale) - changes.keys()

    fields = stored(command, changes)
    event = model.Amend(target=row.number, fields=fields, unset=tuple(sorted(unset)))
    try:
        _, _, trace = desk.rehearse(row.number, row.place, amended(old, [event]))
    except Refusal as refusal:
        cause = f"So amended, #{row.number} would be without effect. {refusal.error}"
        raise Refusal(cause, refusal.hint) from None
    entry = desk.hand.entry(desk.first, desk.first, event, given)
    return desk.draft(evolve(entry, result=trace.result))


def _nothing_named(number: int, given: Mapping[str, Any]) -> Refusal:
    hint = f"see `wreck amend {number} --help`."
    if given.keys() & {"note", "secret"}:
        hint = (
            f"--note and --secret belong to the amendment; to change #{number}'s own, "
            f"void it and log it again with --after {number}."
        )
    return Refusal("`amend` names nothing to change.", hint)


def _warn(desk: Desk, row: EntryRow, given: Mapping[str, Any]) -> None:
    """Of the two ways in which an amendment does less than a GM may think."""
    if given.get("secret") and not desk.tx.entry(row.number).secret:
        desk.warnings.append(f"Only the amendment is secret: players see #{row.number} as amended.")
    batch = cancelling.standing_batch(desk.tx, row) if "damage" in given else ()
    if others := values.listed(f"#{each}" for each in batch if each != row.number):
        desk.warnings.append(f"The same roll also made {others}, which this does not amend.")


def _stale_dice(command: Command, named: set[str]) -> set[str]:
    """The game's own dice that must be rolled afresh, because they or their inputs are named."""
    dice = ((each.name, kind_of(each).die) for each in command.options)
    return {name for name, die in dice if die and named & {name, *die.inputs}}


def _game_options(desk: Desk, row: EntryRow, event: model.Story, but: set[str]) -> dict[str, Any]:
    options = prepare(desk.game, row.number, row.place, event).options
    held = {key.rstrip("_"): value for key, value in asdict(options, recurse=False).items()}
    return {key: value for key, value in held.items() if key not in but}
