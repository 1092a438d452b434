"""The ledger as an answer: who paid what, and who is owed a refund."""

from collections.abc import Collection, Iterable
from decimal import Decimal

from events import codec
from events.model import Refund
from projections import money, places
from projections.append import Changes
from projections.money import PURSE, ZERO, Line, payer_key
from projections.places import Place
from projections.read_model import ReadModel
from tracker.answers.asked import Balance, Ledger, LedgerLine
from tracker.inputs import names
from tracker.inputs.values import numbered
from tracker.reports.presenter import Presenter


def ledger(presenter: Presenter, holder: str | None) -> Ledger:
    model = presenter.model
    numbers = model.money_entries()
    lines = money.lines(model, numbers)
    priced = {line.entry for line in lines}
    found = balances(lines, money.refunds_due(model, lines))
    if holder is not None:
        payers = [each.who or PURSE for each in found]
        known = [*payers, *(obj.holder for obj in model.present()), *model.party()]
        wanted = names.find_label(holder, known, "Nobody is called", "--holder")
        key = payer_key(None if wanted == PURSE else wanted)
        lines = [line for line in lines if payer_key(line.who) == key]
        found = [each for each in found if payer_key(each.who) == key]
    summaries = {
        applied.entry.number: presenter.narrator.summary(applied)
        for applied in model.select(line.entry for line in lines)
    }
    shown = [
        LedgerLine(**line._asdict(), summary=summaries.get(line.entry, "A cancelled entry."))
        for line in lines
    ]
    return Ledger(
        lines=[line for line in shown if line.amount or line.charged],
        balances=found,
        in_materials=[line for line in shown if line.materials],
        unpriced=[
            each.entry.number
            for each in model.select(number for number in numbers if number not in priced)
            if each.effective and not each.has_numbers
        ],
    )


def balances(lines: Iterable[Line], due: Iterable[Refund]) -> list[Balance]:
    """Each payer's sums over some lines and refunds."""
    refunds = money.totals(due)
    by_payer: dict[str, tuple[str | None, list[Line]]] = {}
    for line in lines:
        if line.amount or line.charged:
            by_payer.setdefault(payer_key(line.who), (line.who, []))[1].append(line)
    for who in refunds:
        by_payer.setdefault(payer_key(who), (who, []))
    by_key = {payer_key(who): amount for who, amount in refunds.items()}
    return [
        Balance(
            who=who,
            spent=sum((line.amount for line in own if line.amount > 0), ZERO),
            earned=sum((-line.amount for line in own if line.amount < 0), ZERO),
            refund=by_key.get(key, ZERO),
        )
        for key, (who, own) in sorted(by_payer.items(), key=lambda each: (not each[0], each[0]))
    ]


def money_notices(then: ReadModel, now: ReadModel, changes: Changes) -> list[str]:
    """The refunds that a change to the past makes due or, failing those, the prices it changes."""
    objects = changes.objects.keys()
    if refunds := refund_notices(then, now, objects):
        return refunds
    return price_notices(then, now, objects, changes.since) if changes.since else []


def price_notices(
    then: ReadModel, now: ReadModel, objects: Collection[int] | None, since: Place
) -> list[str]:
    return saving_notices(savings(then, now, objects, since))


def savings(
    then: ReadModel, now: ReadModel, objects: Collection[int] | None, since: Place
) -> list[Refund]:
    """By entry and payer, how much less is paid after the story changed from a place on.

    Only the entries of `objects` are compared; `None` means any object.
    """
    numbers = [n for n in now.money_entries(objects, places.root(since)) if n <= then.last]
    return money.differences(then, now, numbers)


def saving_notices(differences: Collection[Refund]) -> list[str]:
    """A sentence for each payer who pays more or less."""
    return [
        f"{who or PURSE.capitalize()} is {codec.plain(abs(amount))}"
        f" {'better' if amount > 0 else 'worse'} off"
        f" (see {numbered([each.entry for each in differences if each.who == who])})."
        for who, amount in money.totals(differences).items()
    ]


def refund_notices(then: ReadModel, now: ReadModel, objects: Collection[int]) -> list[str]:
    """A sentence for each refund that differs from what it was.

    The whole ledger is read only if the lines of the changed `objects` differ.
    """
    if not (now.sessions() or then.sessions()):
        return []  # nothing is charged for good until a game session ends
    numbers = now.money_entries(objects) if objects else None
    if numbers is not None and money.lines(now, numbers) == money.lines(then, numbers):
        return []
    old, new = (money.refunds_due(each, money.lines(each)) for each in (then, now))
    was, totals, notices = money.totals(old), money.totals(new), []
    for who in dict.fromkeys([*totals, *was]):
        if (refund := totals.get(who, ZERO)) != was.get(who, ZERO):
            entries = sorted({each.entry for each in {*old} ^ {*new} if each.who == who})
            earlier = " in all" if refund and who in was else ""
            cause = f" (see {numbered(entries)})"
            notices.append(f"{who or PURSE.capitalize()} {_in_words(refund)}{earlier}{cause}.")
    return notices


def _in_words(refund: Decimal) -> str:
    amount = codec.plain(abs(refund))
    return f"is owed {amount}" if refund > 0 else f"owes {amount}" if refund else "is square"
