"""What `View.offers` puts nearest, and what it rules out."""

import pytest

from tracker import Game, Refusal

NEEDS = {"attack": {"miss": True}, "gain": {"qty": 1}, "sell": {"price": 1}}
TYPED = ("pokemon", "attack")
COMMON = ("attack", "open", "close", "use", "gain", "sell", "hide", "reveal")


@pytest.mark.parametrize("game", Game.names())
def test_an_offer_agrees_with_what_the_commands_do(game, wreck, connect):
    def is_taken(name, target):
        needs = NEEDS.get(name, {}) | ({"type": "normal"} if (game, name) == TYPED else {})
        try:
            return bool(campaign.record(name, f"id:{target}", dry_run=True, **needs))
        except Refusal:
            return False

    wreck.text(f"-c campaign.wreck demo {game}")
    campaign = connect()
    for target, offer in campaign.view().offers().items():
        for name in {*COMMON, *{"repair"} & {*offer.refused}}:
            assert is_taken(name, target) == (name not in offer.refused), (name, target)


def test_what_is_usual_follows_the_objects_state(start):
    campaign = start("pf2e")
    campaign.record("add", "Arrow", qty=2)
    campaign.record("add", "Door", material="wood", kind="door")
    campaign.record("add", "Wall", material="wood", kind="wall")
    campaign.record("add", "Shield", material="wood", kind="shield")

    def usual():
        return [each.usual for each in campaign.view().offers().values()]

    assert usual() == [["use"], ["open"], [], ["block"]]
    campaign.record("use", "arrow")
    campaign.record("open", "door")
    campaign.record("attack", "shield", 500)
    assert usual() == [["use"], ["close"], [], []]
    campaign.record("use", "arrow")
    assert usual()[0] == []


def test_players_cannot_tell_where_a_secret_entry_was_put(start):
    campaign = start()
    campaign.record("add", "Door", weight=50)
    campaign.record("attack", "door", 5)
    campaign.record("add", "Mimic", weight=5, hidden=True, secret=True, after=2)
    damage = [campaign.view(4, by_place=True, players=p).objects()[0].damage for p in (False, True)]
    assert damage == [0, 5]
