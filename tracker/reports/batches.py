"""One sentence for a command that wrote several entries."""

from collections.abc import Sequence

from events import model
from projections.payments import payments
from projections.replay import AnyApplied
from tracker.games.kit import plural
from tracker.inputs.values import listed, numbered
from tracker.reports import correction_sentences
from tracker.reports.narration import Narrator
from tracker.reports.templates import using


def is_told_one_by_one(batch: Sequence[AnyApplied]) -> bool:
    """Whether a batch is no one thing done to many objects.

    Pieces are split off for the next entry, and a ship's namesake has a repair of its own.
    """
    return any(isinstance(each.event, model.Use | model.ShipRepair) for each in batch)


def batch_summary(narrator: Narrator, batch: Sequence[AnyApplied]) -> str | None:
    """The sentence for a whole batch, or `None` if its first entry's says it all."""
    first = batch[0].event
    if len(batch) > 1 and is_told_one_by_one(batch):
        told = (each for each in batch if not isinstance(each.event, model.Use))
        return " ".join(map(narrator.summary, told))
    if isinstance(first, model.Give):  # another object may be taken out of what is given
        batch = [each for each in batch if isinstance(each.event, model.Give)]
    if len(batch) == 1:
        return None
    settles = f" Dispute #{n} is settled." if (n := batch[0].entry.settles) else ""
    if isinstance(first, model.Amend):
        targets = [each.event.target for each in batch if isinstance(each.event, model.Amend)]
        changes = correction_sentences.changes(narrator, batch[0].entry.number, first)
        return f"Amended {numbered(targets)}: {changes}.{settles}"
    if isinstance(first, model.Visibility):
        targets = [each.event.target for each in batch if isinstance(each.event, model.Visibility)]
        done = "hidden from the players" if isinstance(first, model.HideEntry) else "revealed"
        return f"{numbered(targets)} are {done}.{settles}"
    return f"{_story(narrator, batch)}.{settles}"


_DONE = {
    "reveal": "revealed",
    "hide": "hidden from the players",
    "open": "opened",
    "close": "closed",
    "sell": "sold",
    "remove": "gone from the campaign",
}


def _story(narrator: Narrator, batch: Sequence[AnyApplied]) -> str:
    objects = plural(len({each.object for each in batch}), "object")
    total = sum(paid.amount for each in batch for paid in payments(each))
    price = f", for {narrator.money(abs(total))} in all" if total else ""
    match event := batch[0].event:
        case model.Attack(miss=True):
            return f"{event.by or 'The attack'} misses {objects}{using(event)}"
        case model.Attack(by=str(by)):
            return f"{by} hits {objects}{using(event)}; the damage roll is {event.amount}"
        case model.Attack():
            return f"{objects} are hit{using(event)}; the damage roll is {event.amount}"
        case model.RepairEvent(by=str(by)):
            return f"{by} works on {objects}{price}"
        case model.RepairEvent():
            return f"Work is done on {objects}{price}"
        case model.Add():
            holders = dict.fromkeys(getattr(each.event, "holder", None) for each in batch)
            whose = f", held by {listed(filter(None, holders), most=5)}" if any(holders) else ""
            return f"Added {objects}{whose}{price}"
        case model.Give():
            return f"{objects} go to {event.holder}"
        case model.Put(in_=int(container)):
            return f"{objects} go into {narrator.name(container)}"
        case _ if event.type in _DONE:
            return f"{objects} are {_DONE[event.type]}{price}"
        case model.Override():
            return f"The GM rules on {objects}"
        case model.Set(verb=None):
            return f"Changed {objects}: {narrator.settings(event)}".removesuffix(": ")
        case _:
            rule, who = f"the {event.command} rule", getattr(event, "by", None)
            done = f"{who} applies {rule}" if who else f"The {event.command} rule is applied"
            return f"{done} to {objects}{using(event)}{price}"
