"""The repair bill: what the real rules would do for each harmed object, and what was spent."""

from decimal import Decimal

from events import model
from projections.moves import Move, prepare
from projections.read_model import ReadModel
from projections.replay import Replay, apply
from projections.ruleset import AnyObjectState
from projections.work import fill
from tracker.answers import Bill, Repair
from tracker.games import registry


def bill(moment: ReadModel) -> Bill:
    game, house, number = registry.load(moment.game.name), moment.house(), moment.last + 1
    harmed = {obj.id: obj for obj in moment.present() if obj.status != "intact"}
    rested = Replay(game, dict(harmed), house)
    rested.play(prepare(game, number, moment.until, model.Rest()))
    needed: list[Repair] = []
    beyond: list[Repair] = []
    for obj in harmed.values():
        options, how = game.quote(obj)
        move = Move(number, moment.until, model.Repair(object=obj.id), options)
        outcome = apply(game, obj.id, obj, move, house)
        result, by_rest = outcome.trace.result, rested.things[obj.id].status == "intact"
        if outcome.refusal:
            how = outcome.refusal.error
        else:
            how = "free, with the next rest" if by_rest else fill(how, result)
        (beyond if outcome.refusal else needed).append(
            _line(obj, how, result.get("cost"), result.get("hours"), by_rest=by_rest)
        )
    total = sum((each.cost for each in needed if each.cost), Decimal(0))
    return Bill(needed=needed, beyond=beyond, total=total, spent=_spent(moment))


def _line(
    obj: AnyObjectState, how: str, cost: Decimal | None, hours: Decimal | None, *, by_rest: bool
) -> Repair:
    return Repair(
        id=obj.id,
        name=obj.name,
        holder=obj.holder,
        part_of=obj.part_of,
        status=obj.status,
        cost=None if cost is None else Decimal(cost),
        hours=hours,
        by_rest=by_rest,
        how=how,
    )


def _spent(moment: ReadModel) -> Decimal:
    scenes = moment.scenes("oldest", types=(model.Repair.type, model.ShipRepair.type))
    results = (scene.trace.result for scene in scenes if scene.trace)
    paid = (each.get("cost") or 0 for each in results if each.get("paid_in") != "materials")
    return Decimal(sum(paid))
