"""The errors that Wreckage raises when it refuses a request."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, Self, TypeAlias

Code: TypeAlias = Literal[
    "not-found", "ambiguous", "invalid", "missing", "forbidden", "stale", "rule", "limit", "storage"
]

RESTORE = "`restore` a backup, or save what can be read with `export jsonl`."
"""The hint for a campaign that is damaged."""


class Refusal(Exception):
    """A request that was not carried out. Nothing was written.

    `error` names the cause and `hint` the way out; both are sentences for people. For programs,
    `code` is the kind of fault, `field` the option that has it, and `candidates` what could be
    given in its place.
    """

    code: Code = "rule"

    def __init__(
        self,
        error: str,
        hint: str,
        code: Code | None = None,
        *,
        field: str | None = None,
        candidates: Sequence[str] = (),
    ) -> None:
        super().__init__(error, hint)
        self.error = error
        self.hint = hint
        self.code = code or self.code
        self.field = field
        self.candidates = list(candidates)

    def __str__(self) -> str:
        return self.error


@contextmanager
def in_field(name: str, kind: type[Refusal] = Refusal) -> Iterator[None]:
    """Give a refusal of this kind that is raised in the block this `field`, unless it has one."""
    try:
        yield
    except kind as refusal:
        refusal.field = refusal.field or name
        raise


class BadUsage(Refusal):
    """A command or an option that does not exist, or a required one that is missing."""

    code = "invalid"


class BadFile(Refusal):
    """A file that a request names, to read or to write, and that will not do."""

    code = "invalid"


class Unreadable(Refusal):
    """Stored text that this release cannot decode. `entry` is its number, where that is known."""

    code = "storage"

    def __init__(self, error: str, hint: str, entry: int | None = None) -> None:
        super().__init__(error, hint)
        self.entry = entry


class NoCampaign(Refusal):
    """Nothing is stored at the location yet."""

    code = "not-found"

    @classmethod
    def at(cls, location: str) -> Self:
        return cls(
            f"There is no campaign at {location}.",
            'start one with `init "My Campaign" --game lur-asko`, or `restore` a backup.',
        )


class OtherCampaign(Refusal):
    """The campaign at the location is not the one that was expected there."""

    code = "stale"


class StorageFault(Refusal):
    """The database failed, and the whole transaction is lost."""

    code = "storage"


class ReadOnly(StorageFault):
    """The database can be read but not written."""


class Busy(StorageFault):
    """Another program has kept the database locked for too long."""


class Damaged(StorageFault):
    """What is stored is not what was written."""


class Occupied(Refusal):
    """A campaign cannot start at the location, since one is there."""

    code = "invalid"


class NotACampaign(StorageFault):
    """Something else is stored at the location."""

    @classmethod
    def at(cls, location: str) -> Self:
        return cls(
            f"{location} is not a Wreckage campaign, and was left untouched.",
            "`import` reads an exported history, and `restore` replaces a damaged campaign.",
        )
