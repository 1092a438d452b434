"""Go Action Fun Time: no hit points, only a Breakage roll and its six grades."""

from projections.game import Verb
from tracker.gamekit import IDLE_REST, GameModule, NoOptions
from tracker.games.gaft import breakage, facts, mending, objects

GAME = GameModule(
    name="gaft",
    title="Go Action Fun Time",
    credit="Go Action Fun Time belongs to its authors. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=NoOptions,
    status=objects.status,
    look=objects.look,
    admit=objects.admit,
    override=objects.override,
    verbs={
        "attack": Verb(breakage.Hit, breakage.attack),
        "repair": Verb(mending.Job, mending.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, mending.overhaul),
        "break": Verb(breakage.Break, breakage.break_),
        "fate": Verb(breakage.Fate, breakage.fate),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --toughness fragile --tl 5 --holder Pilot",
        "attack": "attack lantern 2d6 --roll 5 --by Raptor",
        "repair": "repair lantern --by Pilot",
        "break": "break lantern --by Barbarian",
        "fate": "fate chair destroyed --by XP",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=mending.quote,
    tables=facts.tables,
)
