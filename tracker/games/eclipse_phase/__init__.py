"""Eclipse Phase, second edition: two armors, a Destruction Rating, and wounds."""

from events.model import Add, Attack, RepairEvent, Rest, Set, ShipRepair
from projections.ruleset import attempt, verb
from tracker.games.eclipse_phase import attack, descriptions, objects, tasks
from tracker.games.eclipse_phase.objects import Harm, House, Stats
from tracker.games.kit import GameDefinition, NoOptions, rest_without_effect
from tracker.inputs import values
from tracker.inputs.value_types import measure

GAME: GameDefinition[Stats, Harm, House] = GameDefinition(
    name="eclipse-phase",
    title="Eclipse Phase",
    credit="Eclipse Phase, second edition, is by Posthuman Studios. Wreckage is unofficial.",
    stats=Stats,
    harm=Harm,
    house=House,
    status=objects.status,
    condition=objects.condition,
    is_barrier=lambda obj: obj.stats.profile.kind == "structure",
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": verb(Attack, attack.AttackOptions, attack.attack),
        "repair": verb(RepairEvent, tasks.RepairOptions, tasks.repair),
        "rest": verb(Rest, NoOptions, rest_without_effect),
        "ship-repair": verb(ShipRepair, NoOptions, tasks.ship_repair),
    },
    attempts={
        "craft": attempt(Add, tasks.CraftOptions, tasks.craft),
        "modify": attempt(Set, tasks.ModifyOptions, tasks.modify),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --kind device --armor 2/2 --rating 30 --wound-threshold 6",
        "attack": "attack lantern 2d10+2 --ranged --by Sentinel --with pistol",
        "repair": "repair lantern --skill 60 --blueprints",
        "craft": "craft Barricade --preset furniture --hours 1",
        "modify": "modify lantern --armor 4/4 --hours 2 --skill 60",
    },
    facts=descriptions.facts,
    shown=descriptions.shown,
    gauge=descriptions.gauge,
    margin=descriptions.margin,
    quote=tasks.quote,
    tables=descriptions.tables,
    passage_size=measure("LENGTH", values.METRES, "m"),
    passage_unit="m",
    replaces=objects.REPLACES,
)
