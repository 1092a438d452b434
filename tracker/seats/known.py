"""A handler's context with only what players know, so its events and refusals hold no secret."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Self, cast

import sqlalchemy as sa
from attrs import define, evolve, field

from events.model import LogEntry, object_id
from projections import places
from projections.listing import Listing
from projections.names import name_key
from projections.places import Place
from projections.players.read_model import PlayersReadModel
from projections.replay import AnyApplied, Applied, ObjectOutcome
from projections.ruleset import AnyObjectState, Trace
from projections.transaction import Transaction
from projections.transitions import check_possible, needs_stats
from tracker.commands.context import Context
from tracker.commands.dice_source import DiceSource
from tracker.games.kit import as_game


@define(eq=False)
class KnownObjects(Transaction):
    """It has no connection: whatever is not answered from the `known` objects fails."""

    known: dict[int, AnyObjectState] = field(kw_only=True)

    def object(self, target: int) -> AnyObjectState | None:
        return self.known.get(target)

    def ids_named(self, name: str) -> Sequence[int]:
        return [key for key, obj in self.known.items() if name_key(obj.name) == name_key(name)]

    def objects_named(self, name: str) -> list[AnyObjectState]:
        return [self.known[key] for key in self.ids_named(name) if not self.known[key].removed]

    objects_known_as = objects_named

    def listings(self, *_where: sa.ColumnElement[bool]) -> list[Listing]:
        return [Listing.of(obj) for obj in self.known.values()]

    def objects(
        self, _before: Place | None = None, only: Collection[int] | None = None
    ) -> dict[int, AnyObjectState]:
        return {key: obj for key, obj in self.known.items() if only is None or key in only}

    def harmed_objects(self) -> dict[int, AnyObjectState]:
        return {k: o for k, o in self.known.items() if o.status != "intact" and not o.unrated}


@define(eq=False)
class KnownContext(Context):
    """An object whose stats players do not know stands in it as an unrated one."""

    players: PlayersReadModel = field(kw_only=True)
    unknown: set[int] = field(kw_only=True)
    """The ids of those objects."""

    @classmethod
    def of(
        cls, true: Context, players: PlayersReadModel, first_number: int, dice: DiceSource
    ) -> Self:
        game, known, tx = as_game(players.rules_in_force()), dict(players.objects()), true.tx
        unknown = {key for key, obj in known.items() if type(obj.stats) is not game.stats}
        for key in unknown:
            known[key] = evolve(known[key], stats=game.stats(), harm=game.harm(), unrated=True)
        objects = KnownObjects(cast("sa.Connection", None), tx.init, tx.rules, tx.head, known=known)
        return cls(
            objects, true.actor, true.clock, dice, first_number, players=players, unknown=unknown
        )

    @cached_property
    def model(self) -> PlayersReadModel:
        return self.players

    def party(self) -> tuple[str, ...]:
        return self.players.party()

    def add(self, entry: LogEntry) -> None:
        """An entry whose rule needs unknown stats is added as if it changed nothing."""
        target = object_id(entry.number, entry.event)
        if target not in self.unknown or not needs_stats(entry.event):
            super().add(entry)
            return
        (obj,) = self.load([target])
        check_possible(obj, entry.event)
        trace = Trace(entry.number, self.players.house())
        outcomes = [ObjectOutcome(target, obj, obj, trace)]
        self.batch.append(
            Applied(entry, entry.event, places.of(entry.number), outcomes=outcomes, trace=trace)
        )

    def as_known(self, applied: AnyApplied) -> AnyApplied:
        """An entry of the batch, with the players' own copy in place of each unrated stand-in."""

        def known(obj: AnyObjectState | None) -> AnyObjectState | None:
            if obj is None or obj.id not in self.unknown:
                return obj
            own = self.players.objects()[obj.id]
            return evolve(obj, stats=own.stats, harm=own.harm, unrated=own.unrated)

        outcomes = [
            evolve(o, before=known(o.before), after=known(o.after)) for o in applied.outcomes
        ]
        return evolve(applied, outcomes=outcomes)
