"""The words and classes that an entry is shown with."""

from datetime import date, datetime

from tracker.answers.written import Entry

_TYPES_WITH_SIGNS = frozenset({"use", "gain", "sell", "settle", "reveal", "hide", "party"})
"""The style sheet marks these with a sign, by a class of the same name."""


def marks(entry: Entry, *, disputed: bool) -> list[str]:
    found = {
        "cancelled": not entry.standing,
        "amended": entry.amended,
        "disputed": disputed,
        "logged later": entry.after,
        "secret": entry.secret,
    }
    return [mark for mark, applies in found.items() if applies]


def classes(entry: Entry, kind: str) -> str:
    found = {
        "no-effect": not entry.effective or entry.type in {"init", "session"},
        entry.type: entry.type in _TYPES_WITH_SIGNS,
        "cancelled": not entry.standing,
    }
    return " ".join(["entry", kind, *(name for name, applies in found.items() if applies)])


def local_time(stored: str, day: date | None = None) -> str:
    """A time in this machine's zone, with its date unless that is `day`."""
    time = datetime.fromisoformat(stored).astimezone()
    return f"{time:%H:%M}" if time.date() == day else f"{time:%d %b %H:%M}"


def arrows(text: str) -> str:
    return text.replace(" -> ", " → ")
