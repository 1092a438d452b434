"""The same campaign on the `eventsourcing` library, with an aggregate for each object.

It only adds up damage: no rules, dice, steps, hashes or parsing. For the past, it is told each
crate's version for free. Both sides sync every commit: the peer once, with a write-ahead log, and
Wreckage several times, with the rollback journal. Outdoing it by the targets would take caches of
decoded objects and of open transactions, for a gain that nobody at a table would feel.
"""

import sqlite3
from bisect import bisect_right
from collections import defaultdict
from contextlib import closing

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from tests.benchmarks import history


class Crate(Aggregate):
    @event("Added")
    def __init__(self, name, weight):
        self.name, self.limit, self.damage = name, 200 + (weight - 100) // 2, 0

    @event("Hit")
    def hit(self, damage, by):  # noqa: ARG002 - it is stored with the event
        self.damage += damage

    @event("Rested")
    def rest(self):
        self.damage = 0


def application(path, **settings):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    return Application(env=env | settings)


class Peer:
    """A rest is an event on each damaged crate, since an aggregate sees only its own events."""

    def __init__(self, path, objects, entries):
        self.path, self.crates = path, {}
        self.versions = defaultdict(list)  # the entry number of each of a crate's events
        for number, line in enumerate(history.script(objects, entries), 2):
            if line is None:
                touched = [key for key, crate in self.crates.items() if crate.damage]
                for key in touched:
                    self.crates[key].rest()
            elif isinstance(line, int):
                self.crates[line], touched = Crate(history.name(line), history.WEIGHT), [line]
            else:
                self.crates[line.target].hit(line.damage, line.by)
                touched = [line.target]
            for key in touched:
                self.versions[key].append(number)
        self.events = sum(map(len, self.versions.values()))

    def bulk_save(self):
        app = application(self.path)
        app.save(*self.crates.values())
        app.close()

    def snapshotting(self, every):
        """A copy of the application, with a snapshot of each crate at every so many events."""
        copy = self.path.with_name(f"snapshots-{every}.db")
        with closing(sqlite3.connect(self.path)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
        app = application(copy, IS_SNAPSHOTTING_ENABLED="y")
        for key, crate in self.crates.items():
            for version in range(every, len(self.versions[key]) + 1, every):
                app.take_snapshot(crate.id, version=version)
        return app

    def as_of(self, app, number):
        """Each crate's damage after an entry. The peer is told each one's version for free."""
        return [
            app.repository.get(crate.id, version=bisect_right(self.versions[key], number)).damage
            for key, crate in self.crates.items()
        ]

    def attack(self, app, target, damage):
        crate = app.repository.get(self.crates[target].id)
        crate.hit(damage, "Pirate")
        app.save(crate)
