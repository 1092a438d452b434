"""DEADSTAR: Condition, behind a Damage Threshold and Shield Thresholds."""

from projections.game import Verb
from tracker.gamekit import GameModule, NoOptions
from tracker.games.deadstar import attack, facts, mending, mishaps, objects

GAME = GameModule(
    name="deadstar",
    title="DEADSTAR",
    credit="DEADSTAR belongs to its authors. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    admit=objects.admit,
    override=objects.override,
    verbs={
        "attack": Verb(attack.Hit, attack.attack),
        "repair": Verb(mending.Job, mending.repair),
        "rest": Verb(NoOptions, mending.breather, mending.breather_overall),
        "ship-repair": Verb(NoOptions, mending.overhaul),
        "bust": Verb(mishaps.Bust, mishaps.bust),
        "fall": Verb(mishaps.Fall, mishaps.fall),
        "replenish": Verb(mending.Replenish, mending.replenish),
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
    quote=mending.quote,
    tables=facts.tables,
)
