"""`wreck serve` itself: its links, its socket, and how it ends."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest

from cli.web import network
from cli.web.server import Server
from events.database.files import rename
from tests.permissions import is_private
from tests.web_server import send, serving, serving_process, status


@pytest.fixture
def started(monkeypatch):
    """Makes `serve` end as soon as it is ready. It lists the addresses that were listened on."""
    addresses = []
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setenv("PYTHONSAFEPATH", "")  # `serve` sets it

    def run(server):
        addresses.append(server._listener.getsockname()[0])  # noqa: SLF001
        server.close()

    monkeypatch.setattr(Server, "run", run)
    return addresses


def keys(links):
    return [links[role].split("/")[-2] for role in ("gm", "players")]


@pytest.mark.usefixtures("campaign")
def test_links_last_until_new_ones_are_asked_for(wreck, started):
    links = wreck("serve --port 0")
    assert links["gm"].startswith("http://127.0.0.1:")
    assert started == ["127.0.0.1"]
    first = keys(links)
    assert min(map(len, first)) * 6 >= 128
    (saved,) = filter(Path.is_file, Path(".config/wreckage/links").iterdir())
    assert is_private(saved)
    assert not any(key.encode() in Path("campaign.wreck").read_bytes() for key in first)

    wreck("attack door 1")
    Path("campaign.wreck").rename("moved.wreck")
    assert keys(wreck("-c moved.wreck serve --port 0")) == first
    renewed = keys(wreck("-c moved.wreck serve --port 0 --new-links"))
    other = keys(wreck("-c other.wreck init Test --game 5e", "-c other.wreck serve --port 0"))
    assert len({*first, *renewed, *other}) == 6
    saved.write_text("gm a\nplayers b\n")
    assert "--new-links" in wreck.refused("-c moved.wreck serve --port 0")


@pytest.mark.usefixtures("campaign")
def test_lan_listens_to_the_network_and_shows_a_qr_code(wreck, started, monkeypatch):
    def have(*addresses):
        adapter = SimpleNamespace(ips=[SimpleNamespace(ip=each) for each in addresses])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])

    have("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.7")
    printed = wreck.text("serve --port 0 --lan")
    assert started == ["0.0.0.0"]  # noqa: S104
    assert "Players:  http://192.168.1.7:" in printed
    assert "try 172.17.0.1" in printed
    assert "█" in printed
    assert "plain HTTP" in printed
    have("127.0.0.1")
    assert "not on a network" in wreck.refused("serve --port 0 --lan")


def test_it_says_why_it_cannot_start(wreck):
    assert "There is no campaign" in wreck.refused("serve --port 0")
    wreck("init Test --game gaft")
    with network.listen(0) as taken:
        assert "is in use" in wreck.refused(f"serve --port {taken.getsockname()[1]}")
    assert "inside a prompt" in wreck.at_prompt("serve").err
    assert "add --serve" in wreck.refused("demo --lan")


def test_the_demo_is_played_and_then_served(wreck, started):
    answer = wreck("demo gaft --serve --port 0")
    assert answer.keys() == {"campaign", "commands", "gm", "players", "seats"}
    assert keys(answer) == keys(wreck("-c demo-gaft.wreck serve --port 0"))
    assert len(started) == 2


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda each: each.name)
@pytest.mark.usefixtures("campaign")
@pytest.mark.posix("signals")
def test_a_signal_stops_it_with_a_stream_open_and_a_command_waiting(client, tmp_path, number):
    body = b'{"line": "attack door 1"}'
    with (
        serving_process("campaign.wreck", tmp_path) as served,
        closing(sqlite3.connect("campaign.wreck")) as other,
        send(served.gm_url, f"POST api/command Content-Length:{len(body)}") as waiting,
    ):
        gm, links = client(served.gm_url), {"gm": served.gm_url, "players": served.players_url}
        next(events := gm.events())
        other.execute("BEGIN IMMEDIATE")
        waiting.sendall(body)
        assert client(served.players_url).answer("status")
        served.process.send_signal(number)
        out, err = served.process.communicate(timeout=15)  # the command would wait for a minute
        assert (served.process.returncode, out) == (0, "")
        assert not any(each in err for each in ("Traceback", *keys(links)))
        assert list(events) == []
        assert status(waiting) == 503


def test_a_request_that_is_sent_again_after_a_kill_writes_once(
    campaign, location, client, tmp_path
):
    def send_both(gm):
        line = gm.post(
            "api/command", json={"line": "hit door 9d9"}, headers={"Idempotency-Key": "a"}
        )
        return line.json(), gm.ask("attack", {"object": "id:2", "damage": 2}, "b").json()

    with serving_process(location, tmp_path) as served:
        answers = send_both(client(served.gm_url))
        served.process.kill()
    assert [each.entry for each in campaign.view().log(last=2)] == [e["entry"] for e in answers]
    with serving(location) as served:
        gm = client(served.gm_url)
        assert send_both(gm) == answers
        other = gm.ask("attack", {"object": "id:2", "damage": 3}, "b")
    assert (other.status_code, other.json()["code"]) == (400, "stale")
    assert campaign.verify().entries == 6


@pytest.mark.usefixtures("campaign")
def test_it_opens_no_other_campaign_and_imports_nothing_from_its_folder(client, start, tmp_path):
    Path("random.py").write_text("raise SystemExit")
    with serving_process("campaign.wreck", tmp_path) as served:
        gm = client(served.gm_url)
        assert gm.answer("odds door 1d6")["object"] == "Door"
        rename(Path(start(location="other.wreck").location), Path("campaign.wreck"))
        assert gm.run("note Rain").status_code == 404


def test_no_other_command_loads_the_web_libraries():
    program = "from cli.app import run; run(['--help']); import sys; print(*sys.modules)"
    root = {"PYTHONPATH": str(Path(__file__).parents[3])}
    loaded = subprocess.check_output([sys.executable, "-c", program], env=os.environ | root).split()
    assert b"cli.serve" in loaded
    assert not {b"starlette", b"uvicorn", b"sse_starlette", b"segno", b"jinja2"} & {*loaded}
