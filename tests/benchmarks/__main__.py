"""Measure Wreckage against its speed targets: `python -m tests.benchmarks [--quick]`."""

import compileall
import os
import platform
import random
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from tests.benchmarks import history
from tests.benchmarks.peer import Peer, application
from tracker import Campaign

WRECK = str(Path(sys.executable).with_name("wreck"))
FLOOR = """
import sys, attrs, cattrs, click, sqlalchemy as sa
with sa.create_engine("sqlite:///" + sys.argv[1]).connect() as connection:
    connection.execute(sa.text("SELECT max(number) FROM log")).all()
"""
# A child's peak memory is reported as at least its parent's, so a small process starts it.
METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def process(*command):
    words = list(map(str, command))
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def wreck(path, *words):
    return process(WRECK, "-c", path, *words)


def medians(rounds, **jobs):
    """Each job's median time. The jobs take turns, so that a busy moment costs all alike."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: statistics.median(each[name] for each in times) for name in jobs}


def report(job, ours, against, theirs, ratio, target=None):
    """A row of the table. `target` is ("at most" or "at least", a ratio)."""
    verdict = ""
    if target:
        bound, goal = target
        met = ratio <= goal if bound == "at most" else ratio >= goal
        verdict = f"{bound} {goal}x: {'met' if met else 'MISSED'}"
    print(f"| {job} | {ours} | {against} | {theirs} | {ratio:.2f}x | {verdict} |", flush=True)


def ms(time_taken):
    return f"{time_taken * 1000:,.0f} ms"


def rate(per_second):
    return f"{per_second:,.0f}/s"


def commands(folder, big, objects, entries, rounds):
    history.write(small := folder / "small.wreck", 10, 100)
    big = shutil.copy(big, folder / "commands.wreck")
    attack, amounts = ("attack", "crate 7", "2d6"), iter(range(1, 1000))
    early = objects + 2 if (objects + 2) % history.REST_EVERY else objects + 3
    took = medians(
        rounds,
        floor=process(sys.executable, "-c", FLOOR, big),
        small=wreck(small, *attack),
        attack=wreck(big, *attack),
        undo=wreck(big, "undo"),
        amend=lambda: wreck(big, "amend", early, "--damage", next(amounts))(),
        status=wreck(big, "status"),
        past=wreck(big, "status", "--at", entries // 2),
    )
    for job, ours, against, theirs, goal in (
        ("`wreck attack`", "attack", "four imports and a SELECT", "floor", 1.25),
        ("`wreck attack`", "attack", "itself at 100 entries", "small", 1.15),
        ("`amend` of an early attack", "amend", "`wreck attack`", "attack", 1.5),
        ("`undo`", "undo", "`wreck attack`", "attack", 1.5),
        ("`status --at` the middle", "past", "`status`", "status", 1.15),
    ):
        ratio = took[ours] / took[theirs]
        report(job, ms(took[ours]), against, ms(took[theirs]), ratio, ("at most", goal))


def the_past(big, peer, entries, rounds):
    middle = entries // 2 - history.REST_EVERY // 2  # between two rests, while damage shows
    plain, snapped = application(peer.path), peer.snapshotting(every=100)
    with Campaign(big) as campaign:
        damage = [each.damage for each in campaign.view(middle).objects()]
        assert damage == peer.as_of(plain, middle) == peer.as_of(snapped, middle)
        took = medians(
            rounds,
            ours=campaign.view(middle).objects,
            plain=lambda: peer.as_of(plain, middle),
            snapped=lambda: peer.as_of(snapped, middle),
        )
    best = min(took["plain"], took["snapped"])
    against = "the peer's best way"
    ratio = best / took["ours"]
    report(
        "all objects as of the middle", ms(took["ours"]), against, ms(best), ratio, ("at least", 20)
    )


def appends(folder, big, peer, objects, rounds):
    big, dice, few, many = shutil.copy(big, folder / "appends.wreck"), random.Random(3), 100, 5000

    def targets(count):
        return [dice.randint(2, objects + 1) for _ in range(count)]

    script = folder / "script.txt"
    script.write_text("".join(f'attack "{history.name(n)}" 5 --by Pirate\n' for n in targets(many)))
    plain, cached = application(peer.path), application(peer.path, AGGREGATE_CACHE_MAXSIZE="0")
    for target in peer.crates:
        cached.repository.get(peer.crates[target].id)
    with Campaign(big) as campaign:
        took = medians(
            rounds,
            ours=lambda: [
                campaign.record("attack", history.name(n), 5, by="Pirate") for n in targets(few)
            ],
            plain=lambda: [peer.attack(plain, n, 5) for n in targets(few)],
            cached=lambda: [peer.attack(cached, n, 5) for n in targets(few)],
        )
    ours, plain, cached = (few / took[name] for name in ("ours", "plain", "cached"))
    job = "durable appends through `Campaign`"
    report(job, rate(ours), "the peer's default", rate(plain), ours / plain, ("at least", 2))
    report(job, rate(ours), "the peer, cached", rate(cached), ours / cached)
    ran = many / medians(3, run=wreck(big, "run", script))["run"]
    report(
        "`run`, whole process",
        rate(ran),
        "the peer, cached",
        rate(cached),
        ran / cached,
        ("at least", 1),
    )


def rebuilding(big, peer, entries):
    saving = seconds(peer.bulk_save)
    with Campaign(big) as campaign:
        ours = entries / medians(3, rebuild=campaign.rebuild)["rebuild"]
    job, same, raw = "`rebuild`, entries", entries / saving, peer.events / saving
    report(
        job, rate(ours), "the peer's bulk save, entries", rate(same), ours / same, ("at least", 0.5)
    )
    report(job, rate(ours), "the peer's bulk save, its own events", rate(raw), ours / raw)


def scaling(folder, objects, entries):
    took = {}
    for size in (entries, 10 * entries):
        history.write(path := folder / f"{size}.wreck", objects, size, corrections=0.05)
        for job in ("rebuild", "verify", "export jsonl"):
            command = [sys.executable, "-c", METER, WRECK, "-c", path, *job.split()]
            took[job, size] = [*map(float, subprocess.check_output(command).split())]
        path.unlink()
    for job in ("rebuild", "verify", "export jsonl"):
        (short, _), (long, peak) = took[job, entries], took[job, 10 * entries]
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        name = f"`{job}`, {10 * entries:,} entries"
        report(
            name,
            f"{long:.1f} s",
            "a tenth of them",
            f"{short:.1f} s",
            long / short,
            ("at most", 12),
        )
        report(name, f"{megabytes:.0f} MB", "the limit", "300 MB", megabytes / 300, ("at most", 1))


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="A small campaign, to check that the benchmark runs.")
@click.option("--no-scaling", is_flag=True, help="Leave out the runs at ten times the entries.")
def main(quick, no_scaling):
    objects, entries, rounds = (20, 1500, 1) if quick else (1000, 100_000, 15)
    os.environ["WRECK_AUTHOR"] = "gm"
    for package in ("cli", "events", "projections", "tracker"):  # as installing a wheel does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    print(
        f"{objects:,} objects, {entries:,} entries; {os.cpu_count()} cores, {platform.machine()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    print("| Job | Wreckage | Against | That | Ratio | Target |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=".") as name:  # /tmp may be memory, where a sync is free
        folder = Path(name)
        history.write(big := folder / "big.wreck", objects, entries)
        commands(folder, big, objects, entries, rounds)
        peer = Peer(folder / "peer.db", objects, entries)
        rebuilding(big, peer, entries)
        the_past(big, peer, entries, min(rounds, 5))
        appends(folder, big, peer, objects, rounds)
        if not no_scaling:
            scaling(folder, objects, entries)


if __name__ == "__main__":
    main()
