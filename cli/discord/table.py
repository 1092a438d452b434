"""What the bot remembers of a campaign: its channel, who is who, and what it has posted."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

import cattrs
from attrs import define, field, frozen

from tracker import Refusal


@frozen
class Post:
    """A message of the feed, and a digest of what it says."""

    channel: int
    message: int
    digest: str
    is_earlier: bool = False


@frozen
class Seat:
    """`absence` is its number in `Campaign.absences` when it was given."""

    name: str
    absence: int


@frozen
class Sending:
    """A post that may or may not have arrived, and its first word."""

    channel: int
    start: str


@define
class Table:
    """Users, channels and messages are given by Discord's ids, and commands by `Batch.entry`."""

    channel: int | None = None
    gms: set[int] = field(factory=set)
    seats: dict[int, Seat] = field(factory=dict)
    has_feed: bool = True
    posts: dict[int, Post] = field(factory=dict)
    skipped: set[int] = field(factory=set)
    """The commands that players came to see while there was no feed."""
    newest: tuple[int, str] = (0, "")
    """The number and the time of the newest command that players have seen."""
    sending: Sending | None = None
    last_sent: int = 0
    """The id of the last post that did arrive. Ids grow with time."""

    def seated(self, absences: Mapping[str, int]) -> dict[int, str]:
        """Who plays whom, less those who have left the party since they got their seat."""
        return {
            user: name
            for user, seat in self.seats.items()
            for name, absence in absences.items()
            if name.casefold() == seat.name.casefold() and absence <= seat.absence
        }


class TableFile:
    """A `Table` in the user's settings, since a campaign's file may be handed round."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self.table = cattrs.structure(json.loads(path.read_bytes()), Table)
        except FileNotFoundError:
            self.table = Table()
        except (OSError, ValueError, cattrs.BaseValidationError):
            hint = "delete it, and set the table up again with `/table here`."
            raise Refusal(f"The bot's settings in {path} cannot be read.", hint) from None

    def save(self) -> None:
        write_privately(self._path, json.dumps(cattrs.unstructure(self.table), default=sorted))


def write_privately(path: Path, text: str) -> None:
    """Replace a file whole. A temporary file is readable by its owner alone from the start."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(text.encode())
        Path(file.name).replace(path)
    except OSError as error:
        cause = f"The bot cannot keep its settings: {error.strerror}."
        raise Refusal(cause, "check that it may write to the settings folder.") from None
