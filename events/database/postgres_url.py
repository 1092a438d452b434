"""Reads a campaign's URL. No refusal quotes it: a malformed one may hold a password anywhere."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from events.errors import Refusal

_HINT = (
    "write it as postgresql://user:password@host/database?schema=name, "
    "with any @ : / ? in the password percent-encoded."
)
# The user and the password are matched as SQLAlchemy matches them.
_PARTS = re.compile(
    r"(?P<start>[\w+]+://([^:/?]*(:[^@]*)?@)?)(?P<hosts>[^/?]*)(?P<end>.*)", re.DOTALL
)
_HOST = re.compile(r"(\[(?P<ipv6>[^]]+)]|(?P<name>[^:=\s]*))(:(?P<port>[0-9]*))?")


class PostgresAddress(NamedTuple):
    url: sa.URL
    """For SQLAlchemy."""
    schema: str
    """Empty for the connection's current one."""
    label: str
    """Without the password, or any parameter but the schema."""


def unreadable(cause: str = "The campaign's URL cannot be read.") -> Refusal:
    return Refusal(cause, _HINT, "invalid")


def parse(location: str) -> PostgresAddress:
    if not (parts := _PARTS.fullmatch(location)):
        raise unreadable()
    try:
        url = sa.make_url(parts["start"] + parts["end"])
    except (ArgumentError, ValueError):
        raise unreadable() from None
    if url.get_backend_name() not in {"postgresql", "postgres"}:
        raise unreadable("A campaign is a file's path or a postgresql:// URL.")
    if location.partition("?")[0].count("@") > 1 or "@" in f"{parts['hosts']}{url.database}":
        raise unreadable("The campaign's URL has an @ too many.")
    if url.host or "password=" in f"{url.username}{url.password}{url.database}":
        raise unreadable()
    schema = url.normalized_query.get("schema", ("",))[-1]
    if len(schema.encode(errors="replace")) > 63 or not (location + schema).isprintable():
        raise unreadable("The URL has a control character, or a schema over 63 bytes.")
    user = f"{quote(url.username, safe=' +')}@" if url.username else ""
    label = f"postgresql://{user}{parts['hosts']}" + (f"/{url.database}" if url.database else "")
    query = {**_hosts(parts["hosts"]), **url.query}
    if isinstance(port := query.get("port"), str) and port.isdigit():  # one port serves every host
        query["port"] = ",".join(port for _ in str(query.get("host")).split(","))
    return PostgresAddress(
        url.set(drivername="postgresql+psycopg", query=query).difference_update_query(["schema"]),
        schema,
        f"{label}?schema={quote(schema)}" if schema else label,
    )


def _hosts(text: str) -> dict[str, str]:
    """`a:5433,[::1],%2Ftmp` as the parameters `host` and `port`, where SQLAlchemy takes a list."""
    hosts, ports = [], []
    for each in text.split(","):
        if not (found := _HOST.fullmatch(each)):
            raise unreadable()
        hosts.append(unquote(found["ipv6"] or found["name"]))
        ports.append(found["port"] or "")
    lists = {"host": hosts, "port": ports}
    return {name: ",".join(values) for name, values in lists.items() if any(values)}
