"""Properties that hold after any commands and corrections, in every game."""

import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.random_play import RandomPlay
from tracker import Game, Refusal, to_json


class HistoryChecks(RandomPlay):
    """The log only grows, the past stays as it was seen, and corrections replay what follows."""

    cases = (
        "refusal",
        "backdated entry",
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
        "explained entry",
        "explained object",
        "bill with a harmed object",
    )

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.objects_after = {1: []}
        self.log_after = {}

    def actions(self):
        return [
            *super().actions(),
            *[self.correction_reports_what_it_changes] * 3,
            self.tables_equal_a_full_replay,
            self.rewind_equals_at,
            *[self.undo_restores_and_redo_inverts_it] * 2,
            *[self.answers_agree_with_each_other] * 2,
        ]

    def after_write(self, written):
        super().after_write(written)
        self.objects_after[self.last] = self.reported_objects()

    def teardown(self):
        try:
            self.tables_equal_a_full_replay()
            self.log_only_grew()
            self.past_is_as_it_was_seen()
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
        assert [each.entry for each in written.affected] == [
            now.entry
            for was, now in zip(log, self.whole_log(), strict=False)
            if was.standing and now.standing and was.type != "amend"
            if now.entry != options["entry"]
            if (was.result, was.effective) != (now.result, now.effective)
        ]
        self.count("correction that reports a changed object", written.changes)
        self.count("correction that reports an affected entry", written.affected)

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
        repairs = {each.entry for each in view.log(last=None) if each.type.endswith("repair")}
        assert sum(e.amount for e in view.ledger().lines if e.entry in repairs) == bill.spent
        assert all(each.quantity >= 0 for each in objects)
        self.count("bill with a harmed object", harmed)

    def whole_log(self):
        return self.campaign.view().log(last=None)


def outcomes(log):
    return [(e.entry, e.session, e.standing, e.effective, e.result, e.steps) for e in log]


class SecrecyChecks(RandomPlay):
    """No answer for the players holds a hidden object's name, a secret entry or its note."""

    cases = (
        "players' view with a visible object",
        "players' view with a hidden object",
        "players' view with a secret entry",
        "players' view of the past",
    )
    marker = "sabotage"  # the note of every secret entry

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.last_seen = {}  # each object as it was last reported, by id
        self.secret_entries = []

    def actions(self):
        return [
            *super().actions(),
            *[self.hide_or_reveal] * 2,
            self.play_in_secret,
            self.rewind,
            self.players_see_no_secret_in_the_past,
        ]

    def after_write(self, written):
        super().after_write(written)
        seen = [change.after or change.before for change in written.changes]
        # A correction can reveal an object before its removal, and no change is reported for that.
        for key in sorted(key for key, each in self.last_seen.items() if each.hidden):
            if key not in self.reported:
                with suppress(Refusal):
                    causes = self.campaign.view().explain_object(f"id:{key}").entries
                    seen += [each.change.after for each in causes if each.change.after][-1:]
        self.last_seen |= {each.id: each for each in seen}

    @property
    def hidden(self):
        """The names that only hidden objects have. A copy or a split has its original's name."""
        names = {True: set(), False: set()}
        for each in self.last_seen.values():
            names[each.hidden].add(each.name.split()[0])
        return sorted(names[True] - names[False])

    def teardown(self):
        try:
            self.check_players_view(at=None, corrected=False)
        finally:
            super().teardown()

    def hide_or_reveal(self):
        self.attempt("set", self.object_name(), hidden=self.random.random() < 0.7)

    def play_in_secret(self):
        if written := self.attempt_story_command(secret=True, note=self.marker):
            self.secret_entries += written.entries

    def rewind(self):
        self.attempt("rewind", self.random.randint(max(self.last - 8, 1), self.last))

    def players_see_no_secret_in_the_past(self):
        self.check_players_view(self.any_entry(), corrected=self.random.random() < 0.5)

    def check_players_view(self, at, corrected):
        view = self.campaign.view(at, corrected=corrected, players=True)
        objects, log = view.objects(), view.log(last=None)
        all_objects = self.campaign.view(at, corrected=corrected).objects()
        withheld = [each for each in all_objects if each.name in self.hidden]

        answers = [objects, log, view.passages(), view.repairs(), view.disputes()]
        answers += [view.ledger(), view.recap()]
        answers.append(view.diff(self.any_entry()))
        answers += [view.explain(each.entry) for each in self.random.sample(log, min(4, len(log)))]
        # A refusal of an ambiguous or misspelt name suggests names in its hint.
        names = [
            "item",
            "itemx",
            "item*",
            "ranger item",
            *(f"id:{each.id}" for each in (*withheld[:2], *objects[:1])),
        ]
        for name in names:
            question = self.random.choice(
                [view.object, view.log, view.explain_object, view.objects]
            )
            try:
                answers.append(question(name))
            except Refusal as refusal:
                answers.append([refusal.error, refusal.hint])
        shown = json.dumps(to_json(answers))
        assert [each for each in (self.marker, *self.hidden) if each in shown] == []
        assert [each.entry for each in log if each.entry in self.secret_entries] == []

        last = at or self.last
        self.count("players' view with a visible object", objects)
        self.count("players' view with a hidden object", withheld)
        self.count("players' view with a secret entry", any(n <= last for n in self.secret_entries))
        self.count("players' view of the past", last < self.last)


class AllChecks(HistoryChecks, SecrecyChecks):
    """Both sets of checks in one campaign, since writing the entries takes most of the time."""

    cases = (*HistoryChecks.cases, *SecrecyChecks.cases)


def possible_commands(game):
    """All of a game's commands, except `house-rule` if it has no house rules to set."""
    has_house_rules = game.command("house-rule").option("name").choices
    return set(game.commands) - (set() if has_house_rules else {"house-rule"})


@pytest.mark.parametrize("game", Game.names())
def test_properties_hold_in_random_play(game):
    landed, reached = Counter(), Counter()
    for seed in range(25):
        run_state_machine_as_test(
            lambda seed=seed: AllChecks(game, landed, reached, seed),
            settings=settings(max_examples=1, stateful_step_count=12, phases=[Phase.generate]),
        )
    assert set(landed) == possible_commands(Game.named(game))
    assert set(reached) == set(AllChecks.cases)
