"""Legends of Lur-Asko: small objects add up damage by weight, and barriers get holes."""

from projections.ruleset import Verb
from tracker.games.kit import GameDefinition, NoOptions
from tracker.games.lur_asko import attack, facts, objects, repairs

GAME = GameDefinition(
    name="lur-asko",
    title="Legends of Lur-Asko",
    credit="Legends of Lur-Asko belongs to its authors. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": Verb(attack.AttackOptions, attack.attack),
        "repair": Verb(repairs.RepairOptions, repairs.repair),
        "rest": Verb(NoOptions, repairs.rest, repairs.rest_overall),
        "ship-repair": Verb(
            repairs.ShipRepairOptions, repairs.ship_repair, repairs.ship_repair_overall
        ),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --weight 8 --value 40 --holder Ranger",
        "attack": "attack lantern 2d6+3 --by Pirate --with cutlass",
        "repair": "repair lantern --where bay",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=repairs.quote,
    tables=facts.tables,
)
