import logging

import pytest

from tests.discord_server import discord_server


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _no_bugs(caplog):
    """The bot outlives a bug, and only logs it."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [each for each in records if each.exc_info or each.levelno >= logging.ERROR] == []


@pytest.fixture
def campaign(start):
    campaign = start()
    with campaign.transaction():
        campaign.record("party", "Kara", "Smith")
        campaign.record("add", "Door", kind="door", critical=30)
        campaign.record("add", "Arrow", weight=1, qty=20, holder="Kara")
        campaign.record("add", "Mimic", weight=50, hidden=True)  # 5
    return campaign


@pytest.fixture
async def server(campaign):
    """The table is set up, and Kara has her seat."""
    async with discord_server(campaign.location) as server:
        await server.set_up(kara="Kara")
        yield server
