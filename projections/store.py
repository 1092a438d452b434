"""A campaign's database: transactions on it, each with tables that are up to date."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa
from attrs import define, field
from sqlalchemy.exc import DBAPIError

from events import codec, log
from events.database import base, locate
from events.database.base import Access
from events.errors import ReadOnly, Refusal, StorageFault
from projections import tables
from projections.rebuild import Progress, rebuild
from projections.ruleset import Ruleset
from projections.transaction import Transaction

_opening = lru_cache(maxsize=8)(log.opening)


@define(eq=False)
class _Shared:
    """The transaction that several commands share. The first of them begins it."""

    stack: ExitStack = field(factory=ExitStack)
    connection: sa.Connection | None = None
    fault: StorageFault | None = None


class _Kept(NamedTuple):
    """A ledger, and the sign by which we know that nobody else has written since."""

    stamp: object
    tx: Transaction


class _DryRun(Exception):
    """Leaves a transaction by the door that rolls it back."""


class Store:
    def __init__(
        self, location: str, games: Callable[[str], Ruleset], progress: Progress | None = None
    ) -> None:
        self._backend = locate(location)
        self._games = games
        self._lock = threading.RLock()
        self._shared: _Shared | None = None
        self._kept: _Kept | None = None
        self.label = self._backend.label
        self.progress = progress

    def close(self) -> None:
        with self._lock:
            if self._shared:
                raise Refusal("A transaction is still open.", "close the campaign after its block.")
            self._backend.close()

    @contextmanager
    def together(self) -> Iterator[None]:
        """Make all that is done in the block one transaction."""
        with self._lock:
            if self._shared is not None:
                raise Refusal("A transaction is already open.", "do not nest transactions.")
            self._shared = shared = _Shared()
            try:
                with shared.stack:
                    yield
                    if shared.connection is not None:
                        with self.connect("write"):  # writes what waits, or raises the fault
                            pass
            finally:
                self._shared = self._kept = None

    @contextmanager
    def connect(self, access: Access, *, dry_run: bool = False) -> Iterator[sa.Connection]:
        """A transaction, or this block's part of the shared one. The tables are not checked."""
        with self._lock, codec.exact(), suppress(_DryRun):
            shared = self._shared
            try:
                with self._join(shared, access) if shared else self._own(access) as connection:
                    yield connection
                    if dry_run:
                        raise _DryRun  # noqa: TRY301 - the transaction must see it
            except BaseException as error:
                self._lose(error)
                raise

    def _lose(self, error: BaseException, *, half_done: bool = False) -> None:
        """Forget what may have been rolled back, and end a shared transaction that cannot go on."""
        kept, self._kept = self._kept, None
        if self._shared and isinstance(error, DBAPIError):
            self._shared.fault = self._backend.explain(error)
            raise self._shared.fault from None
        if self._shared and (half_done or (kept and kept.tx.has_rows_waiting)):
            cause = f"A command failed half way, so none of its transaction landed: {error!r}"
            self._shared.fault = StorageFault(cause, "run `wreck verify`, then try again.")

    def _own(self, access: Access) -> AbstractContextManager[sa.Connection]:
        return base.transaction(self._backend, access)

    def _join(self, shared: _Shared, access: Access) -> AbstractContextManager[sa.Connection]:
        if shared.fault:
            raise shared.fault
        if shared.connection is None:
            begun = self._own("create" if access == "create" else "write")
            shared.connection = shared.stack.enter_context(begun)
        if self._kept:
            self._kept.tx.flush()  # earlier commands' rows go in before the savepoint
        return base.savepoint(shared.connection)

    def _fresh(self, connection: sa.Connection) -> Transaction | None:
        """The campaign, if its tables are up to date.

        The ledger, with all that it has looked up, is kept for as long as nobody else writes.
        """
        stamp = self._shared or self._backend.stamp(connection)
        if (kept := self._kept) and kept.stamp == stamp and kept.tx.connection is connection:
            return kept.tx
        tx = self.tx(connection)
        reached, last = tables.reached(connection), tx.head.number
        if reached is not None and reached > last:  # rebuilding unasked would destroy the evidence
            raise Refusal(
                f"The log of {self.label} ends at #{last}, but it once reached #{reached}.",
                "restore a backup, or accept the loss with `wreck rebuild`.",
            )
        self._kept = _Kept(stamp, tx) if reached == last else None
        return tx if reached == last else None

    @contextmanager
    def writing(self, *, dry_run: bool = False) -> Iterator[Transaction]:
        """The campaign, for one command. A dry run is rolled back at the end of the block."""
        with self._lock, codec.exact():
            shared, kept = self._shared, self._kept
            if shared and kept and kept.stamp is shared and not dry_run:
                yield from self._in_stride(kept.tx)
                return
            with self.connect("write", dry_run=dry_run) as connection:
                yield (tx := self._fresh(connection) or self._rebuilt(connection))
                tx.flush()

    def _in_stride(self, tx: Transaction) -> Iterator[Transaction]:
        """One more command of a shared transaction, whose rows wait to be written with the next's.

        It needs no savepoint, because a command is refused before it appends. Should one fail
        later than that, the whole transaction fails.
        """
        head = tx.head
        try:
            yield tx
        except BaseException as error:
            if tx.head != head or not isinstance(error, Refusal):
                self._lose(error, half_done=True)
            raise

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Stale tables are rebuilt first: in place, or in a private copy if that is not allowed."""
        with self.connect("read") as connection:
            if tx := self._fresh(connection):
                yield tx
                return
        with codec.exact(), ExitStack() as stack:
            try:
                tx = stack.enter_context(self.writing())
            except ReadOnly:
                tx = self.tx(stack.enter_context(self._replica()))
            yield tx

    def _rebuilt(self, connection: sa.Connection) -> Transaction:
        self._kept, tx = None, self.tx(connection)
        rebuild(connection, tx.game, self.progress)
        return tx

    def _replica(self) -> sa.Connection:
        from projections.verify import replica

        with self.connect("read") as connection:
            return replica(connection, self.tx(connection).game, self.progress)

    @contextmanager
    def creating(
        self, links: Iterable[log.StoredEntry], *, dry_run: bool = False
    ) -> Iterator[Transaction]:
        """Start a campaign from these links, where there is none."""
        with self.connect("create", dry_run=dry_run) as connection:
            if sa.inspect(connection).get_table_names():
                log.require(connection, self.label)
                raise Refusal(
                    f"There is already a campaign at {self.label}.",
                    "name another place with -c, as in `wreck -c second.wreck ...`.",
                )
            self._backend.make_room(connection)
            log.create(connection)
            log.append(connection, links)
            yield self._rebuilt(connection)

    def game(self) -> Ruleset:
        with self.connect("read") as connection:
            return self.tx(connection).game

    def rebuild(self) -> None:
        with self.connect("write") as connection:
            self._rebuilt(connection)

    def tx(self, connection: sa.Connection) -> Transaction:
        """The campaign on a connection, whatever the state of its tables."""
        log.require(connection, self.label)
        opening = _opening(log.first(connection))
        return Transaction(connection, opening, self._games(opening.game), log.head(connection))
