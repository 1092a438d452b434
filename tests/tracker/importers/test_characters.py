"""Characters from Foundry's pf2e, Pathbuilder and D&D Beyond, in any game."""

import copy
import json
import re
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest

from tracker import Game, Refusal


def pf2e_item(key, name, item_type="equipment", /, **system):
    common = {"quantity": 1, "bulk": {"value": 1}, "containerId": None, "hardness": 0}
    system = common | {"hp": {"value": 0, "max": 0}, "price": {"value": {}}} | system
    return {"_id": key, "name": name, "type": item_type, "system": system}


def entry(key, name, /, quantity=1, container=7, **definition):
    definition = {"id": key + 100, "name": name, "bundleSize": 1} | definition
    common = {"id": key, "entityTypeId": 5, "containerEntityId": container}
    return common | {"quantity": quantity, "definition": definition}


PF2E = {
    "name": "Ilka",
    "type": "character",
    "system": {},
    "items": [
        pf2e_item("a", "Bolt", quantity=9, price={"value": {"sp": 1}, "per": 3}, containerId="b"),
        pf2e_item("b", "Sack", "backpack", price={"value": {"gp": 1, "cp": 5}}),
        pf2e_item(
            "c",
            "Targe",
            "shield",
            hardness=3,
            hp={"value": 8, "max": 12},
            subitems=[pf2e_item("d", "Boss", "weapon")],
        ),
        pf2e_item(
            "e",
            "Gold Pieces",
            "treasure",
            stackGroup="coins",
            price={"value": {"gp": 1}},
            quantity=7,
        ),
        pf2e_item("f", "Silver Pieces", "treasure", category="coin", price={"value": {"sp": 1}}),
        {"name": "Toughness", "type": "feat", "system": {}},
    ],
}
PATHBUILDER = {
    "success": True,
    "build": {
        "name": "Ilka",
        "equipmentContainers": {"x": {"containerName": "sack"}, "y": {"containerName": "Case"}},
        "equipment": [["Bolt", 9, "x", "Invested"], ["Sack", 1, "Invested"], ["Map", 1, "y"]],
        "weapons": [
            {"name": "Knife", "qty": 1, "display": "+1 Knife"},
            {"name": "Knife", "qty": 2},
        ],
        "armor": [{"name": "Targe", "qty": 1, "prof": "shield", "display": ""}],
        "money": {"gp": 3, "sp": 0},
    },
}
DNDBEYOND = {
    "id": 7,
    "name": "Ilka",
    "inventory": [
        entry(1, "Bolt", 30, container=2, weight=1.5, cost=1, bundleSize=20),
        entry(2, "Sack", weight=0.5, cost=None),
        entry(3, "Knife", weight=1, cost=2),
        entry(4, "Charm", isCustomItem=True, weight=2),
    ],
    "characterValues": [
        {"typeId": 8, "value": "Fang", "valueId": "3", "valueTypeId": "5"},
        {"typeId": 19, "value": 50, "valueId": "3", "valueTypeId": "5"},
        {"typeId": 22, "value": 4, "valueId": "3", "valueTypeId": "5"},
        {"typeId": 8, "value": "A spell's new name", "valueId": "2", "valueTypeId": "6"},
    ],
    "customItems": [{"id": 104, "name": "Charm"}, {"id": 105, "name": "Deed", "quantity": None}],
    "currencies": {"gp": 3},
}
DND5E = {
    "name": "Ilka",
    "type": "vehicle",
    "system": {"attributes": {"hp": {"max": 9, "dt": 2}}, "currency": {"gp": 1}},
    "items": [
        {"name": "Rope", "type": "loot", "system": {"weight": {"value": 1}, "price": {"value": 2}}}
    ],
}


def columns(importer, *names):
    return [tuple(getattr(o, name) for name in names) for o in importer.campaign.view().objects()]


def test_a_pf2e_actor_brings_its_stacks_containers_and_dented_shield(importer_for):
    importer = importer_for("pf2e")
    imported = importer(json.dumps(PF2E))

    assert columns(importer, "name", "quantity", "value", "inside", "damage", "limit") == [
        ("Sack", 1, Decimal("1.05"), None, None, None),
        ("Bolt", 9, pytest.approx(Decimal(1) / 30), "Sack", None, None),
        ("Targe", 1, None, None, 4, 12),
        ("Boss", 1, None, "Targe", None, None),
    ]
    assert imported.summary == "Imported 4 objects, with coins."
    assert (imported.skipped, importer.purses()) == (["1 feat"], {"Ilka": Decimal("7.1")})
    assert importer.campaign.record("attack", "Targe", 4, block=True).result["dealt"] == 1


def test_a_pf2e_vehicle_keeps_its_hardness(importer_for):
    attributes = {"hp": {"value": 40, "max": 40}, "hardness": 5}
    cart = {"name": "Cart", "type": "vehicle", "system": {"attributes": attributes}, "items": []}

    imported = importer_for("pf2e")(json.dumps(cart)).object

    assert (imported.limit, imported.details["hardness"]) == (40, 5)


def test_bulk_is_no_weight_even_where_an_older_pf2e_calls_it_so(importer):
    spade = pf2e_item("a", "Spade", weight={"value": "2"})
    del spade["system"]["bulk"]

    assert importer.read(json.dumps(spade)) == [{"name": "Spade", "unrated": "yes"}]


@pytest.mark.parametrize("document", [PATHBUILDER, PATHBUILDER["build"]], ids=["whole", "build"])
def test_pathbuilder_names_its_containers(importer, document):
    imported = importer(json.dumps(document))

    assert columns(importer, "name", "quantity", "inside") == [
        ("Sack", 1, None),
        ("Bolt", 9, "Sack"),
        ("Case", 1, None),
        ("Map", 1, "Case"),
        ("Knife", 1, None),
        ("Knife 2", 2, None),
        ("Targe", 1, None),
    ]
    assert imported.format == "pathbuilder"
    assert importer.purses() == {"Ilka": 3}


@pytest.mark.parametrize("document", [{"data": DNDBEYOND}, DNDBEYOND], ids=["wrapped", "bare"])
def test_dnd_beyond_has_bundles_overrides_and_custom_items(importer, document):
    imported = importer(json.dumps(document))

    assert columns(importer, "name", "quantity", "weight", "value", "inside") == [
        ("Sack", 1, Decimal("0.5"), None, None),
        ("Bolt", 30, Decimal("0.075"), Decimal("0.05"), "Sack"),
        ("Fang", 1, 4, 50, None),
        ("Charm", 1, 2, None, None),
        ("Deed", 1, None, None, None),
    ]
    assert (imported.format, imported.read[-1]["unrated"]) == ("dndbeyond", "yes")


@pytest.mark.parametrize("game", Game.names())
def test_a_character_goes_into_any_game(importer_for, game):
    importer = importer_for(game)
    for document in (PF2E, PATHBUILDER, DNDBEYOND):
        read = importer.read(json.dumps(document))
        assert {each["holder"] for each in read} == {"Ilka"}
        assert any("unrated" in each for each in read)


def test_a_websites_error_is_not_a_character(importer):
    assert "error message" in importer.refused(
        '{"success": false, "data": {"serverMessage": "No"}}'
    )


JUNK = [None, True, "", " ", "a", "7", "\ud800", "x" * 300, 0, 1, 2, -1, 0.5, 1e300, 10**30]
JUNK += [float("nan"), [], [[]], {}, {"value": {}}]


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize("original", [PF2E, PATHBUILDER, DNDBEYOND, DND5E], ids=range(4))
def test_an_export_with_junk_in_it_is_read_or_refused(importer, original):
    random, read = Random(1), 0
    for _ in range(40):
        document = copy.deepcopy(original)
        for parent, key in random.sample(list(places_in(document)), 3):
            parent[key] = copy.deepcopy(random.choice(JUNK))
        with suppress(Refusal):
            read += bool(importer.read(json.dumps(document)))
    assert read > 20


def test_a_bad_field_is_unread_and_an_item_with_no_name_is_skipped(importer):
    bad = DNDBEYOND | {"inventory": [entry(1, "A", -1, weight="heavy"), entry(2, None)]}

    imported = importer(json.dumps(bad))

    assert [(each.name, each.option) for each in imported.unread] == [("A", "qty"), ("A", "weight")]
    assert "1 item with no name" in imported.skipped[0]


@pytest.mark.parametrize(
    ("system", "figures"),
    [
        ({"runes": {"reinforcing": 1}}, ("8", "64", None)),
        ({"runes": {"reinforcing": 6}}, ("12", "128", None)),
        ({"material": {"type": "adamantine", "grade": "high"}}, ("13", "52", None)),
        ({"material": {"type": "silver", "grade": "low"}, "baseItem": "klar"}, ("1", "4", None)),
        (
            {"material": {"type": "adamantine", "grade": "standard"}, "runes": {"reinforcing": 1}},
            ("10", "64", None),
        ),
        ({"runes": {"reinforcing": 1}, "specific": {"runes": {}}}, ("8", "64", "2 gp")),
        ({"runes": {"reinforcing": 0}, "material": {"type": None}}, ("5", "20", "2 gp")),
    ],
)
def test_a_shields_figures_follow_from_its_rune_and_material(importer_for, system, figures):
    base = {"hardness": 5, "hp": {"value": 4, "max": 20}, "price": {"value": {"gp": 2}}}
    shield = json.dumps(pf2e_item("a", "Shield", "shield", **base, **system))

    assert importer_for("pf2e").values(shield, "hardness", "hp", "value") == [figures]


@pytest.mark.parametrize("alias", ["Cloudy Vial", ""])
@pytest.mark.parametrize("system", ["pf2e", "dnd5e"])
def test_players_never_learn_what_an_unidentified_item_is(importer, system, alias):
    shown = {"unidentified": {"name": alias}}
    identification = {"status": "unidentified", **shown}
    item = pf2e_item("a", "Zzap", price={"value": {"gp": 777}}, identification=identification)
    if system == "dnd5e":
        item["system"] = {"weight": 1, "price": 777, "identified": False, **shown}

    importer(json.dumps([item, item]))

    players = importer.campaign.view(players=True)
    assert players.objects()[0].name == (alias or "Unidentified item")
    assert not {"Zzap", "777"} & set(re.findall(r"\w+", repr([players.objects(), players.log()])))


def test_pathbuilders_runes_stay_in_the_name_and_a_weapon_with_two_uses_is_one(importer):
    uses = [{"name": f"Gun Sword - {use}"} for use in ("Melee", "Ranged") * 2]
    sword = {"name": "Sword", "display": "+1 Striking Sword"}
    build = {"name": "Ilka", "weapons": [sword, *uses, {"name": "Fist", "prof": "unarmed"}]}

    read = importer.values(json.dumps(build), "name")

    assert read == [("+1 Striking Sword",), ("Gun Sword",), ("Gun Sword 2",)]


def test_a_stat_that_the_game_has_no_use_for_is_named_once(importer_for):
    assert importer_for("5e")(json.dumps(PF2E)).ignored == ["hardness", "kind"]
