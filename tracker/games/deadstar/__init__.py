"""DEADSTAR: damage is reduced by a Damage Threshold and by shields, then comes off Condition."""

from events.model import Act, Attack, RepairEvent, Rest, ShipRepair
from projections.ruleset import verb

# Rules are listed in the order of import, so `repairs` must come before `special_damage`.
from tracker.games.deadstar import (
    attack,
    burns,
    descriptions,
    objects,
    repairs,
    shields,
    special_damage,
)
from tracker.games.deadstar.objects import Harm, House, Stats
from tracker.games.kit import GameDefinition, NoOptions

GAME: GameDefinition[Stats, Harm, House] = GameDefinition(
    name="deadstar",
    title="DEADSTAR",
    credit="DEADSTAR belongs to its authors. Wreckage is unofficial.",
    stats=Stats,
    harm=Harm,
    house=House,
    status=objects.status,
    condition=objects.condition,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": verb(Attack, attack.AttackOptions, attack.attack),
        "repair": verb(RepairEvent, repairs.RepairOptions, repairs.repair),
        "rest": verb(Rest, NoOptions, repairs.breather, repairs.breather_overall),
        "ship-repair": verb(ShipRepair, NoOptions, repairs.ship_repair),
        "bust": verb(Act, special_damage.BustOptions, special_damage.bust),
        "fall": verb(Act, special_damage.FallOptions, special_damage.fall),
        "replenish": verb(Act, shields.ReplenishOptions, shields.replenish),
        "treat": verb(Act, burns.TreatOptions, burns.treat),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --material plastic --thickness 3 --shield energy=5 --holder Spacer",
        "attack": "attack lantern 2d6+10 --type heat --burn --by Raider --with torch",
        "repair": "repair lantern --by Spacer",
        "bust": "bust lantern 1d6",
        "fall": "fall lantern 6 --gravity low",
        "replenish": "replenish lantern",
        "treat": "treat lantern --by Spacer",
    },
    facts=descriptions.facts,
    shown=descriptions.shown,
    gauge=descriptions.gauge,
    margin=descriptions.margin,
    quote=repairs.quote,
    tables=descriptions.tables,
    replaces=objects.REPLACES,
)
