"""A folder that an export shares with other people's notes.

Each note that we write is sealed: its front matter begins with a hash of the campaign's id, the
note's name and its text. Only a note whose seal holds is ever replaced or removed, so one that
somebody wrote, edited, renamed or copied is safe, and so is another campaign's.
"""

import hashlib
import re
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from projections.ruleset import name_key

_UNSAFE = re.compile(r'[#|^:%\[\]\\/*?"<>`$]|\.{2,}')
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$)", re.IGNORECASE)
_MOST_BYTES = 120
_SEALED = re.compile(rb'---\nwreckage: "(gm|players) ([0-9a-f]{16})"\n')


def _stem(title: str) -> str:
    """A name that every disk can hold, and that a wikilink can point to."""
    words = " ".join(_UNSAFE.sub(" ", title).split())
    stem = words.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
    return f"_{stem}" if _DEVICE.match(stem) else stem


def _key(name: str) -> str:
    """Names with one key would be one file on some disk."""
    return name_key(name.upper())


class Vault:
    """New notes gather in `drafts`, and move into the folder only when all are written."""

    def __init__(self, folder: Path, drafts: Path, campaign: str, reader: str) -> None:
        self._folder, self._drafts, self._campaign, self._reader = folder, drafts, campaign, reader
        readers = {path: self._sealed_for(path) for path in folder.iterdir()}
        self._ours = {path: reader for path, reader in readers.items() if reader}
        self._foreign = {_key(path.name): path.name for path in readers.keys() - self._ours.keys()}
        self._claimed: set[str] = set()
        self.warnings: list[str] = []

    def claim(self, title: str, distinction: str) -> str:
        """Begin a note, up to its properties. Its name is its title's, if that is free."""
        stem = _stem(title)
        others = (f"{stem} ({distinction}, {number})" for number in count(2))
        name = next(filter(self._is_free, chain([stem, f"{stem} ({distinction})"], others)))
        if theirs := self._foreign.get(_key(f"{stem}.md")):
            self.warnings.append(
                f"{theirs} was written or edited by someone else, and is left alone. "
                f"The export's note is {name}.md."
            )
        self._claimed.add(_key(f"{name}.md"))
        self.add(name, self._seal())
        return name

    def add(self, name: str, text: str) -> None:
        with (self._drafts / f"{name}.md").open("ab") as draft:
            draft.write(text.encode())

    def publish(self, *, whole: bool) -> None:
        """Move the notes in, and remove those of ours that no longer belong.

        One session's export keeps the others' notes, unless they were for another reader.
        """
        drafts = list(self._drafts.iterdir())
        for draft in drafts:
            with draft.open("r+b") as note:
                note.seek(len(self._seal()))
                digest = self._digest(draft.name, note)
                note.seek(0)
                note.write(self._seal(digest).encode())
        for path, reader in self._ours.items():
            if whole or reader != self._reader or _key(path.name) in self._claimed:
                path.unlink()
        for draft in drafts:
            draft.replace(self._folder / draft.name)

    def _is_free(self, name: str) -> bool:
        key = _key(f"{name}.md")
        return key not in self._claimed and key not in self._foreign

    def _seal(self, digest: str = "0" * 16) -> str:
        return f'---\nwreckage: "{self._reader} {digest}"\n'

    def _digest(self, name: str, rest: BinaryIO) -> str:
        digest = hashlib.sha256(
            ascii((self._campaign, unicodedata.normalize("NFC", name))).encode()
        )
        for line in rest:
            digest.update(line)
        return digest.hexdigest()[:16]

    def _sealed_for(self, path: Path) -> str | None:
        """Whom a note was written for, if it is ours and just as we left it."""
        if path.suffix == ".md" and path.is_file() and not path.is_symlink():
            with suppress(PermissionError), path.open("rb") as note:
                seal = _SEALED.fullmatch(note.readline(80) + note.readline(80))
                if seal and seal[2].decode() == self._digest(path.name, note):
                    return seal[1].decode()
        return None


@contextmanager
def updating(folder: Path, campaign: str, reader: str, *, whole: bool) -> Iterator[Vault]:
    """If the block fails, the folder stays as it was, or is not made."""
    is_new = not folder.exists()
    folder.mkdir(exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".wreck-", dir=folder) as drafts:
            vault = Vault(folder, Path(drafts), campaign, reader)
            yield vault
            vault.publish(whole=whole)
    finally:
        if is_new and not any(folder.iterdir()):
            folder.rmdir()
