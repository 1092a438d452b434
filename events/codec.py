"""Entries to stored text and back, strictly."""

import json
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from decimal import (
    ROUND_HALF_EVEN,
    Context,
    Decimal,
    DivisionByZero,
    InvalidOperation,
    localcontext,
)
from typing import Any, Literal, TypeVar, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from events import model
from events.errors import Unreadable
from events.model import Event, Fields, LogEntry

T = TypeVar("T")

UPGRADE = (
    "upgrade Wreckage if a newer release wrote this campaign. "
    "If not, run `verify`, and `restore BACKUP` if it is damaged."
)

# The stored name of each event, with the version of its shape.
_CLASSES: dict[str, type[Event]] = {
    "init/1": model.Init,
    "add/1": model.Add,
    "set/1": model.Set,
    "give/1": model.Give,
    "put/1": model.Put,
    "reveal/1": model.Reveal,
    "hide/1": model.Hide,
    "use/1": model.Use,
    "gain/1": model.Gain,
    "sell/1": model.Sell,
    "remove/1": model.Remove,
    "attack/1": model.Attack,
    "repair/1": model.RepairEvent,
    "act/1": model.Act,
    "open/1": model.Open,
    "close/1": model.Close,
    "override/1": model.Override,
    "rest/1": model.Rest,
    "ship-repair/1": model.ShipRepair,
    "earn/1": model.Earn,
    "pay/1": model.Pay,
    "share/1": model.Share,
    "house-rule/1": model.HouseRule,
    "seat-rule/1": model.SeatRule,
    "game-file/1": model.FileChange,
    "session/1": model.Session,
    "party/1": model.Party,
    "amend/1": model.Amend,
    "void/1": model.Void,
    "undo/1": model.Undo,
    "redo/1": model.Redo,
    "rewind/1": model.Rewind,
    "note/1": model.Note,
    "dispute/1": model.DisputeEvent,
    "resolve/1": model.Resolve,
    "settle/1": model.Settle,
    "propose/1": model.Propose,
    "approve/1": model.Approve,
    "decline/1": model.Decline,
    "hide-entry/1": model.HideEntry,
    "reveal-entry/1": model.RevealEntry,
}
_NAMES = {cls: name for name, cls in _CLASSES.items()}
_RETROACTIVE = {cls.type for cls in _NAMES if issubclass(cls, model.ChangesOthers)}
_MAY_CHANGE_THE_PAST = re.compile(rf'"(after"|({"|".join(_RETROACTIVE)})/)|\\')
"""The key `after`, one of those types, or a JSON escape, which could spell either."""

UPCASTERS: dict[str, Callable[[Fields], Fields]] = {}
"""For each outdated type, a function that gives its event in the shape of the next version.

To change an event's shape, raise its version in `_CLASSES` and add the old name here. Upcasting
happens in memory as an entry is read, so the stored text and its hash stay as they are.
"""

_ARITHMETIC = Context(28, ROUND_HALF_EVEN, traps=[InvalidOperation, DivisionByZero])
_DECIMAL = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?")
_MALFORMED = (
    AttributeError,  # cattrs, given something else where it expects an object
    ForbiddenExtraKeysError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)


def exact() -> AbstractContextManager[Context]:
    """A decimal context with fixed precision and traps, whatever the host program has set."""
    return localcontext(_ARITHMETIC)


def plain(number: Decimal) -> str:
    """A decimal with no exponent and no trailing zeros."""
    return f"{number.normalize():f}"


def _exactly(value: object, expected: type[T]) -> T:
    """The value, if it has just that type. By default cattrs would convert it."""
    if type(value) is not expected:
        raise TypeError(f"{value!r} is not of type {expected.__name__}")
    return value


def _decimal(value: object, _: type) -> Decimal:
    if not _DECIMAL.fullmatch(text := _exactly(value, str)):
        raise ValueError(f"{value!r} is not a decimal")
    return Decimal(text)


def _sequence(cls: object) -> Callable[[object, object], tuple[object, ...]]:
    item = get_args(cls)[0]
    read = _converter.get_structure_hook(item)
    return lambda value, _: tuple([read(each, item) for each in _exactly(value, list)])


def _literal(value: object, cls: object) -> object:
    if value not in get_args(cls):
        raise ValueError(f"{value!r} is not a known choice")
    return value


def _keywords(cls: type) -> dict[str, Any]:
    """Fields named for Python keywords (`with_`) are stored without the underscore."""
    names = (each.name for each in attrs.fields(get_origin(cls) or cls))
    return {name: override(rename=name[:-1]) for name in names if name.endswith("_")}


def _has_origin(origin: object) -> Callable[[object], bool]:
    return lambda cls: get_origin(cls) == origin


def _is_attrs(cls: type) -> bool:
    return attrs.has(get_origin(cls) or cls)


_converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
_converter.register_structure_hook_factory(
    _is_attrs,
    lambda cls: make_dict_structure_fn(
        cls, _converter, _cattrs_forbid_extra_keys=True, **_keywords(cls)
    ),
)
_converter.register_unstructure_hook_factory(
    _is_attrs,
    lambda cls: make_dict_unstructure_fn(
        cls, _converter, _cattrs_omit_if_default=True, **_keywords(cls)
    ),
)
for _primitive in (int, bool, str):
    _converter.register_structure_hook(_primitive, _exactly)
_converter.register_structure_hook(Decimal, _decimal)
_converter.register_unstructure_hook(Decimal, plain)
_converter.register_structure_hook_factory(_has_origin(tuple), _sequence)
_converter.register_structure_hook_func(_has_origin(Literal), _literal)
_converter.register_structure_hook_func(lambda cls: cls == Fields, lambda v, _: _exactly(v, dict))
_converter.register_structure_hook_func(lambda cls: cls is Event, lambda event, _: event)
_converter.register_unstructure_hook_func(lambda cls: cls is Event, _converter.unstructure)

dumps = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=plain
).encode
"""Compact JSON, with decimals as strings."""


def unstructure(value: object, cls: type | None = None) -> Any:
    """A value's stored form, without the fields that are at their default.

    A generic class must be given as `cls`, with its parameters.
    """
    return _converter.unstructure(value, cls)


def structure(stored: object, cls: type[T]) -> T:
    """Read a stored form, refusing unknown fields and values of the wrong type."""
    try:
        return _converter.structure(_exactly(stored, dict), cls)
    except _MALFORMED as error:
        raise Unreadable(_describe(error), UPGRADE) from error


def _describe(error: Exception) -> str:
    if isinstance(error, ForbiddenExtraKeysError):
        return f"it has the unknown field {', '.join(sorted(error.extra_fields))}."
    return f"it lacks the field {error}." if isinstance(error, KeyError) else f"{error}."


def read_result(stored: Fields) -> Fields:
    """A stored result. Results hold no free text, so a string of digits is a decimal."""
    return {
        key: Decimal(value) if isinstance(value, str) and _DECIMAL.fullmatch(value) else value
        for key, value in stored.items()
    }


def encode(entry: LogEntry) -> str:
    stored = unstructure(entry)
    return dumps({"number": entry.number, "type": _NAMES[type(entry.event)], **stored})


def parse(number: int, text: str) -> Fields:
    """Stored text as JSON, not yet checked against the format."""
    try:
        stored: Fields = _exactly(json.loads(text), dict)
    except _MALFORMED as error:
        raise unreadable(number, "it is not a JSON object.") from error
    return stored


def decode(number: int, text: str) -> LogEntry:
    """The entry that a stored text holds, upcast to today's shape."""
    stored = parse(number, text)
    name, event = stored.pop("type", None), stored.get("event")
    while isinstance(name, str) and name in UPCASTERS and isinstance(event, dict):
        event, name = UPCASTERS[name](event), _next_version(name)
    if not isinstance(name, str) or name not in _CLASSES:
        raise unreadable(number, f"its type {name!r} is unknown.")
    try:
        stored["event"] = structure(event, _CLASSES[name])
        entry = structure(stored, LogEntry)
    except Unreadable as error:
        raise unreadable(number, error.error) from error
    if entry.number != number:
        raise unreadable(number, f"it says that it is entry #{entry.number}.")
    return entry


def _next_version(name: str) -> str:
    event, _, version = name.partition("/")
    return f"{event}/{int(version) + 1}"


def changes_the_past(number: int, text: str) -> bool:
    """Whether a stored text changes other entries or is backdated. It is not checked or decoded."""
    if not _MAY_CHANGE_THE_PAST.search(text):  # most texts, which saves parsing them twice
        return False
    stored = parse(number, text)
    return "after" in stored or str(stored.get("type")).partition("/")[0] in _RETROACTIVE


def unreadable(number: int, fault: str) -> Unreadable:
    return Unreadable(f"Entry #{number} cannot be read: {fault}", UPGRADE, number)
