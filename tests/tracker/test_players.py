"""A players' handle reaches no secret, and records only disputes, which `undo` passes over."""

import io
import re
from pathlib import Path

import pytest

from tests.databases import tamper
from tests.file_games import variant
from tracker import EXPORT_FORMATS, Campaign, Refusal


@pytest.fixture
def gm(start):
    campaign = start()
    campaign.record("add", "Door", weight=50)
    campaign.record("add", "Mimic", weight=50, hidden=True)
    campaign.record("attack", "door", 5)  # entry 4
    return campaign


@pytest.fixture
def players(connect):
    return connect(players=True, author="gm")


def refusal(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return f"{caught.value.error} {caught.value.hint}"


def test_a_dispute_is_signed_as_a_players_whatever_the_author(gm, players):
    written = players.record("dispute", 4, "It was a Mimic", by="Kara")
    assert (written.entry, written.warnings) == (5, [])  # a name of the GM's would be withheld
    assert written.told == players.view().log(last=1) == gm.view().log(last=1)
    assert (written.told[0].author, written.told[0].by_player) == ("a player", True)
    assert gm.verify().ok


def test_an_unseen_entry_is_refused_like_one_that_does_not_exist(gm, players):
    gm.record("note", "The butler did it", secret=True)
    gm.record("note", "The cook did it")
    gm.record("undo")
    view = players.view()
    for ask in (lambda n: players.record("dispute", n, "No"), view.explain, view.ruling):
        assert len({refusal(ask, n).replace(f"#{n}", "#N") for n in (3, 5, 6, 7, 8, 900)}) == 1
    assert gm.view().overview().entries == 7


def test_players_cannot_tell_that_a_secret_was_just_logged(gm, players, connect):
    def answers():
        past = [players.view(at) for at in (4, 5, "#6", 900)]
        now = players.view()
        found = [(each.overview(), each.objects()) for each in (now, *past)]
        return found, now.diff(2, 5), refusal(players.view(0).objects), refusal(now.explain, 0)

    before = answers()
    gm.record("attack", "mimic", 3)
    assert answers() == before
    assert (players.view().overview().entries, players.view().overview().head) == (4, "")
    assert connect().view(players=True).overview().entries == 5


def test_every_other_way_to_write_or_to_see_more_is_refused(gm, players):
    for command in {*gm.game().commands} - {"dispute"}:
        assert re.match("Only the GM|You need a seat", refusal(players.record, command, "door"))
    for option in ({"secret": True}, {"note": "x"}, {"dry_run": True}, {"expect": 4}):
        assert "Only the GM" in refusal(players.record, "dispute", 4, "No", **option)
    refused = {
        "amendment": [4],
        "import_file": [io.BytesIO()],
        "plan_import": [io.BytesIO()],
        "verify": [],
        "rebuild": [],
    }
    refused |= {"backup": [], "restore": ["campaign.wreck"], "merge": ["campaign.wreck"]}
    for method, arguments in refused.items():
        assert "Only the GM" in refusal(getattr(players, method), *arguments)
    filtered = {"record", "view", "game", "export", "watch"}
    filtered |= {"answer", "read", "recall", "commands", "command", "suggest", "complete"}
    filtered |= {"proposals", "news", "absences", "find_seat"}
    harmless = {"id", "close", "location", "players", "actor", "roll", "transaction", "snapshot"}
    members = {name for name in vars(Campaign) if not name.startswith("_")}
    assert members == {*refused, *filtered, *harmless}, "what does it give to players?"


@pytest.mark.usefixtures("gm")
def test_views_and_exports_are_the_players_whatever_is_asked_for(players):
    assert [each.name for each in players.view(players=False).objects()] == ["Door"]
    for form in {*EXPORT_FORMATS} - {"obsidian"}:
        players.export(form, out := io.BytesIO(), players=False)
        assert b"Door" in out.getvalue()
        assert b"Mimic" not in out.getvalue()


def test_a_secret_game_file_is_not_theirs(start, players):
    gm = start("5e")
    shipped = gm.game().text
    Path("ours.toml").write_text(variant("5e"), encoding="utf-8")
    gm.record("house-rule", game="ours.toml", secret=True)
    assert players.game().text == players.game(after=2).text == shipped != gm.game().text


def test_a_fault_tells_players_neither_the_place_nor_the_damaged_words(gm, players):
    gm.record("note", "The butler did it", secret=True)
    tamper("campaign.wreck", """UPDATE log SET text = replace(text, 'true', '"butler"')""")
    assert "butler" in refusal(gm.view().log)
    damaged = refusal(players.view().log)
    Path("campaign.wreck").unlink()
    assert damaged == refusal(players.view().log)
    assert damaged == "The campaign cannot be used just now. try again, or tell the GM."


def test_undo_and_redo_pass_over_players_disputes(gm, players):
    players.record("dispute", 4, "Too hard")
    assert gm.record("undo").changes[0].after.damage == 0
    players.record("dispute", 2, "Too light")
    assert gm.record("redo").changes[0].after.damage == 5
    assert gm.record("undo", force=True).changes[0].after.damage == 0
    assert [each.entry for each in gm.view().disputes(only_open=True)] == [5, 7]
    gm.record("void", 7)
    assert [each.entry for each in gm.view().disputes()] == [5]


def test_a_gm_who_signs_as_a_player_is_still_a_gm(gm, connect):
    namesake = connect(author="a player")
    assert not namesake.record("dispute", 4, "Too hard").told[0].by_player
    namesake.record("undo")
    assert (gm.view().disputes(), gm.view().object("door").damage) == ([], 5)


def test_again_and_last_mean_the_gms_entry_but_expect_counts_a_dispute(gm, players):
    players.record("dispute", 4, "Too hard")
    assert "The last entry is #5" in refusal(gm.record, "amend", "last", damage=1, expect=4)
    assert gm.record("amend", "last", damage=2).amended.entry == 4
    players.record("dispute", 4, "Still too hard")
    assert gm.record("again").object.damage == 4
