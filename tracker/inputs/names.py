"""Finding the object, holder or ship that a person means."""

import re
import shlex
from collections.abc import Callable, Container, Iterable, Mapping

from events.errors import Refusal
from projections.names import name_key
from tracker.inputs.values import closest, listed, quoted

_ID = re.compile(r"id: ?([0-9]{1,12})")


def check_name(name: str) -> None:
    if name.removeprefix("#").isdigit() or _ID.fullmatch(name_key(name)):
        raise Refusal(
            f"{quoted(name)} would be taken for a number, so it cannot be a name.",
            f'add a word, as in "Room {name.rpartition(":")[2]}".',
        )


def find_object(
    text: str,
    today: Iterable[tuple[int, str, bool]],
    past: Callable[[], Iterable[tuple[int, str]]] | None = None,
    existing: Container[int] | None = None,
) -> int:
    """The id of the object that `text` means.

    `today` holds each object's id, its name and whether it was removed. A question about the past
    also gives the `past` names, and the objects `existing` at the time.
    """
    wanted, objects = name_key(text), list(today)
    current = [(target, name) for target, name, removed in objects if not removed]
    removed = {name_key(name): name for _, name, removed in objects if removed}
    pools = [current, list(past())] if past else [current]
    all_names = [pair for pool in pools for pair in pool]
    if existing is not None:
        pools = [[pair for pair in pool if pair[0] in existing] for pool in pools]
    tests: list[Callable[[int, str], bool]] = [lambda _, name: name_key(name) == wanted]
    if by_id := _ID.fullmatch(wanted):
        tests = [lambda target, _: target == int(by_id[1])]
    elif not wanted.isdigit() and wanted not in removed:
        word = re.compile(rf"(?<!\w){re.escape(wanted)}")
        tests.append(lambda _, name: bool(word.search(name_key(name))))
    for test in tests:
        for pool in pools:
            if matches := {target: name for target, name in pool if test(target, name)}:
                return _only(text, matches)
    if at_other_times := [
        name for target, name in all_names if any(t(target, name) for t in tests)
    ]:
        raise Refusal(
            f"{at_other_times[0]} did not exist at that point.",
            f"`wreck log {shlex.quote(at_other_times[0])}` shows when it came and went.",
        )
    if wanted in removed:
        raise Refusal(
            f"{removed[wanted]} has been removed.",
            f"`wreck log {shlex.quote(removed[wanted])}` shows its history.",
        )
    guess = closest(text, (name for pool in pools for _, name in pool))
    hint = f"did you mean {guess}?" if guess else "`wreck status` lists the objects."
    if (number := wanted.removeprefix("#")).isdigit():
        hint = f"for the object that entry #{number} added, write id:{number}."
    raise Refusal(f"No object is called {quoted(text)}.", hint)


def _only(text: str, matches: Mapping[int, str]) -> int:
    first, *others = matches
    if not others:
        return first
    if len(set(map(name_key, matches.values()))) < len(matches):
        shown = listed((f"{name} (id:{target})" for target, name in matches.items()), "or")
        raise Refusal(f"{quoted(text)} could be {shown}.", f"give its id, as in id:{first}.")
    raise Refusal(
        f"{quoted(text)} could be {listed(matches.values(), 'or')}.",
        f"type more of the name, as in {quoted(matches[first])}.",
    )


def find_holder(text: str, holders: Iterable[str | None]) -> str:
    return _find_label(text, holders, "Nothing is held by")


def find_ship(text: str, ships: Iterable[str | None]) -> str:
    return _find_label(text, ships, "No object is part of")


def _find_label(text: str, labels: Iterable[str | None], fault: str) -> str:
    """A holder or a ship, in the spelling that the campaign has. `fault` begins the refusal."""
    known = {name_key(each): each for each in reversed(list(labels)) if each}
    if found := known.get(name_key(text)):
        return found
    guess = closest(text, known.values())
    none = "first give an object its --holder or --ship, with `add` or `set`."
    offer = f"the campaign has {listed(sorted(known.values()))}." if known else none
    raise Refusal(f"{fault} {quoted(text)}.", f"did you mean {guess}?" if guess else offer)
