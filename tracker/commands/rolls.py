"""Rolling a command's dice: those that the user gave, and the game's own."""

from collections.abc import Mapping, Sequence

from events import codec
from events.model import Fields, Roll
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from tracker.commands.base import BaseCommand
from tracker.commands.dice_source import Roller
from tracker.inputs import dice
from tracker.inputs.options import OptionSpec, Value, damage_rolls, rolled, typed_rolls


def roll_all(given: Mapping[str, Value], roll: Roller) -> dict[str, Value]:
    """The values, with all dice in them rolled. Seeded results depend on the mapping's order."""
    return {name: rolled(each, roll) for name, each in given.items()}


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


def dice_thrown(applied: AnyApplied) -> list[Roll]:
    """The rolls that Wreckage made for an entry, without the game's own that no rule used."""
    event = applied.event
    found: list[object] = [getattr(event, name, None) for name in ("damage", "restore")]
    found += getattr(event, "rolls", ())
    if applied.options:
        found += (roll for _, roll in damage_rolls(applied.options))
        found += (part.roll for _, parts in typed_rolls(applied.options) for part in parts)
    traces = filter(None, (applied.trace, *(each.trace for each in applied.outcomes)))
    found += (value for trace in traces for _, used in trace.steps for value in used.values())
    return [each for each in found if isinstance(each, Roll) and each.dice]


class Rolls:
    """The dice of one command. Those that the user gave are rolled once, for all its objects."""

    def __init__(self, cmd: BaseCommand, roll: Roller) -> None:
        self._cmd = cmd
        self._roll = roll
        self._given = roll_all(cmd.given, roll)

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
        fields |= roll_all(game_dice(cmd.spec.options, fields, obj), self._roll)
        return {name: codec.unstructure(value) for name, value in fields.items()}
