"""`export inventory`, and its way back in through `import`."""

import csv
import io
from collections import Counter
from pathlib import Path

import pytest

from tests.file_games import game_file
from tests.random_play import ADD_OPTIONS, RandomPlay
from tracker import Game

NAMES = ["Coins", "Total", "3 Keys", "Torch x3", "?", "=A1", "'-x", "a;+b", '"Q", **b**', "Épée 剣"]


def exported(campaign, **options):
    campaign.export("inventory", out := io.BytesIO(), **{"players": False} | options)
    return out.getvalue()


def described(campaign):
    """All that an inventory keeps of each object, in an order that does not depend on ids."""
    view = campaign.view()
    sheets = (view.object(f"id:{each.id}") for each in view.objects())
    keys = "name holder part_of quantity inside value tags hidden secret_stats appears_as limit"
    keys += " room vital concealed gm_note"
    rows = ((*(getattr(s, key) for key in keys.split()), s.conditions, s.details) for s in sheets)
    return sorted(map(repr, rows))


@pytest.mark.parametrize("game", Game.names())
def test_any_objects_come_back_the_same(start, game):
    play = RandomPlay(game, Counter(), Counter())
    random, add = play.random, play.commands["add"]
    try:
        with play.campaign.transaction():
            for name in NAMES * 2:
                options = random.choice([*ADD_OPTIONS[game], {"unrated": True}])
                extra = random.choice(
                    [
                        {"holder": random.choice(NAMES), "tag": random.sample(NAMES, 2)},
                        {"in_": f"id:{play.last}", "holder": None, "qty": 2000},
                        {"appears_as": random.choice(NAMES), "part_of": random.choice(NAMES)},
                    ]
                )
                chosen = play.options(add, 2) | {"in": None, "name": name}
                play.attempt("add", **chosen | options | extra)
        original, data = described(play.campaign), exported(play.campaign)
    finally:
        play.teardown()
    copy = start(game)

    copy.import_file(io.BytesIO(data))

    assert len(original) > 8
    assert described(copy) == original
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(data.decode()), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]


def test_a_game_files_stat_may_have_the_name_of_another_column(start):
    Path("ours.toml").write_text(game_file(stats="state = {}\ntags = {}"), encoding="utf-8")
    campaign, copy = start("ours.toml"), start("ours.toml", "copy.wreck")
    campaign.record("add", "Gate", state=3, tags=4, tag="cave")

    copy.import_file(io.BytesIO(exported(campaign)))

    assert described(copy) == described(campaign)


def test_what_players_see_in_a_hidden_container_stays_in_sight(start):
    campaign, copy = start(), start("lur-asko", "copy.wreck")
    campaign.record("add", "Vault", weight=9, hidden=True)
    for name in ("Gem", "Key"):
        campaign.record("add", name, weight=1, in_="Vault")
    campaign.record("reveal", "Key")

    copy.import_file(io.BytesIO(exported(campaign)))

    assert [(each.name, each.inside) for each in copy.view(players=True).objects()] == [
        ("Key", None)
    ]


def test_it_shows_the_harm_and_no_secret(start):
    campaign = start()
    campaign.record("add", "Axe", weight="2.5", holder="Kit")
    campaign.record("attack", "Axe", 2)
    campaign.record("add", "Idol", weight=7, appears_as="Rock")
    campaign.record("add", "Trap", weight=7, hidden=True)

    rows = csv.DictReader(io.StringIO(exported(campaign, players=True).decode("utf-8-sig")))

    assert [(row["name"], row["weight (lb)"], row["state"]) for row in rows] == [
        ("Axe", "2.5", "2/5 damage"),
        ("Rock", "", "stats unknown"),
    ]


def test_the_bad_cells_of_an_edited_one_are_unread(start):
    campaign = start()
    rows = b"A,,,many\nB,,,1,,dear\nC" + b"," * 40 + b"x\n"

    imported = campaign.import_file(io.BytesIO(exported(campaign) + rows))

    assert [each["gm_note"] for each in imported.read] == ["quantity: many", "value: dear", "x"]


def test_rooms_notes_and_an_exact_total_come_back(start):
    campaign, copy = start(), start("lur-asko", "copy.wreck")
    campaign.import_file(io.BytesIO(b"Item,Qty,Total value\nRation,7,4 sp\n"))
    campaign.record("add", "Chest", weight=9, room="Crypt", concealed=True, gm_note="DC 15\n=trap")
    campaign.record("add", "Key", weight=1, in_="Chest")
    campaign.record("add", "Keel", weight=90, part_of="Gull", vital=True)

    copy.import_file(io.BytesIO(exported(campaign)))

    assert described(copy) == described(campaign)
    assert b"DC 15" not in exported(campaign, players=True)
