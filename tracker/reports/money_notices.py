"""Sentences on what a command did to purses, to refunds and to prices."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from events.model import Refund, Settle
from projections import money, places
from projections.coins import Coins
from projections.money import PURSE
from projections.payments import ZERO, payer_key, payments
from projections.places import Place
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from tracker.inputs.values import numbered


def _subject(who: str | None) -> str:
    return who or PURSE.capitalize()


def of_new_entries(model: ReadModel, batch: Sequence[AnyApplied]) -> list[str]:
    """What is left in each purse that the entries at the story's end have moved."""
    if isinstance(event := batch[0].event, Settle):
        return list(_on_settled(model, event))
    if not any(each.amount or each.opens_purse for entry in batch for each in payments(entry)):
        return []
    return list(on_purses(model.up_to(batch[0].entry.number - 1), model, is_past=False))


def _on_settled(model: ReadModel, event: Settle) -> Iterator[str]:
    for who, amount in money.totals(event.refunds).items():
        if payer_key(who) in model.purses():
            command, option = ("earn", "--to") if amount > 0 else ("pay", "--by")
            line = f"{command} {abs(amount):f}{f' {option} {who}' if who else ''}"
            yield f"That dates from before the purse was kept. To count it there: `{line}`."


def of_changed_past(
    then: ReadModel, now: ReadModel, objects: Collection[int] | None, since: Place | None
) -> list[str]:
    """The purses and the refunds that differ or, failing refunds, the other prices that do."""
    saved = savings(then, now, objects, since) if since else []
    repriced: Sequence[int] | None = sorted({each.entry for each in saved})
    if (then.sessions(), money.settled(then)) != (now.sessions(), money.settled(now)):
        repriced = None
    refunds = list(_on_refunds(then, now, repriced))
    kept = {*then.purses(), *now.purses()}
    others = [each for each in saved if payer_key(each.who) not in kept]
    return [*on_purses(then, now, is_past=True), *(refunds or on_savings(others, now.coins()))]


def on_purses(then: ReadModel, now: ReadModel, *, is_past: bool) -> Iterator[str]:
    show = now.coins().show
    for key, purse in (then.purses() | now.purses()).items():
        old = then.purses()[key].balance if key in then.purses() else None
        was = ""
        if is_past and old is not None:
            was = f" (it was {show(abs(old))}{' short' * (old < 0)})"
        if key not in now.purses():
            yield f"{purse.who or 'The party'} has no purse any more{was}."
        elif purse.is_shown and purse.balance != old:
            amount = show(abs(purse.balance))
            if purse.balance < 0:
                yield f"{_subject(purse.who)} is {amount} short{was}."
            elif is_past or old is None or purse.balance > old:
                yield f"{_subject(purse.who)} now has {amount}{was}."
            else:
                yield f"{_subject(purse.who)} has {amount} left."


def _on_refunds(then: ReadModel, now: ReadModel, numbers: Sequence[int] | None) -> Iterator[str]:
    """A sentence for each payer whose refund on some entries, or on any, is not what it was."""
    old, new = (set(money.refunds_due(m, money.lines(m, numbers))) for m in (then, now))
    changed = sorted(old ^ new, key=lambda each: (each.entry, payer_key(each.who)))
    for who in dict.fromkeys(each.who for each in changed):
        entries = sorted({each.entry for each in changed if each.who == who})
        due = sum((each.amount for each in new - old if each.who == who), ZERO)
        state = f"{'is owed' if due > 0 else 'owes'} {now.coins().show(abs(due))}"
        yield f"{_subject(who)} {state if due else 'is square'} (see {numbered(entries)})."


def savings(
    then: ReadModel, now: ReadModel, objects: Collection[int] | None, since: Place
) -> list[Refund]:
    """By entry and payer, how much less is paid after the story changed from a place on.

    Only the entries of `objects` are compared; `None` means any object.
    """
    numbers = [n for n in now.money_entries(objects, places.root(since)) if n <= then.last]
    return money.differences(then, now, numbers)


def on_savings(differences: Iterable[Refund], coins: Coins) -> list[str]:
    """A sentence for each payer who pays more or less."""
    differences = list(differences)
    return [
        f"{_subject(who)} is {coins.show(abs(amount))} {'better' if amount > 0 else 'worse'} off"
        f" (see {numbered([each.entry for each in differences if each.who == who])})."
        for who, amount in money.totals(differences).items()
    ]
