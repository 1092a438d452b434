"""Eclipse Phase, second edition: two armors, a Destruction Rating, and wounds."""

from projections.game import Attempt, Verb
from tracker import values
from tracker.gamekit import IDLE_REST, GameModule, NoOptions
from tracker.games.eclipse_phase import attack, facts, objects, tasks
from tracker.options import measure

GAME = GameModule(
    name="eclipse-phase",
    title="Eclipse Phase",
    credit="Eclipse Phase, second edition, is by Posthuman Studios. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    admit=objects.admit,
    override=objects.override,
    verbs={
        "attack": Verb(attack.Hit, attack.attack),
        "repair": Verb(tasks.Job, tasks.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, tasks.overhaul),
    },
    attempts={
        "craft": Attempt("add", tasks.Craft, tasks.craft),
        "modify": Attempt("set", tasks.Modify, tasks.modify),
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
