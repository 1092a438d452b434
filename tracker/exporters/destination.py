"""An export's file or stream, and the rules for what it may replace."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from events.database.files import (
    expanded,
    is_same,
    put_new,
    refuse_journal,
    refuse_write_errors,
    temporary_path,
)
from events.errors import BadFile
from projections.store import Store
from tracker.inputs.files import SQLITE_SIGNATURE, is_history, open_source
from tracker.inputs.values import quoted

_DEVICE_FOLDERS = {Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")}
"""Folders of paths such as `/dev/stdout`. A file behind one is appended to, never replaced."""

_ANOTHER_FILE = "export to another file."


def absolute_path(name: str) -> Path:
    if not name or "\0" in name:
        raise BadFile(f"{quoted(name)} is no place for an export.", "give a path.")
    return expanded(name).absolute()


@contextmanager
def open_output(to: str | BinaryIO, store: Store, *, force: bool) -> Iterator[BinaryIO]:
    """Yield a temporary file, whose content goes to `to` only if the block succeeds."""
    if not isinstance(to, str):
        with tempfile.TemporaryFile() as out:
            yield out
            out.seek(0)
            try:
                shutil.copyfileobj(out, to)
                to.flush()
            except OSError as error:  # Windows gives EINVAL for a pipe that is closed
                raise BrokenPipeError if error.errno == errno.EINVAL else error from None
        return
    file = _StagedFile(to, store, force=force)
    with store.staging(file), file.temporary.open("wb") as out:
        yield out
        out.flush()
        os.fsync(out.fileno())


class _StagedFile:
    """A `Staged` file. It is renamed to its path or, if that is a device or pipe, copied there."""

    def __init__(self, name: str, store: Store, *, force: bool) -> None:
        self._name, self._campaign, self._force = name, store.path, force
        given = absolute_path(name)
        if name.endswith(("/", os.sep)) or given.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder, which only `obsidian` writes")
        self._appends = given.exists() and (not given.is_file() or given.parent in _DEVICE_FOLDERS)
        self.path = given if self._appends else Path(os.path.realpath(given))
        if not self._appends and self.path.is_symlink():
            raise OSError(errno.ELOOP, "it is a link that leads back to itself")
        earlier = store.staged(self.path)
        self._replaces = earlier.temporary if earlier else self.path
        self._check_place()
        folder = Path(tempfile.gettempdir()) if self._appends else self.path.parent
        self.temporary = temporary_path(folder)
        is_private = self._appends or self.path.exists()  # until it has the old file's permissions
        self.temporary.touch(0o600 if is_private else 0o666, exist_ok=False)

    def check(self) -> None:
        with refuse_write_errors(self._name):
            self._check_place()
            if not self._appends and _loses_history(self._replaces, self.temporary):
                raise BadFile(
                    f"{self._name} is a backup, and this export does not hold all that it does.",
                    "export to another file. If the campaign is damaged, `restore` the backup.",
                )

    def _check_place(self) -> None:
        _refuse_if_campaign(self.path, self._name, self._campaign)
        if self._appends or not self._replaces.exists():
            return
        if not self._force:
            raise BadFile(
                f"{self._name} already exists.", "name another file, or add --force to replace it."
            )
        if not os.access(self._replaces, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")

    def publish(self) -> None:
        with refuse_write_errors(self._name):
            if self._appends:
                with self.temporary.open("rb") as content, self.path.open("ab") as device:
                    shutil.copyfileobj(content, device)
                return
            try:
                put_new(self.temporary, self.path)
            except FileExistsError:
                self._replaces = self.path
                self.check()
                shutil.copymode(self.path, self.temporary)
                self.temporary.replace(self.path)

    def clean_up(self) -> None:
        self.temporary.unlink(missing_ok=True)


def _refuse_if_campaign(path: Path, name: str, campaign: Path | None) -> None:
    """Refuse a database, or its journal."""
    refuse_journal(path, name)
    # Asked first, since closing the campaign's file would release this process's locks on it.
    if is_same(path, campaign):
        cause = f"{name} is the campaign itself, which an export would destroy."
        raise BadFile(cause, _ANOTHER_FILE)
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(len(SQLITE_SIGNATURE)) == SQLITE_SIGNATURE:
                raise BadFile(
                    f"{name} is another campaign, a backup or a database, and is never replaced.",
                    _ANOTHER_FILE,
                )


def _loses_history(old: Path, new: Path) -> bool:
    """Whether `old` is a whole `jsonl` history, and `new` is not a sound one that continues it."""
    if not old.exists() or not old.stat().st_size:
        return False
    with open_source(old) as file, new.open("rb") as later:
        if not is_history(file.start) or b'"partial": true' in file.start.partition(b"\n")[0]:
            return False
        if b'"rescued": true' in later.readline():
            return True
        return any(line != later.readline() for line in islice(file.stream, 1, None))
