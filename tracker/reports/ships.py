"""Each ship's status, what its repair would take, and how a command changed it."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from attrs import evolve

from events.model import ShipRepair
from projections.append import Changes
from projections.names import name_key
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState, Status
from projections.ships import Whole, ships
from projections.transaction import Transaction
from tracker.answers.written import Ship, ShipChange
from tracker.games.kit import plural
from tracker.reports.presenter import Presenter


def ship(presenter: Presenter, whole: Whole[AnyObjectState], *, quote: bool) -> Ship:
    find = presenter.model.objects().get
    parts = [presenter.object(part, find) for part in whole.parts]
    for index, part in enumerate(whole.parts):
        if whole.is_vital(part):
            parts[index] = evolve(parts[index], part_of=whole.name, vital=True)
    cost, days = _full_repair(presenter, whole) if quote else (None, None)
    status = whole.status(part.passages for part in parts)
    return Ship(
        name=whole.name,
        status=status,
        parts=parts,
        cost=cost,
        days=days,
        unit=presenter.model.coins().unit,
    )


def _full_repair(
    presenter: Presenter, whole: Whole[AnyObjectState]
) -> tuple[Decimal | None, Decimal | None]:
    """What `ship-repair` would cost, and its slowest part's days, if it would mend them all."""
    from tracker.commands.ships import of_namesake

    model, event = presenter.model, ShipRepair(ship=whole.name)
    harmed = {part.id: part for part in whole.parts if part.status != "intact"}
    if not all(part.has_numbers for part in harmed.values()):
        return None, None
    namesakes = (of_namesake(presenter.game, event, o) for o in harmed.values() if not o.part_of)
    house = model.house()
    repairs = [model.what_if(each, harmed, house) for each in (event, *namesakes)]
    outcomes = [outcome for each in repairs for outcome in each.outcomes]
    if {each.object for each in outcomes if each.after and each.after.status == "intact"} != {
        *harmed
    }:
        return None, None
    cost, days = _totals(repairs)
    return cost, days if harmed else Decimal(0)


def _totals(repairs: Sequence[AnyApplied]) -> tuple[Decimal | None, Decimal | None]:
    """The cost of some repairs, and the days of their slowest part."""
    costs = [each.trace.result.get("cost") for each in repairs if each.trace]
    traces = [each.trace for each in repairs if each.trace]
    traces += (outcome.trace for each in repairs for outcome in each.outcomes)
    reported = (each.result.get("days_spent", each.result.get("days")) for each in traces)
    days = [Decimal(each) for each in reported if isinstance(each, int | Decimal)]
    cost = None if None in costs else sum(map(Decimal, filter(None, costs)), Decimal(0))
    return cost, max(days, default=None)


def on_repair(presenter: Presenter, batch: Sequence[AnyApplied]) -> list[str]:
    """A sentence with a ship repair's days, and its whole price if that is in several entries."""
    if not isinstance(batch[0].event, ShipRepair):
        return []
    cost, days = _totals(batch)
    sums = [presenter.narrator.money(cost)] if cost and batch[1:] else []
    sums += [plural(days, "day")] if days else []
    return [f"In all, it takes {' and '.join(sums)}."] if sums else []


def statuses(
    presenter: Presenter, objects: Iterable[AnyObjectState]
) -> dict[str, tuple[str, Status]]:
    """By `name_key`, the name and the status of each ship among some objects."""
    condition = presenter.narrator.condition
    return {
        key: (each.name, each.status(condition(part).passages for part in each.parts))
        for key, each in ships(obj for obj in objects if not obj.removed).items()
    }


def between(
    presenter: Presenter, old: Mapping[int, AnyObjectState], new: Mapping[int, AnyObjectState]
) -> list[ShipChange]:
    """The ships that there are in both of two states of their parts, and whose status differs."""
    before, after = statuses(presenter, old.values()), statuses(presenter, new.values())
    return [
        ShipChange(name=name, before=before[key][1], after=status)
        for key, (name, status) in after.items()
        if key in before and before[key][1] != status
    ]


def changed(tx: Transaction, presenter: Presenter, changes: Changes) -> list[ShipChange]:
    """How an append changed the status of ships. Only those that it may have are read."""

    def bearing(obj: AnyObjectState | None) -> object:
        return obj and (obj.part_of or obj.name, obj.vital, obj.status, obj.removed)

    pairs = [
        pair
        for pair in changes.objects.values()
        if bearing(pair[0]) != bearing(pair[1]) or _is_holed(pair[1])
    ]
    keys = {name_key(obj.part_of or obj.name) for pair in pairs for obj in pair if obj}
    if not (new := tx.ship_parts(keys)):
        return []
    old = {key: obj for key, obj in new.items() if key not in changes.objects}
    old |= {
        key: obj
        for key, (obj, _) in changes.objects.items()
        if obj and name_key(obj.part_of or obj.name) in keys
    }
    return between(presenter, old, new)


def in_story(
    presenter: Presenter, wholes: Mapping[str, Whole[AnyObjectState]], batch: Sequence[AnyApplied]
) -> list[ShipChange]:
    """How a command changes the status of any of these ships, at its place in today's story."""
    pairs = [(o.before, o.after) for e in batch for o in e.outcomes if o.before and o.after]
    keys = {
        name_key(new.part_of or new.name)
        for old, new in pairs
        if old.status != new.status or _is_holed(new)
    }
    parts = (part for key in sorted(keys & wholes.keys()) for part in wholes[key].parts)
    states = (presenter.model.state(part.id, batch[0].place) for part in parts)
    before = {obj.id: obj for obj in states if obj}
    return between(presenter, before, before | {new.id: new for _, new in pairs})


def _is_holed(obj: AnyObjectState | None) -> bool:
    """Whether an object may have gained or lost a passage, although its status is the same."""
    return obj is not None and obj.status == "disabled"
