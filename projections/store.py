"""A campaign's database: transactions on it, each with tables that are up to date."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Literal, Protocol

import sqlalchemy as sa
from attrs import define, field
from sqlalchemy.exc import DBAPIError

from events import codec, log
from events.database import base, locate
from events.database.base import Access
from events.database.waiting import Waiting
from events.errors import Occupied, OtherCampaign, ReadOnly, Refusal, StorageFault
from events.model import Init
from projections import shared_reads, tables
from projections.rebuild import Progress, rebuild
from projections.ruleset import AnyRuleset
from projections.transaction import Transaction


class Staged(Protocol):
    """Output for `path` that is kept at `temporary` until it is published."""

    path: Path
    temporary: Path

    def check(self) -> None:
        """Refuse if it may not be published."""

    def publish(self) -> None: ...

    def clean_up(self) -> None:
        """Remove what is temporary, whether or not it was published."""


@define(eq=False)
class _Outer:
    """The database transaction of a `Store.transaction` block. Its first command begins it."""

    stack: ExitStack = field(factory=ExitStack)
    connection: sa.Connection | None = None
    tx: Transaction | None = None
    """Set once the tables are known to be up to date, and cleared by any rollback."""
    fault: StorageFault | None = None
    staged: list[Staged] = field(factory=list)


class _DryRun(Exception):
    """Raised to roll back a dry run."""


class Store:
    """Threads may share a store, and take turns. `games` gives the rules that entry 1 names.

    With `expected_id`, it opens no other campaign.
    """

    def __init__(
        self,
        location: str,
        games: Callable[[Init], AnyRuleset],
        progress: Progress | None = None,
        waiting: Waiting | None = None,
        expected_id: str | None = None,
    ) -> None:
        self._backend = locate(location, waiting)
        self._games = games
        self._expected_id = expected_id
        self._lock = threading.RLock()
        self._outer: _Outer | None = None
        self._snapshot: Transaction | None = None
        self._last_reads: shared_reads.SharedReads | None = None
        self.label = self._backend.label
        self.path = self._backend.path
        self.progress = progress
        self.waiting = waiting

    def close(self) -> None:
        with self._lock:
            if self._outer:
                raise Refusal(
                    "A transaction is still open.", "close the campaign after its block.", "invalid"
                )
            self._last_reads = None
            self._backend.close()

    @contextmanager
    def read(self, access: Literal["read", "long read"] = "read") -> Iterator[Transaction]:
        """Open a transaction for reading.

        Tables that are out of date are rebuilt first: in place, or in a private copy if the
        database is read-only.
        """
        with self.connect(access) as connection:
            if tx := self._if_up_to_date(connection):
                yield tx
                return
        with suppress(ReadOnly), self.write():
            pass  # committed before the question is answered, so that no writer waits for that
        with self.connect(access) as connection:
            if tx := self._if_up_to_date(connection):
                yield tx
                return
            from projections.verify import rebuilt_copy

            with rebuilt_copy(connection, self.open(connection).rules, self.progress) as copy:
                yield self.open(copy)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Make every read in the block use one transaction."""
        with self.read() as tx:
            if not self._outer:  # which may go on to write
                tx.shared_reads = self._last_reads = shared_reads.by_state.setdefault(
                    (self.label, tx.head.hash), shared_reads.SharedReads()
                )
            before, self._snapshot = self._snapshot, tx
            try:
                yield
            finally:
                self._snapshot = before

    @contextmanager
    def write(self, *, dry_run: bool = False) -> Iterator[Transaction]:
        """Open a transaction for writing. A dry run is rolled back at the end of the block."""
        with self.connect("write", dry_run=dry_run) as connection:
            yield self._if_up_to_date(connection) or self._rebuild(connection)

    @contextmanager
    def create(
        self, entries: Iterable[log.StoredEntry], *, dry_run: bool = False
    ) -> Iterator[Transaction]:
        """Start a campaign with these entries, in a place that has none."""
        with self.connect("create", dry_run=dry_run) as connection:
            if sa.inspect(connection).get_table_names():
                log.require(connection, self.label)
                raise Occupied(
                    f"There is already a campaign at {self.label}.",
                    "start the new one in another place.",
                )
            self._backend.create_schema(connection)
            log.create(connection)
            log.append(connection, entries)
            yield self._rebuild(connection)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the block one database transaction. Each write in it is a savepoint."""
        with ExitStack() as cleanup:
            with self._lock:
                if self._outer is not None:
                    raise Refusal(
                        "A transaction is already open.", "do not nest transactions.", "invalid"
                    )
                self._outer = outer = _Outer()
                try:
                    with outer.stack:
                        yield
                        if outer.fault:
                            raise outer.fault
                        for output in outer.staged:
                            output.check()
                finally:
                    self._outer = None
                    for output in outer.staged:
                        cleanup.callback(output.clean_up)
            try:
                for output in outer.staged:
                    output.publish()
            except Refusal as refusal:
                cause = "Every entry was logged, but this export and any after it were not written."
                raise Refusal(f"{refusal.error} {cause}", refusal.hint) from None

    @contextmanager
    def staging(self, output: Staged) -> Iterator[None]:
        """Publish what the block writes: at its end or, in a transaction, after the commit."""
        with ExitStack() as cleanup:
            cleanup.callback(output.clean_up)
            yield
            output.check()
            with self._lock:
                if self._outer:
                    self._outer.staged.append(output)
                    cleanup.pop_all()
                    return
            output.publish()

    def staged(self, path: Path) -> Staged | None:
        """The last output for a path that waits for the open transaction to commit."""
        with self._lock:
            waiting = self._outer.staged if self._outer else []
            return next((each for each in reversed(waiting) if each.path == path), None)

    @contextmanager
    def connect(self, access: Access, *, dry_run: bool = False) -> Iterator[sa.Connection]:
        """A database transaction, or a savepoint in the open one. The tables are not checked."""
        with self._lock, codec.exact(), suppress(_DryRun), self._begin(access) as connection:
            yield connection
            if dry_run:
                raise _DryRun

    def _begin(self, access: Access) -> AbstractContextManager[sa.Connection]:
        if self._snapshot:
            if access in base.WRITING:
                raise Refusal(
                    "A snapshot is open, and it only reads.", "write after its block.", "invalid"
                )
            return nullcontext(self._snapshot.connection)
        if self._outer:
            return self._savepoint(self._outer, access)
        return base.transaction(self._backend, access)

    @contextmanager
    def _savepoint(self, outer: _Outer, access: Access) -> Iterator[sa.Connection]:
        if outer.fault:
            raise outer.fault
        if outer.connection is None:
            begin = base.transaction(self._backend, "create" if access == "create" else "write")
            outer.connection = outer.stack.enter_context(begin)
        try:
            is_read = access not in base.WRITING  # there is then nothing to roll back
            with (
                nullcontext(outer.connection)
                if is_read
                else base.savepoint(outer.connection) as connection
            ):
                yield connection
        except DBAPIError as error:  # the database may have rolled everything back
            outer.fault = self._backend.translate_error(error)
            raise outer.fault from None
        except BaseException:
            outer.tx = None
            raise

    @contextmanager
    def outside_transaction(self, job: str) -> Iterator[None]:
        """Keep other threads out for a job that cannot be part of a transaction."""
        with self._lock:
            if self._outer:
                raise Refusal(
                    f"A transaction cannot hold a {job}.", "do that before or after it.", "invalid"
                )
            yield

    def is_intact(self, connection: sa.Connection) -> bool:
        """Whether the database's own structure is sound. An open transaction cannot tell."""
        return self._outer is not None or self._backend.is_intact(connection)

    def rules(self) -> AnyRuleset:
        """The rules under which the campaign began."""
        with self.connect("read") as connection:
            return self.open(connection).rules

    def campaign_id(self) -> str | None:
        """The id in entry 1, unless the campaign is missing or too damaged to tell."""
        with suppress(Refusal), self.connect("salvage") as connection:
            return log.ends(connection)[0].id
        return None

    def refuse_other_campaign(self) -> None:
        """Check the id as `open` does, for a job that also takes a campaign too damaged to open."""
        if self._expected_id is not None:
            self._check_id(self.campaign_id() or self._expected_id)

    def _check_id(self, found: str) -> None:
        if self._expected_id not in {None, found}:
            cause = "Another campaign has been put in this one's place."
            raise OtherCampaign(cause, "open that one afresh, or put this one back.")

    def rebuild(self) -> None:
        with self.connect("write") as connection:
            self._rebuild(connection)

    def open(self, connection: sa.Connection) -> Transaction:
        """The campaign on a connection, whatever the state of its tables."""
        if self._snapshot:
            return self._snapshot
        log.require(connection, self.label)
        return self._open(connection)

    def _open(self, connection: sa.Connection) -> Transaction:
        init, head = log.ends(connection)
        self._check_id(init.id)
        return Transaction(connection, init, self._games(init), head)

    def _if_up_to_date(self, connection: sa.Connection) -> Transaction | None:
        """The campaign, if its tables have seen every entry of the log."""
        if known := self._snapshot or (self._outer and self._outer.tx):
            return known
        if not {log.table.name, *tables.NAMES} <= set(base.table_names(connection)):
            self.open(connection)  # refuses what is no campaign
            return None
        tx = self._open(connection)
        seen, last = tables.last_seen(connection, tables.NAMES), tx.head.number
        if seen is not None and seen > last:  # rebuilding unasked would destroy the evidence
            raise StorageFault(
                f"The log of {self.label} ends at #{last}, but it once reached #{seen}.",
                "run `restore BACKUP`, or accept the loss with `rebuild`.",
            )
        if seen != last:
            return None
        if self._outer:
            self._outer.tx = tx
        return tx

    def _rebuild(self, connection: sa.Connection) -> Transaction:
        tx = self.open(connection)
        shared_reads.by_state.pop((self.label, tx.head.hash), None)
        rebuild(connection, tx.rules, self.progress)
        return tx
