"""The keys of the requests that have written, so that one which is sent again writes nothing."""

from typing import NamedTuple

import sqlalchemy as sa

from projections.tables import requests

KEPT_ANSWERS = 1_000
"""Every key is kept, but only the answers to this many of the latest."""


class Kept(NamedTuple):
    digest: str
    """Of the request, to tell it from another with the same key."""
    entry: int
    answer: str | None


_FIND = sa.select(*(requests.c[name] for name in Kept._fields)).where(
    requests.c.key == sa.bindparam("key")
)
_LAST = sa.select(sa.func.max(requests.c.number))
_FORGET = requests.update().where(requests.c.number == sa.bindparam("old")).values(answer=None)


def find(connection: sa.Connection, key: str) -> Kept | None:
    row = connection.execute(_FIND, {"key": key}).first()
    return Kept._make(row) if row else None


def keep(connection: sa.Connection, key: str, kept: Kept) -> None:
    """Add a key in the transaction that writes its entries."""
    number = (connection.scalar(_LAST) or 0) + 1
    connection.execute(requests.insert(), {"number": number, "key": key, **kept._asdict()})
    connection.execute(_FORGET, {"old": number - KEPT_ANSWERS})
