"""Runs of names and of entry numbers, as they are written in any answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tracker import Member, Object, counted, listed

NOBODY = "Nobody's"

_NUMBERS = (
    re.compile(
        r"(.* )([1-9][0-9]{0,8})((?: x[0-9,]+)?(?: \(hidden\))?)"
    ),  # the object's: "Drone 3"
    re.compile(r"(.* )([1-9][0-9]{0,8})('s .*)"),  # its holder's: "Pirate 3's Hat"
)


def number_prefix(number: int | None, widest: int = 0) -> str:
    """`#41`, or `~` in a dry run, padded to line up with the entry number `widest`."""
    return (f"#{number}" if number else "~").ljust(max(len(str(widest or number)), 2) + 3)


def owner(shown: Object) -> str | None:
    return shown.holder or shown.part_of or shown.room


def marked(name: str, shown: Object | Member) -> str:
    """`name`, followed by "(hidden)" if the object is hidden from the players."""
    return f"{name} (hidden)" if shown.hidden else name


def _runs(numbers: Iterable[int]) -> Iterator[tuple[str, int]]:
    """Each run of consecutive numbers, as "3" or "3-5", with its length."""
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield (f"{run[0]}-{run[-1]}" if run[1:] else str(run[0])), len(run)


def entry_ranges(numbers: Sequence[int]) -> str:
    return ", ".join(f"#{run}" for run, _ in _runs(numbers))


def _joined(names: Sequence[str], patterns: Sequence[re.Pattern[str]]) -> list[tuple[str, int]]:
    """Each run of names, with its length. A name's number is found by the first pattern to fit."""
    families: dict[tuple[str, str | None], list[int]] = {}
    for name in names:
        if found := next(filter(None, (each.fullmatch(name) for each in patterns)), None):
            families.setdefault((found[1], found[3]), []).append(int(found[2]))
        else:
            families.setdefault((name, None), []).append(0)
    parts: list[tuple[str, int]] = []
    for (start, end), numbers in families.items():
        if end is None:
            parts += [(start, 1)] * len(numbers)
        else:
            parts += [(f"{start}{run}{end}", length) for run, length in _runs(numbers)]
    return parts


def name_ranges(names: Iterable[str], room: int = 200) -> str:
    """Names with their runs joined: "Drone 1-8, Door". Those beyond `room` letters are counted."""
    names = list(names)
    parts = min(_joined(names, _NUMBERS), _joined(names, _NUMBERS[::-1]), key=len)
    if len(whole := ", ".join(part for part, _ in parts)) <= room or len(parts) == 1:
        return whole
    text, left = parts[0][0], sum(length for _, length in parts[1:])
    for part, length in parts[1:]:
        if len(f"{text}, {part} and {left - length:,} more") > room:
            break
        text, left = f"{text}, {part}", left - length
    return f"{text} and {left:,} more"


def spoken_names(members: Sequence[Member], room: int = 200) -> str:
    """Names with a shared thing or owner said once: "Helmet of Kara and Smith"."""
    things: dict[str, list[str]] = {}
    names, unowned = [], []
    for member in members:
        thing = marked(counted(member.name, member.quantity), member)
        names.append(f"{member.owner}'s {thing}" if member.owner else thing)
        if member.owner:
            things.setdefault(member.owner, []).append(thing)
        else:
            unowned.append(thing)
    owners: dict[tuple[str, ...], list[str]] = {}
    for who, own in things.items():
        owners.setdefault(tuple(sorted(own)), []).append(who)
    phrases = []
    for alike in owners.values():
        what = listed((part for part, _ in _joined(things[alike[0]], _NUMBERS)), most=room)
        whose = [part for part, _ in _joined(alike, _NUMBERS)]
        shared = f"{what} of {listed(whose, most=room)}"
        phrases.append(shared if whose[1:] else f"{whose[0]}'s {what}")
    if unowned:
        phrases.append(name_ranges(unowned, room))
    text = "; ".join(phrases)
    return text if len(text) <= room else name_ranges(names, room)
