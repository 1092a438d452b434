"""Rolling a command's dice: those that the user gave, and the game's own."""

from collections.abc import Mapping, Sequence
from random import Random

from events import codec
from events.model import Fields, Roll
from projections.ruleset import AnyObjectState
from tracker.commands.base import BaseCommand
from tracker.inputs import dice
from tracker.inputs.options import OptionSpec, Value, rolled


def roll_all(given: Mapping[str, Value], random: Random) -> dict[str, Value]:
    """The values, with all dice in them rolled. Seeded results depend on the mapping's order."""
    return {name: rolled(each, lambda dice: dice.roll(random)) for name, each in given.items()}


def game_dice(
    options: Sequence[OptionSpec], given: Mapping[str, Value | None], obj: AnyObjectState | None
) -> dict[str, dice.Dice]:
    """The dice that the game rolls for a command, where the user gave no total."""
    needed = {}
    for each in options:
        if (die := each.value_type.die) and given.get(each.name) is None:
            inputs = {o.name: given.get(o.name, o.default) for o in options if o.name in die.inputs}
            if notation := die.notation(obj, **inputs):
                needed[each.name] = dice.parse(notation)
    return needed


class Rolls:
    """The dice of one command. Those that the user gave are rolled once, for all its objects."""

    def __init__(self, cmd: BaseCommand, random: Random) -> None:
        self._cmd = cmd
        self._random = random
        self._given = roll_all(cmd.given, random)

    def of(self, name: str) -> Roll | None:
        roll = self._given.get(name)
        return roll if isinstance(roll, Roll) else None

    def game_fields(
        self, obj: AnyObjectState | None = None, copied: Fields | None = None
    ) -> Fields:
        """The event's `game` for one object, with the game's own dice rolled for that object.

        `copied` has stored values to start from. Their dice are not rolled again.
        """
        cmd = self._cmd
        fields = (copied or {}) | {name: self._given[name] for name in cmd.game}
        fields |= roll_all(game_dice(cmd.spec.options, fields, obj), self._random)
        return {name: codec.unstructure(value) for name, value in fields.items()}
