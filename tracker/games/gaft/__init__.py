"""Go Action Fun Time: no hit points, only a Breakage roll and its six grades."""

from events.model import Act, Attack, RepairEvent, Rest, ShipRepair
from projections.ruleset import verb
from tracker.games.gaft import breakage, descriptions, objects, repairs
from tracker.games.gaft.objects import Harm, House, Stats
from tracker.games.kit import GameDefinition, NoOptions, rest_without_effect

GAME: GameDefinition[Stats, Harm, House] = GameDefinition(
    name="gaft",
    title="Go Action Fun Time",
    credit="Go Action Fun Time belongs to its authors. Wreckage is unofficial.",
    stats=Stats,
    harm=Harm,
    house=House,
    status=objects.status,
    condition=objects.condition,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": verb(Attack, breakage.AttackOptions, breakage.attack),
        "repair": verb(RepairEvent, repairs.RepairOptions, repairs.repair),
        "rest": verb(Rest, NoOptions, rest_without_effect),
        "ship-repair": verb(ShipRepair, NoOptions, repairs.ship_repair),
        "break": verb(Act, breakage.BreakOptions, breakage.break_),
        "fate": verb(Act, breakage.FateOptions, breakage.fate),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --toughness fragile --tl 5 --holder Pilot",
        "attack": "attack lantern 2d6 --roll 5 --by Raptor",
        "repair": "repair lantern --by Pilot",
        "break": "break lantern --by Barbarian",
        "fate": "fate chair destroyed --by XP",
    },
    facts=descriptions.facts,
    shown=descriptions.shown,
    margin=descriptions.margin,
    quote=repairs.quote,
    tables=descriptions.tables,
    upcast_stats=objects.upcast_stats,
)
