"""What could mean two things is asked, and the plan is plain data that a front end can show."""

import io
import json

import pytest

from tracker import Refusal, Request, to_json

NOTE = """\
# Our gear
## Odrun (dwarf)
- Lute, Dagger
### Packed
- Tonic, Greater
## Spells
- Light, Sleep
"""
ANSWERS = {"holders": "Odrun", "skip": "Spells", "commas": "3"}


def test_a_refusal_names_every_open_question_with_its_option(importer):
    with pytest.raises(Refusal) as raised:
        importer(NOTE)

    assert raised.value.code == "ambiguous"
    assert all(f"--{option}" in raised.value.hint for option in ANSWERS)
    assert importer.objects() == []


def test_the_answers_give_holders_tags_and_objects(importer):
    imported = importer(NOTE, **ANSWERS)

    assert [(each.name, each.holder, list(each.tags)) for each in importer.objects()] == [
        ("Lute", "Odrun", ["Our gear"]),
        ("Dagger", "Odrun", ["Our gear"]),
        ("Tonic, Greater", "Odrun", ["Our gear", "Packed"]),
    ]
    assert imported.skipped == ['1 line under "Spells": "Light, Sleep" (line 7)']
    assert "Our gear and Packed" in imported.notices[0]


@pytest.mark.parametrize(
    ("note", "options", "asked"),
    [
        ("# Gear\n- Axe\n", {}, []),
        ("## Gear\n- Axe\n", {}, ["holders"]),
        ("Gear:\n- Axe\n", {}, ["holders"]),
        ("## Gear\n- Axe\n", {"holder": "Tam"}, []),
        ("## Gear\n| Item |\n|-|\n| Axe |\n", {}, []),
        ("## Kitchen\n- Axe\n", {}, ["holders"]),
        ("## Kit and Tam\n- Axe\n", {}, ["holders"]),
        ("## Kit\n- Axe\n## Sold\n- Net\n", {}, ["skip"]),
        ("## Kit\n- Axe\n## Sold\n- Net\n", {"skip": "none"}, []),
        ("## Kit\n- Axe\n## Spells\n- Light, Sleep\n", {"skip": "spells"}, []),
        ("- 2x Axe, Net x3\n- Ruby, 1,500 gp\n- Awl (bent, old)\n", {}, []),
        ("- Looted: axe, net\n", {}, ["commas"]),
        ("Axe\nNet\nWe found the rest in the river.\n", {}, ["skip"]),
        ("- Axe\n\nOar x2\nNet\nTin\n", {}, ["skip"]),
        ("- Axe\n\nOar\n", {}, ["skip"]),
        ("Our gear\n\nKit\n- Axe\n", {}, []),
        ("Oar\n\n- Axe\n", {}, ["holders"]),
        ("Kit\nAxe\nSpells\nLight\n", {}, ["skip", "holders"]),
        ("axe, shield, rope\nlute, net, oar\n", {}, ["commas"]),
        ("- [x] Axe\n- [ ] Net\n", {}, ["skip"]),
        ("- [x] Axe\n- [ ] Net\n", {"skip": "1"}, ["skip"]),
        ("- [x] Axe\n- [ ] Net\n", {"skip": "2"}, []),
        ("Dave 8:02 PM\nAxe\nNet\n", {}, ["skip"]),
        ("Item,Cost,Price\nAxe,1,2\n", {}, ["column"]),
        ("Item,Total\nAxe,2\n", {}, ["column"]),
        ("Item,Total\nAxe,2\n", {"column": "Total=gm-note"}, []),
    ],
)
def test_only_what_is_not_certain_is_asked(importer, note, options, asked):
    importer.campaign.record("party", "Kit", "Tam")
    assert importer.asked(note, **options) == asked


@pytest.mark.parametrize("body", ["- Axe\n", "| Item |\n|-|\n| Axe |\n"])
@pytest.mark.parametrize(
    "headings", ["# Inventory - Kit", "## Library (carried by kit)", "## Kit’s gear\n### Weapons"]
)
def test_a_heading_with_a_known_holder_in_it_is_theirs(importer, headings, body):
    importer.campaign.record("party", "Kit")
    assert importer.values(f"{headings}\n{body}", "holder") == [("Kit",)]


@pytest.mark.parametrize(
    "wrong",
    [{"holders": "Odrum"}, {"skip": "Spell"}, {"skip": "9"}, {"commas": "4"}, {"cell": "9:name=A"}],
)
def test_an_answer_that_fits_nothing_is_refused(importer, wrong):
    with pytest.raises(Refusal) as raised:
        importer(NOTE, **ANSWERS | wrong)
    assert {raised.value.field} == wrong.keys()


def test_a_plan_shows_what_would_be_refused_and_its_cells_can_be_corrected(importer):
    importer.campaign.record("add", "Axe", weight=1)
    sheet = "Item,Weight (kg),Qty,Colour\nAxe,1,1,red\nNet,heavy,2,\nTin,1,1,\n"

    plan = json.loads(json.dumps(to_json(importer.plan(sheet))))

    assert [(row["id"], bool(row["error"])) for row in plan["rows"]] == [
        ("2", True),
        ("3", False),
        ("4", False),
    ]
    assert [(cell["row"], cell["option"]) for cell in plan["unread"]] == [("3", "weight")]
    assert plan["columns"] == {
        "Item": "name",
        "Weight (kg)": "weight",
        "Qty": "qty",
        "Colour": None,
    }
    assert len(importer.objects()) == 1
    cells = ["2:name=Old Axe", "2:weight=", "3:weight=3", "3:holder=Kit", "4:qty=0"]
    assert importer.values(sheet, "name", "weight", "holder", "gm_note", cell=cells) == [
        ("Old Axe", None, None, "Colour: red"),
        ("Net", "3 lb", "Kit", None),
    ]


def test_rows_are_skipped_by_number_and_their_contents_are_kept(importer):
    note = "## Kit\n- Axe, Bow\n- Net, Oar\n- Bag\n  - Pin\n"
    read = importer.values(note, "name", "holder", commas="split", holders="Kit", skip="2,3.1,4")
    assert read == [("Oar", "Kit"), ("Pin", "Kit")]


def test_a_question_that_is_answered_stays_in_the_plan(importer):
    questions = importer.plan(NOTE, **ANSWERS).questions
    assert {each.option: each.answer for each in questions} == {n: [a] for n, a in ANSWERS.items()}


def test_an_import_that_is_sent_twice_with_a_key_lands_once(importer):
    def send(content, **envelope):
        return importer.campaign.answer(
            Request("import", {"file": io.BytesIO(content)}, **envelope)
        )

    first = send(b"Item,Weight\nCup,x\n5 gp,\n", key="k")

    assert send(b"Item,Weight\nCup,x\n5 gp,\n", key="k") == first
    assert (first.unread[0].text, importer.purses()) == ("x", {None: 5})
    for envelope in ({"key": "k"}, {"based_on": "9-abc"}):
        with pytest.raises(Refusal) as raised:
            send(b"Item,Weight\nJug,1\n", **envelope)
        assert raised.value.code == "stale"
