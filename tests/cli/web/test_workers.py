"""Questions and exports are done apart from the server, and only for so long."""

import os
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import anyio
import pytest

from cli.limits.workers import Workers
from tests.databases import sql
from tests.web_server import serving
from tracker import Campaign, Refusal
from tracker.reports import odds


def process_id(_campaign):
    return os.getpid()


def locks_for_life(_campaign):
    locks_for_life.holder = sqlite3.connect("lock")
    locks_for_life.holder.execute("BEGIN EXCLUSIVE")


def never_ends(_campaign):
    time.sleep(600)


def dies(_campaign):
    os._exit(1)


def is_interrupted(_campaign):
    raise KeyboardInterrupt


def has_a_bug(_campaign):
    return {}["Mimic"]


def test_a_worker_that_takes_too_long_or_dies_is_replaced(campaign):
    async def refused(job):
        with pytest.raises(Refusal) as raised:
            await run(job)
        return raised.value

    async def run_jobs():
        first = await run(process_id)
        assert os.getpid() != first == await run(process_id)
        with pytest.raises(KeyError) as bug:
            await run(has_a_bug)
        assert "in has_a_bug" in bug.value.__notes__[0]
        await run(locks_for_life)
        workers.seconds = 0.1
        assert (await refused(never_ends)).code == "limit"
        sql("lock", "BEGIN EXCLUSIVE")  # which only the worker's end allows
        workers.seconds = 60
        for job in (is_interrupted, dies):
            assert "was stopped" in (await refused(job)).error
        assert await run(process_id) != first

    workers = Workers(count=1, seconds=60)
    run = partial(workers.run, partial(Campaign, campaign.location))
    anyio.run(run_jobs)


def test_a_worker_answers_and_refuses_as_the_library_does(campaign, client, wreck):
    with serving(campaign.location, processes=True) as served:
        gm, players = client(served.gm_url), client(served.players_url)
        assert "Mimic" in gm.get("exports/markdown?gm").text
        assert players.answer("status") == wreck("status --players")
        refusal = players.run("odds dor 3").json()
        assert (refusal["code"], refusal["field"]) == ("not-found", "object")
        assert refusal["candidates"] == ["Door"]


@pytest.fixture
def slow_odds(monkeypatch):
    """Odds that set the first of two events when they begin, and then wait for the second."""
    began, may_end, distribution = threading.Event(), threading.Event(), odds.distribution

    def slow_distribution(dice):
        began.set()
        may_end.wait()
        return distribution(dice)

    monkeypatch.setattr(odds, "distribution", slow_distribution)
    yield began, may_end
    may_end.set()


@pytest.mark.parametrize("role", ["players", "gm"])
def test_long_questions_hold_up_no_hit_no_page_and_not_the_other_link(gm, players, slow_odds, role):
    (began, may_end), (asking, other) = slow_odds, (gm, players) if role == "gm" else (players, gm)
    with ThreadPoolExecutor(50) as pool:  # more than the server has threads
        try:
            asked = [pool.submit(asking.run, "odds door 1") for _ in range(50)]
            began.wait()
            assert gm.answer("attack door 1")["entry"] == 5
            assert "6/100" in asking.read()
            assert other.answer("status door")["damage"] == 6
        finally:
            may_end.set()
    assert {each.result().status_code for each in asked} == {200}


def test_a_question_waits_only_so_long_for_another(served, players, slow_odds):
    began, may_end = slow_odds
    with ThreadPoolExecutor() as pool:
        pool.submit(players.run, "odds door 1")
        began.wait()
        served.players.workers.seconds = 0.01
        response = players.run("status")
        may_end.set()
    assert (response.status_code, response.json()["code"]) == (429, "limit")
