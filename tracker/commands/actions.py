"""Commands that harm or mend an object."""

from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.model import Act, Attack, Override, Repair
from tracker.commands import targets
from tracker.commands.base import StoryCommand
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import by_option, cost_option, dispute_option, object_argument
from tracker.inputs.dice import Dice
from tracker.inputs.options import option
from tracker.inputs.value_types import DAMAGE, LABEL, OBJECT, WHOLE


@frozen(kw_only=True)
class AttackCommand(StoryCommand):
    """Attack an object.

    DAMAGE is the number that the table rolled, or dice for Wreckage to roll, such as 2d6+3.
    """

    example = "attack lantern 2d6+3 --by Pirate --with cutlass"

    object: str = object_argument()
    damage: Dice | None = option("A number or dice.", DAMAGE, argument=True)
    also: tuple[str, ...] = option(
        "Another object that the same roll hits.", OBJECT, (), stored=False
    )
    by: str | None = by_option()
    with_: str | None = option("The weapon.", evolve(LABEL, metavar="WEAPON"))
    miss: bool = option("It missed: no DAMAGE is needed.", default=False)


def attack(cmd: AttackCommand, ctx: Context) -> list[Attack]:
    found = (targets.find(ctx, text) for text in (cmd.object, *cmd.also))
    objects = {obj.id: obj for obj in found}.values()
    rolls = Rolls(cmd, ctx.random())
    return [
        Attack(
            object=obj.id,
            damage=rolls.given.get("damage"),
            by=cmd.by,
            with_=cmd.with_,
            miss=cmd.miss,
            game=rolls.game_fields(obj),
        )
        for obj in objects
    ]


@frozen(kw_only=True)
class RepairCommand(StoryCommand):
    """Mend an object."""

    example = "repair lantern"

    object: str = object_argument()
    by: str | None = by_option()
    cost: Decimal | None = cost_option()


def repair(cmd: RepairCommand, ctx: Context) -> list[Repair]:
    obj = targets.find(ctx, cmd.object)
    game = Rolls(cmd, ctx.random()).game_fields(obj)
    return [Repair(object=obj.id, by=cmd.by, cost=cmd.cost, game=game)]


@frozen(kw_only=True)
class ActCommand(StoryCommand):
    """One of a game's own verbs. The game gives its name, its help and its example."""

    example = ""

    object: str = object_argument()
    by: str | None = by_option()


def act(cmd: ActCommand, ctx: Context) -> list[Act]:
    obj = targets.find(ctx, cmd.object)
    game = Rolls(cmd, ctx.random()).game_fields(obj)
    return [Act(object=obj.id, verb=cmd.spec.name, by=cmd.by, game=game)]


@frozen(kw_only=True)
class OverrideCommand(StoryCommand):
    """Set an object's state by the GM's ruling, on the record."""

    example = "override lantern --status disabled"

    object: str = object_argument()
    damage: int | None = option("Its running total of damage.", WHOLE)
    status: Literal["intact", "disabled", "destroyed"] | None = option("Its status.")
    dispute: int | None = dispute_option()


def override(cmd: OverrideCommand, ctx: Context) -> list[Override]:
    obj = targets.find(ctx, cmd.object)
    return [Override(object=obj.id, damage=cmd.damage, status=cmd.status)]
