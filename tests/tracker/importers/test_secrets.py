"""What a file marks as only for the GM never reaches the players."""

import pytest

SHAPES = [
    "- {}\n- Net\n",
    "{}\nNet\n",
    "Item,Qty\n{},1\nNet,1\n",
    "|Item|Qty|\n|-|-|\n| {} |1|\n|Net||\n",
]


def seen(importer):
    return [each.name for each in importer.campaign.view(players=True).objects()]


@pytest.mark.parametrize("shape", SHAPES)
def test_an_aside_goes_into_the_gms_note(importer, shape):
    asides = ["||is fake||", "%%is fake%%", "<!-- is fake -->", "(GM: is fake)", "- DM: is fake"]
    for aside in asides:
        crown, net = importer.values(shape.format(f"Crown {aside}"), "name", "hidden", "gm_note")
        assert (crown[:2], net) == (("Crown", None), ("Net", None, None))
        assert crown[2].endswith("is fake")


@pytest.mark.parametrize("shape", SHAPES)
def test_a_marked_item_is_hidden(importer, shape):
    for item in ["||Crown||", "Crown #secret", "Crown (hidden)", "Crown (GM only)"]:
        read = importer.values(shape.format(item), "name", "hidden")
        assert read == [("Crown", "yes"), ("Net", None)]


@pytest.mark.parametrize(
    "below",
    [
        "## Secret\n- Crown\n- 50 gp",
        "**GM only**\n- Crown\n- 50 gp",
        "\nGM only\n- Crown\n- 50 gp",
        "- Secret\n  - Crown\n  - 50 gp",
        "- Crown\n  - hidden\n  - 50 gp",
        "## Kit (hidden)\n- Crown\n- 50 gp",
        "## ||Stash||\n- Crown\n- 50 gp",
        "2. ||Crown||\n   - 50 gp",
        "||- Crown\n- 50 gp||",
        "- Crown\n  #hidden\n  - 50 gp",
    ],
)
def test_all_that_is_under_a_mark_is_hidden(importer, below):
    importer(f"1. Net\n{below}\n", holder="Kit")

    assert [each.name for each in importer.objects()] == ["Net", "Crown", "50 gp"]
    assert (seen(importer), importer.purses()) == (["Net"], {})


@pytest.mark.parametrize(
    "shape",
    [
        "- Net\n\n{}\n- Crown\n- Will",
        "- Net\n{}\n- Crown\n- Will",
        "- Net\n\n{}\n\n- Crown\nfound in the crypt\n- Will",
        "- Net\n\n{}\n| Item |\n|-|\n| Crown |\n| Will |",
        "- Net\n\n{}\n\nCrypt\n- Crown\n\n## Tower\n- Will",
        "- Net\n\n{}\nCrown\nWill",
        "Net\n\n{}\nCrown\nWill",
    ],
)
def test_any_line_about_a_secret_hides_what_is_below_it(importer, shape):
    for line in [
        "GM only - secret",
        "DM notes",
        "Crypt (GM only)",
        "DM eyes only!",
        "Hidden in the crypt",
        "Secret loot (don't tell the players)",
        "SECRET - players don't know yet",
        "Secret: the players have not found any of these things yet.",
    ]:
        read = importer.values(
            f"Kit\n{shape.format(line)}\n", "name", "hidden", holders="Kit", skip="none"
        )
        assert {"Crown", "Will"} <= {name for name, _ in read}, line
        assert {name for name, hidden in read if not hidden} <= {"Net"}, line


def test_a_secret_heading_ends_at_the_next(importer):
    importer("Secret stuff\n- Crown\n\nKit\n- Net\n", holders="Kit")
    assert seen(importer) == ["Net"]


def test_an_aside_gives_no_value_tag_or_holder(importer):
    note = "## Loot ||of Kit||\n- Ring ||#cursed, 5 gp||\n  Value: ||9 gp||\n\n%% Oar %%\n"
    importer.campaign.record("party", "Kit")

    imported = importer(note, holders="none")

    (ring,) = importer.objects()
    assert (ring.value, list(ring.tags), ring.holder) == (None, ["Loot"], None)
    assert all(each in ring.gm_note for each in ("of Kit", "#cursed, 5 gp", "9 gp"))
    assert '"Oar" (line 5)' in imported.skipped[0]


@pytest.mark.parametrize("options", [{}, {"secret": True}])
@pytest.mark.parametrize(
    "marked",
    [
        "- Net\n- Crown (hidden)",
        "- Net\n## GM only\n- Crown",
        "Item,Hidden\nNet,no\nCrown,yes",
        "Item,Hidden\nNet,\nCrown,perhaps",
        "Item,Concealed\nNet,\nCrown,yes",
        "Item,Secret\nNet,\nCrown,yes",
    ],
)
def test_an_update_hides_what_the_file_now_marks(importer, marked, options):
    importer("- Net\n- Crown", holder="Kit")
    options = {"holder": "Kit", "update": True, **options}
    planned = importer.plan(marked, **options)

    updated = importer(marked, **options)

    assert seen(importer) == ["Net"]
    assert updated.summary == "Updated 1 object, and added 0 objects."
    for warnings in (planned.warnings, updated.warnings):
        assert any(each.endswith("until you `reveal` them: Crown.") for each in warnings)
    assert importer(marked, **options).entry is None
    importer.campaign.record("undo")
    assert seen(importer) == ["Net", "Crown"]


def test_an_update_hides_the_rows_inside_a_marked_container(importer):
    sheet = "Item,Container,Hidden\nPin,Tin,\nTin,Box,\nBox,,{}\nNet,,"
    importer(sheet.format(""))

    importer(sheet.format("yes"), update=True)

    assert seen(importer) == ["Net"]


def test_an_update_disguises_an_object_and_keeps_its_stats_secret(importer):
    importer("Item,Weight\nCrown,2\nOrb,3")

    importer("Item,Appears as,Secret stats\nCrown,Hat,\nOrb,,yes", update=True)

    assert seen(importer) == ["Hat", "Orb"]
    assert [each.limit for each in importer.campaign.view(players=True).objects()] == [None, None]


def test_an_update_reveals_nothing_and_hides_nothing_unmarked(importer):
    importer("Item,Container,Hidden,Appears as\nBox,,yes,\nPin,Box,,\nCrown,,,Hat")
    importer.campaign.record("reveal", "Pin")
    sheet = "Item,Container,Hidden,Appears as\nBox,,no,\nPin,Box,,\nCrown,,,Cap"

    assert importer(sheet, update=True, cell="2:hidden=no").entry is None
    assert seen(importer) == ["Pin", "Hat"]


@pytest.mark.parametrize(
    "text", ["- Secret drawer\n  - Crown", "Item,Container\nSecret drawer,\nCrown,Secret drawer"]
)
def test_a_container_that_is_called_secret_hides_what_is_in_it(importer, text):
    importer(text)
    assert "Crown" not in seen(importer)
