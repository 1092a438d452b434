"""Pokémon Tabletop Evolution: HP and DR from a substance, and steps of type effectiveness."""

from events.model import Act, Attack, RepairEvent, Rest, ShipRepair
from projections.ruleset import NamedParts, verb
from tracker.games.kit import GameDefinition, NoOptions, rest_without_effect
from tracker.games.pokemon import attack, break_check, descriptions, objects, repairs, stats
from tracker.games.pokemon.objects import Harm, House
from tracker.games.pokemon.stats import Stats

GAME: GameDefinition[Stats, Harm, House] = GameDefinition(
    name="pokemon",
    title="Pokémon Tabletop Evolution",
    credit="Pokémon Tabletop Evolution belongs to its authors, and Pokémon to its owners."
    " Wreckage is unofficial.",
    stats=Stats,
    harm=Harm,
    house=House,
    status=objects.status,
    condition=objects.condition,
    is_barrier=lambda obj: bool(obj.stats.made_of) or obj.stats.profile.terrain == "blocking",
    validate=objects.validate,
    override=objects.override,
    verbs={
        "attack": verb(Attack, attack.AttackOptions, attack.attack),
        "repair": verb(RepairEvent, repairs.RepairOptions, repairs.repair),
        "rest": verb(Rest, NoOptions, rest_without_effect),
        "ship-repair": verb(ShipRepair, NoOptions, repairs.ship_repair),
        "break": verb(Act, break_check.BreakOptions, break_check.break_),
    },
    parts=NamedParts("section", objects.section_names, objects.with_section_names),
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --equipment held-item --tier 1 --value 200 --break-dc 12",
        "attack": "attack lantern 2d6+10 --type fighting --by Machop",
        "repair": "repair lantern --scrap",
        "break": "break lantern --check 9 --bonus 4 --by Machop",
    },
    facts=descriptions.facts,
    shown=descriptions.shown,
    gauge=descriptions.gauge,
    margin=descriptions.margin,
    quote=repairs.quote,
    tables=descriptions.tables,
    passage_size=stats.LENGTH,
    passage_unit="m",
    replaces=stats.REPLACES,
)
