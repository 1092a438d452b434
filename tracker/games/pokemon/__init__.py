"""Pokémon Tabletop Evolution: HP and DR from a substance, and steps of type effectiveness."""

from projections.game import Verb
from tracker.gamekit import IDLE_REST, GameModule, NoOptions
from tracker.games.pokemon import attack, facts, force, mending, objects, stats

GAME = GameModule(
    name="pokemon",
    title="Pokémon Tabletop Evolution",
    credit="Pokémon Tabletop Evolution belongs to its authors, and Pokémon to its owners."
    " Wreckage is unofficial.",
    stats=stats.Stats,
    harm=objects.Harm,
    house=objects.House,
    status=objects.status,
    look=objects.look,
    admit=objects.admit,
    override=objects.override,
    verbs={
        "attack": Verb(attack.Hit, attack.attack),
        "repair": Verb(mending.Job, mending.repair),
        "rest": IDLE_REST,
        "ship-repair": Verb(NoOptions, mending.overhaul),
        "break": Verb(force.Check, force.break_),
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
    quote=mending.quote,
    tables=facts.tables,
    passage_size=stats.LENGTH,
    passage_unit="m",
)
