"""Go Action Fun Time: no hit points, only a Breakage roll and its six grades."""

from projections.ruleset import Verb
from tracker.games.gaft import breakage, facts, objects, repairs
from tracker.games.kit import IDLE_REST, GameDefinition, NoOptions

GAME = GameDefinition(
    name="gaft",
    title="Go Action Fun Time",
    credit="Go Action Fun Time belongs to its authors. Wreckage is unofficial.",
    stats=objects.Stats,
    harm=objects.Harm,
    house=NoOptions,
    status=objects.status,
    look=objects.look,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": Verb(breakage.AttackOptions, breakage.attack),
        "repair": Verb(repairs.RepairOptions, repairs.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, repairs.ship_repair),
        "break": Verb(breakage.BreakOptions, breakage.break_),
        "fate": Verb(breakage.FateOptions, breakage.fate),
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
    quote=repairs.quote,
    tables=facts.tables,
)
