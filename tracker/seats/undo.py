"""A player's `undo`, which takes back only a slip of their own."""

from collections.abc import Iterator, Sequence

from events.errors import Refusal
from events.model import Undo
from projections import standing
from projections.payments import payer_key, payments
from projections.players.read_model import PlayersReadModel
from projections.replay import AnyApplied
from projections.tables import entries
from tracker.commands.context import Context
from tracker.commands.rolls import dice_thrown


def own_undo(true: Context, players: PlayersReadModel) -> Undo:
    """The event that cancels a seat's last command of this game session, if nothing rests on it."""
    tx, start = true.tx, max((number for number, _ in players.sessions()), default=0)
    own = entries.c.player == true.actor.name, entries.c.type != Undo.type
    row = tx.newest(entries.c.number > start, entries.c.standing, *own)
    rows = standing.standing_batch(tx, row) if row else []
    if not (batch := list(players.select(each.number for each in rows))):
        hint = "`dispute` an older entry, or another's."
        raise Refusal("You have nothing to undo in this session.", hint, "forbidden")
    if cause := next(_obstacles(players, batch), None):
        raise Refusal(cause, "`dispute` it, and the GM can correct it.", "forbidden")
    return Undo(targets=tuple(each.number for each in rows))


def _obstacles(players: PlayersReadModel, batch: Sequence[AnyApplied]) -> Iterator[str]:
    """Why a command cannot be taken back. Only the entries that players see are counted."""
    first, last = batch[0].entry.number, players.batch(batch[0].entry.number)[-1]
    if last != batch[-1].entry.number or not batch[-1].entry.by_player:
        yield f"#{first} is the GM's to take back, since the GM approved or changed it."
    if any(map(dice_thrown, batch)):
        yield f"#{first} rolled dice, which cannot be taken back."
    numbers = [n for each in batch for n in players.about_entry(each.entry.number)]
    for each in players.select(numbers):
        yield f"#{each.entry.number} has since answered #{first}."
    touched = _touched(players, batch)
    for later in players.entries("newest"):
        if later.entry.number <= last:
            return
        if touched & _touched(players, [later]):
            yield f"#{later.entry.number} has since touched what #{first} did."


def _touched(players: PlayersReadModel, batch: Sequence[AnyApplied]) -> set[int | str]:
    """The ids of some entries' objects, and the keys of the purses that they move."""
    objects = {outcome.object for each in batch for outcome in each.outcomes}
    containers = {getattr(each.event, "in_", None) or 0 for each in batch} - {0}
    payers = {payer_key(paid.who) for each in batch for paid in payments(each) if paid.amount}
    return {*objects, *containers, *(payers and payers & players.purses().keys())}
