"""Eclipse Phase, second edition: two armors, a Destruction Rating, and wounds."""

from projections.ruleset import Attempt, Verb
from tracker.games.eclipse_phase import attack, facts, objects, tasks
from tracker.games.kit import IDLE_REST, GameDefinition, NoOptions
from tracker.inputs import values
from tracker.inputs.options import measure

GAME = GameDefinition(
    name="eclipse-phase",
    title="Eclipse Phase",
    credit="Eclipse Phase, second edition, is by Posthuman Studios. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": Verb(attack.AttackOptions, attack.attack),
        "repair": Verb(tasks.RepairOptions, tasks.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, tasks.ship_repair),
    },
    attempts={
        "craft": Attempt("add", tasks.CraftOptions, tasks.craft),
        "modify": Attempt("set", tasks.ModifyOptions, tasks.modify),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --kind device --armor 2/2 --rating 30 --wound-threshold 6",
        "attack": "attack lantern 2d10+2 --ranged --by Sentinel --with pistol",
        "repair": "repair lantern --skill 60 --blueprints",
        "craft": "craft Barricade --preset furniture --hours 1",
        "modify": "modify lantern --armor 4/4 --hours 2 --skill 60",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=tasks.quote,
    tables=facts.tables,
    passage_size=measure("LENGTH", values.METRES, "m"),
    passage_unit="m",
)
