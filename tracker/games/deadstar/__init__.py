"""DEADSTAR: Condition, behind a Damage Threshold and Shield Thresholds."""

from projections.ruleset import Verb
from tracker.games.deadstar import attack, facts, objects, repairs, special_damage
from tracker.games.kit import GameDefinition, NoOptions

GAME = GameDefinition(
    name="deadstar",
    title="DEADSTAR",
    credit="DEADSTAR belongs to its authors. Wreckage is unofficial.",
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
        "rest": Verb(NoOptions, repairs.breather, repairs.breather_overall),
        "ship-repair": Verb(NoOptions, repairs.ship_repair),
        "bust": Verb(special_damage.BustOptions, special_damage.bust),
        "fall": Verb(special_damage.FallOptions, special_damage.fall),
        "replenish": Verb(repairs.ReplenishOptions, repairs.replenish),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --material plastic --thickness 3 --shield energy=5 --holder Spacer",
        "attack": "attack lantern 2d6+10 --type heat --by Raider --with torch",
        "repair": "repair lantern --by Spacer",
        "bust": "bust lantern 1d6",
        "fall": "fall lantern 6 --gravity low",
        "replenish": "replenish lantern",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=repairs.quote,
    tables=facts.tables,
)
