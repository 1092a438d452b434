"""The databases that can hold a campaign: a SQLite file, or a schema in PostgreSQL."""

import os
import re

from events.database.base import Backend
from events.database.waiting import Waiting
from events.errors import Refusal

# libpq's `host=... password=...`, a URL that lost its slashes, or one without its scheme.
_CONNECTION_STRING = (
    r"(?i)password\s*=|(^|[\s;])(host|hostaddr|dbname|service|user)\s*="
    r"|^postgres(ql)?(\+\w+)?:|^[^/\\:]+:[^/\\]+@"
)


def is_connection_string(location: str) -> bool:
    """Whether this names a server, and so may hold a password, unless a file has that name."""
    if "://" in location:
        return True
    return not os.path.lexists(location) and bool(re.search(_CONNECTION_STRING, location))


def locate(location: str, waiting: Waiting | None = None) -> Backend:
    """The backend for a file's path or a `postgresql://` URL. It does not connect yet."""
    if "://" in location:
        from events.database.postgres import Postgres

        return Postgres(location, waiting)
    if is_connection_string(location):
        raise Refusal(
            "That campaign looks like a connection string, and no file is given such a name.",
            "name a server as postgresql://user@host/database?schema=name.",
            "invalid",
        )
    from events.database.sqlite import SQLite

    return SQLite(location, waiting)
