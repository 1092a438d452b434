"""Campaigns that a release wrote open with the same state in every later one."""

import gzip
import json
from pathlib import Path

import pytest

from events.model import FORMAT
from tests.fixtures.freeze import CAMPAIGNS, state

FROZEN = sorted(Path(__file__).with_name("fixtures").glob("format-*/*.json"))
each_fixture = pytest.mark.parametrize("path", FROZEN, ids=lambda p: f"{p.parent.name}-{p.stem}")


def shared(one, other):
    """The part of one state that another also has: each release records some facts of its own."""
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: shared(one[key], other[key]) for key in one.keys() & other.keys()}
    if isinstance(one, list) and isinstance(other, list):
        return [shared(a, b) for a, b in zip(one, other, strict=True)]
    return one


@each_fixture
def test_a_frozen_database_opens(connect, path):
    Path("campaign.wreck").write_bytes(gzip.decompress(path.with_suffix(".wreck.gz").read_bytes()))
    campaign, then = connect(), json.loads(path.read_text(encoding="utf-8"))
    now = state(campaign)
    if "players' log" in then:  # they may be shown less than they were, but nothing new
        seen = dict(then.pop("players' log"))
        assert {entry for entry, _ in now["players' log"]} <= seen.keys()
    assert shared(now, then) == shared(then, now)
    assert now.keys() & then.keys() >= {"head", "now", "then", "log", "spent"}
    assert campaign.record("rest").entry == len(then["log"]) + 1
    assert campaign.verify(then["head"]).ok


@each_fixture
def test_a_frozen_history_imports(connect, location, path):
    """It gives the log of the frozen database, and tables that are a replay of that."""
    campaign = connect(location)
    campaign.import_file(path.with_suffix(".jsonl"))
    verdict, then = campaign.verify(), json.loads(path.read_text(encoding="utf-8"))
    assert (verdict.ok, verdict.head) == (True, then["head"])


def test_every_game_is_frozen_in_todays_format():
    assert {p.stem for p in FROZEN if p.parent.name == f"format-{FORMAT}"} == set(CAMPAIGNS)
