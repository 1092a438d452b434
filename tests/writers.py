"""Jobs for other processes, which the tests race and kill."""

import multiprocessing
import os
import sys
from itertools import count
from pathlib import Path

from cli.app import run
from tracker import Campaign

processes = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")
processes.set_forkserver_preload([__name__, "psycopg", "sqlalchemy.dialects.postgresql.psycopg"])


def hit(location, who, times, barrier):
    with Campaign(location, author=who) as campaign:
        barrier.wait()
        for _ in range(times):
            campaign.record("attack", "anvil", 1)


def hit_for_ever(location, pipe):
    """Two entries a command, and word of each command once it has been acknowledged."""
    campaign = Campaign(location)
    for _ in count():
        pipe.send(campaign.record("attack", "anvil", 1, also="forge").entries[-1])


def command(words, pipe):
    sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115 - for the life of the process
    pipe.send("started")
    pipe.send(run(words))
