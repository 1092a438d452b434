"""`backup` and `restore`.

Both build a new campaign from another's log, as importing a history does: every hash is checked and
every entry replayed. So they work alike on both databases, and carry no damage along. The records
of merges and requests, which do not follow from the log, are copied.
"""

import errno
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path

import sqlalchemy as sa
from attrs import evolve

from events import log
from events.chunks import insert
from events.database import files, is_connection_string
from events.errors import Damaged, Occupied, Refusal
from events.log import StoredEntry
from projections import tables, verify
from projections.store import Store
from tracker.answers.asked import Backup, Restored
from tracker.games import registry
from tracker.history import restore as history
from tracker.inputs.files import is_history, open_source

_ANOTHER = "restore another backup. The campaign was left as it is."


def backup(store: Store, to: str | None, today: date) -> Backup:
    """Copy the campaign to a new file: `to`, or a dated one in that folder or the campaign's."""
    with store.outside_transaction("backup"), _refusing_file_errors(to or "the backup"):
        path = _backup_path(store, to, today)
        store.rules()  # refuses a campaign that is missing, before its folder is written to
        with files.temporary(path.parent, like=store.path) as file:
            with closing(_open(file, store)) as copy:
                _copy(store, copy)
                head = _read_back(copy)
            files.put_new(file, path)
    return Backup(path=str(path), entries=head.number, head=head.hash)


def _backup_path(store: Store, to: str | None, today: date) -> Path:
    if store.path:
        campaign = Path(store.label)
    else:  # named after the schema, or else the database
        campaign = Path(re.split(r"[/=]", store.label)[-1].replace(":", "-") + ".wreck")
    if to is None:
        return files.dated(_path(str(campaign)), today, "bak")
    if (path := _path(to)).is_dir() or to.endswith(("/", os.sep)):
        return files.dated(path / campaign.name, today, "bak")
    if files.is_taken(path) or path.name.endswith("-journal"):
        raise Refusal(
            f"{to} is taken by a file or a journal, and a backup overwrites nothing.",
            "name another file, or none for a dated one.",
        )
    return path


def restore(store: Store, source: str, today: date) -> Restored:
    """Put a copy or a history in the campaign's place. Nothing moves until it has been verified."""
    with store.outside_transaction("restore"), _refusing_file_errors(store.label):
        if store.path:
            return _restore_file(store, Path(os.path.realpath(store.path)), _path(source), today)
        try:
            return _fill(store, _path(source))
        except Occupied:
            raise Refusal(
                f"{store.label} is not empty, and on a server nothing is replaced.",
                "restore into a new ?schema=, or first set this one aside in psql, with "
                "ALTER SCHEMA name RENAME TO name_old.",
            ) from None


def _restore_file(store: Store, path: Path, source: Path, today: date) -> Restored:
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if path.exists() and source.exists() and path.samefile(source):
        raise Refusal(
            f"{source} is the campaign itself.",
            f"name a backup, or a new place for this one: `wreck -c new.wreck restore {source}`.",
        )
    with files.temporary(path.parent, like=path) as file:
        with closing(_open(file, store)) as copy:
            restored = _fill(copy, source)
            if _campaign_id(store) not in {None, _campaign_id(copy)}:
                raise Refusal(
                    f"{source} is a backup of another campaign than {store.label}.",
                    "name a new place for it with -c, or first move that file away.",
                )
            last_lost = _last_entry_if_lacking(store, copy)
        store.close()
        aside = files.put_in_place_of(file, path, today, store.waiting)
    warnings = list(restored.warnings)
    if last_lost:
        warnings.append(
            f"The old file went on to #{last_lost}, which the backup lacks. To get its later"
            f" entries back, `wreck merge {shlex.quote(str(aside))}`."
        )
    return evolve(restored, set_aside=str(aside) if aside else None, warnings=warnings)


def _last_entry_if_lacking(old: Store, new: Store) -> int | None:
    """The number of the old campaign's last entry, if that can be read and the new one lacks it."""
    with suppress(Refusal), old.connect("salvage") as there, new.connect("read") as here:
        last = log.head(there)
        return None if last in log.read(here) else last.number
    return None


def _campaign_id(store: Store) -> str | None:
    """The id in entry 1, unless the campaign is missing or too damaged to tell."""
    with suppress(Refusal), store.connect("salvage") as connection:
        return log.read_init(connection).id
    return None


def _fill(empty: Store, source: Path) -> Restored:
    """Start a campaign from a file that holds a history or a campaign."""
    warnings: Sequence[str] = []
    with open_source(source) as file:
        if is_text := is_history(file.start):
            warnings = history.restore(empty, file, dry_run=False).warnings
        elif not file.start.startswith(b"SQLite format 3\0"):
            raise Refusal(f"{source} is neither a campaign nor a history.", _ANOTHER)
    if not is_text:
        with closing(_open(source, empty)) as copy:
            try:
                _copy(copy, empty)
            except Damaged as damage:
                raise Refusal(damage.error, _ANOTHER) from None
    head = _read_back(empty)
    return Restored(entries=head.number, head=head.hash, set_aside=None, warnings=warnings)


def _open(file: Path, like: Store) -> Store:
    return Store(str(file), registry.of_campaign, like.progress, like.waiting)


def _copy(source: Store, empty: Store) -> None:
    with source.connect("read") as connection:
        require_sound(source, connection)
        with empty.create(log.read(connection)) as copy:
            for name in {*sa.inspect(connection).get_table_names()} & {*tables.records.tables}:
                table = tables.records.tables[name]
                insert(copy.connection, table, map(tuple, connection.execute(table.select())))


def _read_back(store: Store) -> StoredEntry:
    """Check what was written, on a new connection, and give its last entry."""
    store.close()
    with store.connect("read") as connection:
        require_sound(store, connection)
        return log.head(connection)


def require_sound(store: Store, connection: sa.Connection) -> None:
    """Refuse a campaign whose hash chain or whose database is damaged."""
    last_seen = tables.last_seen(connection, log.require(connection, store.label))
    fault = verify.check_chain(connection, None, last_seen or 0)
    if not fault and not store.is_intact(connection):
        fault = verify.DAMAGED
    if fault:
        raise Damaged(f"{store.label} is not sound. {fault.text}", fault.hint)


def _path(name: str) -> Path:
    if not name or "\0" in name or is_connection_string(name):
        raise Refusal(
            "A backup is a file, and that is no file's name.",
            "give a path. The campaign itself is named with -c.",
        )
    return Path(os.path.expanduser(name))  # noqa: PTH111 - never raises


@contextmanager
def _refusing_file_errors(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            f"Cannot write {name}: {error.strerror or error}.",
            "check that its folder exists and has room, that you may write there, "
            "and that no program holds the file.",
        ) from None
