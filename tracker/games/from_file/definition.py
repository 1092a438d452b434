"""From a game file's text to the `GameDefinition` that replay and the commands use."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property, partial
from hashlib import sha256
from typing import TypeVar, cast

from attrs import evolve, frozen

from events import codec
from events.errors import Refusal, Unreadable
from events.model import Attack, Fields, FileChange, HouseRule, RepairEvent, Rest, ShipRepair
from projections.game_files import NotInFile
from projections.ruleset import MissingStats, verb
from tracker.games.from_file import descriptions, objects, verbs
from tracker.games.from_file.classes import (
    Given,
    fitting_values,
    make_classes,
    read_stored,
    setting_text,
)
from tracker.games.from_file.consistency import check_consistency
from tracker.games.from_file.faults import Faults
from tracker.games.from_file.help_lines import help_lines
from tracker.games.from_file.limits import check_work
from tracker.games.from_file.model import NUMERIC, GameFile
from tracker.games.from_file.read_file import read_file
from tracker.games.from_file.state import Harm, StatBlock, State, plain
from tracker.games.kit import OWN_FILE, GameDefinition, NoOptions, Shortcut
from tracker.inputs.file_faults import FaultyFile
from tracker.inputs.values import quoted

T = TypeVar("T")


@frozen(kw_only=True, eq=False, slots=False)
class FileGame(GameDefinition[Given, Harm, Given]):
    """The game of one file. It adds the members of `FileRules`, which documents them."""

    @cached_property
    def digest(self) -> str:
        return sha256(codec.dumps([self.name, self.file]).encode()).hexdigest()[:32]

    def replacement(self, event: FileChange) -> "FileGame":
        return load_stored(event.file, event.id)

    def read(self, stored: Fields, cls: type[T]) -> T:
        with _as_not_in_file():
            return cast("T", read_stored(cast("type[Given]", cls), stored))

    def with_setting(self, house: T, event: HouseRule) -> T:
        rules, name = self.house.OPTIONS, event.name.replace("-", "_")
        if name not in rules:
            cause = f"{self.title} has no house rule {quoted(event.name)}."
            raise NotInFile(cause, "`house-rule` lists them.", "not-found", field="name")
        with _as_not_in_file():
            setting = rules[name].read(event.value)
        return cast("T", self.carry_house(house, {name: setting}))

    def carry_house(self, house: object, changes: Fields | None = None) -> Given:
        settings = fitting_values(cast("Given", house), self.house.OPTIONS) | (changes or {})
        return codec.structure({n: setting_text(each) for n, each in settings.items()}, self.house)

    def carry_object(self, obj: State, entry: int) -> State:
        """An object under this file, from an entry on. Refused if it could not be added there.

        It keeps the options that it was given, and its harm as far as its new stats allow. An
        unrated one is rated if those options are all that the new file needs.
        """
        try:
            stats = read_stored(self.stats, codec.unstructure(obj.stats))
            objects.checked_block(evolve(obj, stats=stats, harm=Harm()))
        except Refusal as refusal:
            if obj.unrated and isinstance(refusal, MissingStats):
                return evolve(obj, stats=stats)
            raise Refusal(
                f"{obj.name} could not be added under {self.title}. {refusal.error}",
                f"change {obj.name} with `set`, remove it, or make the file allow it.",
            ) from None
        block = StatBlock.of(evolve(obj, stats=stats)).cut_to_stats()
        harm = block.final_harm(entry)
        return evolve(obj, stats=stats, harm=harm, status=block.status, unrated=False)

    def patched(self, obj: State, damage: int, entry: int) -> Harm:
        return StatBlock.of(obj).with_damage(damage).repaired().final_harm(entry)


@contextmanager
def _as_not_in_file() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise NotInFile(refusal.error, refusal.hint, refusal.code, field=refusal.field) from None


def load(text: str, name: str = OWN_FILE) -> FileGame:
    """The game of a file, whose id is `name`. Raises `FaultyFile` if it cannot be played.

    A log can be a stranger's too, so names and types are checked. Examples are not run, and names
    are not compared with those of today's commands.
    """
    return _load(text, name)


@cache  # two states are equal only if their stats are of one class
def _load(text: str, name: str) -> FileGame:
    faults = Faults()
    file = examine(text, faults)
    faults.refuse_if_any()
    return define(file, text, name)


def load_stored(text: str, name: str) -> FileGame:
    """As `load`, for a file that is in a log: a faulty one is `Unreadable`."""
    try:
        return load(text, name)
    except FaultyFile as error:
        raise Unreadable(f"its game file is faulty, at {error.faults[0]}", codec.UPGRADE) from None


def examine(text: str, faults: Faults) -> GameFile:
    """Read a file, and add every fault that would keep it from being played."""
    file = read_file(text, faults)
    check_consistency(file, faults)
    check_work(file, faults)
    return file


def define(file: GameFile, text: str, name: str = OWN_FILE) -> FileGame:
    """The game of a file without faults. Its rules follow the file of the object that they get."""
    classes = make_classes(file)
    game = FileGame(
        name=name,
        file=text,
        title=file.name,
        credit=file.credit,
        stats=classes.stats,
        harm=Harm,
        house=classes.house,
        status=objects.status,
        condition=objects.condition,
        is_barrier=objects.is_barrier,
        validate=objects.validate,
        override=objects.override,
        verbs={
            "attack": verb(Attack, classes.attack, verbs.attack),
            "repair": verb(RepairEvent, classes.repair, verbs.repair),
            "rest": verb(Rest, NoOptions, verbs.rest),
            "ship-repair": verb(ShipRepair, classes.repair, verbs.ship_repair),
        },
        rulebook=descriptions.rulebook(file),
        examples=help_lines(classes.stats),
        facts=descriptions.facts,
        margin=descriptions.margin,
        shown=objects.shown,
        gauge=descriptions.gauge,
        labels={n: each.label for n, each in file.stats.items() if each.kind in NUMERIC},
        shortcuts={
            name: Shortcut(
                command=each.command,
                help=each.help,
                options={key: plain(value) for key, value in each.options.items()},
            )
            for name, each in file.shortcuts.items()
        },
        shortcuts_for=objects.shortcuts_for,
        coins=file.coins,
        quote=descriptions.quote,
        tables=partial(descriptions.tables, file),
        weight=descriptions.weight,
    )
    for cls in classes:
        cls.RULES = game
    return game
