"""Corrections and remarks into entries. One that makes no sense is refused with the way out."""

from collections.abc import Mapping
from typing import Any, cast

from attrs import asdict, evolve

from events import model
from events.errors import Refusal
from projections import cancelling
from projections.append import Draft
from projections.ledger import Ledger
from projections.moment import Moment
from projections.moves import amended, prepare, subject
from projections.rows import EntryRow
from projections.timeline import Timeline
from tracker import names, values
from tracker.commands import Command, commands
from tracker.desk import Desk, own_dice, roll_all, stored, to_unset
from tracker.options import kind_of


def draft(desk: Desk, command: Command, given: Mapping[str, Any]) -> Draft:
    result: dict[str, Any] = {}
    if command.name == "amend":
        event, result = _amend(desk, command, given)
    else:
        event = _event(desk, command.name, given)
    return desk.draft(evolve(desk.hand.entry(desk.first, desk.first, event, given), result=result))


def _event(desk: Desk, name: str, given: Mapping[str, Any]) -> model.Event:
    ledger = desk.ledger
    match name:
        case "undo":
            return _undo(desk, force=given.get("force", False))
        case "redo":
            if undo := cancelling.redoable(ledger):
                return model.Redo(targets=(undo.number,))
            raise Refusal(
                "There is nothing to redo: no undo stands since the last new entry.",
                "to take back an older undo, find it in `wreck log` and `void` it.",
            )
        case "void":
            return model.Void(targets=(_standing(ledger, given["entry"]).number,))
        case "rewind":
            to = names.find_moment(ledger, given["ref"])
            if targets := cancelling.rewound(ledger, to):
                return model.Rewind(targets=targets, to=to)
            raise Refusal(f"Nothing after #{to} can be rewound.", "name an earlier moment.")
        case "dispute":
            target = names.check_entry(ledger, given["entry"])
            return model.Dispute(target=target, text=given["text"], by=given.get("by"))
        case "resolve":
            return model.Resolve(text=given["text"])
        case _:
            return model.Note(text=given["text"])


def _undo(desk: Desk, *, force: bool) -> model.Undo:
    row = cancelling.newest_deed(desk.ledger)
    if row.number == 1:
        raise Refusal(
            "There is nothing to undo.", "entry #1 starts the campaign and always stands."
        )
    author = desk.ledger.entry(row.number).author
    if author != desk.hand.author and not force:
        raise Refusal(
            f"The last entry, #{row.number} ({row.type}), was logged by {author}.",
            "add --force to undo it anyway, or `void` your own entry by its number.",
        )
    return model.Undo(targets=cancelling.standing_batch(desk.ledger, row))


def _standing(ledger: Ledger, number: int) -> EntryRow:
    row = ledger.row(names.check_entry(ledger, number))
    if number == 1:
        raise Refusal("Entry #1 starts the campaign and always stands.", "`init` another instead.")
    if not row.standing:
        cancellers = [f"#{each}" for each in Moment(ledger).cancellers(number)]
        raise Refusal(
            f"#{number} does not stand: {values.listed(cancellers)} cancelled it.",
            f"to bring it back, void {values.listed(cancellers)}.",
        )
    return row


def check_dispute(ledger: Ledger, number: int) -> None:
    """Check that an entry is a dispute that is still open."""
    row = ledger.row(names.check_entry(ledger, number))
    if row.type != model.Dispute.type:
        raise Refusal(
            f"#{number} is not a dispute ({row.type}).", "`wreck disputes --open` lists them."
        )
    _standing(ledger, number)
    if decision := Moment(ledger).decisions().get(number):
        raise Refusal(
            f"Dispute #{number} was settled by #{decision.entry}.",
            f"to open it again, void #{decision.entry}.",
        )


def amendable(ledger: Ledger, number: int) -> EntryRow:
    row = _standing(ledger, number)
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


def _amend(
    desk: Desk, command: Command, given: Mapping[str, Any]
) -> tuple[model.Event, dict[str, Any]]:
    row = amendable(desk.ledger, given["entry"])
    old = cast("model.Story", next(Timeline(desk.ledger).read([row])).event)
    changes = {key: value for key, value in given.items() if key != "entry"}
    needed = {each.name for each in commands(desk.game)[row.type].options if each.required}
    unset = to_unset(command, changes, needed | {"entry", "name"})
    anew = f"to change #{row.number}'s own, void it and log it again with --after {row.number}."
    if not unset and not stored(command, changes):
        remarks = f"--note and --secret belong to the amendment; {anew}"
        see = f"see `wreck amend {row.number} --help`."
        hint = remarks if changes.keys() & {"note", "secret"} else see
        raise Refusal("`amend` names nothing to change.", hint)
    if changes.get("secret") and not desk.ledger.entry(row.number).secret:
        desk.warnings.append(f"Only the amendment is secret: players see #{row.number} as amended.")
    if "damage" in changes and (others := _batch_mates(desk.ledger, row)):
        desk.warnings.append(f"The same roll also made {others}, which this does not amend.")

    target = subject(row.number, old)
    if "object" in changes:
        changes["object"] = target = desk.find(changes["object"], row.place).id
    if isinstance(old, model.HouseRule):
        changes = {"name": old.name, "value": old.value} | changes
    elif "name" in changes:
        desk.claim(changes["name"], target)
    elif isinstance(old, model.Override):  # it sets one or the other, so naming one drops the other
        unset += [
            key
            for key in ("damage", "status")
            if key not in changes
            and getattr(old, key) is not None
            and changes.keys() & {"damage", "status"}
        ]
    changes = desk.settle_labels(row.type, changes, row.place, target)

    random = desk.hand.dice(desk.first)
    changes = roll_all(changes, random)
    if stale := _stale_dice(command, {*changes, *unset}) - changes.keys():
        thing = desk.ledger.things(row.place, [target or 0]).get(target or 0)
        inputs = _options_of(desk, row, old, unset) | changes | dict.fromkeys(stale)
        dice = own_dice(commands(desk.game)[row.type], inputs, thing)
        changes |= roll_all({key: dice[key] for key in stale & dice.keys()}, random)
        unset = sorted({*unset, *stale} - changes.keys())

    event = model.Amend(target=row.number, fields=stored(command, changes), unset=tuple(unset))
    try:
        _, _, result = desk.rehearse(row.number, row.place, amended(old, [event]))
    except Refusal as refusal:
        raise Refusal(
            f"So amended, #{row.number} would be without effect. {refusal.error}", refusal.hint
        ) from None
    return event, result


def _batch_mates(ledger: Ledger, row: EntryRow) -> str:
    """The other standing entries of an entry's command."""
    mates = (each for each in cancelling.standing_batch(ledger, row) if each != row.number)
    return values.listed(f"#{each}" for each in mates)


def _stale_dice(command: Command, named: set[str]) -> set[str]:
    """The game's own dice that must be rolled afresh, because they or their inputs are named."""
    dice = ((each.name, kind_of(each).die) for each in command.options)
    return {name for name, die in dice if die and named & {name, *die.inputs}}


def _options_of(desk: Desk, row: EntryRow, event: model.Story, unset: list[str]) -> dict[str, Any]:
    """The game's options as an event has them, but for those that are being cleared."""
    options = prepare(desk.game, row.number, row.place, event).options
    held = {key.rstrip("_"): value for key, value in asdict(options, recurse=False).items()}
    return {key: value for key, value in held.items() if key not in unset}
