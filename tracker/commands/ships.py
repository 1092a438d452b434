"""The command that repairs a ship."""

from collections.abc import Iterator
from decimal import Decimal

from attrs import frozen

from events import codec
from events.model import RepairEvent, ShipRepair
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands import payers, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import cost_option
from tracker.games.kit import AnyGame
from tracker.inputs.options import option
from tracker.inputs.value_types import SHIP, WHO


@frozen(kw_only=True)
class ShipRepairCommand(StoryCommand):
    """Repair all the parts of a ship."""

    example = "ship-repair Meridian"

    ship: str = option("The ship, as given to --ship.", SHIP, argument=True, required=True)
    cost: Decimal | None = cost_option()
    paid_by: str | None = option(
        "Who pays, if not the party or, when it is not theirs, the ship.", WHO
    )


@command("ship-repair", ShipRepairCommand, ShipRepair)
def ship_repair(cmd: ShipRepairCommand, ctx: Context) -> Iterator[ShipRepair | RepairEvent]:
    ship = targets.find_ship(ctx.tx, cmd.ship, ctx.place)
    game = Rolls(cmd, ctx.dice()).game_fields()
    paid_by = payers.named(ctx, cmd.paid_by)
    event = ShipRepair(ship=ship, cost=cmd.cost, game=game, paid_by=paid_by)
    parts = ctx.candidates.ships[name_key(ship)].parts
    harmed = ctx.load(part.id for part in parts if part.status != "intact")
    ctx.group.members.update(part.id for part in harmed)
    yield event
    for target, refusal in ctx.batch[0].skipped.items():
        ctx.pass_over(target, refusal)
    yield from (
        of_namesake(ctx.game, event, part) for part in harmed if not (part.part_of or part.unrated)
    )


def of_namesake(game: AnyGame, event: ShipRepair, namesake: AnyObjectState) -> RepairEvent:
    """The repair of an object that is a part only by its name, which replay does not read.

    It has the ship repair's options, where the game has the same for both.
    """
    takes_same = game.verbs[RepairEvent.type].options is game.verbs[ShipRepair.type].options
    usual = game.quote(namesake).options
    return RepairEvent(
        object=namesake.id,
        cost=None if event.cost is None else Decimal(0),  # the ship's price includes it
        game=event.game if takes_same else codec.unstructure(usual),
        paid_by=event.paid_by,
        as_ship=True,
    )
