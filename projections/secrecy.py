"""Entries as today's log makes them: hidden, revealed or cancelled.

Replay and the players' view read only `LogEntry.secret`. These functions set it as an entry is
loaded, so each of the three holds at every moment of the past.
"""

import attrs
from attrs import evolve

from events.amendments import without
from events.model import Add, Amend, Attack, LogEntry, Set

_DISCLOSING = ("hidden", "secret_stats", "appears_as", "history", "at_a_glance")


def with_visibility(entry: LogEntry, *, shown: bool | None) -> LogEntry:
    """An entry after `reveal --entry` (`shown`), `hide --entry` (not), or neither (`None`)."""
    if shown is None:
        return entry
    event = entry.event
    if shown:
        if isinstance(event, Attack):
            event = evolve(event, unseen=False)
        return evolve(entry, event=event, secret=False, withheld=())
    event = evolve(event, hidden=True) if isinstance(event, Add) else event  # as `add --secret`
    return evolve(entry, event=event, secret=True)


def is_withheld(entry: LogEntry) -> bool:
    """Whether an entry keeps some of its words from players, without being secret for that."""
    return bool(entry.withheld) or (isinstance(entry.event, Attack) and entry.event.unseen)


def as_cancelled(entry: LogEntry) -> LogEntry:
    """A cancelled entry in the players' past: it is secret, and reveals or disguises nothing."""
    event = entry.event
    if isinstance(event, Set | Amend):
        event = evolve(event, unset=tuple(each for each in event.unset if each not in _DISCLOSING))
    if isinstance(event, Set):
        event = Set(**without(attrs.asdict(event, recurse=False), _DISCLOSING))
    elif isinstance(event, Amend):
        event = evolve(event, fields=without(event.fields, _DISCLOSING))
    return evolve(entry, event=event, secret=True)
