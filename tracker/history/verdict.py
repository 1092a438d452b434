"""The answer to `verify`."""

from events import log
from projections import tables
from projections.store import Store
from projections.verify import check_tables
from tracker.answers.asked import Verdict
from tracker.history.copies import first_damage


def verdict(store: Store, known_hash: str | None) -> Verdict:
    store.refuse_other_campaign()
    with store.connect("read") as connection:
        last_seen = tables.last_seen(connection, log.require(connection, store.label))
        last, faults = log.head(connection), []
        if damage := first_damage(store, connection, last_seen, known_hash):
            faults = [damage]
        elif last_seen is not None:
            faults = check_tables(connection, store.open(connection).rules, store.progress)
    if not damage and last_seen is None:
        with store.read():
            pass  # which rebuilds tables that are missing or outdated
    return Verdict(
        ok=not faults,
        entries=last.number,
        head=last.hash,
        entry=faults[0].entry if faults else None,
        faults=[each.text for each in faults],
        hint=faults[0].hint if faults else None,
    )
