"""The view of a players' handle."""

from collections.abc import Iterator
from contextlib import contextmanager

from attrs import evolve, frozen

from projections.read_model import ReadModel
from projections.transaction import Transaction
from tracker.answers.asked import Overview
from tracker.inputs import moments
from tracker.inputs.options import checked
from tracker.inputs.value_types import ENTRY_OR_LAST
from tracker.reports.presenter import Presenter
from tracker.view import Ref, View, not_in_view


@frozen
class PlayersView(View):
    """The players' view, which also keeps from them how long the log is.

    Otherwise they could tell when the GM has just logged a secret.
    """

    def _model(self, tx: Transaction, ref: Ref | None) -> ReadModel:
        number = None if ref is None else moments.as_number(ref)
        if number == 0:
            raise not_in_view(number)
        return super()._model(tx, min(number, tx.head.number) if number else ref)

    @contextmanager
    def _reading_entry(self, entry: int | str) -> Iterator[tuple[int, Presenter]]:
        with self._reading() as (model, presenter):
            yield moments.find_entry(model, checked("ENTRY", ENTRY_OR_LAST, entry)), presenter

    def _overview(self, tx: Transaction, model: ReadModel) -> Overview:
        """It has no hash: those on either side of a secret entry would confirm a guess at it."""
        newest = model.newest_listed()
        stamp = moments.stamp(tx, newest, players=True)
        return evolve(super()._overview(tx, model), entries=newest, head="", stamp=stamp)
