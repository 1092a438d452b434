"""A request is written once, and waits for nobody's question."""

import asyncio
import os
import time
from functools import partial
from pathlib import Path

import pytest

from cli.discord.requests import Asker, Requests
from tracker import Campaign, Request

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("asked", ["remove door", Request("remove", {"object": "door"})])
async def test_an_interaction_that_comes_twice_is_written_once(campaign, asked):
    asker = Asker("gm", lambda: Campaign(campaign.location))
    first, again = [await Requests().answer(asker, asked, "1", only_ask=False) for _ in range(2)]
    assert (first, campaign.view().overview().entries) == (again, 6)


def open_slowly(location, bots_process):
    """In a worker, it takes until the test removes the file that it makes."""
    if os.getpid() != bots_process:
        (busy := Path(location).with_name("busy")).touch()
        while busy.exists():
            time.sleep(0.02)
    return Campaign(location, players=True)


async def test_a_players_slow_question_does_not_hold_up_the_gm(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr("cli.discord.requests.PLAYERS_SECONDS", 120)  # a worker may start slowly
    location, busy = tmp_path / campaign.location, tmp_path / "busy"
    gm = Asker("gm", partial(Campaign, location))
    player = Asker("kara", partial(open_slowly, location, os.getpid()))
    ask = partial(Requests().answer, key="1", only_ask=False)
    slow = asyncio.create_task(ask(player, "odds door 2d6"))
    while not (busy.exists() or slow.done()):
        await asyncio.wait([slow], timeout=0.02)
    assert "Door" in (await ask(gm, "hit door 1")).text
    busy.unlink()
    assert "Door" in (await slow).text
