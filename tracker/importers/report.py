"""Carries out a plan, or only tries it, and gives the answer."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from events.errors import BadFile
from events.model import Add, Earn, Set
from projections.listing import qualified_name
from projections.names import name_key
from projections.payments import PARTY
from projections.ruleset import AnyObjectState
from tracker.answers.imports import Imported, ImportPlan, ImportRow, UnreadCell
from tracker.answers.written import Written
from tracker.commands.context import Context
from tracker.commands.execute import write
from tracker.commands.naming import Owner
from tracker.games.kit import plural
from tracker.importers.batch import ImportBatch
from tracker.importers.names import split_quantity
from tracker.importers.plan import Plan, Row
from tracker.inputs import values
from tracker.reports.presenter import fields_of
from tracker.reports.written import as_dry_run, written

_NO_CHANGE = Written(entry=None, entries=[], summary="")


def planned(ctx: Context, plan: Plan) -> ImportPlan:
    batch, show = ImportBatch.of(ctx, plan), plan.game.coins.show
    if batch.earned:
        plan.notices.append(f"Into purses: {values.listed(batch.earned, most=40)}.")
    return ImportPlan(
        format=plan.format,
        rows=[
            ImportRow(id=row.id, options=batch.as_text(row), error=str(row.error or "") or None)
            for row in batch.rows
        ],
        coins=[
            ImportRow(id=number, options={"money": show(amount), "holder": holder or PARTY})
            for number, holder, amount in plan.coins
        ],
        questions=plan.questions,
        unread=_unread(batch.rows),
        columns=plan.columns,
        skipped=plan.skipped,
        notices=plan.notices,
        warnings=[*plan.warnings, *ctx.warnings],
    )


def imported(ctx: Context, plan: Plan) -> Imported:
    """Write the plan as one batch, or refuse with all its open questions or its rows' errors."""
    plan.check_answered()
    if not (plan.objects or plan.coins):
        cause = "\n".join([f"{plan.source} lists no object to import.", *plan.skipped[:20]])
        raise BadFile(cause, "check that it is the file that you meant.")
    existing, options = list(ctx.objects.values()), plan.options
    batch = ImportBatch.of(ctx, plan)
    if errors := {row.id: row.error for row in batch.rows if row.error}:
        lines = (f"{plan.noun.capitalize()} {n}: {each.error}" for n, each in errors.items())
        hints = list(dict.fromkeys(each.hint for each in errors.values()))[:10]
        cause = "\n".join([f"Nothing was imported from {plan.source}.", *lines])
        raise BadFile(cause, "\n".join(hints))
    answer = written(ctx.tx, ctx.batch, write(ctx), ctx.warnings) if ctx.batch else _NO_CHANGE
    objects = (ctx.objects[each] for each in batch.ids.values())
    if unrated := values.listed(obj.name for obj in objects if obj.unrated and obj.quantity == 1):
        plan.notices.append(f"Unrated, until you set the stats that an attack needs: {unrated}.")
    missing = _not_in_file(plan, existing, batch.rows) if options.update else []
    answer = evolve(
        answer,
        summary=_summary(ctx, updating=options.update),
        warnings=[*plan.warnings, *answer.warnings],
        notices=[*answer.notices, *plan.notices],
    )
    return Imported(
        **fields_of(as_dry_run(answer) if options.dry_run else answer),
        format=plan.format,
        read=list(map(batch.as_text, batch.rows)),
        unread=_unread(batch.rows),
        ignored=[header for header, option in plan.columns.items() if option is None],
        skipped=plan.skipped,
        missing=missing,
    )


def _unread(rows: Sequence[Row]) -> list[UnreadCell]:
    return [UnreadCell(row=r.id, name=r.name, **each._asdict()) for r in rows for each in r.unread]


def _summary(ctx: Context, *, updating: bool) -> str:
    if not ctx.batch:
        return "Nothing to change: the campaign already has all that the file lists."
    added = plural(sum(isinstance(each.event, Add) for each in ctx.batch), "object")
    updated = plural(sum(isinstance(each.event, Set) for each in ctx.batch), "object")
    coins = ", with coins" if any(isinstance(each.event, Earn) for each in ctx.batch) else ""
    start = f"Updated {updated}, and added" if updating else "Imported"
    return f"{start} {added}{coins}."


def _not_in_file(plan: Plan, existing: Iterable[AnyObjectState], rows: Sequence[Row]) -> list[str]:
    """The objects that the file lacks: its owners' or, if it is the whole party's, any holder's.

    Those that it has but skips, as it does a row that is sold, get a notice instead.
    """
    is_party = plan.format in {"spreadsheet", "notes"} and not plan.options.holder
    named = {row.owner.key(row.name) for row in rows}
    named |= {row.owner.key(row.container.name) for row in rows if row.container}
    owners = {name_key(row.owner.holder or row.owner.part_of or "") for row in rows}
    skipped = {
        (name_key((split_quantity(text) or [text])[0]), name_key(holder or ""))
        for text, holder in plan.passed_over
    }
    missing, gone = list[str](), list[str]()
    for obj in (each for each in existing if Owner.of(each).key(each.name) not in named):
        if name_key(obj.holder or obj.part_of or "") in owners or (is_party and obj.holder):
            keys = {(name_key(obj.name), name_key(holder or "")) for holder in (obj.holder, None)}
            (gone if keys & skipped else missing).append(qualified_name(obj))
    if gone:
        plan.notices.append(
            f"Gone or skipped in the file, but kept until you `sell`, `use` or `remove` them:"
            f" {values.listed(gone, most=40)}."
        )
    return missing
