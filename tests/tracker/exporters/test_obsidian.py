import re
from pathlib import Path

import pytest
import yaml

from tracker import Refusal

VAULT = Path("vault")


def export(campaign, **options):
    return campaign.export("obsidian", VAULT, **{"players": False, "force": True} | options)


def notes():
    return {note.stem: note.read_text("utf-8") for note in VAULT.iterdir()}


def test_each_session_and_object_has_a_note_and_every_link_leads_somewhere(voyage):
    export(voyage)
    written = notes()
    assert written.keys() == {
        *("Voyage", "Session 0", "Session 1", "Session 2"),
        *("Rifle", "Bulkhead", "Lantern"),
    }
    links = re.findall(r"\[\[\./([^#|]+)\.md(?:#(\^[^|]+))?\|", "".join(written.values()))
    assert len(links) == "".join(written.values()).count("[[")  # none could lead out of the folder
    assert {note for note, _ in links} == written.keys()
    assert all(f" {block}\n" in written[note] for note, block in links if block)
    assert re.findall(r"\^entry-(\d+)", written["Rifle"]) == ["3", "5", "10"]
    assert re.findall(r" \^entry-(\d+)\n", written["Session 2"]) == ["8", "9", "10", "11", "13"]
    properties = yaml.safe_load(written["Rifle"].split("---\n")[1])
    assert (properties["status"], properties["holder"]) == ("intact", "Ranger")


def test_namesakes_have_their_own_notes_and_contents_link_to_their_container(party):
    export(party)
    written = notes()
    assert {"Kara's Rifle", "Smith's Rifle", "Gull's Hull", "Kara's Arrow"} <= written.keys()
    assert set(re.findall(r"\[\[\./([^#|]+)\.md", "".join(written.values()))) == written.keys()
    assert "In [[./Case.md|Case]]" in written["Kara's Arrow"]
    properties = yaml.safe_load(written["Kara's Arrow"].split("---\n")[1])
    assert [properties[key] for key in ("quantity", "inside", "object_tags")] == [
        14,
        "Case",
        ["ammo"],
    ]


@pytest.mark.parametrize("edited", [False, True])
def test_a_new_namesake_renames_a_note_unless_it_was_edited(voyage, edited):
    export(voyage)
    if edited:
        (VAULT / "Rifle.md").write_text(notes()["Rifle"] + "It is cursed.", "utf-8")
    voyage.record("add", "Rifle", weight=8, holder="Kara")
    export(voyage)
    assert {"Ranger's Rifle", "Kara's Rifle"} <= notes().keys()
    assert ("Rifle" in notes()) == edited


def test_names_stay_apart_on_any_disk(play):
    names = [
        "A/B",
        "a:b",
        "Voyage",
        "session 1",
        "???",
        "剣" * 199 + "a",
        "剣" * 199 + "b",
        "aux.c",
    ]
    campaign = play("session", *(f"add '{name}' --weight 1" for name in names))
    export(campaign)
    assert notes().keys() == {
        *("Voyage", "Session 0", "Session 1", "A B", "a b (id 4)", "Voyage (id 5)"),
        *("session 1 (id 6)", "Unnamed", "剣" * 40, "剣" * 40 + " (id 9)", "_aux.c"),
    }


def test_exporting_again_updates_our_notes_and_drops_those_that_are_stale(voyage):
    export(voyage)
    voyage.record("set", "rifle", name="Musket")
    voyage.record("remove", "lantern")
    assert export(voyage).warnings == []
    assert "Rifle" not in notes()
    assert "# Musket" in notes()["Musket"]
    assert 'status: "gone"' in notes()["Lantern"]


def test_a_note_that_someone_wrote_edited_or_copied_is_left_alone(voyage):
    VAULT.mkdir()
    (VAULT / "RIFLE.md").write_text("Grandfather's.")
    export(voyage)
    (VAULT / "Lantern.md").write_text(notes()["Lantern"] + "It is cursed.", "utf-8")
    (VAULT / "Backup.md").write_bytes((VAULT / "Session 1.md").read_bytes())
    theirs = {name: notes()[name] for name in ("RIFLE", "Lantern", "Backup")}

    warnings = export(voyage).warnings

    assert theirs.items() <= notes().items()
    assert [each.split()[0] for each in warnings] == ["RIFLE.md", "Lantern.md"]
    assert "[[./Rifle (id 3).md|Rifle (id 3)]]" in notes()["Session 1"]
    assert "Lantern (id 14)" in notes()


def test_another_campaigns_notes_are_left_alone(voyage, start):
    export(voyage)
    before = notes()
    export(start(location="other.wreck"))
    assert before.items() < notes().items()


def test_one_sessions_export_keeps_the_other_sessions(voyage):
    for session in (1, 2):
        export(voyage, session=session)
    assert {"Session 1", "Session 2"} <= notes().keys()


@pytest.mark.parametrize("session", [None, 1])
def test_an_export_for_players_clears_away_the_gms(play, session):
    campaign = play("add Idol --weight 1 --hidden", "session")
    export(campaign)
    export(campaign, players=True, session=session)
    assert "Idol" not in str(notes())


def test_the_players_edition_keeps_no_note_of_what_was_hidden_since(play):
    campaign = play("add Idol --weight 1", "session")
    export(campaign, players=True)
    campaign.record("hide", "idol")
    export(campaign, players=True, session=1)
    assert "Idol" not in str(notes())


def test_the_players_edition_does_not_join_an_edited_note_of_the_gms(play):
    campaign = play("add Idol --weight 1 --hidden")
    export(campaign)
    (VAULT / "Idol.md").write_text(notes()["Idol"] + "It is cursed.", "utf-8")
    before = notes()
    with pytest.raises(Refusal, match="came from a GM's edition"):
        export(campaign, players=True)
    assert notes() == before


def test_a_note_that_is_edited_before_the_commit_is_not_lost(voyage):
    def script():
        with voyage.transaction():
            export(voyage)
            (VAULT / "Rifle.md").write_text("It is cursed.")

    export(voyage)
    with pytest.raises(Refusal, match="changed during the export"):
        script()
    assert notes()["Rifle"] == "It is cursed."


def test_only_an_empty_folder_is_written_to_without_force(voyage):
    VAULT.mkdir()
    (VAULT / ".obsidian").mkdir()
    with pytest.raises(Refusal, match="is not empty"):
        export(voyage, force=False)
    (VAULT / ".obsidian").rmdir()
    export(voyage, force=False)
    assert "Rifle" in notes()


def test_a_failed_export_leaves_the_folder_as_it_was(voyage, connect):
    def interrupt(*_):
        raise KeyboardInterrupt

    export(voyage)
    before = notes()
    voyage.record("note", "later")
    for folder in (VAULT, "new"):
        with pytest.raises(KeyboardInterrupt):
            connect(progress=interrupt).export("obsidian", folder, force=True)
    assert notes() == before
    assert not Path("new").exists()


def test_a_file_is_no_vault(voyage):
    with pytest.raises(Refusal) as refused:
        voyage.export("obsidian", "campaign.wreck")
    assert refused.value.hint == "name a folder: that is a file."
    assert voyage.verify().ok
