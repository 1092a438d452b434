"""The routes for programs, and what each link may do through them."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.file_games import variant
from tests.web_server import serving
from tracker import View
from tracker.reports import odds

on_both_databases = pytest.mark.usefixtures("location")


@on_both_databases
def test_a_command_answers_with_what_json_prints(gm, players, wreck):
    assert gm.answer("attack door 12 --by Big Kara")["summary"].startswith("Big Kara deals 12")
    gm.answer("wreck --json note Rain", author="Kara")
    assert [each["author"] for each in wreck("log --last 2")] == ["gm", "Kara"]
    for line in ("status", "log", "explain 4", "odds door 2d6"):
        assert gm.answer(line) == wreck(line)
        assert players.answer(line) == wreck(f"{line} --players")
    assert "Mimic" in gm.answer("export markdown --gm")["text"]


def test_bad_input_is_a_400_with_a_hint(gm, campaign):
    refused = gm.run("attack dor 3")
    assert refused.json() == {
        "error": 'No object is called "dor".',
        "hint": "did you mean Door?",
        "code": "not-found",
        "field": "object",
        "candidates": ["Door"],
    }
    lines = ["", "wreck", "attack", "frob", 'note "open', "log --last x", "note \0", "note \ud800"]
    bodies = [b"", b"\xff", b"[]", b"[" * 50_000, b'{"line": 3}', b'{"line": "log", "x": 1}']
    responses = [
        refused,
        *(gm.post("api/command", content=json.dumps({"line": each})) for each in lines),
        *(gm.post("api/command", content=each) for each in bodies),
        gm.run("note Rain", author="two\nlines"),
    ]
    for response in responses:
        assert (response.status_code, set(response.json())) == (400, set(refused.json()))
    assert campaign.view().overview().entries == 4


def test_players_may_only_ask_and_dispute(players, campaign):
    others = {"hit", "export", "verify", "rebuild", "import", *campaign.game().commands}
    lines = [f"{name} door 3" for name in others - {"dispute"}]
    lines += (
        f"dispute 4 No {each}" for each in ("--secret", "--note x", "--dry-run", "--expect 4")
    )
    assert {line: players.run(line).status_code for line in lines} == dict.fromkeys(lines, 403)
    assert players.run("dispute 3 No").status_code == 400

    (told,) = players.answer("dispute 4 It was a graze --by Kara", author="gm")["told"]
    assert (told["entry"], told["author"], told["by_player"]) == (5, "a player", True)
    assert campaign.view().disputes()[0].by == "Kara"


def test_no_link_reaches_another_file_or_campaign(start, client):
    start("5e").record("house-rule", game="5e")
    Path("ours.toml").write_text(variant("5e"), encoding="utf-8")
    lines = [
        *("init New --game ours.toml", "import ours.toml", "merge campaign.wreck"),
        *("export html -o out.html", "export obsidian --output=vault"),
        *("backup out.bak", "restore ours.toml"),
        *("house-rule --game ours.toml", "house-rule --game=ours.toml --after 1"),
        "amend 2 --game ours.toml",
    ]
    with serving("campaign.wreck") as served:
        for link in map(client, (served.gm_url, served.players_url)):
            assert {line: link.run(line).status_code for line in lines} == dict.fromkeys(lines, 403)
            others = ["-c other.wreck status", "run ours.toml", "game check ours.toml", "serve"]
            assert all("no command" in link.run(line).json()["error"] for line in others)
        assert not served.gm.run("amend 2 --game pf2e").refusal
    assert {each.name for each in Path().iterdir()} == {"campaign.wreck", "ours.toml"}


def test_the_words_of_a_bug_stay_on_the_server(players, monkeypatch, caplog):
    monkeypatch.setattr(View, "disputes", lambda *_, **__: {}["Mimic"])
    response = players.run("disputes")
    assert response.status_code == 500
    assert "Mimic" not in response.text
    assert "Mimic" in caplog.text


@on_both_databases
def test_each_link_is_told_of_what_it_may_see_whoever_wrote(served, gm, players, campaign):
    gm_events, players_events = gm.events(), players.events()
    first = next(gm_events), next(players_events)
    assert first == (served.gm.version, served.players.version)
    campaign.record("attack", "mimic", 1)
    assert next(gm_events) != first[0]
    assert served.players.version == first[1]
    gm.answer("attack door 1 --secret")
    assert next(players_events) == served.players.version != first[1]


def test_a_stream_outlasts_a_campaign_that_is_gone_for_a_while(served, gm, players, campaign):
    events = players.events()
    first = next(events)
    Path("campaign.wreck").rename("away.wreck")
    assert served.players.version == first
    assert "campaign.wreck" in gm.run("status").text
    assert "campaign.wreck" not in players.run("status").text
    Path("away.wreck").rename("campaign.wreck")
    campaign.record("note", "Rain")
    assert next(events) != first


def test_costly_questions_from_players_do_not_hold_up_the_gm(gm, players, monkeypatch):
    began, may_end = threading.Event(), threading.Event()
    distribution = odds.distribution

    def slow_distribution(dice):
        began.set()
        may_end.wait()
        return distribution(dice)

    monkeypatch.setattr(odds, "distribution", slow_distribution)
    with ThreadPoolExecutor(50) as pool:  # more than the server has threads
        try:
            asked = [pool.submit(players.run, "odds door 1") for _ in range(50)]
            began.wait()
            assert gm.answer("attack door 1")["entry"] == 5
            assert gm.get("").status_code == 200
        finally:
            may_end.set()
    assert {each.result().status_code for each in asked} == {200}
