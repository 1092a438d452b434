"""Tells whether a campaign has changed, cheaply enough to ask many times a second."""

from events import log
from events.model import Hide, Reveal, Set
from projections import places, standing
from projections.players.changes import changed_for_players
from projections.store import Store
from projections.tables import entries
from projections.transaction import Transaction

_CONCEALING = {Set.type, Hide.type, Reveal.type}
"""The entries that can change what players are told of an object's whole past."""


class Watcher:
    """Get one from `Campaign.watch`. It holds no lock, and is for one thread at a time."""

    def __init__(self, store: Store, *, players: bool) -> None:
        self._store, self._players = store, players
        self._before_change = log.START
        with store.read() as tx:
            self._head = tx.head

    def changed(self) -> bool:
        """Whether anything that the campaign's handle may see has changed since the last answer.

        While the database cannot be read it raises `Refusal`, and misses nothing by that.
        """
        with self._store.connect("read") as connection:
            if log.head(connection) == (old := self._head):
                return False
        with self._store.read() as tx:
            found = not self._players or _is_gone(tx, old) or changed_for_players(tx, old.number)
        self._head = tx.head
        if found:
            self._before_change = old
        return found

    @property
    def since(self) -> int:
        """The first entry that may have come, gone or been changed by the last change."""
        with self._store.read() as tx:
            old = self._before_change
            return 1 if old is log.START or _is_gone(tx, old) else _first_affected(tx, old.number)


def _is_gone(tx: Transaction, entry: log.StoredEntry) -> bool:
    """Whether the log no longer has an entry, as when a backup has been put back."""
    return tx.hash(entry.number) != entry.hash


def _first_affected(tx: Transaction, last_seen: int) -> int:
    """The start of the earliest batch that the entries after `last_seen` can have a bearing on."""
    reached = standing.reached_by(tx, last_seen + 1, tx.head.number)
    rows = [*tx.rows(entries.c.number > last_seen), *tx.rows_in("number", reached)]
    first = tx.head.number
    while rows:
        objects = (row.object for row in rows if row.object and row.type in _CONCEALING)
        first = min(first, *(places.root(row.place) for row in rows), *objects)
        rows = list(tx.rows_in("number", {row.about for row in rows if row.about}))
    return tx.batch(first)[0]
