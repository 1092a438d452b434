"""A haul into the log, as one batch of `add` entries."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from events import codec
from events.errors import Refusal
from projections.append import Draft
from projections.ruleset import name_key
from projections.store import Store
from tracker.answers import Imported
from tracker.commands import catalog, execute, objects
from tracker.commands.catalog import Command
from tracker.commands.context import Desk, Hand
from tracker.importers.plan import MAX_OBJECTS, ImportPlan, ImportRow, RowRef, too_many
from tracker.inputs import options, values
from tracker.reports.presenter import fields_of


def add_all(store: Store, hand: Hand, plan: ImportPlan, steering: Mapping[str, Any]) -> Imported:
    if not plan.lots and not plan.faults:
        raise Refusal(
            "\n".join([f"{plan.source} lists no object to import.", *plan.skipped[:20]]),
            "check that it is the file that you meant.",
        )
    dry_run = steering.get("dry_run", False)
    with store.writing(dry_run=dry_run) as tx:
        execute.check_expected(tx.head.number, steering.get("expect"))
        desk = Desk(tx, hand)
        add = catalog.find(desk.game, "add")
        lots = _bound(plan, add)
        if sum(lot.given.get("count", 1) for lot in lots) > MAX_OBJECTS:
            raise too_many(plan.source)
        lots = _told_apart(desk, plan, lots)
        drafts: list[Draft] = []
        for spot, given in lots:
            try:
                drafts += objects.draft(
                    desk, add, _steered(given, steering), desk.first + len(drafts)
                )
            except Refusal as refusal:
                plan.fault(spot, refusal)
        if plan.faults:
            raise plan.refusal()
        written = execute.write(tx, drafts)
    count = "1 object" if len(drafts) == 1 else f"{len(drafts):,} objects"
    warnings = [*plan.warnings, *written.warnings]
    written = evolve(written, summary=f"Imported {count}.", warnings=warnings)
    return Imported(
        **fields_of(execute.unnumbered(written) if dry_run else written),
        format=plan.format,
        read=[_shown(add, lot.given) for lot in lots],
        ignored=plan.ignored,
        skipped=plan.skipped,
    )


def _bound(plan: ImportPlan, add: Command) -> list[ImportRow]:
    lots = []
    for spot, given in plan.lots:
        try:
            lots.append(ImportRow(spot, catalog.bind(add, (), given)))
        except Refusal as refusal:
            plan.fault(spot, refusal)
    return lots


def _steered(given: Mapping[str, Any], steering: Mapping[str, Any]) -> dict[str, Any]:
    notes = "\n".join(each["note"] for each in (steering, given) if "note" in each)
    secret = steering.get("secret") or given.get("secret", False)
    return {**given, "secret": secret, **({"note": values.prose(notes)} if notes else {})}


def _told_apart(desk: Desk, plan: ImportPlan, lots: list[ImportRow]) -> list[ImportRow]:
    """Where two holders have an object of one name, add the holder's name to it.

    One of the two may be in the campaign already, and then keeps its name. A name that one holder
    has twice is left to be refused, which also stops a file from being imported again.
    """
    owners: dict[str, set[str]] = defaultdict(set)
    for obj in desk.present(None):
        owners[name_key(obj.name)].add(name_key(obj.holder or obj.part_of or ""))
    for _, given in lots:
        for name in _names(given):
            owners[name].add(name_key(_owner(given)))
    apart, seen = [], dict[tuple[str, str], RowRef]()
    for spot, given in lots:
        name, owner = given["name"], _owner(given)
        if (first := seen.setdefault((name_key(name), name_key(owner)), spot)) != spot:
            cause = f"{values.quoted(name)} is also the name in {first.label.lower()}."
            hint = "give each a name of its own, or make them one row with a quantity."
            plan.fault(spot, Refusal(cause, hint))
            continue
        try:
            if owner and any(len(owners[each]) > 1 for each in _names(given)):
                name = values.label(f"{name} ({owner})")
            apart.append(ImportRow(spot, given | {"name": name}))
        except Refusal as refusal:
            plan.fault(spot, refusal)
    return apart


def _owner(given: Mapping[str, Any]) -> str:
    return given.get("holder") or given.get("part_of") or ""


def _names(given: Mapping[str, Any]) -> list[str]:
    """A lot's name and, if it is several objects, the name of the first."""
    name = name_key(given["name"])
    return [name, f"{name} 1"] if given.get("count", 1) > 1 else [name]


def _shown(add: Command, given: Mapping[str, Any]) -> dict[str, str]:
    return {
        each.name: options.show(each, codec.unstructure(given[each.name]))
        for each in add.options
        if each.name in given
    }
