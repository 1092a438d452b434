"""Legends of Lur-Asko: small objects add up damage by weight, and barriers get holes."""

from events.model import Attack, RepairEvent, Rest, ShipRepair
from projections.ruleset import verb
from tracker.games.kit import GameDefinition, NoOptions
from tracker.games.lur_asko import attack, descriptions, objects, repairs, small_objects
from tracker.games.lur_asko.attack_options import AttackOptions
from tracker.games.lur_asko.objects import Harm, House
from tracker.games.lur_asko.stats import Stats

GAME: GameDefinition[Stats, Harm, House] = GameDefinition(
    name="lur-asko",
    title="Legends of Lur-Asko",
    credit="Legends of Lur-Asko belongs to its authors. Wreckage is unofficial.",
    stats=Stats,
    harm=Harm,
    house=House,
    status=objects.status,
    condition=objects.condition,
    is_barrier=lambda obj: obj.stats.is_barrier,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": verb(Attack, AttackOptions, attack.attack),
        "repair": verb(RepairEvent, repairs.RepairOptions, repairs.repair),
        "rest": verb(Rest, NoOptions, repairs.rest, repairs.rest_overall),
        "ship-repair": verb(
            ShipRepair, repairs.ShipRepairOptions, repairs.ship_repair, repairs.ship_repair_overall
        ),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --weight 8 --value 40 --holder Ranger",
        "attack": "attack lantern 2d6+3 --by Pirate --with cutlass",
        "repair": "repair lantern --where bay",
    },
    facts=descriptions.facts,
    shown=descriptions.shown,
    gauge=descriptions.gauge,
    margin=descriptions.margin,
    quote=repairs.quote,
    tables=descriptions.tables,
    entry_results=("passage",),
    batch_warnings=small_objects.hurt_only_once,
)
