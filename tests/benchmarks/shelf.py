"""Measure `wreck shelf` on PostgreSQL: `python -m tests.benchmarks.shelf [--help]`, on Linux."""

import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

import click

from tests import databases
from tests.benchmarks import history
from tests.benchmarks.live import PARTY, cpu_seconds, hit, idle_share, peak_megabytes, within
from tests.benchmarks.phones import Browser, Phone
from tests.benchmarks.table import figure, heading, ms, seconds
from tests.postgres_server import postgres, postgres_programs
from tests.web_server import shelf_process
from tracker import Campaign, Shelf


class Size(NamedTuple):
    campaigns: int
    tables: int
    phones: int = 6
    objects: int = 40
    entries: int = 500
    hits: int = 30
    idle_seconds: int = 20


FULL = Size(campaigns=200, tables=20)
QUICK = Size(campaigns=10, tables=3, hits=5, idle_seconds=3)


def fill(url, folder, size):
    history.write(path := folder / "one.wreck", size.objects, size.entries)
    with Campaign(path) as campaign:
        campaign.record("party", *PARTY)
    for _ in range(size.campaigns):
        with Campaign(Shelf(url).new_location("Table")) as campaign:
            campaign.restore(path)


def sit_down(link, role, size):
    """The GM, and the pages that follow the table: the phones, and the GM's own."""
    hit(gm := Browser(link), size)  # the day's first, which waits for the backup
    links = re.findall(f"<code>(http.*?/{role}/.*?)</code>", gm.text("tools"))
    pages = [*map(Phone, islice(cycle(links), size.phones)), Phone(link)]
    for each in pages:
        each.shown.get(timeout=60)
    return gm, pages


def play(gm, pages, size):
    """How long each hit takes to be on every page. The next is due a second after it."""
    delays, first = [], time.perf_counter() + random.random()
    for number in range(size.hits):
        time.sleep(max(0, first + number - time.perf_counter()))
        start = time.perf_counter()
        hit(gm, size)
        delays.append(max(each.shown.get(timeout=60) for each in pages) - start)
    return delays


def measure(url, folder, size, role):
    def idle(when):
        share = idle_share(process, size.idle_seconds)
        within(f"the idle server's share of a core, {when}", share, 0.02, "{:.1%}".format)

    start = time.perf_counter()
    with shelf_process(url, folder) as (process, link):
        figure("starting", ms(time.perf_counter() - start))
        home = Browser(link)
        median = statistics.median(seconds(home.get) for _ in range(9))
        within(f"the home page of {size.campaigns} campaigns", median, 0.2)
        idle("with no campaign open")
        links = re.findall(r'<h3><a href="(.*?)"', home.text())[: size.tables]
        tables = [sit_down(urljoin(link, each), role, size) for each in links]
        before = cpu_seconds(process)
        with ThreadPoolExecutor(size.tables) as pool:
            delays = [e for table in pool.map(lambda t: play(*t, size), tables) for e in table]
        job = f"a hit on its table's pages, at {size.tables} tables of {size.phones} `{role}` links"
        slow = statistics.quantiles(delays, n=20, method="inclusive")[-1]
        within(f"{job} (95th percentile)", slow, 0.3)
        figure("the server's CPU for each", ms((cpu_seconds(process) - before) / len(delays)))
        within("the server's peak memory", peak_megabytes(process), 300, "{:.0f} MB".format)
        ((open_now,),) = databases.sql(url, "SELECT count(datname) - 1 FROM pg_stat_activity")
        figure("its connections", open_now)
        idle(f"with {size.tables} open")
        within("the home page, with those changed since", seconds(home.get), 0.2)


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="A small shelf, to check that the benchmark runs.")
@click.option("--seats", is_flag=True, help="Each phone has a seat's link, not the players'.")
@click.option("--tables", type=int, help="How many play at once.")
def main(quick, seats, tables):
    size = QUICK if quick else FULL
    size = size._replace(tables=tables or size.tables)
    heading(size.objects, size.entries)
    with (
        postgres(postgres_programs()) as url,
        tempfile.TemporaryDirectory() as folder,
    ):
        fill(url, Path(folder), size)
        measure(url, Path(folder), size, "seat" if seats else "players")


if __name__ == "__main__":
    main()
