"""Writes an `ImportPlan` to the log as one batch."""

from collections.abc import Callable, Mapping, Sequence

from attrs import define, evolve, field

from events.errors import BadFile, Refusal
from events.model import Add, Override, Set
from projections.listing import can_contain
from projections.ruleset import AnyObjectState, MissingStats
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers.asked import Imported
from tracker.answers.written import Written
from tracker.commands import catalog, targets
from tracker.commands.context import Context
from tracker.commands.execute import add_to_batch, check_expected, write
from tracker.commands.naming import Owner
from tracker.commands.objects import new_objects
from tracker.games.kit import plural
from tracker.importers import containers, naming, update
from tracker.importers.parsing import ParsedRow, parse_rows
from tracker.importers.plan import MAX_OBJECTS, ImportOptions, ImportPlan, too_many_objects
from tracker.inputs import values
from tracker.reports.presenter import fields_of
from tracker.reports.written import as_dry_run, written

_NO_CHANGE = Written(entry=None, entries=[], summary="")
_STACKS_NOTICE = (
    "A quantity made numbered objects, or a name got its holder's in brackets."
    " With --stacks, each row is one stack under its own name."
)


def write_batch(
    store: Store,
    new_context: Callable[[Transaction], Context],
    plan: ImportPlan,
    options: ImportOptions,
) -> Imported:
    """Add or update every row's objects in one transaction, or refuse with all the rows' errors."""
    if not plan.rows and not plan.errors:
        raise BadFile(
            "\n".join([f"{plan.source} lists no object to import.", *plan.skipped[:20]]),
            "check that it is the file that you meant.",
        )
    with store.write(dry_run=options.dry_run) as tx:
        check_expected(tx.head.number, options.expect)
        ctx, existing = new_context(tx), targets.present(tx, None)
        ctx.objects |= {obj.id: obj for obj in existing}
        present = {Owner.of(obj).key(obj.name): obj for obj in existing}
        rows, notices = _named_rows(ctx, plan, options, present)
        objects = _RowWriter(ctx, plan, present, options).write(rows)
        plan.raise_errors()
        answer = written(tx, ctx.batch, write(ctx)) if ctx.batch else _NO_CHANGE
    whole_party = plan.format in {"spreadsheet", "notes"} and not options.holder
    missing = update.not_in_file(existing, rows, whole_party=whole_party) if options.update else []
    if unrated := values.listed(obj.name for obj in objects.values() if obj.unrated):
        notices.append(f"Unrated, until `set` gives the stats that an attack needs: {unrated}.")
    answer = evolve(
        answer,
        summary=_summary(ctx, updating=options.update),
        warnings=[*plan.warnings, *answer.warnings],
        notices=[*answer.notices, *notices],
    )
    return Imported(
        **fields_of(as_dry_run(answer) if options.dry_run else answer),
        format=plan.format,
        read=[row.as_text(unrated=objects[row].unrated) for row in rows],
        ignored=plan.ignored,
        skipped=plan.skipped,
        missing=missing,
    )


def _summary(ctx: Context, *, updating: bool) -> str:
    if not ctx.batch:
        return "Nothing to change: the campaign already has all that the file lists."
    added = plural(sum(isinstance(each.event, Add) for each in ctx.batch), "object")
    updated = plural(sum(isinstance(each.event, Set) for each in ctx.batch), "object")
    return f"Updated {updated}, and added {added}." if updating else f"Imported {added}."


def _named_rows(
    ctx: Context,
    plan: ImportPlan,
    options: ImportOptions,
    present: Mapping[naming.Key, AnyObjectState],
) -> tuple[list[ParsedRow], list[str]]:
    """The rows in the order of writing, and a notice if `--stacks` would have changed them."""
    stacks = options.stacks or plan.format != "spreadsheet"
    rows = parse_rows(plan, catalog.find(ctx.game, "add"), stacks=stacks)
    rows = containers.arrange(plan, rows, present.values(), options.holder)
    new = naming.follow_earlier_import(rows, present) if options.update else rows
    if sum(row.cmd.count or 1 for row in rows) > MAX_OBJECTS:
        raise too_many_objects(plan.source)
    is_renamed = not stacks and naming.append_owners(new, present.values())
    naming.number_names(plan, rows)
    is_numbered = not stacks and any(row.names[1:] for row in rows)
    return rows, [_STACKS_NOTICE] if is_renamed or is_numbered else []


@define
class _RowWriter:
    """Adds the rows' entries to a batch. A row that is refused becomes an error in the plan."""

    _ctx: Context
    _plan: ImportPlan
    _present: Mapping[naming.Key, AnyObjectState]
    _options: ImportOptions
    _ids: dict[ParsedRow, int] = field(factory=dict)
    """The first object of each row that has been written."""
    _lacking: set[tuple[str, bool]] = field(factory=set)
    """Stats, with or without a value, that were too few. Trying them again doubles the time."""

    def write(self, rows: Sequence[ParsedRow]) -> dict[ParsedRow, AnyObjectState]:
        """Write the rows, and return the first object of each as the batch leaves it."""
        for row in rows:
            try:
                notes = "\n".join(filter(None, (self._options.note, row.cmd.note)))
                secret = self._options.secret or row.cmd.secret
                cmd = evolve(row.cmd, secret=secret, note=values.prose(notes) if notes else None)
                self._ids[row] = self._write(evolve(row, cmd=cmd))
            except Refusal as refusal:
                self._plan.add_error(row.row.ref, refusal)
        return {row: self._ctx.objects[target] for row, target in self._ids.items()}

    def _write(self, row: ParsedRow) -> int:
        """Update those of a row's objects that exist, add the others, and give the first's id."""
        old = {name: self._present.get(row.owner.key(name)) for name in row.names}
        container, first = self._container(row), old[row.name]
        for obj in filter(None, old.values()):
            if not self._options.update:
                raise _already_there(obj)
            update.update(self._ctx, obj, row, container)
        target = first.id if first else self._ctx.next_number
        if new_names := [name for name, obj in old.items() if obj is None]:
            for event in new_objects(row.cmd, self._ctx, new_names, container):
                self._add(row, event)
        return target

    def _container(self, row: ParsedRow) -> AnyObjectState | None:
        outer = row.container
        target = self._ids.get(outer) if isinstance(outer, ParsedRow) else outer and outer.id
        container = self._ctx.objects[target] if target else None
        if container is None or can_contain(container):
            return container
        self._plan.warnings.append(f"{row.name} is not in {container.name}, which is destroyed.")
        row.cmd = evolve(row.cmd, holder=row.holder)
        return None

    def _add(self, row: ParsedRow, event: Add) -> None:
        """Add an object, unrated if it lacks a stat, and then any damage that its row gives."""
        ctx, target = self._ctx, self._ctx.next_number
        if row.cmd.given.get("hidden") is False and not row.cmd.secret:
            event = evolve(event, hidden=False)  # even in a hidden container
        # A coded game may take an object without any stat, but only a sheet can mean it that way.
        is_blank = not (event.game or ctx.game.file or self._plan.format == "spreadsheet")
        given = repr(event.game), event.value is None
        if is_blank or given in self._lacking:
            event = evolve(event, unrated=True)
        try:
            add_to_batch(row.cmd, ctx, [event])
        except MissingStats:
            self._lacking.add(given)
            add_to_batch(row.cmd, ctx, [evolve(event, unrated=True)])
        if row.row.damage and not ctx.objects[target].unrated:
            add_to_batch(row.cmd, ctx, [Override(object=target, damage=row.row.damage)])


def _already_there(obj: AnyObjectState) -> BadFile:
    whose = obj.holder or obj.part_of
    where = f"{whose} already has" if whose else "There is already"
    return BadFile(
        f"{where} an object called {values.quoted(obj.name)}.",
        "to bring a file in again, give --update. If it is another object, rename it.",
    )
