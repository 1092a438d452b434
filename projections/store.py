"""A campaign's database: transactions on it, each with tables that are up to date."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache

import sqlalchemy as sa
from attrs import define, field
from sqlalchemy.exc import DBAPIError

from events import database, log
from events.database import Access
from events.errors import NoCampaign, NotACampaign, ReadOnly, Refusal, StorageFault
from projections import tables
from projections.game import Game
from projections.ledger import Ledger
from projections.rebuild import Progress, rebuild
from projections.rows import chunks

_opening = lru_cache(maxsize=8)(log.opening)
_VERSION = sa.select(tables.projection.c.version)
_REACHED = sa.select(sa.func.max(tables.entries.c.number))


@define
class _Shared:
    """The transaction that several commands share. The first of them begins it."""

    stack: ExitStack = field(factory=ExitStack)
    connection: sa.Connection | None = None
    ledger: Ledger | None = None
    fault: StorageFault | None = None


class Store:
    def __init__(
        self, location: str, games: Callable[[str], Game], progress: Progress | None = None
    ) -> None:
        self._backend = database.locate(location)
        self._games = games
        self._lock = threading.RLock()
        self._shared: _Shared | None = None
        self.label = self._backend.label
        self.progress = progress

    def close(self) -> None:
        with self._lock:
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
                    if shared.fault:
                        raise shared.fault
            finally:
                self._shared = None

    @contextmanager
    def connect(self, access: Access) -> Iterator[sa.Connection]:
        """A transaction, or this block's part of the shared one. The tables are not checked."""
        with self._lock:
            if (shared := self._shared) is None:
                with database.transaction(self._backend, access) as connection:
                    yield connection
                return
            if shared.fault:
                raise shared.fault
            if shared.connection is None:
                begun = database.transaction(
                    self._backend, "create" if access == "create" else "write"
                )
                shared.connection = shared.stack.enter_context(begun)
            try:
                with database.savepoint(shared.connection):
                    yield shared.connection
            except DBAPIError as error:
                shared.fault = self._backend.explain(error)
                raise shared.fault from None
            except Exception:
                shared.ledger = None
                raise

    @contextmanager
    def writing(self) -> Iterator[Ledger]:
        with self.connect("write") as connection:
            ledger = self._shared and self._shared.ledger
            if not ledger:
                ledger = self.ledger(connection)
                if not self._is_fresh(ledger):
                    rebuild(connection, ledger.game, self.progress)
            if self._shared:
                self._shared.ledger = ledger
            yield ledger

    @contextmanager
    def reading(self) -> Iterator[Ledger]:
        """Stale tables are rebuilt first: in place, or in a private copy if that is not allowed."""
        with self._lock:
            if self._shared is None:
                with self.connect("read") as connection:
                    if self._is_fresh(ledger := self.ledger(connection)):
                        yield ledger
                        return
            with ExitStack() as stack:
                try:
                    ledger = stack.enter_context(self.writing())
                except ReadOnly:
                    if self._shared:
                        raise
                    ledger = self.ledger(stack.enter_context(self._replica()))
                yield ledger

    def _replica(self) -> sa.Connection:
        from projections.audit import replica

        with self.connect("read") as connection:
            return replica(connection, self.ledger(connection).game, self.progress)

    @contextmanager
    def creating(self, links: Iterable[log.Link]) -> Iterator[Ledger]:
        """Start a campaign from these links, where there is none."""
        with self.connect("create") as connection:
            if sa.inspect(connection).get_table_names():
                self.require_log(connection)
                raise Refusal(
                    f"There is already a campaign at {self.label}.",
                    "name another place with -c, as in `wreck -c second.wreck ...`.",
                )
            log.create(connection)
            for chunk in chunks(links):
                log.append(connection, chunk)
            ledger = self.ledger(connection)
            rebuild(connection, ledger.game, self.progress)
            yield ledger

    def game(self) -> Game:
        with self._lock:
            if self._shared and self._shared.ledger:
                return self._shared.ledger.game
            with self.connect("read") as connection:
                return self.ledger(connection).game

    def rebuild(self) -> None:
        with self.connect("write") as connection:
            ledger = self.ledger(connection)
            rebuild(connection, ledger.game, self.progress)
            if self._shared:
                self._shared.ledger = None

    def require_log(self, connection: sa.Connection) -> None:
        inspector = sa.inspect(connection)
        if not (names := inspector.get_table_names()):
            raise NoCampaign.at(self.label)
        if "log" not in names or set(log.table.c.keys()) - self._columns(connection):
            raise NotACampaign.at(self.label)

    @staticmethod
    def _columns(connection: sa.Connection) -> set[str]:
        with connection.exec_driver_sql("SELECT * FROM log LIMIT 0") as result:
            return set(result.keys())

    def ledger(self, connection: sa.Connection) -> Ledger:
        """The campaign on a connection, whatever the state of its tables."""
        self.require_log(connection)
        opening = _opening(log.first(connection))
        return Ledger(connection, opening, self._games(opening.game), log.head(connection))

    @staticmethod
    def reached(connection: sa.Connection) -> int | None:
        """The last entry that the tables have seen, if they are all there and of this version."""
        if not tables.metadata.tables.keys() <= set(sa.inspect(connection).get_table_names()):
            return None
        if connection.scalar(_VERSION) != tables.VERSION:
            return None
        return connection.scalar(_REACHED) or 0

    def _is_fresh(self, ledger: Ledger) -> bool:
        reached, last = self.reached(ledger.connection), ledger.head.number
        if reached is not None and reached > last:  # rebuilding unasked would destroy the evidence
            raise Refusal(
                f"The log of {self.label} ends at #{last}, but it once reached #{reached}.",
                "restore a backup, or accept the loss with `wreck rebuild`.",
            )
        return reached == last
