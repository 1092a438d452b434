"""The routes for programs, and what each link may do through them."""

import json
import shutil
from itertools import product
from pathlib import Path

import pytest

from events.database.files import rename
from tests.file_games import variant
from tests.web_server import serving
from tracker import View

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
        assert client(served.gm_url).answer("amend 2 --game pf2e")
    assert {each.name for each in Path().iterdir()} == {"campaign.wreck", "ours.toml", ".config"}


def test_the_words_of_a_bug_stay_on_the_server(players, monkeypatch, caplog):
    monkeypatch.setattr(View, "disputes", lambda *_, **__: {}["Mimic"])
    response = players.run("disputes")
    assert response.status_code == 500
    assert "Mimic" not in response.text
    assert players.run("status").status_code == 200  # by now the server has logged it
    assert "Mimic" in caplog.text


@on_both_databases
def test_each_link_is_told_of_what_it_may_see_whoever_wrote(served, gm, players, campaign):
    gm_events, players_events = gm.events(), players.events()
    first = next(gm_events), next(players_events)
    assert first == (served.gm.versions.check(), served.players.versions.check())
    campaign.record("attack", "mimic", 1)
    assert next(gm_events) != first[0]
    assert served.players.versions.check() == first[1]
    gm.answer("attack door 1 --secret")
    assert next(players_events) == served.players.versions.check() != first[1]


def test_a_stream_outlasts_a_campaign_that_is_gone_for_a_while(served, gm, players, campaign):
    events = players.events()
    first = next(events)
    rename(Path("campaign.wreck"), Path("away.wreck"))
    assert served.players.versions.check() == first
    assert "campaign.wreck" in gm.run("status").text
    assert "campaign.wreck" not in players.run("status").text
    rename(Path("away.wreck"), Path("campaign.wreck"))
    campaign.record("note", "Rain")
    assert next(events) != first


def test_a_command_is_taken_with_its_values_as_they_are(gm, players, campaign):
    campaign.record("add", "Arrow 3", weight=1, qty=5)
    campaign.record("add", "Arrow", weight=1, qty=5)
    used = gm.ask("use", {"object": "arrow", "qty": 3}).json()["object"]
    assert (used["name"], used["quantity"]) == ("Arrow", 2)
    assert players.ask("status", {"object": "id:2"}).json() == players.answer("status door")
    assert gm.ask("help", {"line": ["use"]}).json() == gm.answer("help use")


def test_no_value_makes_a_command_fail(gm, players, campaign):
    deep = json.loads("[" * 400 + "]" * 400)
    values = [{"a": 1}, deep, [None], [True], [], True, 10**400, -1e308, float("nan")]
    values += ["x" * 50_000, ["x"] * 5_000, "\0", "\ud800"]
    sound = {"object": "door", "entry": 4, "damage": 1, "text": "No", "format": "csv"}
    asked = {"help": ["line", "x"], "attack": ["object", "damage", "also", "after", "dry_run"]}
    asked |= {"amend": ["entry", "expect"], "status": ["at", "status"], "odds": ["damage", "x"]}
    asked |= {"party": ["members"], "export": ["format", "output"], "dispute": ["entry", "by"]}
    for name, options in asked.items():
        taken = [] if name == "help" else [each.name for each in campaign.command(name).options]
        others = {each: sound[each] for each in taken if each in sound}
        for option, value in product(options, values):
            link = players if name in {"dispute", "status"} else gm
            response = link.ask(name, others | {option: value})
            case = name, option, str(value)[:30], response.text[:300]
            may_fit = value == [] or isinstance(value, int | float)
            assert response.status_code in {400, 403} or (may_fit and response.is_success), case
            assert response.is_success or len(response.text) < 1000, case
    for name in ("", "x" * 50_000, "\ud800"):
        assert gm.ask(name, {}).status_code == gm.ask("rest", {name: 1}).status_code == 400
    assert campaign.verify().ok


def test_no_route_opens_another_campaign_at_the_served_path(gm, players, start):
    other = start(location="other.wreck")
    other.record("add", "Zebra", weight=1)
    streams = [gm.events(), players.events()]
    assert all([*map(next, streams), gm.read(), players.read()])
    rename(Path("campaign.wreck"), Path("away.wreck"))
    assert gm.ask("init", {"name": "New", "game": "5e"}).status_code == 403
    assert not Path("campaign.wreck").exists()
    shutil.copy("other.wreck", "arriving.wreck")
    rename(Path("arriving.wreck"), Path("campaign.wreck"))

    assert [list(each) for each in streams] == [[], []]
    shared = ["", "story", "object?id=2", "forms/dispute?entry=2", "api/events"]
    own = ["tools", "exports/jsonl", "exports/html", "suggestions/attack/object"]
    responses = [*map(players.get, shared), *map(gm.get, shared + own)]
    responses.append(gm.run("export jsonl"))
    for link in (gm, players):
        responses += [link.run(line) for line in ("status", "dispute 2 No", "help")]
        responses.append(link.submit("dispute", entry=2, text="No"))
    assert {each.status_code for each in responses} == {404}
    assert "Zebra" not in gm.get("completions?line=hit+").text
    assert Path("campaign.wreck").read_bytes() == Path("other.wreck").read_bytes()

    rename(Path("away.wreck"), Path("campaign.wreck"))
    assert "Door" in players.read()


def test_a_page_is_of_one_moment_and_holds_no_hit_up(gm, monkeypatch):
    objects = View.objects

    def hit_meanwhile(view):
        assert gm.submit("attack", object="id:2", damage=7).status_code == 200
        return objects(view)

    monkeypatch.setattr(View, "objects", hit_meanwhile)
    assert "5/100" in (page := gm.read())
    assert "12/100" not in page
    assert "12/100" in gm.read()
