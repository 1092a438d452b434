"""Numbers, measures, names and choices: reading them as people type them, and writing them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from events.errors import Refusal

LIMIT = 1_000_000_000
PLACES = 9
NAME_LENGTH = 200
TEXT_LENGTH = 20_000

POUNDS = {
    **dict.fromkeys(("lb", "lbs", "pound", "pounds", "#"), Fraction(1)),
    **dict.fromkeys(("oz", "ounce", "ounces"), Fraction(1, 16)),
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos"), 1 / Fraction("0.45359237")),
    **dict.fromkeys(("g", "gram", "grams"), 1 / Fraction("453.59237")),
    **dict.fromkeys(("tn", "ton", "tons"), Fraction(2000)),
}
METRES = {
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), Fraction(1)),
    **dict.fromkeys(("ft", "foot", "feet", "'"), Fraction("0.3048")),
    **dict.fromkeys(("in", "inch", "inches", '"'), Fraction("0.0254")),
    "yd": Fraction("0.9144"),
    "km": Fraction(1000),
    "dm": Fraction(1, 10),
    "cm": Fraction(1, 100),
    "mm": Fraction(1, 1000),
}
HOURS = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), Fraction(1)),
    **dict.fromkeys(("min", "mins", "minutes"), Fraction(1, 60)),
    **dict.fromkeys(("d", "day", "days"), Fraction(24)),
}

_QUANTITY = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?:(?P<whole>[0-9]+) )?(?P<over>[0-9]+)/(?P<under>[0-9]+)"
    r"|(?P<decimal>[0-9]+\.?[0-9]*|\.[0-9]+)) ?(?P<unit>[^0-9]*)"
)
_VULGAR = re.compile("[¼½¾⅓⅔⅛]")
_CONTROLS = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def quoted(text: str) -> str:
    """A user's text, shortened and with control characters escaped, for a message."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:60])
    return f'"{shown}{"..." if len(text) > 60 else ""}"'


def quantity(text: str, example: str) -> tuple[Fraction, str]:
    """A number, which may be a fraction, and the unit that follows it."""
    spaced = _VULGAR.sub(lambda found: f" {unicodedata.normalize('NFKC', found[0])}", text[:80])
    found = _QUANTITY.fullmatch(" ".join(spaced.replace("⁄", "/").replace("−", "-").split()))
    if len(text) > 80 or not found or int(found["under"] or 1) == 0:
        commas = "use a point for decimals and no thousands separator," if "," in text else None
        raise Refusal(
            f"{quoted(text)} is not a number.", f"{commas or 'write it'} as in {example}."
        )
    if found["decimal"]:
        number = Fraction(Decimal(found["decimal"]))
    else:
        number = int(found["whole"] or 0) + Fraction(int(found["over"]), int(found["under"]))
    return -number if found["sign"] == "-" else number, found["unit"].lower().rstrip(".")


def _within(text: str, number: Fraction, low: int | Decimal, high: int | Decimal) -> None:
    if not low <= number <= high:
        fault = "negative" if number < 0 <= low else "too small" if number < low else "too large"
        hint = f"give a number from {low:,} to {high:,}."
        raise Refusal(f"{quoted(text)} is {fault}.", hint, "limit" if number > high else "invalid")


def _decimal(number: Fraction) -> Decimal:
    return Decimal(round(number * 10**PLACES)).scaleb(-PLACES).normalize() + 0


def whole(text: str, low: int = 0, high: int = LIMIT) -> int:
    number, unit = quantity(text, "12")
    if unit or number.denominator != 1:
        raise Refusal(f"{quoted(text)} is not a whole number.", "write digits only, as in 12.")
    _within(text, number, low, high)
    return int(number)


def decimal(text: str, low: Decimal, high: Decimal) -> Decimal:
    """A number without a unit, to nine places."""
    number, unit = quantity(text, "1.5")
    if unit:
        raise Refusal(f"{quoted(text)} is not a plain number.", "give it alone, as in 1.5.")
    _within(text, number, low, high)
    return _decimal(number)


def measure(text: str, units: Mapping[str, Fraction], own: str) -> Decimal:
    """An amount in the unit `own`, to nine places. A bare number is already in that unit."""
    number, unit = quantity(text, f"1.5 or 12 {own}".strip())
    if unit and unit not in units:
        known = f"use one of {', '.join(units)}" if units else "give the number alone"
        raise Refusal(f"{quoted(text)} has the unknown unit {quoted(unit)}.", f"{known}.")
    number *= units[unit] / units[own] if unit else 1
    _within(text, number, 0, LIMIT)
    return _decimal(number)


def exact(text: str, number: Fraction | Decimal | int) -> Decimal:
    """An amount of money that `text` gave, provided that it needs no rounding."""
    number = Fraction(number)
    _within(text, number, 0, LIMIT)
    if (number * 10**PLACES).denominator != 1:
        raise Refusal(
            f"{quoted(text)} has more than {PLACES} decimal places.",
            "round it yourself: Wreckage never rounds money.",
        )
    return _decimal(number)


def prose(text: str, limit: int = TEXT_LENGTH) -> str:
    """Free text, which may run over several lines."""
    if len(text) > limit:
        raise Refusal(f"The text has {len(text):,} characters.", f"keep it to {limit:,}.", "limit")
    if any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text):
        raise Refusal(
            f"{quoted(text)} holds bytes that are not text.",
            "type it again, in a terminal that is set to UTF-8.",
        )
    if not text.strip():
        raise Refusal("The text is empty.", "write something, or leave it out.")
    return text.strip()


def label(text: str) -> str:
    """A name for anything: one line, with its spaces tidied."""
    text = prose(text, NAME_LENGTH)
    if _DIRECTIONS.search(text) or any(unicodedata.category(c) == "Cc" for c in text):
        raise Refusal(f"{quoted(text)} holds a control character.", "type it as one plain line.")
    return unicodedata.normalize("NFC", " ".join(text.split()))


def slug(text: str) -> str:
    """The form in which choices are compared: `Armor Piercing` is `armor-piercing`."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return "-".join("".join(letters).casefold().replace("_", " ").split())


def closest(text: str, candidates: Iterable[str]) -> str | None:
    """The candidate that was most likely meant."""
    from difflib import get_close_matches

    spelled = {slug(each): each for each in candidates}
    spelled = {word: each for key, each in spelled.items() for word in key.split("-")} | spelled
    matches = get_close_matches(slug(text), spelled, n=1, cutoff=0.7)
    return spelled[matches[0]] if matches else None


def listed(words: Iterable[str], joint: str = "and", most: int = 8) -> str:
    """Words as in a sentence: `a, b and c`."""
    shown = list(words)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return f"{', '.join(shown[:-1])} {joint} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def counted(name: str, quantity: int) -> str:
    """A name, with its number of pieces if it is a stack: "Arrow x20"."""
    return name if quantity == 1 else f"{name} x{quantity:,}"


def format_number(amount: Decimal | int | None) -> str:
    """An amount of money or of anything else, with thousands separators; "?" if it is unknown."""
    return "?" if amount is None else f"{Decimal(amount).normalize():,f}"


def escape_controls(text: str) -> str:
    """Text with its control characters spelled out, and CRLF as LF.

    The result cannot send commands to a terminal, or change the direction of the text around it.
    """
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def numbered(entries: Sequence[int]) -> str:
    """Entries in a sentence: `#3 and #5`, or `#3 to #9` for a longer run."""
    if len(entries) > 3 and entries[-1] - entries[0] == len(entries) - 1:
        return f"#{entries[0]} to #{entries[-1]}"
    return listed(f"#{number}" for number in entries)


def choice(text: str, choices: tuple[str, ...]) -> str:
    if (chosen := slug(text)) in choices:
        return chosen
    guess = closest(text, choices)
    offer = f"choose {listed(choices, 'or', most=30)}."
    raise Refusal(
        f"{quoted(text)} is not one of the choices.",
        f"did you mean {guess}? If not, {offer}" if guess else offer,
        "invalid",
        candidates=[guess] if guess else [],
    )


def is_near_miss(text: str, known: str) -> bool:
    """Whether two names differ by a letter or two, and not merely in their numbers."""
    from difflib import SequenceMatcher

    a, b = (re.sub(r"[0-9]+", "", slug(each)).strip("-") for each in (text, known))
    shorter, longer = sorted((len(a), len(b)))
    if a == b or shorter < 3:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    return longer - shared <= (1 if shorter < 5 else 2)
