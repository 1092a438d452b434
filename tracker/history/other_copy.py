"""Reading the other copy of a merge into a private database, without writing to it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from events import log
from events.database import base, locate
from events.database.sqlite import SQLite, temporary_database
from events.database.waiting import Waiting
from events.errors import Damaged, NoCampaign, NotACampaign, ReadOnly, Refusal, Unreadable
from projections import tables
from projections.rebuild import rebuild
from projections.store import Store
from projections.transaction import Transaction
from projections.verify import DAMAGED, check_chain
from tracker.history import restore
from tracker.history.backups import require_sound
from tracker.history.validate import HistoryValidator
from tracker.inputs.files import is_history, open_source
from tracker.inputs.values import quoted

_WHAT_TO_NAME = "name another copy of this campaign, or a history that `export jsonl` made of one."
_A_BACKUP = (
    "merge a backup of it instead, or what `wreck -c OTHER export jsonl -o rescue.jsonl` saves."
)


class OtherCopy(NamedTuple):
    """`name` is a file's name without its folder, or a URL without its password."""

    name: str
    tx: Transaction
    warnings: list[str]


@contextmanager
def read_other(store: Store, location: str) -> Iterator[OtherCopy]:
    """The campaign or history at a location, checked and replayed, if it is a copy of `store`.

    Its own tables are not used, since they may be outdated.
    """
    if not location or "\0" in location:
        raise Refusal("That is no place for a campaign.", _WHAT_TO_NAME)
    with store.connect("read") as connection:
        ours = store.open(connection)
        first_hash = ours.hash(1)
        require_sound(store, connection)  # or the answer would advise keeping a damaged copy
    backend = locate(location, store.waiting)
    path = _path(location) if isinstance(backend, SQLite) else None
    label = backend.label
    with temporary_database() as private:
        log.table.create(private)
        try:
            history = _copy_from(store, backend, path, private)
            init = log.read_init(private)
            theirs = Transaction(private, init, ours.rules, log.head(private))
            if init.id != ours.init.id:
                cause = f"{label} is another campaign, {quoted(init.name)}, with its own `init`."
                raise Refusal(cause, _WHAT_TO_NAME)
            if theirs.hash(1) != first_hash:
                cause = f"Entry #1 of {label} is not that of this copy: one of them was rewritten."
                raise Refusal(cause, "`verify --head`, with a hash that you kept, tells which.")
            if not history:  # whose reader has validated it
                validator = HistoryValidator(init)
                for stored in log.read(private):
                    validator.validate(stored)
            rebuild(private, ours.rules, store.progress)
        except (NoCampaign, NotACampaign):
            cause = f"{label} is neither a campaign nor a `jsonl` history."
            raise Refusal(cause, _WHAT_TO_NAME) from None
        except Unreadable as error:
            hint = "upgrade Wreckage if a newer release wrote it; if not, merge a backup of it."
            raise Refusal(f"{label}: {error.error}", hint) from None
        name = path.name if path else label
        yield OtherCopy(
            name.encode(errors="replace").decode(), theirs, history.warnings if history else []
        )


def _path(location: str) -> Path:
    return Path(os.path.expanduser(location))  # noqa: PTH111 - never raises


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _copy_from(
    store: Store, backend: base.Backend, path: Path | None, private: sa.Connection
) -> restore.Reader | None:
    """Copy a log whose hash chain holds. If it came from a history, give the reader of that."""
    if backend.label == store.label or (path and _is_same_file(path, _path(store.label))):
        # Opening our own database again could wait for our lock or, in SQLite, release it.
        with store.connect("read") as connection:
            _copy_log(connection, store.label, private)
    elif path is None:
        _copy_campaign(backend, private)
    else:
        with open_source(path) as file:
            if is_history(file.start):
                with restore.reading(file, store.progress) as reader:
                    log.append(private, reader.entries())
                return reader
            _copy_file(path, private, store.waiting)
    return None


def _copy_file(path: Path, private: sa.Connection, waiting: Waiting | None) -> None:
    try:
        _copy_campaign(SQLite(str(path), waiting, read_only=True), private)
    except Damaged as damage:
        raise Refusal(damage.error, _A_BACKUP) from None
    except ReadOnly:  # a crash left a journal, which SQLite must play back before it can read
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, path.name)
            for suffix in ("", "-journal"):
                shutil.copyfile(f"{path.resolve()}{suffix}", f"{copy}{suffix}")
            backend = SQLite(str(copy))
            backend.label = str(path)
            _copy_campaign(backend, private)


def _copy_campaign(backend: base.Backend, private: sa.Connection) -> None:
    with closing(backend), base.transaction(backend, "read") as connection:
        _copy_log(connection, backend.label, private)
        if not backend.is_intact(connection):
            raise Refusal(f"{backend.label}: {DAMAGED.text}", _A_BACKUP)


def _copy_log(connection: sa.Connection, label: str, private: sa.Connection) -> None:
    last_seen = tables.last_seen(connection, log.require(connection, label))
    if fault := check_chain(connection, None, last_seen or 0):
        raise Refusal(f"{label} is damaged. {fault.text}", _A_BACKUP)
    log.append(private, log.read(connection))
