"""`backup` and `restore`.

Both build a new campaign from another's log, as importing a history does: every hash is checked and
every entry replayed. So they work alike on both databases, and carry no damage along. The records
of merges and requests, which do not follow from the log, are copied.
"""

import errno
import os
import re
import tempfile
from contextlib import closing, nullcontext, suppress
from datetime import date
from pathlib import Path
from typing import BinaryIO

from attrs import evolve

from events import log
from events.database import files, is_connection_string
from events.errors import BadFile, Occupied, Refusal, in_field
from projections import tables
from projections.store import Store
from tracker.answers.asked import Backup, Restored
from tracker.games import registry
from tracker.history.copies import open_copy, sound_copy
from tracker.inputs.files import name_of
from tracker.inputs.words import quote


@in_field("path", BadFile)
def backup(store: Store, to: str | BinaryIO | None, today: date) -> Backup:
    """Copy the campaign to a new file: `to`, or a dated one in that folder or the campaign's."""
    if not isinstance(to, str | None):
        raise BadFile("A backup cannot go to a stream.", "give a path, or use `export jsonl`.")
    with store.outside_transaction("backup"), files.refuse_write_errors(to or "the backup"):
        path = _backup_path(store, to, today)
        store.rules()  # refuses a campaign that is missing, before its folder is written to
        with files.temporary(path.parent, like=store.path) as file:
            with closing(_open(file, store)) as new:
                with store.connect("read") as connection:
                    sound_copy(store, connection).write_to(new)
                head = _read_back(new)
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
    files.refuse_journal(path, to)
    if files.is_taken(path):
        raise BadFile(
            f"{to} is taken by a file or a journal, and a backup overwrites nothing.",
            "name another file, or none for a dated one.",
        )
    return path


def restore(
    store: Store, source: str | BinaryIO, today: date, *, dry_run: bool, set_aside: bool
) -> Restored:
    """Put a copy or a history in the campaign's place. Nothing moves until it has been verified."""
    with store.outside_transaction("restore"), files.refuse_write_errors(store.label):
        store.refuse_other_campaign()
        with in_field("backup"):
            if isinstance(source, str) and files.is_same(_path(source), store.path):
                hint = "name a backup, or restore this one to a new place."
                raise Occupied(f"{source} is the campaign itself.", hint)
        if store.path or (set_aside and store.campaign_id()) or dry_run:
            return _replace(store, source, today, dry_run=dry_run)
        try:
            return _fill(store, source)
        except Occupied:
            raise Occupied(
                f"{store.label} is not empty, and on a server nothing is replaced.",
                "restore into a new ?schema=, or first set this one aside in psql, with "
                "ALTER SCHEMA name RENAME TO name_old.",
            ) from None


def _replace(store: Store, source: str | BinaryIO, today: date, *, dry_run: bool) -> Restored:
    """Build the new campaign in a file of its own, and then put it in place."""
    path = Path(os.path.realpath(store.path)) if store.path else None
    if path:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        files.refuse_journal(path, store.label)
    with (
        nullcontext(path.parent) if path else tempfile.TemporaryDirectory() as folder,
        files.temporary(Path(folder), like=path) as file,
    ):
        with closing(_open(file, store)) as copy:
            restored = _fill(copy, source)
            if store.campaign_id() not in {None, copy.campaign_id()}:
                raise Occupied(
                    f"{name_of(source)} is a backup of another campaign than {store.label}.",
                    "bring it in as a campaign of its own, by restoring it to a new place.",
                    field="backup",
                )
            last_lost = _last_entry_if_lacking(store, copy)
        store.close()
        warnings = list(restored.warnings)
        if dry_run:
            if last_lost:
                warnings.append(f"The campaign goes on to #{last_lost}, which the backup lacks.")
            return evolve(restored, warnings=warnings)
        aside: Path | str | None
        if path:
            aside = files.put_in_place_of(file, path, today, store.waiting)
        else:
            aside = _refill_schema(store, file, today)
    if last_lost:
        warnings.append(
            f"The old {'file' if path else 'schema'} went on to #{last_lost}, which the backup"
            f" lacks. To get its later entries back, `merge {quote(str(aside))}`."
        )
    return evolve(restored, set_aside=str(aside) if aside else None, warnings=warnings)


def _refill_schema(store: Store, file: Path, today: date) -> str:
    """In one transaction, move the tables out and make new ones. Gives where the old ones are."""
    from events.database.postgres import set_aside

    # The log is first, as it is for every reader, so that none waits with a lock on another.
    names = [log.table.name, *tables.metadata.tables, *tables.records.tables]
    with open_copy(str(file), store) as copy, store.transaction():
        with store.connect("write") as connection:
            schema = set_aside(connection, names, today)
        copy.write_to(store)
    return f"{store.label.partition('?')[0]}?schema={schema}"


def _last_entry_if_lacking(old: Store, new: Store) -> int | None:
    """The number of the old campaign's last entry, if that can be read and the new one lacks it."""
    with suppress(Refusal), old.connect("salvage") as there, new.connect("read") as here:
        last = log.head(there)
        return None if last in log.read(here) else last.number
    return None


@in_field("backup", BadFile)
def _fill(empty: Store, source: str | BinaryIO) -> Restored:
    with open_copy(source, empty) as copy:
        copy.write_to(empty)
    head = _read_back(empty)
    return Restored(entries=head.number, head=head.hash, set_aside=None, warnings=copy.warnings)


def _open(file: Path, like: Store) -> Store:
    return Store(str(file), registry.of_campaign, like.progress, like.waiting)


def _read_back(store: Store) -> log.StoredEntry:
    """Check what was written, on a new connection, and give its last entry."""
    store.close()
    with store.connect("read") as connection:
        sound_copy(store, connection)
        return log.head(connection)


def _path(name: str) -> Path:
    if not name or "\0" in name or is_connection_string(name):
        raise BadFile("A backup is a file, and that is no file's name.", "give a path.")
    return files.expanded(name)
