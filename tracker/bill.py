"""The repair bill: what the real rules would do for each harmed object, and what was spent."""

from decimal import Decimal

from events import model
from projections.game import AnyThing
from projections.moment import Moment
from projections.moves import Move, prepare
from projections.replay import Replay, apply
from projections.work import fill
from tracker import games
from tracker.answers import Bill, Repair


def bill(moment: Moment) -> Bill:
    game, house, number = games.load(moment.game.name), moment.house(), moment.last + 1
    harmed = {thing.id: thing for thing in moment.present() if thing.status != "intact"}
    rested = Replay(game, dict(harmed), house)
    rested.play(prepare(game, number, moment.until, model.Rest()))
    needed: list[Repair] = []
    beyond: list[Repair] = []
    for thing in harmed.values():
        options, how = game.quote(thing)
        move = Move(number, moment.until, model.Repair(object=thing.id), options)
        outcome = apply(game, thing.id, thing, move, house)
        result, by_rest = outcome.work.result, rested.things[thing.id].status == "intact"
        if outcome.refusal:
            how = outcome.refusal.error
        else:
            how = "free, with the next rest" if by_rest else fill(how, result)
        (beyond if outcome.refusal else needed).append(
            _line(thing, how, result.get("cost"), result.get("hours"), by_rest=by_rest)
        )
    total = sum((each.cost for each in needed if each.cost), Decimal(0))
    return Bill(needed=needed, beyond=beyond, total=total, spent=_spent(moment))


def _line(
    thing: AnyThing, how: str, cost: Decimal | None, hours: Decimal | None, *, by_rest: bool
) -> Repair:
    return Repair(
        id=thing.id,
        name=thing.name,
        holder=thing.holder,
        part_of=thing.part_of,
        status=thing.status,
        cost=None if cost is None else Decimal(cost),
        hours=hours,
        by_rest=by_rest,
        how=how,
    )


def _spent(moment: Moment) -> Decimal:
    scenes = moment.scenes("oldest", types=(model.Repair.type, model.ShipRepair.type))
    results = (scene.work.result for scene in scenes if scene.work)
    paid = (each.get("cost") or 0 for each in results if each.get("paid_in") != "materials")
    return Decimal(sum(paid))
