"""Secret changes, unseen attackers, secret stats and false names, in every game."""

import json

import pytest

from tracker import Refusal, to_json


def told(table):
    """All of the players' log, as text."""
    return json.dumps(to_json(table.view(players=True).log(last=None)))


def seen(table, **view):
    return [each.entry for each in table.view(players=True, **view).log(last=None)]


def test_a_secret_change_leaves_players_with_what_they_last_knew(any_table):
    any_table("add", "Pack", holder="Kara")
    any_table("add", "Rifle", value=5, part_of="Gull", tag="camp", in_="pack")
    before = any_table.view(players=True).objects("rifle")
    words = {"name": "Zzgun", "holder": "Zzthief", "part_of": "Zzship", "tag": "zz", "value": 777}
    any_table("set", "rifle", secret=True, **words)

    players = any_table.view(players=True)
    for group in ("rifle", "ship:gull", "in:pack"):
        assert players.objects(group) == before
    assert any_table.view().object("zzgun").known["holder"] == "Kara"
    any_table("give", "zzgun", "Smith")
    assert any_table.column("name", "holder", group="rifle", players=True) == [("Rifle", "Smith")]


def test_an_unseen_attack_has_no_attacker_for_players_even_if_it_is_marked_later(any_table):
    any_table("add", "Rifle")
    any_table("attack", "rifle", 1, by="Zzghost", with_="zzclaw", unseen=True)
    any_table("attack", "rifle", 1, by="Zzimp")
    any_table("amend", 4, unseen=True)
    any_table("again")
    assert seen(any_table) == [1, 2, 3, 4, 6]
    answers = any_table.view(players=True).ruling(4), any_table.view(4, players=True).log()
    assert "zz" not in (told(any_table) + json.dumps(to_json(answers))).lower()
    any_table("amend", 3, unseen=False)
    assert "Zzghost" in told(any_table)


@pytest.mark.parametrize("concealment", [{"secret_stats": True}, {"appears_as": "Sword"}])
def test_secret_stats_leave_the_status_and_no_numbers(any_table, concealment):
    any_table("add", "Sword", value=9150, paid=9150, qty=3)
    any_table("attack", "sword", 17, by="Orc")
    any_table("amend", 3, damage=19)
    any_table("override", "sword", status="disabled")
    any_table("sell", "sword", qty=1, price=9150)
    any_table("set", "sword", **concealment)

    for players in (any_table.view(players=True), any_table.view(5, players=True)):
        sheet = players.object("sword")
        assert sheet.status == any_table.view().object("sword").status
        assert {sheet.damage, sheet.limit, sheet.wear, sheet.value, sheet.weight} == {None}
        assert not any([sheet.details, sheet.stats, sheet.facts, sheet.margin])
        assert not any(map(str.isdigit, sheet.summary))
        log = players.log(last=None)[1:]
        assert not any(each.steps or each.result or each.dice for each in log)
        assert log[1].summary.startswith("Orc hits Sword: it is ")
        ruling = players.ruling(3)
        words = [
            ruling.announced.summary,
            *(each.summary for each in ruling.corrections),
            *(e.summary for e in log),
        ]
        assert [each for each in ("9150", "17", "19") if each in " ".join(words)] == []
        assert [each.cost for each in (*players.repairs().needed, *players.repairs().beyond)] == [
            None
        ]
        assert (players.ledger().lines, players.ledger().unpriced[0]) == ([], 2)
        with pytest.raises(Refusal, match="not known"):
            players.odds("sword", 5, **any_table.required("attack"))


def test_players_see_the_passages_of_a_wall_with_secret_stats(table):
    table("add", "Wall", kind="wall", critical=30, weight=None, secret_stats=True)
    table("attack", "wall", 95, hole_roll=7)
    players = table.view(players=True)
    assert [each.size for each in players.passages()] == [28]
    assert players.explain(3).summary == "Wall is hit: it is breached, with a passage (size 28)."


def test_a_rest_and_a_ship_repair_give_no_numbers_of_a_part_with_secret_stats(table):
    for name, secret in (("Mast", False), ("Keel", True)):
        table("add", name, value=1000 + 8000 * secret, part_of="Gull", secret_stats=secret)
    table("attack", "ship:gull", 3)
    rest = table("rest").entry
    table("attack", "ship:gull", 16)
    repair = table("ship-repair", "Gull").entry
    players = table.view(players=True)
    assert players.explain(rest).result["mended"] == [2, 3]
    assert not any("Keel" in each.text for each in players.explain(rest).steps)
    assert (
        players.explain(repair).result["cost"] * 10 == table.view().explain(repair).result["cost"]
    )


def test_a_false_name_holds_in_the_past_until_the_history_is_revealed(table):
    table("add", "Zzdawn")
    table("attack", "zzdawn", 3)
    table("set", "zzdawn", appears_as="Old Sword")
    table("attack", "zzdawn", 4)
    assert "zz" not in told(table).lower()
    assert table.column("name", at=2, players=True) == ["Old Sword"]

    table("reveal", "zzdawn")
    assert [each.summary for each in table.view(players=True).log(last=2)] == [
        "Old Sword is hit: it is still damaged.",
        "Old Sword is revealed to be Zzdawn.",
    ]
    table("reveal", "zzdawn", history=True)
    assert table.view(players=True).explain(5).result["dealt"] == 4


def test_reveal_warns_of_the_entries_that_stay_unseen_and_history_shows_them(table):
    table("add", "Drone", hidden=True)
    table("attack", "drone", 3)
    table("amend", 3, damage=2)
    table("attack", "drone", 1, secret=True)
    (warning,) = table("reveal", "drone").warnings
    assert ("#3," in warning, seen(table)) == (True, [1, 6])

    assert table("reveal", "drone", history=True).warnings == []
    assert (seen(table), seen(table, at=3), seen(table, at=3, corrected=True)) == (
        [1, 2, 3, 4, 6, 7],
        [1],
        [1, 2, 3],
    )
    assert table.view(players=True).ruling(3).announced.result["dealt"] == 3

    table("hide", "drone")
    table("attack", "drone", 1)
    assert "#9," in table("reveal", "drone").warnings[0]
    assert seen(table) == [1, 2, 3, 4, 6, 7, 10]


def test_pieces_and_copies_have_the_name_and_holder_that_players_know(table):
    table("add", "Arrow", qty=20, holder="Kara")
    table("set", "arrow", name="Zzbolt", holder="Zzthief", secret=True)
    table("attack", "id:2", 1, qty=2)
    table("give", "id:2", "Smith", qty=3)
    table("copy", "id:2", to="Tom")
    table("add", "Gem", in_="id:2")
    table("give", "id:2", "Zzfence", qty=1, secret=True)
    assert table.column("name", "holder", players=True) == [
        ("Arrow", "Kara"),
        ("Arrow 2", "Kara"),
        ("Arrow", "Smith"),
        ("Arrow", "Tom"),
        ("Gem", "Kara"),
    ]


def test_a_number_that_only_a_hidden_namesake_calls_for_is_not_told(table):
    table("add", "Rifle", holder="Pirate", hidden=True)
    table("add", "Rifle", holder="Kara")
    assert table("give", "kara rifle", "Pirate").object.name == "Rifle 2"
    assert table.column("name", "holder", players=True) == [("Rifle", "Pirate")]


def test_a_hidden_object_is_numbered_when_it_is_revealed_among_what_players_know(table):
    table("add", "Rifle", holder="Pirate", hidden=True)
    table("add", "Rifle", holder="Kara", hidden=True)
    table("give", "kara rifle", "Pirate")
    table("reveal", "rifle 2")
    assert table.column("id", "name", players=True) == [(3, "Rifle")]
    table("reveal", "id:2")
    assert len({*table.column("name", players=True)}) == 2


@pytest.mark.parametrize(
    "secret", [{"hidden": True}, {"secret_stats": True}, {"appears_as": "Rod"}]
)
def test_an_object_like_another_has_its_secrets(any_table, secret):
    any_table("add", "Wand", value=9150, **secret)
    twin = any_table.campaign.record("add", "Twin", like="wand").object
    assert {name: getattr(twin, name) for name in secret} == secret
    assert "9150" not in told(any_table)


def test_tags_are_the_gms_alone(table):
    table("add", "Ring", tag="zzcursed")
    table("set", "ring", tag="zzlair")
    table("amend", 2, tag="zzdoom")
    table("set", "ring", tag="zzfate", holder="Kara")
    assert (seen(table), table.column("tags", players=True)) == ([1, 2, 5], [()])
    assert "zz" not in told(table)
    assert not table.view(players=True).explain(2).amended


def test_a_secret_is_refused_where_the_words_are_the_effect(table, connect):
    table("add", "Ring")
    assert "--secret-stats" in table.refused("set", "ring", weight=31, secret=True)
    table("set", "ring", weight=31, secret=True, secret_stats=True)
    table("set", "ring", weight=32, secret=True)
    assert table.column("weight", players=True) == [None]
    with pytest.raises(Refusal, match="cannot be secret"):
        connect("other.wreck").record("init", "Zzplot", game="5e", secret=True)


def test_a_secret_house_rule_is_in_no_step(start):
    campaign = start()
    campaign.record("add", "Oar", weight=8)
    campaign.record("attack", "oar", 3)
    campaign.record("house-rule", "rest-mends", "held", secret=True)
    campaign.record("give", "oar", "Kara")
    entry = campaign.record("rest").entry
    true, known = (campaign.view(players=each).explain(entry).steps for each in (False, True))
    assert [any(s.source == "house-rule" for s in each) for each in (true, known)] == [True, False]


def test_a_section_is_unnamed_until_players_see_an_attack_name_it(start):
    campaign = start("pokemon")
    campaign.record("add", "Wall", substance="ice", thickness=40)

    def hit(section, **options):
        entry = campaign.record("attack", "wall", 30, type="fire", section=section, **options).entry
        return entry, list(campaign.view(players=True).object("wall").details["sections"])

    assert hit("Zzdoor", secret=True)[1] == ["unnamed"]
    entry, sections = hit("north")
    assert sections == ["unnamed", "north"]
    campaign.record("amend", entry, section="Zzsouth", secret=True)
    assert "north" in campaign.view(players=True).explain(entry).summary
    assert hit("zzdoor", miss=True)[1] == ["zzdoor", "north"]


def test_a_hit_that_a_secret_holder_changes_is_told_without_its_steps(start):
    campaign = start("gaft")
    campaign.record("add", "Vase", toughness="fragile")
    campaign.record("give", "vase", "Zzthief", secret=True)
    entry = campaign.record("attack", "vase", 40, dice=1).entry
    true, known = (campaign.view(players=each).explain(entry) for each in (False, True))
    assert known.changes[0].after.status == true.changes[0].after.status != "destroyed"
    assert known.steps == []
    assert known.summary.endswith(f"{true.changes[0].after.status}.")


@pytest.mark.parametrize(
    ("change", "command", "arguments", "read"),
    [
        ({"holder": "Thief"}, "attack", [35], "Smith takes 3 damage"),
        ({"holder": "Thief"}, "sell", [], "under Smith"),
        ({"value": 5000}, "sell", [], "sold for 50."),
        ({"holder": "Thief"}, "attack", [1], None),
        ({"name": "Zzgem"}, "sell", [], None),
    ],
)
def test_the_gm_is_warned_if_players_get_another_price_payer_or_victim(
    table, change, command, arguments, read
):
    table("add", "Gem", value=50, holder="Smith")
    table("set", "gem", secret=True, **change)
    warnings = table(command, "id:2", *arguments).warnings
    assert [read in each for each in warnings] == ([True] if read else [])


def test_settling_with_a_payer_clears_what_players_think_that_payer_owes(table):
    table("add", "Helm", holder="Kara", paid=70)
    table("session")
    table("amend", 2, paid=300, holder="Fence", secret=True)
    table("settle", "kara")
    assert (table.refunds(), table.refunds(players=True)) == ({"Fence": -300}, {})


def test_an_amendment_onto_an_object_with_secret_stats_changes_only_the_object(table):
    table("add", "Buckler")
    table("add", "Orb", appears_as="Pebble")
    table("attack", "buckler", 9)
    table("amend", 4, object="orb")
    (correction,) = table.view(players=True).ruling(4).corrections
    assert correction.summary == "Amended #4: object Buckler -> Pebble."


def test_revealing_a_container_says_what_is_still_hidden_in_it(table):
    table("add", "Chest", hidden=True)
    table("add", "Ruby", in_="chest")
    assert "Ruby" in table("reveal", "chest").notices[0]
