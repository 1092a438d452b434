"""What keeps a request that comes late, or twice, from writing what was not meant."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping
from decimal import Decimal

import cattrs

from events.errors import BadUsage, Refusal
from projections import keys
from projections.transaction import Transaction
from tracker.answers import to_json
from tracker.answers.written import Written
from tracker.request import Actor, Request

_converter = cattrs.Converter(detailed_validation=False)
_converter.register_structure_hook_func(
    lambda cls: cls in (Decimal, int | Decimal | None), lambda number, _: number
)


def _as_text(value: object) -> str:
    """A value that is not JSON. A stream is told by its bytes, and is left where it was."""
    if not isinstance(value, io.IOBase):
        return str(value)
    if not value.seekable():
        raise BadUsage("A request with a key reads its file twice.", "give a seekable stream.")
    start, digest = value.tell(), hashlib.sha256(repr(value.read()).encode())
    value.seek(start)
    return digest.hexdigest()


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=_as_text).encode()).hexdigest()


def is_used(tx: Transaction, actor: Actor, key: str) -> bool:
    return keys.find(tx.connection, _digest(actor.is_gm, key)) is not None


def once(tx: Transaction, actor: Actor, request: Request, write: Callable[[], Written]) -> Written:
    """Write a request that has a key, or give the answer that it got before."""
    key = _digest(actor.is_gm, request.key)
    digest = _digest(actor.name, request.line or (request.name, dict(request.values)))
    if (kept := keys.find(tx.connection, key)) is None:
        answer = write()
        text = json.dumps(to_json(answer))
        keys.keep(tx.connection, key, keys.Kept(digest, answer.entries[0], text))
        return answer
    if kept.digest != digest:
        cause = f"This key was used for another request, which wrote #{kept.entry}."
        raise Refusal(cause, "give each request a key of its own.", "stale")
    if kept.answer is None:
        cause = f"This request was carried out long ago, as #{kept.entry}."
        raise Refusal(cause, "to do the same again, give it a new key.", "stale")
    stored: Mapping[str, object] = json.loads(kept.answer, parse_float=Decimal)
    return _converter.structure(stored, Written)
