"""Writes an `ImportPlan` to the log as one batch of `add` entries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from events import codec
from events.errors import Refusal
from projections.append import Draft
from projections.ruleset import AnyObjectState, name_key
from projections.store import Store
from tracker.answers import Imported
from tracker.commands import catalog, execute, objects
from tracker.commands.catalog import Command
from tracker.commands.context import Desk, Hand
from tracker.importers.plan import MAX_OBJECTS, ImportPlan, RowRef, too_many_objects
from tracker.inputs import options, values
from tracker.reports.presenter import fields_of


@frozen(kw_only=True)
class ImportOptions:
    """The options that apply to the whole import."""

    note: str | None = None
    secret: bool = False
    dry_run: bool = False
    expect: int | None = None


@frozen(kw_only=True)
class _ParsedRow:
    """A row's parsed `options`, and typed copies of those that this module reads.

    `owner` is the holder, or else the ship that the object is part of, or else "".
    """

    ref: RowRef
    options: Mapping[str, object]
    name: str
    owner: str
    count: int
    note: str | None

    def renamed(self, name: str) -> "_ParsedRow":
        return evolve(self, name=name, options={**self.options, "name": name})

    @property
    def name_keys(self) -> list[str]:
        """The keys of the row's name and, if it adds several objects, of the first one's name."""
        key = name_key(self.name)
        return [key, f"{key} 1"] if self.count > 1 else [key]


def write_batch(
    store: Store, hand: Hand, plan: ImportPlan, import_options: ImportOptions
) -> Imported:
    """Add every row's objects in one transaction, or refuse with the errors of all the rows."""
    if not plan.rows and not plan.errors:
        raise Refusal(
            "\n".join([f"{plan.source} lists no object to import.", *plan.skipped[:20]]),
            "check that it is the file that you meant.",
        )
    with store.writing(dry_run=import_options.dry_run) as tx:
        execute.check_expected(tx.head.number, import_options.expect)
        ctx = Desk(tx, hand)
        add = catalog.find(ctx.game, "add")
        rows = _parse_rows(plan, add)
        if sum(row.count for row in rows) > MAX_OBJECTS:
            raise too_many_objects(plan.source)
        rows = _disambiguate_names(plan, rows, ctx.present(None))
        batch: list[Draft] = []
        for row in rows:
            try:
                merged = _merge_options(row, import_options)
                batch += objects.draft(ctx, add, merged, ctx.first + len(batch))
            except Refusal as refusal:
                plan.add_error(row.ref, refusal)
        plan.raise_errors()
        written = execute.write(tx, batch)
    count = "1 object" if len(batch) == 1 else f"{len(batch):,} objects"
    warnings = [*plan.warnings, *written.warnings]
    written = evolve(written, summary=f"Imported {count}.", warnings=warnings)
    return Imported(
        **fields_of(execute.unnumbered(written) if import_options.dry_run else written),
        format=plan.format,
        read=[_options_as_text(row, add) for row in rows],
        ignored=plan.ignored,
        skipped=plan.skipped,
    )


def _parse_rows(plan: ImportPlan, add: Command) -> list[_ParsedRow]:
    """The rows whose options parse. Each of the others becomes an error in the plan."""
    rows = []
    for ref, raw in plan.rows:
        try:
            parsed = catalog.bind(add, (), raw)
        except Refusal as refusal:
            plan.add_error(ref, refusal)
            continue
        rows.append(
            _ParsedRow(
                ref=ref,
                options=parsed,
                name=parsed["name"],
                owner=parsed.get("holder") or parsed.get("part_of") or "",
                count=parsed.get("count", 1),
                note=parsed.get("note"),
            )
        )
    return rows


def _disambiguate_names(
    plan: ImportPlan, rows: Sequence[_ParsedRow], existing: Iterable[AnyObjectState]
) -> list[_ParsedRow]:
    """Where two owners have an object of the same name, append the owner: "Dagger (Smith)".

    An object that is already in the campaign keeps its name. A name that one owner has twice is
    not changed, so it is refused, which also stops a file from being imported again.
    """
    owners_by_name: dict[str, set[str]] = defaultdict(set)
    for obj in existing:
        owners_by_name[name_key(obj.name)].add(name_key(obj.holder or obj.part_of or ""))
    for row in rows:
        for key in row.name_keys:
            owners_by_name[key].add(name_key(row.owner))

    unique = []
    first_rows: dict[tuple[str, str], RowRef] = {}
    for row in rows:
        first = first_rows.setdefault((name_key(row.name), name_key(row.owner)), row.ref)
        if first != row.ref:
            cause = f"{values.quoted(row.name)} is also the name in {first.label.lower()}."
            hint = "give each a name of its own, or make them one row with a quantity."
            plan.add_error(row.ref, Refusal(cause, hint))
        elif row.owner and any(len(owners_by_name[key]) > 1 for key in row.name_keys):
            try:
                unique.append(row.renamed(values.label(f"{row.name} ({row.owner})")))
            except Refusal as refusal:
                plan.add_error(row.ref, refusal)
        else:
            unique.append(row)
    return unique


def _merge_options(row: _ParsedRow, import_options: ImportOptions) -> dict[str, object]:
    """The row's options, combined with the import's `secret` and `note`."""
    merged = {**row.options, "secret": import_options.secret or row.options.get("secret", False)}
    if notes := [note for note in (import_options.note, row.note) if note is not None]:
        merged["note"] = values.prose("\n".join(notes))
    return merged


def _options_as_text(row: _ParsedRow, add: Command) -> dict[str, str]:
    return {
        option.name: options.show(option, codec.unstructure(row.options[option.name]))
        for option in add.options
        if option.name in row.options
    }
