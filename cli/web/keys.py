"""The secret part of each link. Keys are with the user's settings, as a campaign may be shared."""

import hashlib
import re
import secrets
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from tracker import Refusal

_KEY_FILE = re.compile(r"gm ([\w-]{24,})\nplayers ([\w-]{24,})\n", re.ASCII)


def new_key() -> str:
    return secrets.token_urlsafe(18)


def digest(text: str) -> str:
    """Stands for any text in a file's name."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]


def save(path: Path, text: str) -> None:
    """Replace a file whole. A temporary file is readable by its owner alone from the start."""
    with _writing_in(path.parent):
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(text.encode())
        Path(file.name).replace(path)


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Refusal(
            f"Cannot keep the links' keys in {folder}: {error.strerror}.",
            "check that you may write to that folder.",
        ) from None


class Keys:
    """One campaign's keys. They are read from disk each time, so every server has the same.

    The GM's and the players' are in the file at `path`. Each seat's is the name of an empty file,
    `SEAT.ABSENCE.KEY`, so that servers can add and remove them at once without a lock.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._seats = path, path.with_name(f"{path.name}.seats")

    def read(self) -> dict[str, str]:
        """By link, such as `gm/KEY`, whose it is: "gm", "players" or the `digest` of a seat."""
        return self._shared_links() | self._seat_links()

    def has(self, link: str) -> bool:
        return link in (self._seat_links() if link.startswith("seat/") else self._shared_links())

    def _seat_links(self) -> dict[str, str]:
        seats = (each.name.split(".") for each in self._seat_files())
        return {f"seat/{key}": seat for seat, _, key in seats}

    def _shared_links(self) -> dict[str, str]:
        return {f"{role}/{key}": role for role, key in self._shared().items()}

    def _shared(self) -> dict[str, str]:
        try:
            found = _KEY_FILE.fullmatch(self._path.read_text(encoding="ascii", errors="replace"))
        except OSError:
            found = None
        return {"gm": found[1], "players": found[2]} if found else {}

    def _seat_files(self, seat: str = "*") -> list[Path]:
        return sorted(self._seats.glob(f"{seat}.[0-9]*.*"))

    def create(self) -> None:
        """Make the keys of a campaign that has none."""
        if not self._path.exists():
            self.renew()
        elif not self._shared():
            hint = "make new ones with --new-links, or delete that file."
            raise Refusal(f"The keys in {self._path} are damaged.", hint)

    def renew(self, whose: str | None = None) -> None:
        """Replace one holder's key, or all. A seat gets its new one from `keep_seats`."""
        with _writing_in(self._path.parent):
            for file in self._seat_files(whose or "*"):
                file.unlink(missing_ok=True)
        if whose in {None, "players"}:
            gm = (whose and self._shared().get("gm")) or new_key()
            save(self._path, f"gm {gm}\nplayers {new_key()}\n")

    def keep_seats(self, absences: Mapping[str, int]) -> None:
        """Leave a key to just these seats, and none from before a seat was last left out."""
        lacking = dict(absences)
        with _writing_in(self._seats):
            for file in self._seat_files():
                seat, absence, _ = file.name.split(".")
                if seat in absences and int(absence) >= absences[seat]:
                    lacking.pop(seat, None)
                else:
                    file.unlink(missing_ok=True)
            for seat, number in lacking.items():
                (self._seats / f"{seat}.{number}.{new_key()}").touch()
