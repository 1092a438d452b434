"""Putting a finished file in its place, without losing a file that is there."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path

from events.database.base import transaction
from events.database.sqlite import SQLite
from events.database.waiting import Waiting, attempts
from events.errors import BadFile, Busy, NoCampaign, StorageFault

TEMPORARY_PREFIX = ".wreck-"

_SUFFIXES = ("", "-journal", "-wal", "-shm")
"""SQLite takes a file with one of these after a database's name for a part of that database."""

_WINDOWS_IN_USE = {5, 32}
"""The errors for a target that is open, and for a source that is."""

_WRITE_HINTS = {
    errno.ENOENT: "make its folder first, or name another place.",
    errno.EISDIR: "name a file in that folder.",
    errno.ENOTDIR: "name a folder: that is a file.",
    errno.ENOSPC: "free some space, or name another disk.",
}


@contextmanager
def refuse_write_errors(name: str) -> Iterator[None]:
    """Turn an `OSError` into a refusal, except for a broken pipe, which is raised as it is."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = "check that you may write there and that no program holds it, or name another place."
        cause = f"Cannot write {name}: {error.strerror or error}."
        raise BadFile(cause, _WRITE_HINTS.get(error.errno or 0, hint), "storage") from None


def _parts(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in _SUFFIXES]


def expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 - `Path.expanduser` can raise


def is_same(one: Path, other: Path | None) -> bool:
    """Whether two paths lead to one file that exists."""
    with suppress(OSError, ValueError):
        return other is not None and one.samefile(other)
    return False


def is_taken(path: Path) -> bool:
    """Whether there is a file, or a journal that SQLite would play into one."""
    return any(map(os.path.lexists, _parts(path)))


def refuse_journal(path: Path, name: str) -> None:
    """Refuse a path that SQLite would take for the journal of a file that is there."""
    real = os.path.realpath(path)
    for suffix in _SUFFIXES[1:]:
        if real.lower().endswith(suffix) and (database := Path(real[: -len(suffix)])).is_file():
            cause = f"{name} would be taken for a part of the campaign or database {database.name}."
            raise BadFile(cause, f"choose a name that does not end in {suffix}.")


def dated(path: Path, day: date, suffix: str) -> Path:
    """`PATH.2026-03-14.SUFFIX` or, if that is taken, `PATH.2026-03-14-2.SUFFIX` and so on."""
    names = (f"{path}.{day}{f'-{n}' if n > 1 else ''}.{suffix}" for n in count(1))
    return next(each for each in map(Path, names) if not is_taken(each))


def temporary_path(folder: Path) -> Path:
    """An unused name in a folder.

    `tempfile` would create it for its owner alone, and what is renamed from it would stay so.
    """
    return folder / f"{TEMPORARY_PREFIX}{secrets.token_hex(8)}"


@contextmanager
def temporary(folder: Path, like: Path | None) -> Iterator[Path]:
    """An empty file with the permissions of `like`. It is deleted after the block."""
    path = temporary_path(folder)
    path.touch(exist_ok=False)
    try:
        if like:
            with suppress(OSError):  # `like` is gone, or the disk has no permissions
                shutil.copymode(like, path)
                path.chmod(path.stat().st_mode | 0o600)
        yield path
    finally:
        for part in _parts(path):
            part.unlink(missing_ok=True)


def put_new(file: Path, path: Path) -> None:
    """Rename a file to a name that is free. Raises `FileExistsError` if it is not."""
    path.touch(exist_ok=False)
    rename(file, path)
    _sync(path.parent)


def rename(file: Path, path: Path) -> None:
    """On Windows, it waits until no program has either open."""
    for _ in attempts(str(file), None):
        try:
            file.replace(path)
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_IN_USE:
                raise
        else:
            return


def put_in_place_of(file: Path, path: Path, day: date, waiting: Waiting | None) -> Path | None:
    """Rename a file to `path`. Give the dated name that the old file and its journal now have."""
    with _without_writers(path, waiting):
        aside = dated(path, day, "replaced") if is_taken(path) else None
        if aside:
            for part, new_name in zip(_parts(path), _parts(aside), strict=True):
                with suppress(FileNotFoundError):
                    rename(part, new_name)
        put_new(file, path)
    return aside if aside is None or aside.exists() else _parts(aside)[-1]


@contextmanager
def _without_writers(path: Path, waiting: Waiting | None) -> Iterator[None]:
    """Wait for any writer to finish, and keep others out. A file too damaged to lock has none."""
    with closing(SQLite(str(path), waiting)) as backend, ExitStack() as lock:
        try:
            if path.is_file() and path.stat().st_size:
                lock.enter_context(transaction(backend, "write"))
        except Busy:
            raise
        except (NoCampaign, StorageFault):
            pass
        if os.name == "nt":  # Windows renames no file that is open, here or in any other program
            lock.close()
            backend.close()
        yield


def _sync(folder: Path) -> None:
    with suppress(OSError):  # not every system can sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
