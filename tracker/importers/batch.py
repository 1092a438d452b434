"""A haul into the log, as one batch of `add` entries."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from events import codec
from events.errors import Refusal
from projections.append import Draft
from projections.game import fold
from projections.store import Store
from tracker import commands, options, recording, story, values
from tracker.answers import Imported
from tracker.commands import Command
from tracker.desk import Desk, Hand
from tracker.importers.haul import MAX_OBJECTS, Haul, Lot, Spot, too_many
from tracker.presenter import fields_of


def add_all(store: Store, hand: Hand, haul: Haul, steering: Mapping[str, Any]) -> Imported:
    if not haul.lots and not haul.faults:
        raise Refusal(
            "\n".join([f"{haul.source} lists no object to import.", *haul.skipped[:20]]),
            "check that it is the file that you meant.",
        )
    dry_run = steering.get("dry_run", False)
    with store.writing(dry_run=dry_run) as ledger:
        recording.check_expected(ledger.head.number, steering.get("expect"))
        desk = Desk(ledger, hand)
        add = commands.find(desk.game, "add")
        lots = _bound(haul, add)
        if sum(lot.given.get("count", 1) for lot in lots) > MAX_OBJECTS:
            raise too_many(haul.source)
        lots = _told_apart(desk, haul, lots)
        drafts: list[Draft] = []
        for spot, given in lots:
            try:
                drafts += story.draft(
                    desk, add, _steered(given, steering), desk.first + len(drafts)
                )
            except Refusal as refusal:
                haul.fault(spot, refusal)
        if haul.faults:
            raise haul.refusal()
        written = recording.write(ledger, drafts)
    objects = "1 object" if len(drafts) == 1 else f"{len(drafts):,} objects"
    warnings = [*haul.warnings, *written.warnings]
    written = evolve(written, summary=f"Imported {objects}.", warnings=warnings)
    return Imported(
        **fields_of(recording.unnumbered(written) if dry_run else written),
        format=haul.format,
        read=[_shown(add, lot.given) for lot in lots],
        ignored=haul.ignored,
        skipped=haul.skipped,
    )


def _bound(haul: Haul, add: Command) -> list[Lot]:
    lots = []
    for spot, given in haul.lots:
        try:
            lots.append(Lot(spot, commands.bind(add, (), given)))
        except Refusal as refusal:
            haul.fault(spot, refusal)
    return lots


def _steered(given: Mapping[str, Any], steering: Mapping[str, Any]) -> dict[str, Any]:
    notes = "\n".join(each["note"] for each in (steering, given) if "note" in each)
    secret = steering.get("secret") or given.get("secret", False)
    return {**given, "secret": secret, **({"note": values.prose(notes)} if notes else {})}


def _told_apart(desk: Desk, haul: Haul, lots: list[Lot]) -> list[Lot]:
    """Where two holders have an object of one name, add the holder's name to it.

    One of the two may be in the campaign already, and then keeps its name. A name that one holder
    has twice is left to be refused, which also stops a file from being imported again.
    """
    owners: dict[str, set[str]] = defaultdict(set)
    for thing in desk.present(None):
        owners[fold(thing.name)].add(fold(thing.holder or thing.part_of or ""))
    for _, given in lots:
        for name in _names(given):
            owners[name].add(fold(_owner(given)))
    apart, seen = [], dict[tuple[str, str], Spot]()
    for spot, given in lots:
        name, owner = given["name"], _owner(given)
        if (first := seen.setdefault((fold(name), fold(owner)), spot)) != spot:
            cause = f"{values.quoted(name)} is also the name in {first.label.lower()}."
            hint = "give each a name of its own, or make them one row with a quantity."
            haul.fault(spot, Refusal(cause, hint))
            continue
        try:
            if owner and any(len(owners[each]) > 1 for each in _names(given)):
                name = values.label(f"{name} ({owner})")
            apart.append(Lot(spot, given | {"name": name}))
        except Refusal as refusal:
            haul.fault(spot, refusal)
    return apart


def _owner(given: Mapping[str, Any]) -> str:
    return given.get("holder") or given.get("part_of") or ""


def _names(given: Mapping[str, Any]) -> list[str]:
    """A lot's name and, if it is several objects, the name of the first."""
    name = fold(given["name"])
    return [name, f"{name} 1"] if given.get("count", 1) > 1 else [name]


def _shown(add: Command, given: Mapping[str, Any]) -> dict[str, str]:
    return {
        each.name: options.show(each, codec.unstructure(given[each.name]))
        for each in add.options
        if each.name in given
    }
