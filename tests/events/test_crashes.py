"""Writers that race, and writers that are killed, on both databases."""

import random
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests import writers
from tracker import Refusal

KILLS = 4
LINES = 200


@pytest.fixture
def campaign(start, location):
    campaign = start(location=location)
    for name in ("anvil", "forge"):
        campaign.record("add", name, critical=10**6)
    return campaign


@pytest.fixture
def script(tmp_path):
    (path := tmp_path / "script").write_text("attack anvil 1\n" * LINES)
    return str(path)


def damage(campaign):
    return [each.damage for each in campaign.view().objects()]


@contextmanager
def doomed(job, *arguments):
    """Start a job and hear from it. It is killed when the block ends."""
    ours, theirs = writers.processes.Pipe(duplex=False)
    process = writers.processes.Process(target=job, args=(*arguments, theirs))
    process.start()
    theirs.close()
    heard = [ours.recv()]
    try:
        yield ours, heard
    finally:
        process.kill()
        process.join()
        with ours, suppress(EOFError):
            while True:
                heard.append(ours.recv())


def killed_at_random(words_for):
    """Run a command whole, to learn how long it takes, then again and again, cut short."""
    with doomed(writers.command, words_for(0)) as (pipe, _):
        start = time.monotonic()
        assert pipe.recv() == 0
        whole = time.monotonic() - start
    dice = random.Random(1)
    for attempt in range(1, KILLS + 1):
        with doomed(writers.command, words_for(attempt)) as (_, heard):
            time.sleep(whole * (attempt - dice.random()) / KILLS)
        yield attempt, 0 in heard


def test_eight_processes_append_at_once(campaign, location):
    barrier = writers.processes.Barrier(8)
    racers = [
        writers.processes.Process(target=writers.hit, args=(location, f"gm{n}", 25, barrier))
        for n in range(8)
    ]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert [racer.exitcode for racer in racers] == [0] * 8
    hits = campaign.view().log(last=None)[3:]
    assert [each.entry for each in hits] == list(range(4, 204))
    assert sorted(each.author for each in hits) == sorted([f"gm{n}" for n in range(8)] * 25)
    assert damage(campaign) == [200, 0]
    assert campaign.verify().ok


def test_a_killed_append_loses_nothing_acknowledged_and_leaves_no_half(campaign, location):
    dice = random.Random(1)
    for _ in range(2 * KILLS):
        with doomed(writers.hit_for_ever, location) as (_, acknowledged):
            time.sleep(dice.uniform(0, 0.03))
        verdict = campaign.verify()
        assert verdict.ok
        assert verdict.entries in {acknowledged[-1], acknowledged[-1] + 2}
        assert damage(campaign) == [(verdict.entries - 3) // 2] * 2


def test_a_killed_script_lands_whole_or_not_at_all(campaign, location, script):
    landed = LINES
    for _, acknowledged in killed_at_random(lambda _: ["-c", location, "run", script]):
        assert campaign.verify().ok
        assert damage(campaign)[0] - landed in ({LINES} if acknowledged else {0, LINES})
        landed = damage(campaign)[0]


def test_a_killed_rebuild_leaves_the_tables_whole(wreck, campaign, location, script):
    wreck.text(["run", script])
    for _ in killed_at_random(lambda _: ["-c", location, "rebuild"]):
        assert campaign.verify().ok
        assert damage(campaign) == [LINES, 0]


def test_a_killed_import_leaves_all_of_a_campaign_or_none(
    wreck, connect, campaign, location, script
):
    wreck.text(["run", script])
    head = campaign.export("jsonl", history := str(Path("history").absolute())).head
    for attempt, acknowledged in killed_at_random(
        lambda n: ["-c", f"{location}{n}", "import", history]
    ):
        copy = connect(f"{location}{attempt}")
        with suppress(Refusal):  # there is one already, if the import landed before it was killed
            copy.import_file(history)
            assert not acknowledged
        assert (copy.verify().ok, copy.verify().head) == (True, head)
