"""Random play and corrections in every game, against what must always hold."""

import json
import shlex
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from cli.dispatch import execute
from cli.sitting import Sitting
from tracker import Game, Refusal, to_json

STEERING = {"note", "secret", "dry_run", "expect", "after", "dispute", "count", "like", "name"}
NUMBERS = [1, 2, 3, 5, 8, 12, 20, 30, 45, 60, 150, 400, 0, 1_000_000_000]
TEXTS = {
    "WHO": ["Ranger", "Smith"],
    "SHIP": ["Meridian"],
    "DAMAGE": [*NUMBERS, "2d6", "3d10+4"],
    "DICE": ["2d6"],
}
PAIRS = ["5-12", "4/8", "ballistic=5", "universal=3", "north"]

dice = st.randoms(use_true_random=True)


class Table(RuleBasedStateMachine):
    """A GM who types anything that the game's own option descriptions allow."""

    game = "lur-asko"

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "campaign.wreck")
        self.sitting = Sitting(str(self.path))
        self.campaign = self.sitting.campaign
        self.campaign.record("init", "Test", game=self.game)
        self.commands = Game.named(self.game).commands
        demo = map(
            shlex.split,
            (line for line in Game.named(self.game).demo().splitlines() if line.startswith("add ")),
        )
        self.recipes = [words[2:] for words in demo]
        self.added = 0
        for recipe in self.recipes[:4]:
            self.add(recipe)

    def teardown(self):
        self.sitting.close()
        self.folder.cleanup()

    @property
    def last(self):
        return self.campaign.view().overview().entries

    def state(self, at=None):
        return self.campaign.view(at).objects()

    def add(self, words):
        self.added += 1
        execute(self.sitting, ["add", f"thing{self.added}x", *words])

    def value(self, option, random):
        if option.flag:
            return random.random() < 0.8
        if option.refers == "object":
            return f"thing{random.randint(1, self.added)}x"
        if option.name == "unset":
            return random.choice(self.commands["set"].options).name
        if ".." in option.metavar:
            return random.randint(*map(int, option.metavar.partition("|")[0].split("..")))
        if option.choices or option.metavar in TEXTS:
            return random.choice(option.choices or TEXTS[option.metavar])
        return random.choice(
            PAIRS if set(option.metavar) & set("|/=") or option.metavar == "NAME" else NUMBERS
        )

    def options(self, command, random, extras):
        usable = [each for each in command.options if each.name not in {*STEERING, "entry"}]
        chosen = [each for each in usable if each.required or each.argument]
        chosen += random.sample(usable, min(extras, len(usable)))
        given = {each.name: self.value(each, random) for each in chosen}
        if command.name == "house-rule":
            given["name"] = random.choice(command.options[0].choices or ["none"])
        elif any(each.name == "name" and each.required for each in command.options):
            self.added += 1
            given["name"] = f"thing{self.added}x"
        return given

    def attempt(self, command, *arguments, **given):
        """The answer, or None for a refusal, which must leave no trace."""
        last = self.last
        try:
            return self.campaign.record(command, *arguments, **given)
        except Refusal as refusal:
            assert "cannot be read" not in refusal.error  # noqa: PT017
            assert self.last == last
            return None

    def play(self, random, **given):
        own = [name for name in self.commands if name not in Game.common_commands()]
        usual = ["attack"] * 7 + ["repair", "rest", "set"] * 2 + own
        name = random.choice([*usual, "ship-repair", "override", "house-rule", "remove", "give"])
        given |= self.options(self.commands[name], random, random.randint(0, 2))
        return self.attempt(name, **given)

    @rule(random=dice)
    def add_an_object(self, random):
        labels = [[], ["--hidden"], ["--after", str(random.randint(1, self.last))]]
        self.add([*random.choice(self.recipes), *random.choice(labels)])

    @rule(random=dice)
    def play_on(self, random):
        for _ in range(4):
            self.play(random)
            self.check()

    @rule(random=dice)
    def remember_something_forgotten(self, random):
        self.play(random, after=random.randint(1, self.last))

    @rule(random=dice)
    def amend(self, random):
        for _ in range(2):
            with suppress(Refusal):
                command = self.campaign.amendment(entry := random.randint(1, self.last))
                self.attempt("amend", entry, **self.options(command, random, random.randint(1, 2)))
                self.check()

    @rule(random=dice)
    def void(self, random):
        self.attempt("void", random.randint(1, self.last))

    @rule(command=st.sampled_from(["undo", "redo", "session"]))
    def take_a_step(self, command):
        self.attempt(command)

    @rule(random=dice)
    def talk(self, random):
        if raised := self.attempt("dispute", random.randint(1, self.last), "Not so"):
            self.check()
            self.attempt("void", random.randint(1, self.last), dispute=raised.entry)

    def check(self):
        """Called after each command within a rule."""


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
