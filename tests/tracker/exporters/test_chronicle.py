"""What every format includes, and what it leaves out."""

import io
import json
import re
import tempfile
import tracemalloc

import pytest

from tracker import EXPORT_FORMATS, Game, Refusal, to_json

READABLE = [form for form in EXPORT_FORMATS if form not in {"jsonl", "csv", "inventory"}]


@pytest.mark.parametrize("game", Game.names())
def test_every_format_exports_every_game(play, exported, game):
    rules = Game.named(game)
    campaign = play(rules.demo())
    overview, objects = campaign.view().overview(), campaign.view(players=True).objects()
    for form in EXPORT_FORMATS:
        for options in ({"players": False}, {"players": True, "session": overview.session}):
            text = exported(campaign, form, **options).replace("&#39;", "'")
            assert overview.name in text or json.dumps(overview.name) in text
            if form in READABLE:
                has_hash = not options["players"] and form != "discord"
                assert (overview.head in text) == ("Head hash" in text) == has_hash
                assert rules.credit[:20] in text
                assert all(each.name in text for each in objects if each.status != "intact")


def test_an_entry_shows_who_what_the_dice_the_outcome_and_the_note(voyage, exported):
    (dice,) = voyage.view().explain(5).dice
    total = dice.split()[-2]
    for form in (*READABLE, "csv"):
        text = exported(voyage, form).replace("\\", "")
        assert f"Pirate deals {total} damage to Rifle with the cutlass" in text
        details = () if form == "discord" else (f"{total}/16 damage", "gm")  # it is a recap
        for part in (dice, "from the rigging", *details):
            assert part in text, form


def test_the_story_is_the_corrected_one(voyage, exported):
    text = exported(voyage, "markdown")
    numbers = [int(number) for number in re.findall(r"^- \*\*#(\d+)", text, re.MULTILINE)]
    assert numbers == [1, 2, 3, 4, 14, 5, 6, 7, 8, 9, 10, 11, 13]
    assert "**#6** Ranger blows a hole in Bulkhead: passage size 7" in text
    assert "#6 said: Ranger blows a hole in Bulkhead: passage size 28" in text


def test_disputes_and_rulings_are_shown_to_all(voyage, exported):
    for form in READABLE:
        for players in (False, True):
            text = re.sub("</?a[^>]*>", "", exported(voyage, form, players=players))
            assert "Smith disputes #6: Only a half load" in text
            assert "Settled by #9: Smith is right" in text
            assert "Amended #6" in text


def test_a_session_ends_with_its_own_state_and_bill_as_since_corrected(voyage, exported):
    text = exported(voyage, "markdown", session=1)
    assert re.findall(r"^## (.*)", text, re.MULTILINE) == [
        "Session 1: Boarders",
        "The state of things",
        "Ways through",
        "The repair bill",
    ]
    assert "| Bulkhead | breached | passage 7 | Meridian |" in text
    assert "| Lantern | intact |" in text
    assert "Settled by #9: Smith is right" in text
    assert "To pay: 24.\n" in text
    assert "Nothing is waiting to be mended. Spent so far: 74." in exported(voyage, "markdown")


def test_of_two_sessions_with_one_number_the_later_is_meant(play, exported):
    campaign = play("session Early", "note first", "void 2", "session Late", "note then", "void 4")
    assert re.findall(r"^## Session.*", exported(campaign, "markdown"), re.MULTILINE) == [
        "## Session 1: Early",
        "## Session 1: Late",
    ]
    text = exported(campaign, "markdown", session=1)
    assert "Note: then" in text
    assert "Note: first" not in text


@pytest.mark.parametrize(
    ("options", "error"),
    [({"session": 3}, "There is no session 3"), ({"session": -1}, "negative")],
)
def test_a_session_that_never_was_is_refused(voyage, options, error):
    with pytest.raises(Refusal, match=error):
        voyage.export("markdown", out := io.BytesIO(), **options)
    assert out.getvalue() == b""


def test_no_export_for_players_holds_anything_hidden_or_secret(play, exported):
    campaign = play(
        "session Open",
        "add Mast --weight 50",
        "add XyzzyIdol --weight 5 --holder XyzzyPriest --value 7777 --hidden",
        "add XyzzyVault --kind wall --critical 5 --ship XyzzyShip",
        "add XyzzyMimic --weight 9 --hidden",
        "attack xyzzyidol 2 --by XyzzyThief --note XyzzyWhy",
        "attack xyzzyvault 20",
        "attack mast 3 --by XyzzySaboteur --secret",
        "dispute 7 XyzzyComplaint",
        "attack mast 4 --by Pirate",
        "amend 11 --by XyzzyTraitor --note XyzzyReason --secret",
        "dispute 11 Unfair",
        "resolve 13 XyzzyVerdict --secret",
        "attack mast 1 --by XyzzyUndone",
        "undo",
        "set xyzzyvault --hidden",
        "rest",
        "session XyzzyTitle --secret",
        "note XyzzyPlot --secret",
        "set xyzzymimic --name Chest",
        "set chest --no-hidden",
        "remove xyzzyidol",
    )
    for form in EXPORT_FORMATS:
        assert "XyzzyVault" in exported(campaign, form, players=False)
        assert "XyzzyPlot" in exported(campaign, form, players=False) or form == "inventory"
        for session in (None, 1, 2):
            text = exported(campaign, form, players=True, session=session)
            assert ("Chest" if session == 2 else "Mast") in text
            assert not re.search(r"xyzzy|\b7,?777\b", text, re.IGNORECASE), (form, session)


def test_a_session_that_players_saw_nothing_of_is_an_empty_chronicle(play, exported):
    campaign = play("session Plot --secret")
    for form in READABLE:
        assert "Session 1, as the players know it" in exported(
            campaign, form, session=1, players=True
        )


def test_no_export_says_where_the_campaign_is(start, location, exported, tmp_path):
    campaign = start(location=location)
    campaign.record("add", "Mast", weight=50)
    for form in EXPORT_FORMATS:
        text = exported(campaign, form)
        assert "Test" in text
        assert not re.search(r"postgres|schema=|\w\.wreck\b", text)
        assert tmp_path.name not in text


@pytest.mark.parametrize("options", [{"session": 2}, {"players": True}])
def test_a_partial_history_is_the_log_without_hashes(voyage, exported, options):
    text = exported(voyage, "jsonl", **options)
    header, *entries = map(json.loads, text.splitlines())
    session, players = options.get("session"), options.get("players", False)
    assert header == {
        "wreckage": "history",
        "format": 1,
        "name": "Voyage",
        "game": "lur-asko",
        "partial": True,
        "session": session,
        "players": players,
    }
    log = voyage.view(players=players).log(session=session, last=None)
    assert sorted(entries, key=lambda each: each["entry"]) == to_json(log)
    assert not re.search("[0-9a-f]{64}", text)


def test_progress_is_reported_up_to_the_end(play, connect):
    play("add Plank --weight 1 --count 250")
    calls = []
    answer = connect(progress=lambda *call: calls.append(call)).export("csv", io.BytesIO())
    assert calls == [(100, 251), (200, 251), (251, 251)]
    assert answer.entries == 251


def test_memory_does_not_grow_with_the_log(start):
    campaign = start()
    forms = "markdown", "html", "csv", "obsidian", "discord", "foundry", "jsonl"

    def peaks(notes):
        with campaign.transaction():
            for _ in range(notes):
                campaign.record("note", "x" * 3000, note="y" * 3000)
        for form in forms:
            tracemalloc.start()
            campaign.export(form, tempfile.mkdtemp(dir=".") + "/out", session=0)
            peak = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            yield peak

    for form in forms:  # so that loading a format's libraries is not counted
        campaign.export(form, form)
    growth = [long - short for short, long in zip([*peaks(125)], peaks(80), strict=True)]
    assert max(growth) < 80 * 3000, growth
