"""Finds whether the players' edition of an export lacks anything that the GM's has."""

from collections.abc import Iterator
from itertools import zip_longest

from projections.gm import GmReadModel
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.transaction import Transaction
from tracker.exporters.chronicle import Chronicle
from tracker.inputs import moments
from tracker.reports.presenter import Presenter


def is_anything_left_out(tx: Transaction, chronicle: Chronicle, *, objects_only: bool) -> bool:
    """Compare the two read models, up to the first difference."""
    session = chronicle.session
    last = tx.head.number if session is None else moments.find_moment(tx, f"session:{session}")
    gm, players = (Presenter(e.up_to(last)) for e in (GmReadModel(tx), chronicle.latest_model))
    if _objects(gm) != _objects(players):
        return True
    pairs = zip_longest(_entries(gm.model, session), _entries(players.model, session))
    return not objects_only and any(
        true != known and not (true and known and gm.entry(true) == players.entry(known))
        for true, known in pairs
    )


def _objects(presenter: Presenter) -> list[object]:
    find = presenter.model.objects().get
    return [presenter.object(obj, find) for obj in presenter.model.present()]


def _entries(model: ReadModel, session: int | None) -> Iterator[AnyApplied]:
    return (each for each in model.entries("story", session=session) if each.standing)
