"""The repair bill: what the game's rules would do for each harmed object, and what was spent."""

from collections.abc import Container
from decimal import Decimal

from attrs import evolve

from events import codec
from events.model import RepairEvent, Rest, ShipRepair
from projections.game_files import has_file
from projections.listing import Listing
from projections.names import name_key
from projections.payments import payments
from projections.read_model import ReadModel
from projections.replay import covered
from projections.ships import ships
from tracker.answers.asked import Bill, Repair
from tracker.games.kit import as_game
from tracker.inputs import groups
from tracker.reports.templates import fill


def bill(model: ReadModel, only: Container[int] | None = None) -> Bill:
    """The bill for every object, or for those in `only`. `spent` is always the campaign's."""
    game, house = as_game(model.rules), model.house()
    objects = (obj for obj in model.present() if only is None or obj.id in only)
    harmed = {obj.id: obj for obj in objects if obj.status != "intact" and obj.quantity}
    known = {key: obj for key, obj in harmed.items() if obj.has_numbers}
    party, wholes = model.party(), ships(model.present())
    rest = groups.party_rest(party, map(Listing.of, model.present())) if party else Rest()
    rested = model.what_if(rest, known, house).outcomes if rest else ()
    mended_by_rest = {
        each.object for each in rested if each.after and each.after.status == "intact"
    }
    needed: list[Repair] = []
    beyond: list[Repair] = []
    for obj in harmed.values():
        line = Repair(
            id=obj.id,
            name=obj.name,
            holder=obj.holder,
            part_of=ship.name if (ship := wholes.get(name_key(obj.part_of or obj.name))) else None,
            room=obj.room,
            status=obj.status,
            cost=None,
            hours=None,
            by_rest=obj.id in mended_by_rest,
            how="ask the GM",
        )
        if not obj.has_numbers:
            (beyond if obj.status == "destroyed" else needed).append(line)
            continue
        options, how = game.quote(obj)
        event = RepairEvent(object=obj.id, game=codec.unstructure(options))
        applied = model.what_if(event, known, house)
        if applied.refusal and game.file and obj.part_of:
            with_ship = model.what_if(ShipRepair(ship=obj.part_of), {obj.id: obj}, house)
            if with_ship.outcomes:
                applied, how = with_ship, f"{how}, with its ship"
        if applied.refusal:
            line = evolve(line, how=applied.refusal.error)
            if game.file and obj.status != "destroyed":  # the file's options may yet mend it
                needed.append(evolve(line, cost=Decimal(0)))
            else:
                beyond.append(line)
            continue
        result = applied.outcomes[0].trace.result
        cost = None if result.get("cost") is None else Decimal(result["cost"])
        how = "free, with the next rest" if line.by_rest else fill(how, result)
        if game.file and (after := applied.outcomes[0].after) and after.status != "intact":
            how += f", and leaves it {after.status}"
        needed.append(evolve(line, cost=cost, hours=result.get("hours"), how=how))
    total = sum((each.cost for each in needed if each.cost), Decimal(0))
    spent, materials = _spent(model)
    theirs = {obj.id for obj in covered(harmed.values(), rest)} if rest else set()
    share = sum((each.cost for each in needed if each.cost and each.id in theirs), Decimal(0))
    return Bill(
        needed=needed,
        beyond=beyond,
        total=total,
        party_total=share if party else None,
        spent=spent,
        spent_materials=materials,
        unit=model.coins().unit,
    )


def _spent(model: ReadModel) -> tuple[Decimal, Decimal]:
    """The money and the materials that all repairs have taken, and rests where they can cost."""
    rests = [Rest.type] if has_file(model.rules) else []
    repairs = model.entries("oldest", types=(RepairEvent.type, ShipRepair.type, *rests))
    paid = [each for applied in repairs for each in payments(applied)]
    return sum((p.amount for p in paid), Decimal(0)), sum((p.materials for p in paid), Decimal(0))
