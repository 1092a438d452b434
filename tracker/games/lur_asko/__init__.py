"""Legends of Lur-Asko: small objects add up damage by weight, and barriers get holes."""

from projections.game import Verb
from tracker.gamekit import GameModule, NoOptions
from tracker.games.lur_asko import attack, facts, mending, objects

GAME = GameModule(
    name="lur-asko",
    title="Legends of Lur-Asko",
    credit="Legends of Lur-Asko belongs to its authors. Wreckage is unofficial.",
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
        "rest": Verb(NoOptions, mending.rest, mending.rest_overall),
        "ship-repair": Verb(mending.Refit, mending.patch, mending.refit_overall),
    },
    rulebook=objects.RULES,
    examples={
        "add": "add Lantern --weight 8 --value 40 --holder Ranger",
        "attack": "attack lantern 2d6+3 --by Pirate --with cutlass",
        "repair": "repair lantern --where bay",
    },
    facts=facts.facts,
    margin=facts.margin,
    quote=mending.quote,
    tables=facts.tables,
)
