"""Commands that harm or mend an object."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Literal

from attrs import evolve, frozen

from events.errors import BadUsage, Refusal
from events.model import Act, Attack, Override, RepairEvent, Story
from tracker.commands import payers, shared_options, stacks, targets, weapons
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.inputs.dice import Dice
from tracker.inputs.options import option
from tracker.inputs.value_types import DAMAGE, OBJECT, QUANTITY, WHOLE


@frozen(kw_only=True)
class AttackCommand(StoryCommand):
    """Attack an object.

    DAMAGE is the number that the table rolled, or dice for Wreckage to roll, such as 2d6+3. It can
    also be given as --damage. A group takes one roll for all. `hit` is short for `attack`.
    """

    example = "attack lantern 2d6+3 --by Pirate --with cutlass"

    object: str = shared_options.group_argument()
    damage: Dice | None = option("A number or dice.", DAMAGE, argument=True)
    also: tuple[str, ...] = option(
        "Another object that the same roll hits.", OBJECT, (), stored=False
    )
    by: str | None = shared_options.by_option()
    with_: str | None = shared_options.with_option()
    miss: bool = shared_options.miss_option()
    unseen: bool = shared_options.unseen_option()
    qty: int | None = option(
        "It hits only this many pieces of a stack, which are split off.", QUANTITY, stored=False
    )


@command("attack", AttackCommand, Attack)
def attack(cmd: AttackCommand, ctx: Context) -> Iterator[Story]:
    objects = targets.find_attacked(ctx, cmd.object, *cmd.also)
    rolls = Rolls(cmd, ctx.dice())
    if cmd.with_:
        weapons.warn_if_broken(ctx, cmd.with_, cmd.by, ctx.place)
    _check_labels(cmd)
    if cmd.qty and cmd.qty != (stack := targets.only_one(objects, "--qty")).quantity:
        yield from stacks.split(ctx, stack, cmd.qty, secret=cmd.secret)
        objects = ctx.load([ctx.next_number - 1])
    for obj in objects:
        yield Attack(
            object=obj.id,
            damage=rolls.of("damage"),
            by=cmd.by,
            with_=cmd.with_,
            miss=cmd.miss,
            game=rolls.game_fields(obj),
            unseen=cmd.unseen,
        )


def _check_labels(cmd: AttackCommand) -> None:
    """Refuse a label such as `[fire]`, which is a type of damage elsewhere, without `--type`."""
    spec = cmd.spec.by_flag.get("--type")
    if spec is None or cmd.damage is None or spec.name in cmd.given:
        return
    for label in map(str.lower, cmd.damage.labels):
        if label in spec.choices and label != spec.default:
            cause = f"[{label}] is only a label, and sets no type of damage."
            hint = f"say the type, as with --type {label}."
            raise Refusal(cause, hint, "ambiguous", field=spec.name, candidates=[label])


@frozen(kw_only=True)
class RepairCommand(StoryCommand):
    """Mend an object."""

    example = "repair lantern"

    object: str = shared_options.group_argument()
    restore: Dice | None = option(
        "Put back this much, a number or dice, in place of the game's own repair.",
        evolve(DAMAGE, metavar="AMOUNT"),
        prominent=True,
    )
    by: str | None = shared_options.by_option()
    cost: Decimal | None = shared_options.cost_option()
    paid_by: str | None = shared_options.paid_by_option()


@command("repair", RepairCommand, RepairEvent)
def repair(cmd: RepairCommand, ctx: Context) -> list[RepairEvent]:
    objects, rolls = targets.find_group(ctx, cmd.object), Rolls(cmd, ctx.dice())
    paid_by = payers.named(ctx, cmd.paid_by)
    if cmd.restore and cmd.game:
        other = cmd.spec.option(next(iter(cmd.game))).spelling
        cause = f"--restore takes the place of the game's own repair, and of {other}."
        raise BadUsage(cause, "leave one of them out.", field="restore")
    event = RepairEvent(object=0, by=cmd.by, cost=cmd.cost, paid_by=paid_by)
    if cmd.restore:
        return [evolve(event, object=obj.id, restore=rolls.of("restore")) for obj in objects]
    return [evolve(event, object=obj.id, game=rolls.game_fields(obj)) for obj in objects]


@frozen(kw_only=True)
class ActCommand(StoryCommand):
    """One of a game's own verbs. The game gives its name, its help and its example."""

    example = ""

    object: str = shared_options.group_argument()
    by: str | None = shared_options.by_option()


@command("act", ActCommand, Act)
def act(cmd: ActCommand, ctx: Context) -> list[Act]:
    objects, rolls = targets.find_group(ctx, cmd.object), Rolls(cmd, ctx.dice())
    verb = cmd.spec.name
    return [
        Act(object=obj.id, verb=verb, by=cmd.by, game=rolls.game_fields(obj)) for obj in objects
    ]


@frozen(kw_only=True)
class OverrideCommand(StoryCommand):
    """Set an object's state by the GM's ruling, on the record."""

    example = "override lantern --status disabled"

    object: str = shared_options.group_argument()
    damage: int | None = option("Its running total of damage.", WHOLE)
    status: Literal["intact", "disabled", "destroyed"] | None = option(
        "Its status.", prominent=True
    )


@command("override", OverrideCommand, Override)
def override(cmd: OverrideCommand, ctx: Context) -> list[Override]:
    objects = targets.find_group(ctx, cmd.object)
    return [Override(object=obj.id, damage=cmd.damage, status=cmd.status) for obj in objects]
