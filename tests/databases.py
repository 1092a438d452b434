"""Raw access to a campaign's database, of either kind."""

import sqlite3
import uuid
from contextlib import closing

import psycopg

REFUSED = (sqlite3.DatabaseError, psycopg.DatabaseError)


def sql(location, *statements):
    """Run statements as any SQL client would, and give the last one's rows."""
    url, _, schema = location.partition("?schema=")
    if "://" in url:
        connection = psycopg.connect(
            url, autocommit=True, options=f"-c search_path={schema or 'public'}"
        )
    else:
        connection = sqlite3.connect(location, isolation_level=None)
    with closing(connection):
        for statement in statements:
            cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def new_database(url):
    """The URL of an empty database on the same PostgreSQL server."""
    name = f"d{uuid.uuid4().hex}"
    sql(url, f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


def tamper(location, *statements):
    """Edit the log as its database's owner can: by dropping the guards first."""
    guards = (
        ["log_append_only ON log"]
        if "://" in location
        else ["log_no_update", "log_no_delete", "log_no_replace"]
    )
    sql(location, *(f"DROP TRIGGER IF EXISTS {guard}" for guard in guards), *statements)
