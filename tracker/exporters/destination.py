"""Where an export goes. It arrives whole or not at all, and never lands on a campaign."""

import errno
import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from events.errors import Refusal
from tracker.inputs.values import quoted

_SQLITE = b"SQLite format 3\0"
_DESCRIPTORS = {Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd")}
"""Where `/dev/stdout` and its like live. They may lead to a file, which is not ours to replace."""

_HINTS = {
    errno.ENOENT: "make its folder first, or name another place with -o.",
    errno.EISDIR: "name a file in that folder. Only `obsidian` writes a folder.",
    errno.EEXIST: "name a folder: that is a file.",
    errno.ENOSPC: "free some space, or name another disk with -o.",
}


@contextmanager
def refusing(path: str | None) -> Iterator[None]:
    """Put a failure to write into words. A reader that has left the pipe is no failure."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(
            f"Cannot write {path or 'the export'}: {error.strerror or error}.",
            _HINTS.get(error.errno or 0, "name a place that you can write to, with -o."),
        ) from None


def located(name: str) -> Path:
    if not name or "\0" in name:
        raise Refusal(f"{quoted(name)} is no place for an export.", "give a path, with -o.")
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - never raises


@contextmanager
def opened(to: str | BinaryIO, campaign: str) -> Iterator[BinaryIO]:
    """A temporary file, whose content goes to its destination if the block ends well."""
    if not isinstance(to, str):
        with _spooled(to) as out:
            yield out
        return
    path = located(to)
    if to.endswith(("/", os.sep)) or path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    _spare_campaigns(path, to, located(campaign))
    if path.exists() and (not path.is_file() or path.parent in _DESCRIPTORS):
        with path.open("ab") as device, _spooled(device) as out:
            yield out
    else:
        with _replacing(Path(os.path.realpath(path))) as out:
            yield out


def _spare_campaigns(path: Path, name: str, campaign: Path) -> None:
    hint = "export to another file, as in `-o chronicle.md`."
    is_journal = os.path.realpath(path) == f"{os.path.realpath(campaign)}-journal"
    if is_journal or (path.exists() and campaign.exists() and path.samefile(campaign)):
        raise Refusal(f"{name} is the campaign itself, which an export would destroy.", hint)
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(len(_SQLITE)) == _SQLITE:
                raise Refusal(f"{name} is another campaign or database, and is left alone.", hint)


@contextmanager
def _spooled(stream: BinaryIO) -> Iterator[BinaryIO]:
    with tempfile.TemporaryFile() as spool:
        yield spool
        spool.seek(0)
        shutil.copyfileobj(spool, stream)
        stream.flush()


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """The new file has the permissions of the one that it replaces, or else the usual ones."""
    if path.is_symlink():  # even now that links have been followed
        raise OSError(errno.ELOOP, "it is a link that leads back to itself")
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(f".wreck-{secrets.token_hex(8)}")
    out = draft.open("xb")
    try:
        with out:
            if path.exists():
                shutil.copymode(path, draft)
            yield out
            out.flush()
            os.fsync(out.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
