"""Finding what a person means: an object, a holder, a ship, an entry or a moment."""

import re
import shlex
from collections.abc import Callable, Container, Iterable, Mapping
from datetime import UTC, date, datetime, time, timedelta

from events.errors import Refusal
from projections.cancelling import last_before
from projections.ruleset import name_key
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.inputs.values import closest, listed, quoted, whole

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
    everyone = [pair for pool in pools for pair in pool]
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
    if elsewhen := [name for target, name in everyone if any(t(target, name) for t in tests)]:
        raise Refusal(
            f"{elsewhen[0]} did not exist at that point.",
            f"`wreck log {shlex.quote(elsewhen[0])}` shows when it came and went.",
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


def find_label(text: str, labels: Iterable[str | None], fault: str) -> str:
    """A holder or a ship, in the spelling that the campaign has. `fault` leads up to the text."""
    known = {name_key(each): each for each in reversed(list(labels)) if each}
    if found := known.get(name_key(text)):
        return found
    guess = closest(text, known.values())
    none = "first give an object its --holder or --ship, with `add` or `set`."
    offer = f"the campaign has {listed(sorted(known.values()))}." if known else none
    raise Refusal(f"{fault} {quoted(text)}.", f"did you mean {guess}?" if guess else offer)


def check_entry(tx: Transaction, number: int) -> int:
    if not 1 <= number <= tx.head.number:
        raise Refusal(
            f"There is no entry #{number}.",
            f"the last is #{tx.head.number}; `wreck log` lists them.",
        )
    return number


def find_session(numbers: Iterable[int], wanted: int) -> int:
    known = {0, *numbers}
    if wanted not in known:
        raise Refusal(
            f"There is no session {wanted}.",
            f"the latest is session {max(known)}; `wreck session` starts the next.",
        )
    return wanted


def find_moment(tx: Transaction, ref: int | str | date) -> int:
    """The entry that a REF means: its number, `session:N` (the end of it) or a local day's end."""
    text = str(ref).strip().lower()
    if text.startswith("session:"):
        return _end_of_session(tx, whole(text.removeprefix("session:")))
    if re.fullmatch(r"#?-?[0-9]+", text):
        return check_entry(tx, whole(text.removeprefix("#")))
    today = datetime.now().astimezone().date()
    try:
        day = {"today": today, "yesterday": today - timedelta(1)}.get(text) or date.fromisoformat(
            text
        )
        midnight = datetime.combine(day + timedelta(1), time()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise Refusal(
            f"{quoted(text)} is not an entry, a session or a date.",
            f"write it as 41, session:3, yesterday or {today}.",
        ) from None
    if (last := last_before(tx, timestamp(midnight))) is None:
        raise Refusal(f"The campaign had not begun by the end of {day}.", "give a later date.")
    return last


def _end_of_session(tx: Transaction, wanted: int) -> int:
    starts = Timeline(tx).sessions()
    find_session((session.number for _, session in starts), wanted)
    begun = max((entry for entry, session in starts if session.number == wanted), default=0)
    return min((entry - 1 for entry, _ in starts if entry > begun), default=tx.head.number)


def timestamp(moment: datetime) -> str:
    """A time as entries store it, which sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
