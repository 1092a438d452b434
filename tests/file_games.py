"""Game files for tests, and one object's story under a file, played in memory."""

import pytest

from events.errors import Refusal
from events.model import LogEntry, Override, Set, ShipRepair
from projections import places
from projections.replay import Replay
from tracker import FaultyFile, Game
from tracker.games.from_file import load
from tracker.games.from_file.checking import check
from tracker.games.from_file.examples import OBJECT_ID, read_add, read_then
from tracker.reports.presenter import steps
from tracker.reports.templates import sentence


def game_file(rest="", *, stats="", top="", hp="{ default = 20 }"):
    """A file with three damage types and the stats hp and armor, and whatever is added."""
    return (
        f'format = 1\nname = "Test"\ntypes = ["blunt", "fire", "acid"]\n{top}\n'
        f"[stat]\nhp = {hp}\narmor = {{ default = 4 }}\n{stats}\n{rest}"
    )


def variant(name):
    """A shipped file as a table might change it.

    It renames an option of `attack` and a damage type, forbids some objects, and adds a stat that
    is rolled, a house rule and a price for resting.
    """
    text = Game.named(name).text.partition("[[example]]")[0]
    for old, new in {"siege": "ram", "block": "parry", "acid": "lye", "Fifth": "Our"}.items():
        text = text.replace(old, new)
    text = text.replace("\n[stat]\n", '\n[stat]\nluck = { kind = "dice", default = "1d4" }\n')
    return "\n".join(
        [
            text,
            "[house.toughness]\ndefault = 1",
            '[[forbid]]\nwhen = "known(value) and value > 50"\nsay = "It is too dear."',
            step("attack", 'when = "rolled > 400"', 'soak = "toughness + luck"', name="Tough"),
            step("rest", "add = 1", name="Tinkering"),
            step("rest", 'report = { cost = "hours / 4" }', name="Upkeep"),
        ]
    )


def step(command, *lines, name="A step"):
    return "\n".join([f"[[{command}.step]]", f'name = "{name}"', *lines, ""])


def faults(text, taken=None):
    """The messages of a file that must be refused, by key or line."""
    with pytest.raises(FaultyFile) as raised:
        check(text, taken or {})
    found = {}
    for line, key, message in raised.value.faults:
        found[key or line] = f"{found.get(key or line, '')} {message}".strip()
    return found


class Story:
    """One object. Calling it plays lines such as `attack 5`, and gives the last one's result."""

    def __init__(self, text, add=""):
        self.game = load(text)
        self.replay = Replay(self.game, {}, self.game.house())
        self.entry = 0
        self.record(read_add(self.game, add))

    def record(self, event):
        number = self.entry + 1
        entry = LogEntry(number=number, time="", author="gm", batch=number, event=event)
        applied = self.replay.apply(entry, places.of(number))
        if applied.refusal:
            raise applied.refusal
        self.entry, self.event = number, event
        self.trace = applied.outcomes[0].trace if applied.outcomes else applied.trace
        return self.trace.result

    def __call__(self, *lines):
        return [self.record(read_then(self.game, line)) for line in lines][-1]

    def refused(self, line):
        with pytest.raises(Refusal) as raised:
            self(line)
        return raised.value.error

    def set(self, *, holder=None, part_of=None, **stats):
        self.record(Set(object=OBJECT_ID, holder=holder, part_of=part_of, game=stats))

    def override(self, **ruling):
        self.record(Override(object=OBJECT_ID, **ruling))

    def ship_repair(self):
        self.set(part_of="Gull")
        return self.record(ShipRepair(ship="Gull"))

    @property
    def object(self):
        return self.replay.objects[OBJECT_ID]

    @property
    def status(self):
        return self.object.status

    @property
    def condition(self):
        return self.game.condition(self.object)

    @property
    def details(self):
        return self.condition.details

    @property
    def steps(self):
        return steps(self.trace)

    @property
    def sentence(self):
        return sentence(*self.trace.sentence, self.event, "Door")


def refused_add(text, add=""):
    with pytest.raises(Refusal) as raised:
        Story(text, add)
    return raised.value.error
