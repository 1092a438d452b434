"""What a players' handle does differently: its view, and the one command that it records."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Dispute
from projections.gm import GmReadModel
from projections.players.read_model import PlayersReadModel
from projections.read_model import ReadModel
from projections.transaction import Transaction
from tracker.answers.asked import Overview
from tracker.answers.written import Written
from tracker.commands import catalog
from tracker.commands.base import build
from tracker.commands.context import Context
from tracker.commands.execute import execute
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
        newest = next(model.entries("newest")).entry.number
        stamp = moments.stamp(tx, newest, players=True)
        return evolve(super()._overview(tx, model), entries=newest, head="", stamp=stamp)


def record_dispute(ctx: Context, given: Mapping[str, object]) -> Written:
    """Write a dispute. An entry that players cannot see is refused like one that does not exist."""
    spec = catalog.COMMON[Dispute.type]
    values, known = spec.read((), given), PlayersReadModel(GmReadModel(ctx.tx))
    values["entry"] = target = moments.find_entry(known, cast("int | str", values["entry"]))
    if known.entry(target) is None:
        raise Refusal(
            f"The players' log has no entry #{target}.",
            "`log` lists those that you can dispute.",
            "not-found",
            field="entry",
        )
    execute(build(spec, values), ctx)
    model = PlayersReadModel(GmReadModel(ctx.tx))
    (told,) = map(Presenter(model).entry, model.select([ctx.first_number]))
    return Written(
        entry=told.entry,
        entries=[told.entry],
        summary=told.summary,
        object=None,
        result=told.result,
        steps=told.steps,
        told=[told],
        amended=None,
        changes=[],
        affected=[],
        warnings=[],
        passed_over=[],
        notices=[],
        reminded=[],
        outcomes=[],
    )
