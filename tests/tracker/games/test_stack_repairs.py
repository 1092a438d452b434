"""A repair is for every piece of a stack."""

from decimal import Decimal

import pytest
from attrs import evolve

from events import codec
from events.model import Add, LogEntry, Override, RepairEvent, ShipRepair
from projections.replay import Replay
from tracker.games import registry
from tracker.reports.templates import fill

STATS = {
    "lur-asko": {"weight": "2"},
    "pokemon": {"equipment": "held-item", "tier": 1},
    "deadstar": {"condition": 20},
    "eclipse-phase": {"kind": "object", "rating": 50},
}


def mend(name, quantity, event=None):
    """Repair a disabled stack whose pieces are worth 10 each, by default in the usual way."""
    game = registry.load(name)
    replay = Replay(game, {}, game.house())

    def apply(number, event):
        entry = LogEntry(number=number, time="", author="", batch=number, event=event)
        return replay.apply(entry, (number,))

    apply(2, Add(name="Arrow", value=Decimal(10), part_of="Ark", game=STATS[name]))
    harm = {"damage": 10} if name == "eclipse-phase" else {"status": "disabled"}
    apply(3, Override(object=2, **harm))
    replay.objects[2] = evolve(replay.objects[2], quantity=quantity)
    options, how = game.quote(replay.objects[2])
    applied = apply(4, event or RepairEvent(object=2, game=codec.unstructure(options)))
    steps = {rule.id: fill(rule.template, n) for rule, n in applied.outcomes[0].trace.steps}
    return applied.trace.result, steps, how


@pytest.mark.parametrize(
    ("game", "key", "one", "three", "step"),
    [
        ("lur-asko", "cost", 1, 3, "3 pieces at 10 each are worth 30."),
        ("pokemon", "cost", 5, 15, "Arrow: 3 pieces at 10 each are worth 30."),
        ("eclipse-phase", "hours", 2, 6, "3 pieces at 2 hours each take 6 hours."),
        ("deadstar", "restored", 10, 10, "Arrow: 3 pieces take 3 kits."),
    ],
)
def test_a_repair_is_for_every_piece(game, key, one, three, step):
    result, steps, _ = mend(game, 1)
    assert (result[key], steps.get("stack-repair")) == (one, None)
    result, steps, _ = mend(game, 3)
    assert (result[key], steps["stack-repair"]) == (three, step)


def test_scrap_pays_half_for_every_piece():
    result, _, _ = mend("pokemon", 4, RepairEvent(object=2, game={"scrap": True}))
    assert (result["cost"], result["scrap"]) == (10, 10)


def test_a_ship_repair_pays_for_every_piece():
    assert mend("pokemon", 3, ShipRepair(ship="Ark"))[0]["cost"] == 15


def test_the_bill_counts_a_kit_for_each_piece():
    assert mend("deadstar", 3)[2].startswith("3 kits")


def test_a_rope_weighs_what_was_given_and_not_what_counts_for_critical_damage():
    game = registry.load("lur-asko")
    assert game.weight(game.stats(kind="rope", weight=Decimal(10))) == 10
