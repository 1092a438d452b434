"""A game as the public sees it: its commands, its reference and its demo."""

import os
from collections.abc import Iterator, Mapping
from decimal import Decimal

from attrs import field, frozen

from events.codec import exact, plain
from events.errors import Refusal
from tracker.answers.asked import Checked, Topic
from tracker.commands import game_choice
from tracker.commands.catalog import COMMON, commands, find
from tracker.commands.spec import Command, house_rules
from tracker.games import registry
from tracker.games.kit import AnyGame, RulesTable
from tracker.inputs import values


@frozen
class Game:
    """One of the games whose rules a campaign can follow."""

    name: str
    title: str
    credit: str
    _definition: AnyGame = field(repr=False)

    @staticmethod
    def names() -> tuple[str, ...]:
        return registry.NAMES

    @staticmethod
    def named(name: str) -> "Game":
        return public_game(registry.load(values.choice(name, registry.NAMES)))

    @staticmethod
    def check(game: str | os.PathLike[str], /) -> Checked:
        """Validate the game file at a path, or that of a game's name, and run its examples.

        Raises `FaultyFile` with all that is wrong.
        """
        with exact():
            return game_choice.check(game_choice.file_of(os.fspath(game)))

    @staticmethod
    def starter() -> str:
        """The text of a short game file, for a GM to build on."""
        return registry.starter()

    @property
    def text(self) -> str | None:
        """The text of its game file; `None` if the game is built into Wreckage."""
        return self._definition.file

    @property
    def unit(self) -> str:
        """What its money is counted in, such as "gp"; nothing if it has no name for that."""
        return self._definition.coins.unit

    @staticmethod
    def common_commands() -> Mapping[str, Command]:
        """The writing commands that every game has, without any game's own options."""
        return COMMON

    @property
    def commands(self) -> Mapping[str, Command]:
        """The writing commands under this game's rules."""
        return commands(self._definition)

    def command(self, name: str) -> Command:
        """One writing command. If it is another game's, the refusal says whose."""
        return find(self._definition, name)

    def demo(self) -> str:
        """A short adventure, one command a line."""
        if self.name not in registry.NAMES:
            raise Refusal(f"{self.title} has no demo.", "try that of 5e.", "not-found")
        return registry.demo(self.name)

    def rules(self, topic: str | None = None) -> list[Topic]:
        """The game's tables, rules, readings and house rules; or the one topic named."""
        tables = dict(self._tables())
        wanted = list(tables) if topic is None else [values.choice(topic, tuple(tables))]
        return [
            Topic(
                name=name,
                title=tables[name].title,
                columns=tables[name].columns,
                rows=[list(map(_cell, row)) for row in tables[name].rows],
            )
            for name in wanted
        ]

    def _tables(self) -> Iterator[tuple[str, RulesTable]]:
        yield from self._definition.tables().items()
        for name, source, title in (
            ("book", "book", "Rules from the book"),
            ("readings", "reading", "Our readings, where the book is silent"),
            ("reminders", "reminder", "Reminders, which change no state"),
        ):
            rules = self._definition.rulebook.rules
            if rows := [(each.id, each.gist) for each in rules if each.source == source]:
                yield name, RulesTable(title, ("Rule", "Says"), rows)
        house = [
            (name, ", ".join(each.choices) or "a number", each.default, each.help)
            for name, each in house_rules(self._definition).items()
        ]
        yield "house", RulesTable("House rules", ("Name", "Settings", "Default", "Decides"), house)


def public_game(game: AnyGame) -> Game:
    return Game(game.name, game.title, game.credit, game)


def _cell(value: object) -> str:
    if isinstance(value, Decimal):
        return plain(value)
    return "" if value is None else str(value)
