"""What keeps a request that comes late, or twice, from writing what was not meant."""

import hashlib
import io
import json
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import TypeVar, get_args

import cattrs

from events.errors import BadUsage, Refusal
from projections import keys
from projections.names import name_key
from projections.transaction import Transaction
from tracker.answers import to_json
from tracker.answers.written import Written
from tracker.request import Actor, Request

W = TypeVar("W", bound=Written)

_converter = cattrs.Converter(detailed_validation=False)
_converter.register_structure_hook(Decimal, lambda number, _: Decimal(number))
_converter.register_structure_hook(int | Decimal | None, lambda number, _: number)
_converter.register_structure_hook_factory(
    lambda cls: getattr(cls, "__origin__", None) is Sequence,
    lambda cls: lambda items, _: [_converter.structure(each, *get_args(cls)) for each in items],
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


def _key_of(actor: Actor, key: str) -> str:
    """The GMs share their keys, and each seat has its own."""
    return _digest(name_key(actor.name) if actor.has_seat else actor.is_gm, key)


def recall(tx: Transaction, actor: Actor, key: str, asked: object, kind: type[W]) -> W | None:
    """The answer that is kept under a key, if any. `asked` is its line, or its name and values."""
    if (kept := keys.find(tx.connection, _key_of(actor, key))) is None:
        return None
    if kept.digest != _digest(actor.name, asked):
        cause = f"This key was used for another request, which wrote #{kept.entry}."
        raise Refusal(cause, "give each request a key of its own.", "stale")
    if kept.answer is None:
        cause = f"This request was carried out long ago, as #{kept.entry}."
        raise Refusal(cause, "to do the same again, give it a new key.", "stale")
    return _read(kept.answer, kind)


def once(
    tx: Transaction, actor: Actor, request: Request, write: Callable[[], W], kind: type[W]
) -> W:
    """Write a request that has a key, unless it was written before.

    The answer is read from what is kept, the first time too, so that all are equal.
    """
    key, asked = str(request.key), request.line or (request.name, dict(request.values))
    if earlier := recall(tx, actor, key, asked, kind):
        return earlier
    digest, answer = _digest(actor.name, asked), write()
    text = json.dumps(to_json(answer))
    entry = answer.entry or tx.head.number  # an import may have had nothing to change
    keys.keep(tx.connection, _key_of(actor, key), keys.Kept(digest, entry, text))
    return _read(text, kind)


def _read(answer: str, kind: type[W]) -> W:
    return _converter.structure(json.loads(answer, parse_float=Decimal), kind)
