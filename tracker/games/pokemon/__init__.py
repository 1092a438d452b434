"""Pokémon Tabletop Evolution: HP and DR from a substance, and steps of type effectiveness."""

from projections.ruleset import Verb
from tracker.games.kit import IDLE_REST, GameDefinition, NoOptions
from tracker.games.pokemon import attack, break_check, facts, objects, repairs, stats

GAME = GameDefinition(
    name="pokemon",
    title="Pokémon Tabletop Evolution",
    credit="Pokémon Tabletop Evolution belongs to its authors, and Pokémon to its owners."
    " Wreckage is unofficial.",
    stats=stats.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": Verb(attack.AttackOptions, attack.attack),
        "repair": Verb(repairs.RepairOptions, repairs.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, repairs.ship_repair),
        "break": Verb(break_check.BreakOptions, break_check.break_),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --equipment held-item --tier 1 --value 200 --break-dc 12",
        "attack": "attack lantern 2d6+10 --type fighting --by Machop",
        "repair": "repair lantern --scrap",
        "break": "break lantern --check 9 --bonus 4 --by Machop",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=repairs.quote,
    tables=facts.tables,
    passage_size=stats.LENGTH,
    passage_unit="m",
)
