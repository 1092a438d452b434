"""The places that may hold campaigns: a folder's files, or a PostgreSQL database's schemas."""

from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from events.database import files, locate
from events.database.base import SET_ASIDE, transaction
from events.database.sqlite import fingerprint_or_none

# `query_to_xml` runs a statement for each row, so that one round trip reads every log's last hash.
_SCHEMAS = sa.text(
    "SELECT nspname, CASE"
    "  WHEN has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')"
    "  THEN CAST(query_to_xml(format('SELECT hash FROM %I.log ORDER BY number DESC LIMIT 1',"
    "   nspname), false, true, '') AS text) END"
    " FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
    " WHERE relname = 'log' AND relkind = 'r' AND 3 = (SELECT count(*) FROM pg_attribute"
    "  WHERE attrelid = c.oid AND attname IN ('number', 'text', 'hash'))"
)


def location_of(where: str, name: str) -> str:
    """The place of that name, in a folder or at a database's URL."""
    if "://" in where:
        return f"{where}{'&' if '?' in where else '?'}schema={quote(name, safe='')}"
    return str(Path(where, f"{name}.wreck"))


@contextmanager
def stamps(where: str) -> Iterator[dict[str, Hashable]]:
    """By each campaign's name, a value that changes when it does.

    A database stays connected during the block, for the campaigns that are read in it.
    """
    if "://" in where:
        with closing(locate(where)) as backend:
            with transaction(backend, "read") as connection:
                rows = connection.execute(_SCHEMAS).all()
            yield {name: stamp for name, stamp in rows if not name.endswith(SET_ASIDE)}
        return
    with files.refuse_write_errors(where):
        found = [each for each in Path(where).iterdir() if each.suffix == ".wreck"]
    yield {each.stem: fingerprint_or_none(each) for each in found if not each.name.startswith(".")}
