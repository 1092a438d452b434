"""One game session in brief, as today's story has it."""

from itertools import groupby
from operator import attrgetter

from projections import money
from projections.payments import ZERO
from tracker.answers.asked import Recap
from tracker.inputs import moments
from tracker.reports import rulings, ships
from tracker.reports.ledger import balances
from tracker.reports.presenter import Presenter


def recap(presenter: Presenter, session: int | None) -> Recap:
    """The recap of a session, or of the latest."""
    model = presenter.model
    starts = model.sessions()
    latest = starts[-1][1].number if starts else 0
    number = moments.check_session(
        (s.number for _, s in starts), latest if session is None else session
    )
    first, event = next(((n, s) for n, s in reversed(starts) if s.number == number), (1, None))
    last = min((n - 1 for n, _ in starts if n > first), default=model.last)

    old, new = model.up_to(first).objects(), model.up_to(last).objects()
    changes = presenter.between(old, new)
    old_passages = {way.id for each in changes if each.before for way in each.before.passages}
    passages = (way for each in changes if each.after for way in each.after.passages)
    disputes = rulings.disputes(presenter, model.entries("oldest", types=["dispute"]))
    lines = money.lines(model)
    in_session = {
        each.entry.number
        for each in model.select({line.entry for line in lines})
        if model.session_of(each.place) == number
    }
    refunds = [
        each
        for each in money.refunds_due(model, lines)
        if number == latest or each.entry in in_session
    ]
    lines = [line for line in lines if line.entry in in_session]
    nets = [
        sum((each.amount for each in own), ZERO) for _, own in groupby(lines, attrgetter("entry"))
    ]
    settling = model.entries("oldest", session=number, types=["settle"])
    return Recap(
        session=number,
        title=event.title if event else None,
        changes=changes,
        ships=ships.between(presenter, old, new),
        passages=[way for way in passages if way.id not in old_passages],
        rulings=[
            each
            for each in disputes
            if first <= each.entry <= last or first <= (each.settled_by or 0) <= last
        ],
        spent=sum((net for net in nets if net > 0), ZERO),
        earned=sum((-net for net in nets if net < 0), ZERO),
        balances=balances(lines, refunds, model.up_to(last).purses()),
        settlements=[presenter.entry(each) for each in settling if each.standing],
        unit=model.coins().unit,
    )
