"""Random play and corrections in every game, against what must always hold."""

import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from tests.table import Table, dice
from tracker import Game, Refusal, to_json


class Time(Table):
    def __init__(self):
        super().__init__()
        self.seen = {}
        self.rows = []

    @invariant()
    def check(self):
        with closing(sqlite3.connect(self.path)) as database:
            rows = database.execute("SELECT * FROM log ORDER BY number").fetchall()
        assert rows[: len(self.rows)] == self.rows, "an earlier entry changed"
        self.rows = rows
        self.seen[len(rows)] = self.state(), self.campaign.view().log(last=8)

    @invariant()
    def the_tables_kept_by_object_equal_a_whole_replay(self):
        assert self.campaign.verify().faults == []

    @rule(random=dice)
    def the_past_is_what_the_table_saw(self, random):
        for at in random.sample(sorted(self.seen), min(3, len(self.seen))):
            objects, log = self.seen[at]
            assert self.state(at) == objects
            assert facts(self.campaign.view(at).log(last=8)) == facts(log)

    @rule(random=dice)
    def rewind_equals_at(self, random):
        at = random.randint(max(self.last - 12, 1), self.last)
        expected = self.state(at)
        if self.attempt("rewind", at):
            assert self.state() == expected

    @rule(random=dice)
    def undo_restores_and_redo_inverts_it(self, random):
        before = self.state()
        if self.play(random, after=random.choice([None, random.randint(1, self.last)])):
            after = self.state()
            self.campaign.record("undo")
            assert self.state() == before
            self.campaign.record("redo")
            assert self.state() == after

    @rule(random=dice)
    def a_correction_reports_what_it_changes(self, random):
        entry, objects, log = random.randint(1, self.last), self.state(), self.whole_log()
        rehearsal = self.attempt("void", entry, dry_run=True)
        assert self.state() == objects
        if written := self.attempt("void", entry):
            old, new = ({each.id: each for each in state} for state in (objects, self.state()))
            pairs = [(old.get(key), new.get(key)) for key in sorted({*old, *new})]
            assert [(c.before, c.after) for c in written.changes] == [
                (a, b) for a, b in pairs if a != b
            ]
            assert [each.entry for each in written.affected] == [
                now.entry
                for was, now in zip(log, self.whole_log(), strict=False)
                if was.standing and now.standing and was.type != "amend"
                if (was.result, was.effective) != (now.result, now.effective)
            ]
            assert (rehearsal.changes, rehearsal.affected) == (written.changes, written.affected)

    @rule(random=dice, corrected=st.booleans())
    def every_question_has_an_answer(self, random, corrected):
        view = self.campaign.view(random.randint(1, self.last), corrected=corrected)
        for entry in view.log(last=4):
            assert view.explain(entry.entry).summary == entry.summary
        for shown in view.objects()[:3]:
            assert view.explain_object(f"id:{shown.id}").object == shown
            assert view.object(f"id:{shown.id}").history[-1].status == shown.status
        harmed = [each.id for each in view.objects() if each.status != "intact"]
        bill = view.repairs()
        assert sorted(each.id for each in (*bill.needed, *bill.beyond)) == harmed

    def whole_log(self):
        return self.campaign.view().log(last=None)


def facts(log):
    return [(e.entry, e.session, e.standing, e.effective, e.result, e.steps) for e in log]


class Secrets(Table):
    def __init__(self):
        super().__init__()
        self.hidden = {}

    @invariant()
    def check(self):
        with closing(sqlite3.connect(self.path)) as database:
            self.hidden |= dict(database.execute("SELECT name, hidden FROM objects"))

    @rule(random=dice, hidden=st.booleans())
    def hide_or_reveal(self, random, hidden):
        self.attempt("set", f"thing{random.randint(1, self.added)}x", hidden=hidden)

    @rule(random=dice)
    def do_something_secret(self, random):
        self.play(random, secret=True, note="sabotage")

    @rule(random=dice)
    def rewind(self, random):
        self.attempt("rewind", random.randint(max(self.last - 8, 1), self.last))

    @rule(random=dice, corrected=st.booleans())
    def players_see_no_hidden_name(self, random, corrected):
        at = random.choice([None, random.randint(1, self.last)])
        view = self.campaign.view(at, corrected=corrected, players=True)
        log = view.log(last=None)
        answers = [view.objects(), view.passages(), log, view.repairs(), view.disputes()]
        answers += [view.diff(random.randint(1, self.last)), *(view.explain(e.entry) for e in log)]
        for question in (view.object, view.log, view.explain_object):
            for name in ("thing", "thingx", *(f"id:{n}" for n in range(2, 9))):
                try:
                    answers.append(question(name))
                except Refusal as refusal:
                    answers.append(refusal.args)
        shown = json.dumps(to_json(answers))
        secrets = ["sabotage", *(name for name, hidden in self.hidden.items() if hidden)]
        assert [each for each in secrets if each in shown] == []


@pytest.mark.parametrize("game", Game.names())
@pytest.mark.parametrize("machine", [Time, Secrets])
def test_what_always_holds(machine, game):
    run_state_machine_as_test(
        type(machine.__name__, (machine,), {"game": game}),
        settings=settings(max_examples=4, stateful_step_count=35, phases=[Phase.generate]),
    )
