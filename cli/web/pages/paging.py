"""Reads a page's address: which part of a long list to show, newest first, and which moment."""

from collections.abc import Sequence
from typing import Generic, TypeVar
from urllib.parse import urlencode

from attrs import frozen
from starlette.datastructures import QueryParams

from tracker import BadUsage, Campaign, Dispute, Entry, LedgerLine, View

T = TypeVar("T", Entry, Dispute, LedgerLine)

PAGE_SIZE = 30


@frozen
class Paged(Generic[T]):
    """`older` and `newest` are the query strings of other pages, where there is such a page."""

    rows: Sequence[T]
    older: str | None
    newest: str | None


def paged(oldest_first: Sequence[T], query: QueryParams) -> Paged[T]:
    """The end of a list. It takes more than `PAGE_SIZE` rows to show that there are older ones."""
    kept = {name: value for name, value in query.items() if name != "before"}
    first = min((each.entry for each in oldest_first[-PAGE_SIZE:]), default=0)
    rows = [each for each in reversed(oldest_first) if each.entry >= first]
    has_older = len(rows) < len(oldest_first)
    return Paged(
        rows,
        older=f"?{urlencode(kept | {'before': first})}" if has_older else None,
        newest=f"?{urlencode(kept)}" if "before" in query else None,
    )


def number_in(query: QueryParams, name: str) -> int | None:
    """A number in a page's address, if it is given."""
    if name not in query:
        return None
    try:
        return int(query[name])
    except ValueError:
        raise BadUsage(f"In this address, {name} is not a number.", "check the link.") from None


@frozen
class Moment:
    """Now, or the past `at` an entry: as it has been corrected, or as the table saw it `then`."""

    at: int | None
    is_then: bool
    view: View

    @property
    def query(self) -> str:
        """The end of an address that keeps to this moment."""
        return f"&at={self.at}{'&then=1' * self.is_then}" if self.at else ""


def moment_in(campaign: Campaign, query: QueryParams) -> Moment:
    at, is_then = number_in(query, "at"), "then" in query
    return Moment(at, is_then, campaign.view(at, by_place=not is_then))
