"""Finding the one object, holder or ship that a person means."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from attrs import frozen

from events.errors import Refusal
from projections.listing import Contents, Listing, container_of, qualified_name
from projections.names import name_key, singulars
from projections.ships import Whole, ships
from tracker.inputs.values import closest, listed, quoted
from tracker.inputs.words import quote

SEE_STATUS = "`status` lists the objects."

_ID = re.compile(r"id: ?([0-9]{1,12})")
_OWNER_FIRST = re.compile(r" ?/ ?|'s? | ")
_OWNER_LAST = re.compile(r"(.+?) ?\((.+)\)")

_Part: TypeAlias = Callable[[str], re.Pattern[str]]
"""Makes the pattern that finds a typed text as a part of a name."""
_Test: TypeAlias = Callable[[int, str], bool]


@frozen(eq=False)
class Candidates:
    """The objects that a name can mean.

    `current` has every object under its latest name, removed ones included. A command about the
    past also gives the `past_names`, each with its object's id, and the objects `existing` then.
    """

    current: Sequence[Listing]
    past_names: Callable[[], Iterable[tuple[int, str]]] | None = None
    existing: Sequence[Listing] | None = None
    own: str | None = None
    """The player who asks. Of several objects that fit alike, theirs is meant, or else Party's."""

    @cached_property
    def present(self) -> dict[int, Listing]:
        """By id, the objects that there are at the moment in question."""
        objects = self.current if self.existing is None else self.existing
        return {obj.id: obj for obj in objects if not obj.removed}

    @cached_property
    def contents(self) -> Contents:
        return Contents(self.present.values())

    @cached_property
    def ships(self) -> dict[str, Whole[Listing]]:
        return ships(self.present.values())

    @cached_property
    def names(self) -> list[list[tuple[int, str]]]:
        """Ids with names, in the order in which to search: the latest names, then past ones."""
        latest = [(obj.id, obj.name) for obj in self.current if not obj.removed]
        return [latest, list(self.past_names())] if self.past_names else [latest]

    @cached_property
    def removed_names(self) -> dict[str, str]:
        return {name_key(obj.name): obj.name for obj in self.current if obj.removed}

    def container(self, target: int) -> Listing | None:
        return container_of(self.present[target], self.present.get)

    def can_be(self, target: int) -> bool:
        return self.existing is None or target in self.present


def check_name(name: str) -> None:
    """Refuse a new name that could not be typed to mean its object."""
    if name.removeprefix("#").isdigit() or _ID.fullmatch(name_key(name)):
        raise Refusal(
            f"{quoted(name)} would be taken for a number, so it cannot be a name.",
            f'add a word, as in "Room {name.rpartition(":")[2]}".',
            "invalid",
        )


def find_object(text: str, candidates: Candidates) -> int:
    """The id of the one object that `text` means."""
    matches = matching_objects(text, candidates)
    if not matches:
        raise _not_found(text, candidates)
    if len(matches) > 1:
        raise _ambiguous(text, matches, candidates)
    return next(iter(matches))


def ship_named(text: str, candidates: Candidates) -> Whole[Listing] | None:
    """The ship that a text means, unless an object fits it as well."""
    found = matching_labels(text, (each.name for each in candidates.ships.values()))
    if len(found) != 1:
        return None
    fitting = set(map(name_key, matching_objects(text, candidates).values()))
    is_better = name_key(found[0]) == name_key(text) and name_key(text) not in fitting
    return candidates.ships[name_key(found[0])] if is_better or not fitting else None


def find_target(text: str, candidates: Candidates) -> int:
    """As `find_object`, for an attack: a ship stands for its only vital part."""
    if (ship := ship_named(text, candidates)) is None:
        return find_object(text, candidates)
    if len(vital := [part for part in ship.parts if ship.is_vital(part)]) == 1:
        return vital[0].id
    parts = distinct_names((part.id for part in ship.parts), candidates.present.values())
    hint = f"name one: {listed(parts, 'or', most=20)}."
    raise Refusal(
        f"{ship.name} is a ship, and a hit lands on one of its parts.",
        hint,
        "ambiguous",
        candidates=parts,
    )


def id_in(text: str) -> int | None:
    """The number in a text such as `id:4`."""
    return int(found[1]) if (found := _ID.fullmatch(name_key(text))) else None


def matching_objects(text: str, candidates: Candidates) -> dict[int, str]:
    """The objects that `text` fits best, with their names. A name alone wins over a holder's."""
    wanted = name_key(text)
    if found := _matching(wanted, candidates, _word_start):
        return found
    if wanted in candidates.removed_names:
        return {}
    matches = (_matching(each, candidates, _whole_words) for each in singulars(wanted))
    return next(filter(None, matches), {})


def _matching(wanted: str, candidates: Candidates, part: _Part) -> dict[int, str]:
    by_name = _by_name(wanted, candidates, part)
    if len(by_name) == 1:
        return by_name
    by_owner = _by_owner(wanted, candidates.present.values(), part)
    if not by_owner and candidates.past_names and candidates.existing is None:
        by_owner = _by_owner(wanted, candidates.current, part)
    found = by_owner if len(by_owner) == 1 else by_name or by_owner
    for holder in (candidates.own, "party") if candidates.own else ():
        held = (obj for key in found if (obj := candidates.present.get(key)))
        if own := {o.id: o.name for o in held if name_key(o.holder or "") == name_key(holder)}:
            return own
    return found


def _name_tests(wanted: str, candidates: Candidates, part: _Part) -> list[_Test]:
    """The ways in which an id and a name can fit, best first."""
    if (number := id_in(wanted)) is not None:
        return [lambda target, _: target == number]
    tests: list[_Test] = [lambda _, name: name_key(name) == wanted]
    if not wanted.isdigit() and wanted not in candidates.removed_names:
        word = part(wanted)
        tests.append(lambda _, name: bool(word.search(name_key(name))))
    return tests


def _word_start(wanted: str) -> re.Pattern[str]:
    """Finds a text at the start of a word. A number at its end must be a whole one."""
    return re.compile(rf"(?<!\w){re.escape(wanted)}(?!(?<=\d)[.,]?\d)")


def _whole_words(wanted: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")


def _by_name(wanted: str, candidates: Candidates, part: _Part) -> dict[int, str]:
    for test in _name_tests(wanted, candidates, part):
        for names in candidates.names:
            if found := {n: name for n, name in names if candidates.can_be(n) and test(n, name)}:
                return found
    return {}


def _by_owner(wanted: str, objects: Iterable[Listing], part: _Part) -> dict[int, str]:
    """The objects that fit when a part of the text is their holder or ship. Whole names win."""
    exact, partial = dict[int, str](), dict[int, str]()
    for name, owned in owner_readings(wanted, list(objects)):
        word = part(name)
        exact |= {obj.id: obj.name for obj in owned if name_key(obj.name) == name}
        if not name.isdigit():
            partial |= {obj.id: obj.name for obj in owned if word.search(name_key(obj.name))}
    return exact or partial


def owner_readings(wanted: str, objects: Sequence[Listing]) -> Iterator[tuple[str, list[Listing]]]:
    """Each way to read a holder or ship in a text: the rest of it, and that owner's objects.

    The forms are `kara rifle`, `kara's rifle`, `kara/rifle` and `rifle (kara)`.
    """
    splits = [(wanted[: at.start()], wanted[at.end() :]) for at in _OWNER_FIRST.finditer(wanted)]
    if bracketed := _OWNER_LAST.fullmatch(wanted):
        splits.append((bracketed[2], bracketed[1]))
    labels = owner_labels(objects) if splits else []
    for owner, rest in splits:
        if owner and rest and (keys := set(map(name_key, matching_labels(owner, labels)))):
            yield rest, [obj for obj in objects if belongs_to(obj, keys)]


def owner_labels(objects: Iterable[Listing]) -> list[str]:
    """The holders, ships and rooms of some objects."""
    return list(dict.fromkeys(label for obj in objects for label in _owners(obj)))


def belongs_to(obj: Listing, owner_keys: set[str]) -> bool:
    return any(name_key(label) in owner_keys for label in _owners(obj))


def _owners(obj: Listing) -> Iterator[str]:
    return filter(None, (obj.holder, obj.part_of, obj.room))


def matching_labels(text: str, labels: Iterable[str | None]) -> list[str]:
    """The holder, ship or tag that `text` names in full, or else those with a word it starts."""
    known, wanted = _by_key(labels), name_key(text)
    if wanted in known:
        return [known[wanted]]
    word = _word_start(wanted)
    return [label for key, label in known.items() if word.search(key)]


def _by_key(labels: Iterable[str | None]) -> dict[str, str]:
    known: dict[str, str] = {}
    for label in filter(None, labels):
        known.setdefault(name_key(label), label)
    return known


def _not_found(text: str, candidates: Candidates) -> Refusal:
    wanted, names = name_key(text), [pair for each in candidates.names for pair in each]
    tests = _name_tests(wanted, candidates, _word_start)
    if then := next((name for n, name in names if any(test(n, name) for test in tests)), None):
        hint = f"`log {quote(then)}` shows when it came and went."
        return Refusal(f"{then} did not exist at that point.", hint, "not-found")
    if removed := candidates.removed_names.get(wanted):
        hint = f"`log {quote(removed)}` shows its history."
        return Refusal(f"{removed} has been removed.", hint, "not-found")
    guess = closest(text, (name for target, name in names if candidates.can_be(target)))
    hint = SEE_STATUS
    for rest, owned in owner_readings(wanted, list(candidates.present.values())):
        by_name = {obj.name: qualified_name(obj) for obj in owned}
        guess = by_name.get(closest(rest, by_name) or "")
        hint = f"nothing of {listed(owner_labels(owned), 'or', most=3)} fits {quoted(rest)}."
    if (number := wanted.removeprefix("#")).isdigit():
        guess, hint = None, f"for the object that entry #{number} added, write id:{number}."
    return _missing(f"No object is called {quoted(text)}.", guess, hint)


def _missing(cause: str, guess: str | None, hint: str) -> Refusal:
    """The refusal of a name that nothing has. `hint` is for when there is no `guess`."""
    if guess:
        return Refusal(cause, f"did you mean {guess}?", "not-found", candidates=[guess])
    return Refusal(cause, hint, "not-found")


def distinct_names(targets: Iterable[int], objects: Iterable[Listing]) -> list[str]:
    """A name that finds each target among some objects: its own, with its owner, or its id."""
    forms = {obj.id: (obj.name, qualified_name(obj)) for obj in objects if not obj.removed}
    counts = Counter(key for each in forms.values() for key in set(map(name_key, each)))
    return [
        next((name for name in forms.get(each, ()) if counts[name_key(name)] == 1), f"id:{each}")
        for each in targets
    ]


def _ambiguous(text: str, matches: Mapping[int, str], candidates: Candidates) -> Refusal:
    found = distinct_names(matches, candidates.present.values())
    pairs = list(zip(found, matches.values(), strict=True))
    shown = (f"{name} ({each})" if _ID.fullmatch(each) else each for each, name in pairs)
    if all(each == name for each, name in pairs):
        hint = f"type more of the name, as in {quoted(found[0])}{_as_a_group(found)}."
    else:
        hint = f"say which, as in {listed(map(quoted, found[:2]), 'or')}."
    cause = f"{quoted(text)} could be {listed(shown, 'or')}."
    return Refusal(cause, hint, "ambiguous", candidates=found)


def _as_a_group(names: Iterable[str]) -> str:
    """The end of a hint that offers a wildcard, if some names differ only in their numbers."""
    stem, *others = {name_key(name).rstrip("0123456789 ") for name in names}
    return "" if others else f"; {quoted(stem + '*')} is all of them"


def in_lists(texts: Sequence[str], known: Iterable[str | None]) -> Iterator[str]:
    """The names in some texts, any of which may be a list: `Kara, Old Tom and Mira`.

    A `known` name stays whole. So does one with an `and`, unless it ends a list or stands alone.
    """
    keys = {name_key(each) for each in known if each}
    for text in texts:
        parts = [] if name_key(text) in keys else [*filter(None, map(str.strip, text.split(",")))]
        *first, last = parts or [text]
        may_be_two = (first or len(texts) == 1) and name_key(last) not in keys
        yield from first
        yield from filter(None, re.split(r"(?:^| )and ", last)) if may_be_two else [last]


def find_holder(text: str, holders: Iterable[str | None]) -> str:
    return find_label(text, holders, "Nothing is held by", "--holder or --ship")


def find_ship(text: str, ships: Iterable[str | None]) -> str:
    return find_label(text, ships, "No object is part of", "--holder or --ship")


def find_label(text: str, labels: Iterable[str | None], fault: str, option: str) -> str:
    """The one holder, ship or tag that `text` means, as the campaign spells it.

    If there is none, the refusal begins with `fault`, and its hint may name `option`.
    """
    known = list(_by_key(labels).values())
    match matching_labels(text, known):
        case [label]:
            return label
        case [first, *_] as several:
            raise Refusal(
                f"{quoted(text)} could be {listed(several, 'or')}.",
                f"type more of the name, as in {quoted(first)}.",
                "ambiguous",
                candidates=several,
            )
    none = f"first give an object its {option}, with `add` or `set`."
    offer = f"the campaign has {listed(sorted(known))}." if known else none
    raise _missing(f"{fault} {quoted(text)}.", closest(text, known), offer)
