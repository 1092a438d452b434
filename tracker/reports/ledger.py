"""The ledger as an answer: who paid what, what is in each purse, and who is owed a refund."""

from collections.abc import Iterable
from decimal import Decimal

from events.model import Refund
from projections import money
from projections.money import PURSE, PayerLine
from projections.payments import ZERO, payer_key
from projections.purses import Purses
from projections.read_model import ReadModel
from tracker.answers.asked import Balance, Ledger, LedgerLine, Purse
from tracker.inputs import names
from tracker.reports.presenter import Presenter


def ledger(presenter: Presenter, holder: str | None) -> Ledger:
    model = presenter.model
    numbers = model.money_entries()
    lines = money.lines(model, numbers)
    priced = {line.entry for line in lines}
    found = balances(lines, money.refunds_due(model, lines), model.purses())
    if holder is not None:
        payers = [each.who for each in found]
        known = [PURSE, *payers, *(obj.holder for obj in model.present()), *model.party()]
        wanted = names.find_label(holder, known, "Nobody is called", "--holder")
        key = payer_key(None if wanted == PURSE else wanted)
        lines = [line for line in lines if payer_key(line.who) == key]
        found = [each for each in found if payer_key(each.who) == key]
    summaries = {
        applied.entry.number: presenter.narrator.summary(applied)
        + " [secret]" * applied.entry.secret
        for applied in model.select({line.entry for line in lines})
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
        unit=model.coins().unit,
    )


def _party_last(key: str) -> tuple[bool, str]:
    return not key, key


def purses(model: ReadModel) -> list[Purse]:
    found = model.purses()
    return [
        Purse(who=each.who, amount=each.balance, partial=each.is_partial, unit=model.coins().unit)
        for each in (found[key] for key in sorted(found, key=_party_last))
        if each.is_shown
    ]


def balances(lines: Iterable[PayerLine], due: Iterable[Refund], kept: Purses) -> list[Balance]:
    """Each payer's sums over some lines and refunds, with what is in their purse."""
    shown = {key: purse for key, purse in kept.items() if purse.is_shown}
    spellings = {key: purse.who for key, purse in shown.items()}
    amounts: dict[str, list[Decimal]] = {}
    for line in (each for each in lines if each.amount or each.charged):
        spellings.setdefault(payer_key(line.who), line.who)
        amounts.setdefault(payer_key(line.who), []).append(line.amount)
    refunds = {}
    for who, amount in money.totals(due).items():
        spellings.setdefault(payer_key(who), who)
        refunds[payer_key(who)] = amount
    return [
        Balance(
            who=spellings[key],
            spent=sum((each for each in amounts.get(key, ()) if each > 0), ZERO),
            earned=sum((-each for each in amounts.get(key, ()) if each < 0), ZERO),
            refund=refunds.get(key, ZERO),
            purse=shown[key].balance if key in shown else None,
            partial=key in shown and shown[key].is_partial,
        )
        for key in sorted(spellings, key=_party_last)
    ]
