"""Finding the objects that a group means: a range, a wildcard, a holder, a tag, or a list."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from events.errors import Refusal
from events.model import Rest
from projections.listing import Listing, rests
from projections.names import name_key
from projections.ships import vessels
from tracker.inputs import names
from tracker.inputs.names import SEE_STATUS, Candidates
from tracker.inputs.values import label, listed, quoted

MAX_GROUP = 10_000

_SELECTOR = re.compile(r"(holder|ship|room|in|tag): ?(.*)")
_RANGE = re.compile(r"(.+?) ?(?<![0-9])([0-9]{1,9}) ?[-–] ?([0-9]{1,9})")
_NUMBERS = re.compile(r"[0-9]+( ?[-–] ?[0-9]+)?")
_NUMBERED = re.compile(r"(.+?) ?(?<![0-9])([0-9]{1,9})")


def find_group(
    text: str, candidates: Candidates, party: Callable[[], Sequence[str]]
) -> dict[int, bool]:
    """The ids that `text` means, in order, each with whether it was named singly."""
    members: dict[int, bool] = {}
    for part in _parts(text, candidates):
        if len(names.matching_objects(part, candidates)) == 1 or not is_group(part):
            members[names.find_object(part, candidates)] = True
        else:
            for target in _members(name_key(part), candidates, party):
                members.setdefault(target, False)
    if not members:
        raise Refusal(f"{quoted(text)} names no object.", SEE_STATUS, "not-found")
    check_size(len(members))
    return dict(sorted(members.items()))


def is_group(text: str) -> bool:
    """Whether a text has the form of a group. An object of that very name still wins."""
    key = name_key(text)
    return "," in key or bool(_SELECTOR.fullmatch(key)) or _is_pattern(key)


def check_size(count: int) -> None:
    if count > MAX_GROUP:
        raise Refusal(
            f"That is {count:,} objects, and one command takes {MAX_GROUP:,} at most.",
            "split it into several commands.",
            "limit",
        )


def rest_of(keys: Collection[str], objects: Collection[Listing]) -> Rest:
    """The rest of those of some holders and ships, by `name_key`, that have any of the objects."""
    holders = {name_key(obj.holder): obj.holder for obj in objects if obj.holder}
    ships = vessels(objects)
    holder, ship = (tuple(known[key] for key in keys if key in known) for known in (holders, ships))
    return Rest(holder=holder, ship=ship)


def party_rest(party: Iterable[str], objects: Iterable[Listing]) -> Rest | None:
    """The rest of a party's members and ships, and of Party; `None` if they have nothing."""
    rest = rest_of(dict.fromkeys([*map(name_key, party), "party"]), list(objects))
    return rest if rest.holder or rest.ship else None


def expand_range(text: str) -> list[str]:
    """The names that "Pirate 2-4" stands for; any other text stands for itself."""
    if not (found := _RANGE.fullmatch(text)):
        return [text]
    low, high = _bounds(found)
    check_size(high - low + 1)
    return [label(f"{found[1]} {number}") for number in range(low, high + 1)]


def _parts(text: str, candidates: Candidates) -> Iterator[str]:
    """The parts between commas. Neighbours stay together if they are an object's name.

    Bare numbers go on from a numbered name, as in "crate 1, 4, 7-9".
    """
    if "," not in text or len(names.matching_objects(text, candidates)) == 1:
        yield text
        return
    with_commas = {name_key(o.name) for o in candidates.present.values() if "," in o.name}
    pieces, stem = text.split(","), None
    while pieces:
        sizes = range(len(pieces), 1, -1)
        size = next((n for n in sizes if name_key(",".join(pieces[:n])) in with_commas), 1)
        if part := ",".join(pieces[:size]).strip():
            if stem and _NUMBERS.fullmatch(part):
                part = f"{stem} {part}"
            numbered = _RANGE.fullmatch(part) or _NUMBERED.fullmatch(part)
            stem = numbered[1] if numbered and not part.startswith("id:") else None
            yield part
        del pieces[:size]


def _members(key: str, candidates: Candidates, party: Callable[[], Sequence[str]]) -> list[int]:
    objects = list(candidates.present.values())
    if not (selector := _SELECTOR.fullmatch(key)):
        return _by_pattern(key, objects)
    kind, wanted = selector.groups()
    if not wanted:
        raise Refusal(f"{kind}: needs a name after it.", f"write it as in {kind}:NAME.", "invalid")
    if kind == "in":
        container = candidates.present[names.find_object(wanted, candidates)]
        if inside := candidates.contents.of(container.id):
            return inside
        raise Refusal(
            f"Nothing is in {container.name}.", "put something there with `set --in`.", "not-found"
        )
    if kind == "holder" and wanted == "party":
        return _of_the_party(objects, party())
    known = dict.fromkeys(each for obj in objects for each in labels_of(obj, kind))
    if not _is_pattern(wanted) or wanted in map(name_key, known):
        chosen = {name_key(_find_label(kind, wanted, known))}
    elif not (chosen := set(map(name_key, _matching(wanted, known)))):
        raise Refusal(f"No {kind} fits {quoted(wanted)}.", SEE_STATUS, "not-found")
    if kind == "ship":
        return sorted(part.id for key in chosen for part in candidates.ships[key].parts)
    return [obj.id for obj in objects if chosen.intersection(map(name_key, labels_of(obj, kind)))]


def labels_of(obj: Listing, kind: str) -> Sequence[str]:
    """An object's holder, ship, room or tags."""
    own = {"holder": [obj.holder], "ship": [obj.part_of], "room": [obj.room]}.get(kind, obj.tags)
    return [each for each in own if each]


def _find_label(kind: str, text: str, known: Iterable[str]) -> str:
    if kind in {"tag", "room"}:
        return names.find_label(text, known, f"No object has the {kind}", f"--{kind}")
    return names.find_holder(text, known) if kind == "holder" else names.find_ship(text, known)


def _of_the_party(objects: Sequence[Listing], party: Sequence[str]) -> list[int]:
    if rest := party_rest(party, objects):
        return [obj.id for obj in objects if rests(obj, rest)]
    if party:
        raise Refusal(
            "Nobody in the party holds anything.", "`add` an object with its --holder.", "not-found"
        )
    raise Refusal(
        "Nobody has said who the party is.", "name them, as in `party Kara Smith`.", "not-found"
    )


def _by_pattern(key: str, objects: Sequence[Listing]) -> list[int]:
    """The objects whose names fit a wildcard or a range, which may follow a holder or ship."""
    for pattern, among in [(key, objects), *names.owner_readings(key, objects)]:
        if _is_pattern(pattern) and (chosen := set(_matching(pattern, [o.name for o in among]))):
            return [obj.id for obj in among if obj.name in chosen]
    hint = SEE_STATUS
    if _matching(key, {obj.holder for obj in objects if obj.holder}):
        hint = f"for all that those holders have, write {quoted(f'holder:{key}')}."
    raise Refusal(f"No object fits {quoted(key)}.", hint, "not-found")


def _is_pattern(key: str) -> bool:
    return "*" in key or bool(_RANGE.fullmatch(key))


def _matching(pattern: str, texts: Iterable[str]) -> list[str]:
    """The names that fit a wildcard or a range."""
    if "*" in pattern or not (found := _RANGE.fullmatch(pattern)):
        only_stars = re.sub(r"[?[]", r"[\g<0>]", pattern)
        return [text for text in texts if fnmatchcase(name_key(text), only_stars)]
    low, high = _bounds(found)
    numbered = [each for text in texts if (each := _NUMBERED.fullmatch(text))]
    stems = names.matching_labels(found[1], (each[1] for each in numbered))
    if len(stems) > 1:
        raise Refusal(
            f"{quoted(found[1])} could be {listed(stems, 'or')}.",
            f"type more of the name, as in {quoted(f'{stems[0]} {low}-{high}')}.",
            "ambiguous",
        )
    keys = set(map(name_key, stems))
    return [
        each[0] for each in numbered if name_key(each[1]) in keys and low <= int(each[2]) <= high
    ]


def _bounds(found: re.Match[str]) -> tuple[int, int]:
    low, high = int(found[2]), int(found[3])
    if low > high:
        raise Refusal(
            f"The range {low}-{high} runs backwards.", f"write it as {high}-{low}.", "invalid"
        )
    return low, high
