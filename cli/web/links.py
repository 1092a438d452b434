"""A campaign's links, and the address that they begin with."""

from collections.abc import Mapping
from contextlib import suppress

from attrs import define

from cli.web.keys import Keys, digest
from tracker import Refusal


@define
class Address:
    """Where the server is reached. Each ends in a slash."""

    local: str
    lan: str | None = None
    public: str | None = None

    @property
    def shared(self) -> str:
        """The one to give to others."""
        return self.public or self.lan or self.local


class Links:
    """The links that work now. A link is a path below the `address`, such as `gm/KEY`."""

    def __init__(self, keys: Keys, address: Address) -> None:
        self.keys, self.address = keys, address
        self.holders = keys.read()
        self.seats: Mapping[str, str] = {}
        """The name of each seat, by what `holders` calls it."""

    def update(self, absences: Mapping[str, int]) -> None:
        """Take up the party as `Campaign.absences` gives it, and the keys as they are saved."""
        with suppress(Refusal):  # on a full disk, a new seat waits for its link
            self.keys.keep_seats({digest(name): number for name, number in absences.items()})
        self.holders, self.seats = self.keys.read(), {digest(name): name for name in absences}

    def path(self, holder: str) -> str:
        return next((f"{link}/" for link, each in self.holders.items() if each == holder), "")

    def url(self, holder: str) -> str:
        return self.address.shared + self.path(holder)

    def seat_urls(self) -> dict[str, str]:
        return {name: self.url(holder) for holder, name in self.seats.items()}
