"""Running a command: its handler gives events, and each becomes an entry of the batch."""

from collections.abc import Iterable
from datetime import datetime

from attrs import evolve

from events.amendments import amended
from events.errors import Refusal, in_field
from events.model import Add, Amend, Event, Fields, LogEntry, object_id
from projections.append import Changes, append
from projections.replay import apply
from tracker.commands.base import BaseCommand, StoryCommand
from tracker.commands.containers import ending_circles
from tracker.commands.context import Context, objects_for
from tracker.commands.entries import check_open_dispute
from tracker.commands.payers import with_payer
from tracker.commands.withholding import UnknownNames
from tracker.inputs.moments import timestamp


def execute(cmd: BaseCommand, ctx: Context) -> Changes:
    """Carry out a command and write its batch. A refusal comes before anything is written."""
    check_expected(ctx.tx.head.number, cmd.expect)
    if cmd.settles is not None:
        with in_field("dispute"):
            check_open_dispute(ctx.tx, cmd.settles)
    if isinstance(cmd, StoryCommand) and cmd.after is not None:
        with in_field("after"):
            ctx.put_after(cmd.after)
    if cmd.aloud and cmd.secret:
        raise Refusal(
            "--aloud and --secret contradict each other.",
            "give one or the other.",
            "invalid",
            field="aloud",
        )
    add_to_batch(cmd, ctx, cmd.spec.handler(cmd, ctx))
    return append(ctx.tx, ctx.batch) if cmd.aloud else write(ctx)


def write(ctx: Context) -> Changes:
    withhold(ctx)
    return append(ctx.tx, ctx.batch)


def withhold(ctx: Context, *, even_a_players: bool = False) -> None:
    """Mark those of the batch's words that name what players do not know."""
    changed = {o.object: o.after for each in ctx.batch for o in each.outcomes if o.after}
    names = UnknownNames(ctx.tx, changed)
    entries = (names.withhold(each.entry, even_a_players=even_a_players) for each in ctx.batch)
    ctx.batch[:] = [evolve(each, entry=new) for each, new in zip(ctx.batch, entries, strict=True)]


def add_to_batch(
    cmd: BaseCommand, ctx: Context, events: Iterable[Event], *, player: str | None = None
) -> None:
    """Apply an entry for each of the events that a command's handler gives. Nothing is written.

    A handler may be a generator: each event is applied before the next is asked for. The
    entries are a `player`'s if the GM writes them on that player's behalf.
    """
    time = ctx.clock()
    for event in (with_payer(ctx, each) for each in ending_circles(ctx, events)):
        entry = new_entry(cmd, event, ctx.next_number, ctx.first_number, ctx.actor.name, time)
        if player or not ctx.actor.is_gm:
            entry = evolve(entry, author=player or entry.author, by_player=True)
        if ctx.is_secret or (ctx.batch and entry.settles):  # the first entry settles the dispute
            settles = None if ctx.batch else entry.settles
            entry = evolve(entry, secret=entry.secret or ctx.is_secret, settles=settles)
        try:
            if isinstance(event, Amend):
                entry = evolve(entry, result=_amended_result(ctx, event.target, entry))
            ctx.add(entry)
        except Refusal as refusal:
            ctx.pass_over(_subject(ctx, entry), refusal)
    if not ctx.batch:
        raise _all_passed_over(cmd, ctx)


def _amended_result(ctx: Context, target: int, amendment: LogEntry) -> Fields:
    """The result of entry `target` under one more amendment. Refused if it would have none."""
    row, entry, earlier = next(ctx.timeline.load([ctx.tx.row(target)]))
    amendments = [*earlier, amendment]
    try:
        objects = objects_for(ctx.tx, target, amended(entry, amendments), row.place)
        house = ctx.timeline.house(row.place)
        applied = apply(ctx.tx.rules, objects, house, entry, row.place, amendments)
        refusal, result = applied.refusal, applied.trace.result if applied.trace else {}
    except Refusal as unreadable:
        refusal = unreadable
    if refusal:
        cause = f"So amended, #{target} would be without effect. {refusal.error}"
        raise Refusal(cause, refusal.hint, refusal.code, field=refusal.field)
    return result


def _subject(ctx: Context, entry: LogEntry) -> int | None:
    """The object that an entry is about; for an amendment, the one that its target names."""
    if isinstance(entry.event, Amend):
        return ctx.tx.row(entry.event.target).object
    return object_id(entry.number, entry.event)


def _all_passed_over(cmd: BaseCommand, ctx: Context) -> Refusal:
    first = next(iter(ctx.group.refused.values()))
    if (count := len(ctx.group.refused)) == 1:
        return first
    cause = f"`{cmd.spec.name}` is refused for each of those {count:,} objects. {first.error}"
    return Refusal(cause, first.hint, first.code, field=first.field)


def new_entry(
    cmd: BaseCommand, event: Event, number: int, batch: int, author: str, time: datetime
) -> LogEntry:
    return LogEntry(
        number=number,
        time=timestamp(time),
        author=author,
        batch=batch,
        event=event,
        after=cmd.after if isinstance(cmd, StoryCommand) else None,
        settles=cmd.settles,
        note=cmd.note,
        secret=cmd.secret and cmd.spec.event is not Add,  # `add --secret` hides the object instead
    )


def check_expected(last: int, expected: int | None) -> None:
    """Refuse if `--expect` names another entry than the last."""
    if expected is not None and expected != last:
        raise Refusal(
            f"The last entry is #{last}, not #{expected}.",
            "see `log`: the command may have landed already, or someone else has written.",
            "stale",
            field="expect",
        )
