"""Copies of one campaign that go on at random, each in its own way."""

import copy
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from tests.conftest import evening
from tests.random_play import RandomPlay
from tracker import Campaign

ON_ALL_OBJECTS = {"rest", "ship-repair", "house-rule"}


class Copy(RandomPlay):
    """Random play that can be forked and merged. It never records the commands in `avoided`."""

    avoided = frozenset()

    @classmethod
    def begin(cls, game, seed, avoided=()):
        play = cls(game, Counter(), Counter(), seed)
        play.avoided = frozenset(avoided)
        play.start()
        return play

    def fork(self, name):
        other = copy.copy(self)
        for field in ("names", "waiting", "story", "reported", "heads"):
            setattr(other, field, copy.copy(getattr(self, field)))
        other.random, other.folder = Random(self.random.random()), tempfile.TemporaryDirectory()
        other.path = Path(other.folder.name, f"{name}.wreck")
        other.path.write_bytes(self.path.read_bytes())
        other.campaign = Campaign(other.path, author=name, seed=name, clock=evening)
        return other

    def go_on(self, steps):
        for action in self.random.sample(self.actions(), steps):
            action()

    def merge(self, other):
        """Merge another copy. The changes that it reports must be all that happened."""
        merged = self.campaign.merge(other.path)
        for change in merged.changes:
            self.apply_change(change)
        assert self.reported_objects() == self.objects()
        self.names += other.names[len(self.names) :]
        self.last = merged.result["entries"]
        self.heads[self.last] = merged.result["head"]
        self.commands = self.campaign.game().commands
        return merged

    def attempt(self, command, *arguments, **options):
        return None if command in self.avoided else super().attempt(command, *arguments, **options)

    def actions(self):
        return [*super().actions(), self.rewind, self.split_a_stack, self.pack_a_thing]

    def rewind(self):
        self.attempt("rewind", max(1, self.last - self.random.randint(1, 6)))

    def split_a_stack(self):
        name = self.object_name()
        self.attempt("gain", name, 4)
        self.attempt("set", name, name=self.new_name(), secret=True)
        self.attempt("give", self.names[-1], "Kit", qty=2)

    def pack_a_thing(self):
        if packed := self.attempt("set", self.object_name(), in_=self.object_name()):
            self.attempt("amend", packed.entry, in_=self.object_name())
