"""Properties that hold after any commands and corrections, in every game."""

import os
import re
from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.random_play import THOROUGHLY_PLAYED, RandomPlay
from tracker import Game

FEWEST_SEEDS = int(os.environ.get("WRECK_SEEDS", "2"))
MENDING = {"repair", "ship-repair", "rest"}


class HistoryChecks(RandomPlay):
    """The log only grows, the past stays as it was seen, and corrections replay what follows."""

    cases = (
        "refusal",
        "backdated entry",
        "object that was rated later",
        "entry without effect",
        "amendment that changes a later entry",
        "verify",
        "past objects",
        "past objects that were corrected since",
        "past log",
        "rewind that changes an object",
        "undo that changes an object",
        "correction that reports a changed object",
        "correction that reports an affected entry",
        "ruling with a correction that changed a later entry",
        "explained entry",
        "explained object",
        "bill with a harmed object",
    )

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.objects_after = {1: []}
        self.log_after = {}
        self.answers = {}  # each command's answer, by each of its entries

    def actions(self):
        return [
            *super().actions(),
            *[self.correction_reports_what_it_changes] * 3,
            self.tables_equal_a_full_replay,
            self.attack_again,
            *[self.rewind_equals_at] * 2,
            *[self.undo_restores_and_redo_inverts_it] * 2,
            *[self.answers_agree_with_each_other] * 2,
        ]

    def story_commands(self):
        """Those that have landed with no seed are tried first, so that fewer seeds are needed."""
        return sorted(super().story_commands(), key=lambda name: not self.landed[name])

    def attack_again(self):
        if self.attempt_with_random_options("attack"):
            self.attempt("again")

    def after_write(self, written):
        super().after_write(written)
        self.objects_after[self.last] = self.reported_objects()
        self.answers |= dict.fromkeys(written.entries, written)

    def teardown(self):
        try:
            self.tables_equal_a_full_replay()
            self.log_only_grew()
            self.past_is_as_it_was_seen()
            self.rulings_repeat_what_was_said()
        finally:
            super().teardown()

    def tables_equal_a_full_replay(self):
        assert self.campaign.verify().faults == []
        assert self.objects() == self.reported_objects()
        self.count("verify")

    def log_only_grew(self):
        """Entries keep the hash that they were written with, which covers all earlier entries."""
        for at in self.random.choices(sorted(self.heads), k=4):
            assert self.campaign.view(at).overview().head == self.heads[at]

    def past_is_as_it_was_seen(self):
        for at in self.random.sample(sorted(self.objects_after), min(4, len(self.objects_after))):
            then = self.objects_after[at]
            assert self.objects(at) == then
            corrected = self.campaign.view(at, corrected=True).objects()
            self.count("past objects", at < self.last)
            self.count("past objects that were corrected since", corrected != then)
        for at, log in list(self.log_after.items())[:2]:
            assert outcomes(self.campaign.view(at).log(last=8)) == outcomes(log[-8:])
            self.count("past log", at < self.last)

    def rulings_repeat_what_was_said(self):
        """However much has been corrected since."""
        amended = sorted({each.amended.entry for each in self.answers.values() if each.amended})
        for entry in [*amended[:3], *(each.entry for each in self.random.choices(self.story, k=2))]:
            ruling = self.campaign.view().ruling(entry)
            (told,) = (e for e in self.answers[ruling.entry].told if e.entry == ruling.entry)
            assert ruling.announced.result == told.result
            for correction in ruling.corrections:
                said = self.answers[correction.entry]
                assert correction.changes == said.changes
                assert [(each.entry, each.effective) for each in correction.affected] == [
                    (each.entry, each.effective) for each in said.affected
                ]
                self.count("ruling with a correction that changed a later entry", said.affected)

    def rewind_equals_at(self):
        at, before = self.random.randint(max(self.last - 8, 1), self.last), self.objects()
        expected = self.objects(at)
        if self.attempt("rewind", at):
            assert self.objects() == expected
            self.count("rewind that changes an object", expected != before)

    def undo_restores_and_redo_inverts_it(self):
        before = self.objects()
        if self.attempt_story_command(after=self.random.choice([None, self.story_entry()])):
            after = self.objects()
            self.record("undo")
            assert self.objects() == before
            self.record("redo")
            assert self.objects() == after
            self.count("undo that changes an object", before != after)

    def correction_reports_what_it_changes(self):
        command, options = "amend", self.random_amendment()
        if self.random.random() < 0.5:
            entry = self.random.choice([options["entry"], self.any_entry()])
            command, options = "void", {"entry": entry}
        at, objects = self.last, self.objects()
        preview = self.attempt(command, **options, dry_run=True)
        assert self.objects() == objects
        if preview is None:
            assert self.attempt(command, **options) is None
            return
        log = self.log_after[at] = self.whole_log()
        written = self.record(command, **options)
        assert (preview.changes, preview.affected) == (written.changes, written.affected)
        assert self.objects(at) == objects

        old, new = ({each.id: each for each in state} for state in (objects, self.objects()))
        pairs = [(old.get(key), new.get(key)) for key in sorted({*old, *new})]
        assert [(c.before, c.after) for c in written.changes] == [
            (a, b) for a, b in pairs if a != b
        ]
        differing = [
            now.entry
            for was, now in zip(log, self.whole_log(), strict=False)
            if was.standing and now.standing and was.type != "amend"
            if now.entry != options["entry"]
            if (was.result, was.effective) != (now.result, now.effective)
        ]
        assert [each.entry for each in written.affected if each.entry in differing] == differing
        for each in written.affected:  # a game file's attack has no status in its result
            assert each.entry in differing or (self.game.text and self.ends_otherwise(each, at))
        self.count("correction that reports a changed object", written.changes)
        self.count("correction that reports an affected entry", written.affected)

    def ends_otherwise(self, affected, at):
        old, new = (self.campaign.view(n).explain(affected.entry).changes for n in (at, None))
        return affected.summary != affected.was or old[0].after.status != new[0].after.status

    def answers_agree_with_each_other(self):
        at = self.random.choice([None, self.any_entry()])
        view = self.campaign.view(at, corrected=self.random.random() < 0.5)
        for entry in view.log(last=2):
            assert view.explain(entry.entry).summary == entry.summary
            self.count("explained entry")
        objects = view.objects()
        for shown in self.random.sample(objects, min(2, len(objects))):
            assert view.explain_object(f"id:{shown.id}").object == shown
            assert view.object(f"id:{shown.id}").history[-1].status == shown.status
            self.count("explained object")
        harmed = [each.id for each in objects if each.status != "intact" and each.quantity]
        bill = view.repairs()
        assert sorted(each.id for each in (*bill.needed, *bill.beyond)) == harmed
        repairs = {each.entry for each in view.log(last=None) if each.type in MENDING}
        assert sum(e.amount for e in view.ledger().lines if e.entry in repairs) == bill.spent
        assert all(each.quantity >= 0 for each in objects)
        self.count("bill with a harmed object", harmed)

    def whole_log(self):
        return self.campaign.view().log(last=None)


def outcomes(log):
    """Owners are left out, since even a past entry names one if its object has a namesake today."""

    def steps(entry):
        return [(each.rule, re.sub(r"\w+'s ", "", each.text)) for each in entry.steps]

    return [(e.entry, e.session, e.standing, e.effective, e.result, steps(e)) for e in log]


@pytest.mark.parametrize("game", Game.names())
def test_properties_hold_in_random_play(game):
    """Plays one seed after another, until the commands have landed and the cases have come up."""
    landed, reached = Counter(), Counter()
    commands = set(Game.named(game).commands)
    of_files = ["new game file that changes a later entry"] if Game.named(game).text else []
    cases = {*HistoryChecks.cases, *of_files}
    if game not in THOROUGHLY_PLAYED:  # only its own commands are waited for
        commands, cases = commands - Game.named("lur-asko").commands.keys(), set()
    for seed in range(FEWEST_SEEDS + 40):
        if seed >= FEWEST_SEEDS and set(landed) >= commands and set(reached) >= cases:
            break
        run_state_machine_as_test(
            lambda seed=seed: HistoryChecks(game, landed, reached, seed),
            settings=settings(max_examples=1, stateful_step_count=24, phases=[Phase.generate]),
        )
    assert set(landed) >= commands
    assert set(reached) >= cases
