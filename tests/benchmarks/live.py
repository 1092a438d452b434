"""Measure `wreck serve` alone: `python -m tests.benchmarks.live [--help]`. It needs Linux."""

import os
import random
import re
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import click

from tests.benchmarks import history
from tests.benchmarks.phones import Browser, Phone
from tests.benchmarks.table import figure, heading, ms, report, seconds
from tests.web_server import serving_process
from tracker import Campaign


class Size(NamedTuple):
    objects: int
    entries: int
    phones: int
    rounds: int
    idle_seconds: int
    hits: int


FULL = Size(objects=200, entries=100_000, phones=20, rounds=100, idle_seconds=30, hits=10_000)
QUICK = Size(objects=20, entries=1500, phones=3, rounds=3, idle_seconds=1, hits=20)

PARTY = ("Kara", "Brom", "Ann", "Tom", "Ines", "Newt")

dice = random.Random(4)


def within(job, ours, limit, show=ms):
    report(job, show(ours), "the limit", show(limit), ours / limit, ("at most", 1))


def kb(size):
    return f"{size / 1000:,.0f} KB"


def any_crate(size):
    return history.name(dice.randint(2, size.objects + 1))


def hit(gm, size):
    gm.submit("attack", object=f"id:{dice.randint(2, size.objects + 1)}", damage=5, by="Pirate")


def boards(long, short, size):
    """The first request after a hit, since a later one may find the page ready."""
    for role in ("players", "gm"):
        name = "the players' board" if role == "players" else "the GM's board"
        pages = [Browser(getattr(each, f"{role}_url")) for each in (long, short)]
        times = [[], []]
        for _ in range(max(size.rounds // 4, 3)):
            for served, page, taken in zip((long, short), pages, times, strict=True):
                hit(Browser(served.gm_url), size)
                time.sleep(0.02)  # for the server to notice it
                taken.append(seconds(page.get))
        ours, brief = map(statistics.median, times)
        (sent, unpacked), (sent_in_brief, _) = (page.weight() for page in pages)
        against = "itself at a hundredth of the hits"
        within(name, ours, 0.1)
        report(name, ms(ours), against, ms(brief), ours / brief)
        name += f" and its assets, as sent ({kb(unpacked)} unpacked)"
        within(name, sent, 150_000, kb)
        report(name, kb(sent), against, kb(sent_in_brief), sent / sent_in_brief)


def delay(phones, size, write):
    """The 95th percentile of the time until the last phone has a hit. `write` gives its start."""
    times = []
    for _ in range(size.rounds):
        time.sleep(dice.uniform(0.1, 0.2))  # so it falls anywhere between two polls
        start = write()
        times.append(max(each.shown.get(timeout=60) for each in phones) - start)
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def hits_on_phones(served, path, size):
    gm, phones = Browser(served.gm_url), [Phone(served.players_url) for _ in range(size.phones)]
    Phone(served.gm_url)  # the GM's own page is brought up to date too
    for each in phones:
        each.shown.get(timeout=60)

    def from_the_page():
        start = time.perf_counter()
        hit(gm, size)
        return start

    def from_a_terminal():
        terminal.record("attack", any_crate(size), 5, by="Pirate")
        return time.perf_counter()

    on_all = f"on all of {size.phones} phones (95th percentile)"
    within(f"a hit from the GM's page, {on_all}", delay(phones, size, from_the_page), 0.15)
    with Campaign(path) as terminal:
        within(f"a terminal's commit, {on_all}", delay(phones, size, from_a_terminal), 0.3)


def taps_on_phones(served, path, size):
    """Each of the phones has the page of one of six seats."""
    with Campaign(path) as campaign:
        campaign.record("party", *PARTY)
        arrows = campaign.record("add", "Arrow", weight=1, qty=size.rounds + 1, holder=PARTY[0])
    links = re.findall(r"<code>(http.*?/seat/.*?)</code>", Browser(served.gm_url).text("tools"))
    phones = [Phone(link) for link in islice(cycle(links), size.phones)]
    Phone(served.gm_url)
    for each in phones:
        each.shown.get(timeout=60)

    def tap():
        time.sleep(1 if size.rounds > 59 else 0)  # a seat may write 60 times a minute
        start = time.perf_counter()
        Browser(links[0]).submit("use", object=f"id:{arrows.entry}")
        return start

    job = f"a seat's tap, on all of {size.phones} phones (95th percentile)"
    within(job, delay(phones, size, tap), 0.15)


def beside_long_jobs(folder, size):
    """The GM's slowest hit while a job is done again and again, against the median alone."""
    history.write(path := folder / "long.wreck", size.objects, size.entries // 10)
    with Campaign(path) as campaign:
        campaign.record("add", "Rifle", weight=8, holder="Ranger")

    def hits():
        return [time.sleep(0.1) or seconds(lambda: hit(gm, size)) for _ in range(size.rounds)]

    def repeat(job, done):
        while not done.is_set():
            job()

    with serving_process(path, folder.absolute()) as served, ThreadPoolExecutor() as pool:
        gm, players = Browser(served.gm_url), Browser(served.players_url)
        hit(gm, size)  # the first loads what the rest use
        alone = statistics.median(times := hits())
        report(
            "the GM's slowest hit alone",
            ms(max(times)),
            "the median",
            ms(alone),
            max(times) / alone,
        )
        for name, job in {
            "a player's `odds rifle 8d6!`": lambda: players.ask("odds rifle 8d6!"),
            f"a download of {size.entries // 10:,} entries": lambda: Browser(served.gm_url).get(
                "exports/html"
            ),
        }.items():
            repeating = pool.submit(repeat, job, done := threading.Event())
            slowest = max(hits())
            done.set()
            repeating.result()
            row = f"the GM's slowest hit beside {name}", ms(slowest), "a hit alone", ms(alone)
            report(*row, slowest / alone, ("at most", 5))


def cpu_seconds(process):
    stat = Path(f"/proc/{process.pid}/stat").read_text()
    return sum(map(int, stat.rpartition(")")[2].split()[11:13])) / os.sysconf("SC_CLK_TCK")


def idle_share(process, idle_seconds):
    time.sleep(1)
    before = cpu_seconds(process)
    time.sleep(idle_seconds)
    return (cpu_seconds(process) - before) / idle_seconds


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) / 2**10


def resources(served, size):
    share = idle_share(served.process, size.idle_seconds)
    within("the idle server's share of a core", share, 0.02, "{:.1%}".format)
    gm = Browser(served.gm_url)
    for _ in range(size.hits):
        hit(gm, size)
    peak = peak_megabytes(served.process)
    within(f"the server's peak memory through {size.hits:,} hits", peak, 150, "{:.0f} MB".format)


def measure(folder, size):
    if not Path("/proc/self").exists():
        figure("`wreck serve`", "is measured only on Linux")
        return
    beside_long_jobs(folder, size)
    history.write(path := folder / "live.wreck", size.objects, size.entries)
    history.write(brief := folder / "brief.wreck", size.objects, size.objects + size.entries // 100)
    with serving_process(path, folder.absolute()) as served:
        with serving_process(brief, folder.absolute()) as short:
            boards(served, short, size)
        hits_on_phones(served, path, size)
        resources(served, size)
        served.process.terminate()
        within("stopping, with the phones connected", seconds(served.process.wait), 2)
    with serving_process(path, folder.absolute()) as served:
        taps_on_phones(served, path, size)


def measure_delays(folder, size):
    beside_long_jobs(folder, size)
    history.write(path := folder / "live.wreck", size.objects, size.entries)
    for job in (hits_on_phones, taps_on_phones):
        with serving_process(path, folder.absolute()) as served:
            job(served, path, size)


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="A small campaign, to check that the benchmark runs.")
@click.option("--hits", type=int, help="How many to watch the memory through.")
@click.option("--delays", is_flag=True, help="Only how long a hit takes, and takes to be seen.")
def main(quick, hits, delays):
    size = QUICK if quick else FULL
    heading(size.objects, size.entries)
    with tempfile.TemporaryDirectory(dir=".") as name:  # /tmp may be memory, where a sync is free
        (measure_delays if delays else measure)(Path(name), size._replace(hits=hits or size.hits))


if __name__ == "__main__":
    main()
