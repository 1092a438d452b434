"""Random commands and corrections in any game, built from its option descriptions."""

import os
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import note
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from projections.game_files import NotInFile
from projections.ruleset import MissingStats
from tests.conftest import evening
from tests.file_games import variant
from tracker import BadUsage, Campaign, Game, Refusal

# Options of `add` for each game. Between them, its objects must accept each of its commands.
ADD_OPTIONS = {
    "5e": [
        {"substance": "steel", "size": "small", "value": 15, "holder": "Ranger"},
        {"preset": "rope-of-climbing", "holder": "Smith"},
        {"preset": "warship", "part_of": "Meridian"},
        {"hp": "200d10", "ac": 15, "barrier": True, "resist": ["fire"], "part_of": "Meridian"},
    ],
    "deadstar": [
        {"material": "solid", "thickness": 1, "volatile": True, "weapon_damage": "2d6"},
        {"condition": 80, "dt": 10, "vehicle": True, "shield": ["universal=6"]},
        {"condition": 30, "dt": 5, "drone": True, "holder": "Ranger"},
        {"material": "solid", "thickness": 3, "part_of": "Meridian"},
    ],
    "eclipse-phase": [
        {"preset": "airlock-standard", "part_of": "Meridian"},
        {"preset": "door-polymer", "part_of": "Meridian", "flammable": True},
        {"preset": "electronics-console"},
        {"kind": "sensitive", "rating": 20, "wound_threshold": 4, "holder": "Ranger"},
    ],
    "gaft": [
        {"toughness": "fragile", "tl": 9, "holder": "Ranger"},
        {"toughness": "extremely-fragile", "holder": "Smith"},
        {"toughness": "hardened", "tl": 6, "part_of": "Meridian"},
        {"stuff": True},
    ],
    "lur-asko": [
        {"weight": 8, "value": 240, "holder": "Ranger", "carried": "two-hands"},
        {"weight": 3, "value": 15, "holder": "Smith", "carried": "one-hand"},
        {"kind": "door", "critical": 15, "part_of": "Meridian"},
        {"kind": "wall", "critical": 30, "part_of": "Meridian"},
    ],
    "pf2e": [
        {"preset": "sturdy-major", "value": 40, "holder": "Ranger"},
        {"material": "steel", "kind": "heavy-armor", "holder": "Smith"},
        {"preset": "door-reinforced", "part_of": "Meridian"},
        {"hp": 2000, "hardness": 2, "kind": "wall", "part_of": "Meridian"},
    ],
    "pokemon": [
        {"substance": "ice", "thickness": 40, "terrain": "blocking"},
        {"preset": "wooden-door", "part_of": "Meridian"},
        {"substance": "steel", "thickness": "10cm"},
        {"equipment": "shield", "tier": 1, "value": 1000, "holder": "Ranger"},
    ],
}

BARRIERS = {
    "5e": {"hp": 18, "barrier": True},
    "eclipse-phase": {"preset": "door-polymer"},
    "deadstar": {"material": "solid", "thickness": 3},
    "gaft": {"stuff": True},
    "lur-asko": {"kind": "door", "critical": 15},
    "pf2e": {"preset": "wall-wood"},
    "pokemon": {"preset": "wooden-door"},
}

# Options that get no random value: they are given on purpose or left out.
NOT_RANDOM = {
    "note",
    "secret",
    "dry_run",
    "expect",
    "after",
    "dispute",
    "count",
    "like",
    "name",
    "all",
    "appears_as",
    "seat",
    "game",
}
GROUPS = ["holder:ranger", "holder:party", "ship:meridian", "room:crypt", "tag:cave", "item1*"]
NUMBERS = [1, 2, 3, 5, 8, 12, 20, 30, 45, 60, 150, 400, 0, 1_000_000_000]
# Values for an option that has no choices. A metavar that is not listed gets NUMBERS.
VALUES_BY_METAVAR = {
    "WHO": ["Ranger", "Smith"],
    "SHIP": ["Meridian"],
    "ROOM": ["Crypt", "Vault"],
    "TEXT": ["DC 15"],
    "TAG": ["cave", "camp"],
    "NAME": ["north", "south"],
    "DAMAGE": [*NUMBERS, "2d6ro<3 [fire]", "3d10xokh2+4"],
    "DAMAGE:TYPE": ["4:fire", "2d6:acid"],
    "DICE": ["2d6"],
    "N|LOW-HIGH": [3, "5-12"],
    "N|none": [*NUMBERS, "none"],
    "ENERGY/KINETIC": ["4/8"],
    "TYPE=N": ["ballistic=5", "universal=3"],
    "1..6": range(1, 7),
    "2..12": range(2, 13),
    "0..99": range(100),
    "-30..0": range(-30, 1),
    "-30..30|none": [*range(-30, 31, 10), "none"],
}

THOROUGHLY_PLAYED = Game.names() if "WRECK_SEEDS" in os.environ else ("lur-asko", "5e")
"""What does not depend on the game is usually tried in full only in a coded one and a file game."""


def is_story(command):
    return any(each.name == "after" for each in command.options)


class RandomPlay(RuleBasedStateMachine):
    """Records random commands in a new campaign. Subclasses add the checks.

    `landed` counts the commands that were written, and `reached` the named cases that came up.
    The caller owns both counters, so that they add up over the examples of a run.
    Every choice follows from `seed`. Hypothesis draws nothing, because its draws vary with the
    constants in whichever modules are imported.
    """

    def __init__(self, game, landed, reached, seed=1):
        super().__init__()
        self.game = Game.named(game)
        self.commands = self.game.commands  # those of the game file in force
        self.landed = landed
        self.reached = reached
        self.random = Random(seed)
        self.names = []
        self.waiting = []  # the story commands not yet tried in this round
        self.actions_left = []
        self.story = []  # the entries of story commands, standing or not
        self.reported = {}  # the objects by id, according to the changes that commands reported
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "campaign.wreck")
        self.campaign = Campaign(self.path, author="gm", seed=1, clock=evening)
        self.campaign.record("init", "Test", game=game)
        self.landed["init"] += 1
        self.last = 1
        self.heads = {1: self.overview().head}

    @initialize()
    def start(self):
        for options in ADD_OPTIONS[self.game.name]:
            self.record("add", name=self.new_name(), **options)
        self.play()

    @rule()
    def step(self):
        """Run one of `actions`, in a random order that has each once before any comes again.

        This is the only rule because Hypothesis turns off most rules in each example, and 25
        examples then miss some commands.
        """
        if not self.actions_left:
            self.actions_left = self.random.sample(actions := self.actions(), len(actions))
        action = self.actions_left.pop()
        note(action.__name__)
        action()

    def actions(self):
        """The methods that a step chooses from. One that is listed twice is twice as likely."""
        return [
            *[self.play] * 3,
            self.add,
            self.add_unrated,
            self.backdate,
            *[self.amend] * 2,
            self.void,
            self.undo_or_redo,
            self.start_session_with_note,
            self.dispute_and_settle,
            self.correct_a_group_attack,
            self.refund_a_purchase,
            self.open_and_close,
            self.propose_and_decide,
            self.keep_purses,
            self.hide_or_reveal_words,
            *[self.replace_the_file] * (3 if self.game.text else 0),
        ]

    def teardown(self):
        self.campaign.close()
        self.folder.cleanup()

    # Writing

    def record(self, command, *arguments, **options):
        """Record a command that must not be refused."""
        written = self.campaign.record(command, *arguments, **options)
        overview = self.overview()
        if options.get("dry_run"):
            assert overview.head == self.heads[self.last], "a dry run wrote to the log"
            return written
        assert written.entries, "a command was accepted and wrote nothing"
        assert written.entries == list(range(self.last + 1, overview.entries + 1))
        self.last = overview.entries
        self.heads[self.last] = overview.head
        if self.game.text:
            self.commands = self.campaign.game().commands
        if is_story(self.commands[command]) and not written.proposal:
            self.story += written.told
        if options.get("seat"):  # its answer has only what players know
            self.reported = {each.id: each for each in self.objects()}
        for change in [] if options.get("seat") else written.changes:
            self.apply_change(change)
        if command == "add" and not written.proposal:
            assert self.reported[written.entry] == written.object
            assert written.object.name == options["name"]
        self.landed[command] += 1
        self.count("backdated entry", options.get("after"))
        self.count("amendment that changes a later entry", command == "amend" and written.affected)
        self.count("entry without effect", any(not each.effective for each in written.affected))
        self.after_write(written)
        return written

    def apply_change(self, change):
        key = (change.before or change.after).id
        assert self.reported.pop(key, None) == change.before, "an earlier change was not reported"
        if change.after:
            self.reported[key] = change.after

    def attempt(self, command, *arguments, **options):
        """Record a command. Return None if it is refused, which must write nothing."""
        try:
            return self.record(command, *arguments, **options)
        except Refusal as refusal:
            if type(refusal) not in {
                Refusal,
                BadUsage,
                MissingStats,
                NotInFile,
            }:  # unreadable, or a fault
                raise
        assert self.overview().head == self.heads[self.last], "a refusal wrote to the log"
        self.count("refusal")
        return None

    def after_write(self, written):
        """Called after each command that lands."""

    def count(self, case, happened=True):
        if happened:
            self.reached[case] += 1

    # Reading

    def overview(self):
        return self.campaign.view().overview()

    def reported_objects(self):
        return [self.reported[key] for key in sorted(self.reported)]

    def objects(self, at=None):
        return self.campaign.view(at).objects()

    # Random choices

    def new_name(self):
        """A name that is not part of any other, so that a search for it finds no other."""
        self.names.append(f"item{len(self.names) + 1}x")
        return self.names[-1]

    def usually(self, likely, others):
        """One of `likely` nine times in ten, and otherwise one of `others`."""
        return self.random.choice(likely if likely and self.random.random() < 0.9 else others)

    def any_entry(self):
        return self.random.randint(1, self.last)

    def story_entry(self):
        """Usually one of the story's entries, sometimes any entry."""
        return self.usually([each.entry for each in self.story], range(1, self.last + 1))

    def object_name(self, *, harmed=False):
        """Usually the name of an object that is present, sometimes any name used so far."""
        objects = [e for e in self.reported_objects() if not harmed or e.status != "intact"]
        names = Counter(each.name for each in self.reported_objects())
        texts = [each.name if names[each.name] == 1 else f"id:{each.id}" for each in objects]
        return self.usually(texts, self.names)

    def value(self, option):
        random = self.random
        if option.flag:
            return random.random() < 0.8
        if option.refers == "object":
            return self.usually([self.object_name()], GROUPS)
        if option.name == "qty":
            return random.choice([1, 1, 2, 3])
        if option.name == "unset":
            return random.choice(self.commands["set"].options).name
        return random.choice(option.choices or VALUES_BY_METAVAR.get(option.metavar, NUMBERS))

    def options(self, command, extras):
        """Random values for a command's arguments, its required options and `extras` others."""
        usable = [each for each in command.options if each.name not in {*NOT_RANDOM, "entry"}]
        chosen = [each for each in usable if each.required or each.argument]
        chosen += self.random.sample(usable, min(extras, len(usable)))
        options = {each.name: self.value(each) for each in chosen}
        if command.name == "house-rule":
            options["name"] = self.random.choice(command.option("name").choices or ["none"])
        elif command.name == "reveal":
            hidden = [f"id:{each.id}" for each in self.reported_objects() if each.hidden]
            options["object"] = self.usually(hidden, self.names)
        elif command.name == "attack" and "treat" in self.commands:  # which needs a burn
            options.setdefault("burn", self.random.random() < 0.4)
        elif command.name == "treat":
            burned = [f"id:{e.id}" for e in self.reported_objects() if "burned" in e.conditions]
            options["object"] = self.usually(burned, self.names)
        elif command.name == "repair":
            options["object"] = self.object_name(harmed=True)
        elif any(each.name == "name" and each.required for each in command.options):
            options["name"] = self.new_name()
        return options

    def attempt_with_random_options(self, command, **fixed):
        """Try up to twelve sets of options, and stop at the first that lands."""
        for _ in range(12):
            options = self.options(self.commands[command], self.random.randint(0, 2))
            if written := self.attempt(command, **options | fixed):
                return written
        return None

    def story_commands(self):
        """Each story command but `add`, in a random order. The last is tried first."""
        names = [name for name, each in self.commands.items() if is_story(each) and name != "add"]
        self.random.shuffle(names)
        return names

    def attempt_story_command(self, **fixed):
        """Try each story command in turn."""
        in_force = [name for name in self.waiting if name in self.commands]  # shortcuts may go
        self.waiting = in_force or self.story_commands()
        return self.attempt_with_random_options(self.waiting.pop(), **fixed)

    def random_amendment(self):
        """Options for `amend`, usually of an entry that a later one on its object follows."""
        newest = {each.object: each.entry for each in self.story}
        followed = [e.entry for e in self.story if e.object is None or e.entry < newest[e.object]]
        attacks = [e.entry for e in self.story if e.type == "attack" and e.entry in followed]
        entry = self.usually(self.random.choice([followed, attacks]), range(1, self.last + 1))
        try:
            command = self.campaign.amendment(entry)
        except Refusal:
            return {"entry": entry}
        if any(each.name == "damage" for each in command.options) and self.random.random() < 0.7:
            return {"entry": entry, "damage": self.random.choice(NUMBERS)}
        options = self.options(command, self.random.randint(1, 2))
        return options | {"entry": entry}

    # Actions

    def add(self):
        options = self.random.choice(ADD_OPTIONS[self.game.name])
        extra = self.random.choice(
            [{}, {"hidden": True}, {"after": self.story_entry()}, {"qty": 5}]
        )
        extra |= self.options(self.commands["add"], self.random.randint(0, 1))
        self.attempt("add", **options | extra)

    def add_unrated(self):
        """Add an object without its stats, do something to it, and perhaps rate it."""
        name, options = self.new_name(), self.random.choice(ADD_OPTIONS[self.game.name])
        extra = self.random.choice([{}, {"qty": 5}, {"secret_stats": True}, {"holder": "Smith"}])
        added = self.record("add", name=name, unrated=True, **extra)
        assert (added.object.limit, added.object.conditions) == (None, ("unrated",))
        assert self.attempt("attack", name, 3) is None
        self.attempt_with_random_options(self.random.choice(["set", "give", "copy"]), object=name)
        target = self.random.choice([*[("set", name), ("amend", added.entry)] * 2, None])
        if target and (rated := self.attempt(*target, **options)) and rated.object:
            self.count("object that was rated later", "unrated" not in rated.object.conditions)

    def play(self):
        """Attack one object twice, so that a correction of the first attack changes the second."""
        name = self.object_name()
        for _ in range(2):
            self.attempt_with_random_options("attack", object=name)
        for _ in range(2):
            self.attempt_story_command()

    def backdate(self):
        self.attempt_story_command(after=self.story_entry())

    def amend(self):
        for _ in range(2):
            self.attempt("amend", **self.random_amendment())

    def another_file(self):
        """The game's own file, or the path of a variant. Either takes all of `ADD_OPTIONS`."""
        path = self.path.with_name("variant.toml")
        path.write_text(variant(self.game.name), encoding="utf-8")
        return self.random.choice([self.game.name, path, path])

    def replace_the_file(self):
        self.attempt("attack", self.object_name(), 401)  # which the variant makes weaker
        after = self.random.choice([None, 1, self.story_entry()])
        if written := self.attempt("house-rule", game=self.another_file(), after=after):
            self.count("new game file that changes a later entry", written.affected)
            self.attempt("again")
            self.attempt("house-rule", "toughness", self.random.choice(NUMBERS))
            if self.random.random() < 0.3:
                self.attempt("amend", written.entry, game=self.another_file())

    def void(self):
        self.attempt("void", self.any_entry())

    def undo_or_redo(self):
        for command in ["undo", *self.random.choices(["undo", "redo"], k=2)]:
            self.attempt(command)

    def start_session_with_note(self):
        self.record("session")
        self.record("note", "It is raining")

    def dispute_and_settle(self):
        entry = self.story_entry()
        dispute = self.record("dispute", entry, "Not so").entry
        if self.random.random() < 0.6:
            self.record("resolve", dispute, "It stands")
        else:
            self.attempt("void", entry, dispute=dispute)

    def hide_or_reveal_words(self):
        """An `add` is left alone, since hiding it changes the GM's past objects as well."""
        text = f"What of {self.random.choice(self.names)}?"
        noted = self.record("note", text, aloud=self.random.random() < 0.3).entry
        entry = self.random.choice([noted, *(e.entry for e in self.story if e.object != e.entry)])
        for command in self.random.choices(["hide", "reveal"], k=2):
            self.attempt(command, entry=entry)

    def correct_a_group_attack(self):
        if written := self.attempt_with_random_options("attack", object=self.random.choice(GROUPS)):
            self.attempt("amend", written.entry, all=True, damage=self.random.choice(NUMBERS))
            if self.random.random() < 0.5:
                self.attempt("void", written.entry, all=True)

    def open_and_close(self):
        name = self.new_name()
        self.record("add", name=name, room="Crypt", **BARRIERS[self.game.name])
        self.record("open", name)
        self.attempt(*self.random.choice([("attack", name, 3), ("repair", name)]))
        self.attempt("close", name)

    def propose_and_decide(self):
        self.record("party", who=["Ranger", "Smith", "Meridian"])
        self.record("house-rule", "seats", "own")
        for decision in ("approve", "decline"):
            options = self.options(self.commands["attack"], 0)
            self.attempt("attack", seat="Smith", **options)
            self.attempt("earn", 3, seat="Smith")
            self.attempt(decision, "last")

    def keep_purses(self):
        who, after = self.random.choice([None, "Ranger"]), self.random.choice([None, 1])
        self.record("earn", 500, to=who, after=after)
        self.attempt("share", self.random.choice(NUMBERS), among=["Ranger", "Smith"], paid_by=who)

    def refund_a_purchase(self):
        options = self.random.choice(ADD_OPTIONS[self.game.name]) | {"paid_by": "Purseless"}
        entry = self.record("add", name=self.new_name(), paid=30, qty=3, **options).entry
        self.record("session")
        self.record("amend", entry, paid=self.random.choice([5, 40]))
        self.attempt("settle")  # a refund that is still open may cancel this one out
