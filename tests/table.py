"""Random play and corrections, in any game."""

import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

import click
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from cli.app import wreck
from cli.running import run_line
from cli.state import CliState
from tracker import Game, Refusal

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
        self.sitting = CliState(str(self.path))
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
        line = shlex.join(["add", f"thing{self.added}x", *words])
        run_line(click.Context(wreck, obj=self.sitting), line, shlex.split)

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
