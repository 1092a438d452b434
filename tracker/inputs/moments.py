"""Finding the entry that a person means: by its number, a game session or a date."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta

from events.errors import Refusal
from projections.read_model import ReadModel
from projections.tables import entries
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.inputs.values import quoted, whole


def check_entry(tx: Transaction, number: int) -> int:
    """`number`, provided that the log has such an entry."""
    if not 1 <= number <= tx.head.number:
        raise Refusal(
            f"There is no entry #{number}.",
            f"the last is #{tx.head.number}; `log` lists them.",
            "not-found",
        )
    return number


def find_entry(model: ReadModel, entry: int | str) -> int:
    """An entry's number as it is, or for `last`, that of the newest standing story entry."""
    if isinstance(entry, int):
        return entry
    story = (each for each in model.entries("newest") if each.event.kind == "story")
    if last := next((each for each in story if each.standing), None):
        return last.entry.number
    raise Refusal("There is no last entry: nothing stands in the story.", "see `log`.", "not-found")


def check_session(numbers: Iterable[int], wanted: int) -> int:
    """`wanted`, provided that it is 0 or one of these sessions."""
    known = {0, *numbers}
    if wanted not in known:
        raise Refusal(
            f"There is no session {wanted}.",
            f"the latest is session {max(known)}; `session` starts the next.",
            "not-found",
        )
    return wanted


def as_number(ref: int | str | date) -> int | None:
    """The number that a REF is written as, if it is one."""
    text = str(ref).strip()
    return whole(text.removeprefix("#")) if re.fullmatch(r"#?-?[0-9]+", text) else None


def find_moment(tx: Transaction, ref: int | str | date) -> int:
    """The entry that a REF means: its number, `session:N` (the end of it) or a local day's end."""
    text = str(ref).strip().lower()
    if text.startswith("session:"):
        return _end_of_session(tx, whole(text.removeprefix("session:")))
    if (number := as_number(text)) is not None:
        return check_entry(tx, number)
    today = datetime.now().astimezone().date()
    named_days = {"today": today, "yesterday": today - timedelta(1)}
    try:
        day = named_days.get(text) or date.fromisoformat(text)
        midnight = datetime.combine(day + timedelta(1), time()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise Refusal(
            f"{quoted(text)} is not an entry, a session or a date.",
            f"write it as 41, session:3, yesterday or {today}.",
            "invalid",
        ) from None
    end = timestamp(midnight)
    if (last := tx.newest(entries.c.time < end)) is None:
        raise Refusal(
            f"The campaign had not begun by the end of {day}.", "give a later date.", "not-found"
        )
    if tx.entry(last.number).origin:  # it may have been merged in behind entries of a later day
        later = tx.rows(entries.c.number.between(2, last.number), entries.c.time >= end)
        return later[0].number - 1 if later else last.number
    return last.number


def _end_of_session(tx: Transaction, wanted: int) -> int:
    starts = [(row.number, session) for row, session in Timeline(tx).sessions]
    check_session((session.number for _, session in starts), wanted)
    begun = max((entry for entry, session in starts if session.number == wanted), default=0)
    return min((entry - 1 for entry, _ in starts if entry > begun), default=tx.head.number)


def stamp(tx: Transaction, number: int, *, players: bool) -> str:
    """Tells an entry from any that has its number after a restore, or in another campaign.

    The players' is made from its time, since a hash depends on the secret entries before it.
    """
    proof = tx.row(number).time if players else tx.hash(number)
    return f"{number}-{hashlib.sha256(f'{tx.init.id} {proof}'.encode()).hexdigest()}"


def check_stamp(tx: Transaction, given: str, *, players: bool) -> None:
    """Refuse unless the log still has the entry that a stamp was made of."""
    number = int(found[1]) if (found := re.match(r"([0-9]{1,9})-", given)) else 0
    if not 1 <= number <= tx.head.number or stamp(tx, number, players=players) != given:
        raise Refusal(
            "The campaign has been restored or replaced since this was shown.",
            "look at it again, as its numbers may now mean other things.",
            "stale",
        )


def timestamp(moment: datetime) -> str:
    """A time as entries store it, which sorts as text."""
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
