"""Foundry VTT's items and actors, in the shapes that dnd5e has given them."""

import json

import pytest


def item(name, item_type="loot", /, **system):
    return {"name": name, "type": item_type, "system": system}


def actor(*items, name="Merla"):
    return json.dumps({"name": name, "type": "character", "system": {}, "items": items}, indent=2)


def price(value, coin):
    return {"value": value, "denomination": coin}


@pytest.mark.parametrize(
    "document",
    [
        {"name": "Lamp", "type": "loot", "data": {"weight": 2, "price": 0.5, "quantity": 1}},
        item("Lamp", weight=2, price=price(5, "sp"), hp={"value": 0, "max": 0}),
        item("Lamp", weight={"value": 2, "units": "lb"}, price=price(1, "ep")),
        item("Lamp", weight={"value": 0.90718474, "units": "kg"}, price=price(50, "cp")),
        [item("Lamp", weight="2", price=price(0.05, "pp"))],
    ],
    ids=["before-v10", "bare-weight", "units", "metric", "list"],
)
def test_an_item_is_one_object_in_pounds_and_gold(importer, document):
    imported = importer(json.dumps(document).encode("utf-8-sig"))

    assert imported.format == "foundry"
    assert imported.read == [{"name": "Lamp", "value": "0.5", "weight": "2 lb"}]


def test_an_actor_holds_its_gear_and_the_rest_is_skipped(importer):
    imported = importer(
        actor(
            item("Axe", "weapon", weight=7, hp={"value": 4, "max": 9}),
            item("Rage", "feat"),
            item("Bite", "weapon", weight=0, type={"value": "natural"}),
            item("Arrow", "consumable", weight=0.05, quantity=0),
            item("Unarmed Strike", "weapon", weight=0),
        )
    )

    assert imported.read == [{"name": "Axe", "holder": "Merla", "weight": "7 lb", "critical": "9"}]
    assert imported.skipped == [
        "3 feats and natural weapons",
        '1 item with a quantity of 0: "Arrow" (item 4)',
    ]
    assert (imported.changes[0].after.damage, imported.warnings) == (5, [])


def test_a_stack_has_the_weight_and_value_of_one_piece(importer):
    imported = importer(actor(item("Arrows", weight=0.05, price=price(5, "cp"), quantity=60)))

    assert imported.read == [
        {"name": "Arrows", "holder": "Merla", "value": "0.05", "qty": "60", "weight": "0.05 lb"}
    ]
    assert imported.object.quantity == 60


def test_a_weight_of_nothing_is_imported_with_a_warning(importer):
    imported = importer(actor(item("Letter", weight=0), item("Ring", weight=None)))

    assert [each.after.limit for each in imported.changes] == [2, 2]
    assert "corrects: Letter and Ring" in imported.warnings[0]


@pytest.mark.parametrize(
    ("document", "kind"),
    [
        (item("Hempen Rope (50 ft.)", "consumable", weight=10), "rope"),
        (item("Chain (10 feet)", "equipment", weight=10, type={"value": "trinket"}), "chain"),
        (item("Chain Mail", "equipment", weight=55, type={"value": "heavy"}), None),
        (item("Chain Shirt", "equipment", weight=20, armor={"type": "medium"}), None),
        (
            item("Elven Chain", "equipment", weight=20, type={"value": ""}, armor={"value": 16}),
            None,
        ),
        (item("Spiked Chain", "weapon", weight=10), None),
        (item("Gold Chain", weight=1), None),
        (item("Deed of Property", weight=1), None),
    ],
)
def test_a_rope_or_chain_gets_its_kind_unless_it_is_armor_or_a_weapon(importer, document, kind):
    assert importer.read(json.dumps(document))[0].get("kind") == kind


def test_items_of_one_name_are_told_apart(importer):
    dagger = item("Dagger", "weapon", weight=1)

    assert [each["name"] for each in importer(actor(dagger, dagger)).read] == [
        "Dagger",
        "Dagger (2)",
    ]
    assert importer(actor(dagger, name="Tam")).read[0]["name"] == "Dagger"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "Senses", "pages": []}', "is a Foundry journal"),
        ('{"colour": "red"}', "not a history, an item or an actor"),
        (actor(item("Lamp", weight=1))[:60], "line 5: This is not valid JSON"),
        (actor(item("Rage", "feat")), "lists no object"),
        (actor(item("Lamp", weight=1), name=None), "the actor's name"),
        ('{"a":' * 100_000, "brackets too deep"),
    ],
    ids=lambda each: each[:24],
)
def test_other_json_is_refused(importer, content, cause):
    assert cause in importer.refused(content)


@pytest.mark.parametrize("worth", [{"weight": 3}, {"price": price(20, "gp")}])
def test_a_natural_weapon_with_a_weight_or_a_price_is_gear(importer, worth):
    imported = importer(actor(item("Orb", "weapon", type={"value": "natural"}, **worth)))

    assert imported.object.name == "Orb"


def test_an_item_goes_in_the_container_of_its_id(importer):
    bags = [item("Bag", "container", weight=1) | {"_id": each} for each in "ab"]
    imported = importer(actor(item("Pin", weight=1, container="b"), *bags))

    assert [(each["name"], each.get("in")) for each in imported.read] == [
        ("Bag (2)", None),
        ("Pin", "Bag (2)"),
        ("Bag", None),
    ]


def test_a_vehicle_is_an_object_and_the_ship_of_its_items(importer_for):
    hull = {"hp": {"value": 90, "max": 90, "dt": 10}, "ac": {"flat": 14}}
    sail = item("Sail", "equipment", hp={"value": 30, "max": 30, "dt": 2})
    barge = {"name": "Barge", "type": "vehicle", "system": {"attributes": hull}, "items": [sail]}

    assert importer_for("5e").read(json.dumps(barge)) == [
        {"name": "Barge", "ac": "14", "hp": "90", "threshold": "10", "vehicle": "yes"},
        {"name": "Sail", "part_of": "Barge", "hp": "30", "threshold": "2"},
    ]


def test_a_vehicle_keeps_its_defences_its_price_and_its_lost_hit_points(importer_for):
    system = {
        "attributes": {"hp": {"value": 60, "max": 90}, "ac": {"flat": 9}, "price": price(3, "pp")},
        "traits": {
            "di": {"value": ["cold", "glitter"]},
            "dr": {"value": ["acid"]},
            "dv": {"value": ["fire"]},
        },
    }
    importer = importer_for("5e")

    (read,) = importer(json.dumps({"name": "Barge", "type": "vehicle", "system": system})).read

    assert [read[key] for key in ("immune", "resist", "vulnerable")] == ["cold", "acid", "fire"]
    (barge,) = importer.objects()
    assert (barge.value, barge.damage, barge.gm_note) == (30, 30, "immune: glitter")
