"""Requests: who may make them, and what keeps one from writing twice or too late."""

import io
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest
from attrs import evolve

from events.database.files import rename
from projections import keys
from tests.databases import tamper
from tracker import EXPORT_FORMATS, OtherCampaign, Refusal, Request


@pytest.fixture
def gm(start):
    campaign = start()
    campaign.record("add", "North Door", kind="door", critical=30)
    campaign.record("add", "Mimic", weight=50, holder="Zzlich", tag="zzlair", hidden=True)
    campaign.record("add", "Arrow 3", weight=1, qty=5, value="0.5")
    campaign.record("add", "Arrow", weight=1, qty=5)  # entry 5
    return campaign


@pytest.fixture
def players(gm, connect):
    return connect(gm.location, players=True)


def refusal(campaign, request):
    with pytest.raises(Refusal) as raised:
        campaign.answer(request)
    return raised.value


def test_values_are_never_split_or_joined_again(gm):
    written = gm.answer(Request("use", {"object": "arrow", "qty": 3}))
    assert (written.object.name, written.object.quantity) == ("Arrow", 2)
    assert gm.answer(Request("note", {"text": "--secret"})).summary == "Note: --secret."


@pytest.mark.parametrize(
    ("name", "values", "code", "field"),
    [
        ("hit", {"object": "window", "damage": 3}, "not-found", "object"),
        ("attack", {"object": "door", "also": ["arr"], "damage": 3}, "ambiguous", "also"),
        ("attack", {"object": "door", "damage": "3d"}, "invalid", "damage"),
        ("attack", {"object": "door"}, "missing", "damage"),
        ("attack", {"object": "door", "damage": 3, "expect": 1}, "stale", "expect"),
        ("repair", {"object": "door"}, "rule", None),
        ("add", {"name": "Nail", "weight": 1, "count": 5000}, "limit", "count"),
        ("amend", {"entry": 99, "damage": 1}, "not-found", "entry"),
        ("status", {"object": "window"}, "not-found", "object"),
        ("log", {"last": "many"}, "invalid", "last"),
        ("import", {"file": "gear.csv"}, "forbidden", "file"),
        ("frob", {}, "invalid", None),
    ],
)
def test_a_refusal_has_its_code_and_field(gm, name, values, code, field):
    found = refusal(gm, Request(name, values))
    assert (found.code, found.field) == (code, field)


def test_a_file_comes_as_a_stream_or_a_path_object_and_never_as_text(gm):
    Path("gear.csv").write_text("name,weight\nRope,2\n")
    assert refusal(gm, gm.read("import gear.csv")).code == "forbidden"
    assert gm.answer(gm.read("import gear.csv", paths=True)).entries == [6]
    assert gm.answer(Request("import", {"file": io.BytesIO(b"name,weight\nCup,1\n")})).entries == [
        7
    ]


def test_a_request_that_is_sent_again_gets_its_answer_and_writes_nothing(connect, start, location):
    campaign = start(location=location)
    campaign.record("add", "Wall", kind="wall", critical=9, value="0.1")
    request = Request("attack", {"object": "wall", "damage": "2d6+40"}, key="k")
    first = campaign.answer(request)
    campaign.record("remove", "wall")
    campaign.rebuild()
    again = connect(location).answer(request)
    assert again == first
    assert (again.entries, again.object.value) == ([3], Decimal("0.1"))
    assert refusal(campaign, Request("note", {"text": "x"}, key="k")).code == "stale"
    assert campaign.view().overview().entries == 4


def test_a_line_that_is_sent_again_gets_its_answer_though_it_would_now_be_refused(gm):
    line = "hit north door 2"
    assert gm.recall(line, "k") is None
    first = gm.answer(evolve(gm.read(line), key="k", line=line))
    gm.record("add", "North Door 2", weight=1)
    with pytest.raises(Refusal, match="cannot tell"):
        gm.read(line)
    assert gm.recall(line, "k") == first
    with pytest.raises(Refusal, match="another request"):
        gm.recall("hit door 3", "k")


def test_a_handle_that_expects_one_campaign_refuses_another(gm, start, connect):
    assert connect(gm.backup().path, expected_id=gm.id).view().objects() == gm.view().objects()
    backup = start(location="other.wreck").backup().path
    other = connect("other.wreck", expected_id=gm.id)
    for name in ("status", "rest", "help", "rebuild"):
        assert isinstance(refusal(other, Request(name)), OtherCampaign)
    jobs = [partial(other.export, each, "out") for each in EXPORT_FORMATS]
    jobs += [partial(each, backup) for each in (other.restore, other.merge)]
    tamper("other.wreck", "UPDATE log SET hash = 'damaged'")  # which some of them put up with
    for job in (*jobs, other.backup, other.verify, other.watch):
        with pytest.raises(OtherCampaign):
            job()


@pytest.mark.parametrize("players", [False, True])
def test_another_campaign_in_its_place_is_no_change_to_a_watcher(gm, start, connect, players):
    watcher = connect(players=players, expected_id=gm.id).watch()
    start(location="other.wreck").close()
    rename(Path("campaign.wreck"), Path("away.wreck"))
    rename(Path("other.wreck"), Path("campaign.wreck"))
    with pytest.raises(OtherCampaign):
        watcher.changed()
    rename(Path("away.wreck"), Path("campaign.wreck"))
    assert not watcher.changed()


def test_a_backup_keeps_the_keys(gm):
    request = Request("note", {"text": "Rain"}, key="k")
    gm.answer(request)
    gm.restore(gm.backup().path)
    assert gm.answer(request).entry == gm.view().overview().entries == 6


def test_a_refusal_or_a_dry_run_does_not_use_a_key_up(gm):
    refusal(gm, Request("repair", {"object": "door"}, key="k"))
    gm.answer(Request("note", {"text": "Rain", "dry_run": True}, key="k"))
    assert gm.answer(Request("note", {"text": "Rain"}, key="k")).entry == 6


def test_a_key_outlasts_its_answer(gm, monkeypatch):
    monkeypatch.setattr(keys, "KEPT_ANSWERS", 1)
    for key in "ab":
        gm.answer(Request("rest", key=key))
    assert "as #6" in refusal(gm, Request("rest", key="a")).error
    assert gm.answer(Request("rest", key="b")).entry == 7


def test_players_cannot_read_the_gms_answer_by_its_key(gm, players):
    values = {"entry": 2, "text": "No"}
    gm.answer(Request("dispute", values, key="k"))
    assert players.answer(Request("dispute", values, key="k")).told[0].by_player


def test_after_a_restore_an_old_moment_reaches_no_other_object(gm):
    backup, before = gm.backup().path, gm.view().overview().stamp
    gm.record("add", "Vase", weight=1)
    after = gm.view().overview().stamp
    gm.restore(backup)
    gm.record("add", "Heirloom", weight=1)
    hit = {"object": "id:6", "damage": 1}
    assert refusal(gm, Request("attack", hit, based_on=after)).code == "stale"
    with pytest.raises(Refusal, match="restored"), gm.snapshot(based_on=after):
        pass
    assert gm.answer(Request("attack", hit, based_on=before)).entry == 7


def test_a_seed_makes_a_request_roll_what_its_dry_run_did(connect, gm):
    unseeded, hit = connect(gm.location, seed=None), {"object": "door", "damage": "30d1000"}
    preview = unseeded.answer(Request("attack", hit | {"dry_run": True}, seed="s"))
    assert unseeded.answer(Request("attack", hit, seed="s")).told[0].dice == preview.told[0].dice


def test_a_snapshot_answers_from_one_state_and_holds_no_writer_up(connect, start, location):
    reader = start(location=location)
    with reader.snapshot():
        assert reader.view().objects() == []
        assert "snapshot" in refusal(reader, Request("rest")).error
        connect(location).record("add", "Urn", weight=1)  # were it held up, it would be refused
        assert reader.view().objects() == []
    assert reader.view().object("urn")


def test_snapshots_of_several_handles_share_no_secret_and_no_old_state(connect, gm, players):
    def names(handle):
        with handle.snapshot():
            return [each.name for each in handle.view().objects()]

    assert names(gm) == ["North Door", "Mimic", "Arrow 3", "Arrow"]
    assert names(players) == ["North Door", "Arrow 3", "Arrow"]
    gm.backup("before.wreck")
    connect(gm.location).record("remove", "id:4")
    assert names(players) == ["North Door", "Arrow"]
    gm.restore("before.wreck")
    gm.record("remove", "id:5")  # another entry with the same number
    assert names(players) == ["North Door", "Arrow 3"]


@pytest.mark.parametrize("number", [0, 1, 2**31, 2**64])
def test_an_id_that_is_no_objects_is_not_found(start, location, number):
    campaign = start(location=location)
    campaign.record("add", "Urn", weight=1)
    hit = Request("attack", {"object": f"id:{number}", "damage": 1})
    assert refusal(campaign, hit).code == "not-found"


def test_players_get_questions_and_a_dispute_and_only_the_names_that_they_know(gm, players):
    assert {n for n, each in players.commands().items() if each.kind != "question"} == {"dispute"}
    assert [each.name for each in players.command("dispute").options] == ["entry", "text", "by"]
    for words in (["status", ""], ["status", "--holder", ""], ["status", "tag:"]):
        assert "zz" not in str(players.complete(words)).lower()
        assert "Mimic" not in str(players.complete(words))
    assert [each.text for each in gm.suggest("give", "holder", "z")] == ["Zzlich"]
    assert players.suggest("dispute", "by", "z") == []
    assert refusal(players, Request("amend", {"entry": 3})).code == "forbidden"
    assert refusal(players, Request("dispute", {"entry": 2, "text": "x" * 1001})).code == "limit"
    assert players.answer(Request("dispute", {"entry": "last", "text": "No"})).entry == 6


def test_a_line_is_read_by_the_names_that_its_actor_knows(gm, players):
    gm.record("add", "North Door 2", weight=1, hidden=True)
    assert players.read("odds north door 2").values == {"object": "north door", "damage": "2"}
    with pytest.raises(Refusal, match="cannot tell"):
        gm.read("odds north door 2")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *(("crate 1", None), ("crate 12", "Crate 12"), ("pirate 1 hook", None), ("bows", None)),
        *(("bowls", "Bowl"), ("rubies", "Ruby"), ("knives", "Knife"), ("torches", "Old Torch")),
        ("bones", None),
    ],
)
def test_a_number_is_whole_and_a_plural_finds_only_its_singular(start, typed, found):
    campaign = start()
    for name in ("Crate 12", "Bowl", "Ruby", "Knife", "Old Torch", "Bon"):
        campaign.record("add", name, weight=1)
    campaign.record("add", "Hook", weight=1, holder="Pirate 12")
    if found:
        assert campaign.view().object(typed).name == found
    else:
        assert refusal(campaign, Request("remove", {"object": typed})).code == "not-found"


@pytest.mark.parametrize(
    ("game", "stats", "roll"),
    [
        ("5e", {"ac": 17, "hp": 100}, {"to_hit": 2}),
        ("deadstar", {"condition": 100}, {"to_hit": 2}),
        ("deadstar", {"condition": 100}, {"crit": 9}),
        ("lur-asko", {"weight": 50}, {"miss": True}),
    ],
)
def test_again_repeats_no_roll_of_the_table_but_the_damage(start, game, stats, roll):
    campaign = start(game)
    campaign.record("add", "Gate", **stats)
    plain = campaign.record("attack", "gate", 10, dry_run=True).result["dealt"]
    rolled = campaign.record("attack", "gate", 10, by="Orc", **roll).result["dealt"]
    assert campaign.record("again").result["dealt"] == plain != rolled
    repeated = campaign.record("again", by="Troll", **roll)
    assert (repeated.result["dealt"], "Troll" in repeated.summary) == (rolled, True)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("backup", {}),
        ("restore", {"backup": Path("old.bak")}),
        ("merge", {"other": Path("other.wreck")}),
        ("export", {"format": "csv", "output": Path("out.csv")}),
    ],
)
def test_upkeep_heeds_a_stamp_and_refuses_a_key_that_it_cannot_keep(gm, name, values):
    assert "cannot keep a key" in refusal(gm, Request(name, values, key="k")).error
    assert refusal(gm, Request(name, values, based_on="99-abc")).code == "stale"


def test_an_export_that_is_not_for_players_is_the_gms(gm):
    assert (
        gm.answer(Request("export", {"format": "csv", "players": False}, key="k")).edition == "gm"
    )
    assert gm.answer(Request("export", {"format": "csv"})).edition == "players"


def test_a_request_has_the_line_that_it_was_read_from(start):
    campaign = start()
    assert campaign.read("note  Dawn").line == "note  Dawn"
    assert campaign.read(["note", "Dawn"]).line is None
