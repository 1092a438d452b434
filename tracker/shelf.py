"""Many campaigns side by side: those in a folder, or in a PostgreSQL database."""

import os
import re
import secrets
from collections.abc import Hashable, Sequence

from attrs import field, frozen

from events.database import files, locate, places
from events.errors import Refusal
from tracker.answers.asked import Overview
from tracker.campaign import Campaign
from tracker.inputs.values import slug


@frozen(kw_only=True)
class Shelved:
    """A campaign by its file's or schema's `name`. One that cannot be read has only an `error`."""

    name: str
    location: str = field(repr=False)
    id: str = ""
    overview: Overview | None = None
    game_title: str = ""
    party: Sequence[str] = ()
    error: Refusal | None = None


class Shelf:
    """The `.wreck` files in a folder, or the schemas at a `postgresql://` URL.

    A missing folder is made. It keeps nothing open. `label` is the location without any password.
    """

    def __init__(self, location: str | os.PathLike[str]) -> None:
        self._where = os.fspath(location)
        self.label = locate(self._where).label
        self.folder = None if "://" in self._where else files.expanded(self._where).absolute()
        if self.folder:
            self._where = self.label = str(self.folder)
            with files.refuse_write_errors(self.label):
                self.folder.mkdir(parents=True, exist_ok=True)
        self._known: dict[tuple[str, Hashable], Shelved] = {}

    def campaigns(self) -> list[Shelved]:
        """All of them, by name. Only those that have changed since the last call are read again."""
        with places.stamps(self._where) as stamps:
            found = [self._known.get((n, stamps[n])) or self._read(n) for n in sorted(stamps)]
        self._known = {(each.name, stamps[each.name]): each for each in found if not each.error}
        return found

    def _read(self, name: str) -> Shelved:
        location = places.location_of(self._where, name)
        try:
            with Campaign(location) as campaign, campaign.snapshot():
                return Shelved(
                    name=name,
                    location=location,
                    id=campaign.id,
                    overview=campaign.view().overview(),
                    game_title=campaign.game().title,
                    party=campaign.view().party(),
                )
        except Refusal as refusal:
            return Shelved(name=name, location=location, error=refusal)

    def new_location(self, title: str) -> str:
        """A place for a new campaign, named after any text and ending in some random digits."""
        words = "-".join(re.findall(r"[^\W_]+", slug(title))).encode()[:48].decode(errors="ignore")
        return places.location_of(self._where, f"{words or 'campaign'}-{secrets.token_hex(3)}")
