"""Updates a folder of Obsidian notes without overwriting notes that the export did not write.

An exported note's front matter begins with a checksum of the campaign's id, the note's name and its
text. Only a note whose checksum matches is replaced or removed. That protects a note that somebody
wrote, edited, renamed or copied, and another campaign's notes.
"""

import errno
import hashlib
import os
import re
import shutil
import unicodedata
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from events.database.files import (
    TEMPORARY_PREFIX,
    refuse_journal,
    refuse_write_errors,
    temporary_path,
)
from events.errors import BadFile
from projections.names import name_key
from projections.store import Store
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.destination import absolute_path

_UNSAFE_IN_NAMES = re.compile(r'[#|^:%\[\]\\/*?"<>`$]|\.{2,}')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MAX_NAME_BYTES = 120
_CHECKSUM_HEADER = re.compile(rb'---\nwreckage: "(?:gm|players) ([0-9a-f]{16})"\n')
_GM_PROPERTY = re.compile(rb"^wreckage: \W?gm [0-9a-f]{16}", re.MULTILINE)
"""Marks a note of the GM's edition, even after an editor has rewritten its front matter."""


def _safe_stem(title: str) -> str:
    """A file name, without `.md`, that is valid on every file system and in a wikilink."""
    words = " ".join(_UNSAFE_IN_NAMES.sub(" ", title).split())
    stem = words.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def _file_key(name: str) -> str:
    """A key that is equal for two names if some file system treats them as one file."""
    return name_key(name.upper())


class Vault:
    """A `Staged` folder of notes. They wait in a temporary folder inside it."""

    def __init__(self, name: str, store: Store, chronicle: Chronicle, *, force: bool) -> None:
        self.path = Path(os.path.realpath(absolute_path(name)))
        refuse_journal(self.path, name)
        self.temporary = temporary_path(self.path)
        self.warnings: list[str] = []
        self._name, self._chronicle, self._force = name, chronicle, force
        self._is_new, self._is_staged = not self.path.exists(), bool(store.staged(self.path))
        self._new_keys: set[str] = set()
        if not self._is_new and not self.path.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, "it is not a folder")
        self.path.mkdir(exist_ok=True)
        self.check()
        self._other_files = {_file_key(path.name): path.name for path in self._others()}
        self.temporary.mkdir()

    def create_note(self, title: str, suffix: str) -> str:
        """Start a note and return its name: the title, with `suffix` added if that is taken.

        The note's front matter is left open, for the caller to continue and close.
        """
        stem = _safe_stem(title)
        numbered = (f"{stem} ({suffix}, {number})" for number in count(2))
        name = next(filter(self._is_free, chain([stem, f"{stem} ({suffix})"], numbered)))
        if other := self._other_files.get(_file_key(f"{stem}.md")):
            self.warnings.append(
                f"{other} was written or edited by someone else, and is left alone. "
                f"The export's note is {name}.md."
            )
        self._new_keys.add(_file_key(f"{name}.md"))
        self.append(name, self._checksum_header())
        return name

    def append(self, name: str, text: str) -> None:
        with (self.temporary / f"{name}.md").open("ab") as note:
            note.write(text.encode())

    def check(self) -> None:
        with refuse_write_errors(self._name):
            if not self._force and (self._is_staged or self._contents()):
                raise BadFile(
                    f"{self._name} is not empty.",
                    "name another folder, or add --force to replace an earlier export in it."
                    " Your own notes stay.",
                )
            for path in self._others():
                if self._chronicle.players and _GM_PROPERTY.search(_start_of_note(path)):
                    raise BadFile(
                        f"{self._name} holds {path.name}, which came from a GM's edition. It may"
                        " have secrets, and is not this export's to replace.",
                        "give the players' edition a folder of its own, or add --gm.",
                    )
                if _file_key(path.name) in self._new_keys:
                    raise FileExistsError(errno.EEXIST, f"{path.name} changed during the export")

    def publish(self) -> None:
        """Fill in the checksums, remove an earlier export's notes, and move the new ones in.

        The GM's edition of one session keeps the notes that it does not replace. The players' keeps
        none, since one may tell what has been hidden since.
        """
        keeps_others = self._chronicle.session is not None and not self._chronicle.players
        with refuse_write_errors(self._name):
            old = set(filter(self._is_exported, self._contents())) if self._force else set()
            staged = list(self.temporary.iterdir())
            for path in staged:
                with path.open("r+b") as note:
                    note.seek(len(self._checksum_header()))
                    checksum = self._checksum(path.name, note)
                    note.seek(0)
                    note.write(self._checksum_header(checksum).encode())
                if (replaced := self.path / path.name) in old:
                    shutil.copymode(replaced, path)
            for path in old:
                if _file_key(path.name) in self._new_keys or not keeps_others:
                    path.unlink()
            for path in staged:
                (self.path / path.name).touch(exist_ok=False)
                path.replace(self.path / path.name)

    def clean_up(self) -> None:
        shutil.rmtree(self.temporary, ignore_errors=True)
        if self._is_new:
            with suppress(OSError):  # it has notes in it
                self.path.rmdir()

    def _contents(self) -> list[Path]:
        return [path for path in self.path.iterdir() if not path.name.startswith(TEMPORARY_PREFIX)]

    def _others(self) -> list[Path]:
        return [path for path in self._contents() if not self._is_exported(path)]

    def _is_free(self, name: str) -> bool:
        key = _file_key(f"{name}.md")
        return key not in self._new_keys and key not in self._other_files

    def _checksum_header(self, checksum: str = "0" * 16) -> str:
        """A note's first two lines. The default checksum is a placeholder of the right length."""
        edition = "players" if self._chronicle.players else "gm"
        return f'---\nwreckage: "{edition} {checksum}"\n'

    def _checksum(self, name: str, body: BinaryIO) -> str:
        digest = hashlib.sha256(
            ascii((self._chronicle.campaign_id, unicodedata.normalize("NFC", name))).encode()
        )
        for line in body:
            digest.update(line)
        return digest.hexdigest()[:16]

    def _is_exported(self, path: Path) -> bool:
        """Whether a file is a note of this campaign, as an export left it."""
        if path.is_symlink() or not (header := _CHECKSUM_HEADER.match(_start_of_note(path))):
            return False
        with path.open("rb") as note:
            note.seek(header.end())
            return header[1].decode() == self._checksum(path.name, note)


def _start_of_note(path: Path) -> bytes:
    """Enough of a note to hold its front matter. Any other file gives nothing."""
    if path.suffix == ".md" and path.is_file():
        with suppress(PermissionError), path.open("rb") as note:
            return note.read(4096)
    return b""
