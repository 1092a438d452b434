"""Parses the values in an export, any of which may be missing or of the wrong JSON type."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias

from events.errors import BadFile
from projections.coins import GOLD_PER_COIN
from tracker.inputs import values
from tracker.inputs.value_types import MONEY

JsonObject: TypeAlias = Mapping[str, object]


def as_dict(value: object) -> JsonObject:
    """The value if it is a JSON object, or else an empty one."""
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> Sequence[object]:
    """The value if it is a JSON array, or else an empty one."""
    return value if isinstance(value, list) else []


def is_unset(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def number_text(value: object) -> str:
    """A numeric field as text. One that is unset is 0."""
    if isinstance(value, float):
        return f"{Decimal(f'{value:.15g}'):f}"
    return "0" if is_unset(value) else str(value)


def name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BadFile("It is missing.", "give it a name, and export it again.")
    return values.label(" ".join(value.split()))


def whole(value: object) -> int:
    return values.whole(number_text(value))


def quantity(value: object) -> int:
    return 1 if is_unset(value) else whole(value)


def amount(value: object) -> Decimal | None:
    """A weight or a price without a unit, if it is set."""
    return None if is_unset(value) else values.measure(number_text(value), {}, "")


def gold(number: object, coin: str) -> Decimal:
    """A number of coins, in gp."""
    if coin.lower() not in GOLD_PER_COIN:
        hint = f"price it in {values.listed(GOLD_PER_COIN, 'or')}."
        raise BadFile(f"{values.quoted(coin)} is not a known coin.", hint)
    return MONEY.read(number_text(number)) * GOLD_PER_COIN[coin.lower()]


def foundry_system(document: JsonObject) -> JsonObject:
    """The fields of a Foundry document that belong to its game. Before v10 they were in `data`."""
    return as_dict(document.get("system", document.get("data")))
