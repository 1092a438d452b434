"""The databases that can hold a campaign: a SQLite file, or a schema in PostgreSQL."""

from events.database.base import Backend


def locate(location: str) -> Backend:
    """The backend for a file's path or a `postgresql://` URL. It does not connect yet."""
    if "://" in location:
        from events.database.postgres import Postgres

        return Postgres(location)
    from events.database.sqlite import SQLite

    return SQLite(location)
