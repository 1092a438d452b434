"""Measure Wreckage against its speed targets: `python -m tests.benchmarks [--quick]`."""

import compileall
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import click

from tests.benchmarks import (
    crowded,
    history,
    imports,
    live,
    page,
    purses,
    rulings,
    ships,
    startup,
    waiting,
)
from tests.benchmarks.peer import Peer, application
from tests.benchmarks.processes import WRECK, metered
from tests.benchmarks.table import figure, heading, medians, ms, report
from tracker import Campaign, View


def process(*command):
    words = list(map(str, command))
    return lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def wreck(path, *words):
    return process(WRECK, "-c", path, *words)


def faster(job, ours, against, theirs, goal=None):
    """A row for two rates."""
    target = goal and ("at least", goal)
    report(job, f"{ours:,.0f}/s", against, f"{theirs:,.0f}/s", ours / theirs, target)


def commands(folder, big, objects, entries, rounds):
    history.write(small := folder / "small.wreck", 10, 100)
    big = shutil.copy(big, folder / "commands.wreck")
    damaged = shutil.copy(big, folder / "damaged.wreck")
    wreck(damaged, "attack", "crate*", 1)()
    group = min(objects, 100)
    attack = ("attack", "crate 7", "2d6")
    early = objects + 2 if (objects + 2) % history.REST_EVERY else objects + 3
    took = medians(
        rounds,
        small=wreck(small, *attack),
        attack=wreck(big, *attack),
        undo=wreck(big, "undo"),
        amend=wreck(big, "amend", early, "--damage", "1d1000"),
        status=wreck(big, "status"),
        past=wreck(big, "status", "--at", entries // 2),
        group=wreck(damaged, "attack", f"crate 1-{group}", "2d6"),
        damaged=wreck(damaged, "status"),
    )
    for job, ours, against, theirs, goal in (
        ("`wreck attack`", "attack", "itself at 100 entries", "small", 1.15),
        ("`amend` of an early attack", "amend", "`wreck attack`", "attack", 1.5),
        ("`undo`", "undo", "`wreck attack`", "attack", 1.5),
        ("`status --at` the middle", "past", "`status`", "status", 1.15),
        (f"`attack` on a group of {group}", "group", "`wreck attack`", "attack", 1.5),
        (f"`status` of {objects:,} damaged objects", "damaged", "`wreck attack`", "attack", 1.5),
    ):
        ratio = took[ours] / took[theirs]
        report(job, ms(took[ours]), against, ms(took[theirs]), ratio, ("at most", goal))


def game_file(folder, rounds):
    """An attack in a game that is read from its file each time, against one in a coded game."""
    jobs = {}
    for game, stats in {"5e": {"hp": 10**6}, "lur-asko": {"weight": 10**5}}.items():
        with Campaign(path := folder / f"{game}.wreck") as campaign:
            campaign.record("init", "Benchmark", game=game)
            campaign.record("add", "Crate", **stats)
        jobs[game] = wreck(path, "attack", "crate", "2d6")
    ours, theirs = medians(rounds, **jobs).values()
    job, against = "`wreck attack` in 5e, a game file", "the same in Lur-Asko"
    report(job, ms(ours), against, ms(theirs), ours / theirs, ("at most", 1.15))


def players(folder, big, objects, rounds):
    """The players' questions, in a running process: against the GM's, and in a short history."""
    few = 4 * history.REST_EVERY  # to end like the long one: on a rest, which lists many objects
    history.write(short := folder / "short.wreck", objects, few)
    voided, count = shutil.copy(short, folder / "voided.wreck"), min(objects, 300)
    with Campaign(voided) as campaign, campaign.transaction():
        for target in range(2, count + 2):
            campaign.record("void", target)
    with Campaign(big) as long, Campaign(short) as brief, Campaign(voided) as cancelled:
        for job, question in (("objects", View.objects), ("last 20 entries", View.log)):
            views = {"ours": long.view(players=True), "brief": brief.view(players=True)}
            views["gm"] = long.view()
            took = medians(rounds, **{name: partial(question, v) for name, v in views.items()})
            for against, name in ((f"{few:,} entries", "brief"), ("the GM's", "gm")):
                ratio = took["ours"] / took[name]
                report(f"the players' {job}", ms(took["ours"]), against, ms(took[name]), ratio)
        past = [cancelled.view(objects, players=each).objects for each in (True, False)]
        took = medians(rounds, ours=past[0], gm=past[1])
    job = f"the players' objects before {count} were voided"
    report(job, ms(took["ours"]), "the GM's", ms(took["gm"]), took["ours"] / took["gm"])


def the_past(big, peer, entries, rounds):
    middle = entries // 2 - history.REST_EVERY // 2  # between two rests, while damage shows
    ways = {
        "the peer, replaying": application(peer.path),
        "the peer, a snapshot every 50 events": peer.snapshotting(every=50),
        "the peer, a snapshot every 10 events": peer.snapshotting(every=10),
    }
    with Campaign(big) as campaign:
        damage = [each.damage for each in campaign.view(middle).objects()]
        assert all(peer.as_of(app, middle) == damage for app in ways.values())
        theirs = {way: partial(peer.as_of, app, middle) for way, app in ways.items()}
        took = medians(rounds, ours=campaign.view(middle).objects, **theirs)
    for way in ways:
        target = ("at least", 20) if way == min(ways, key=took.get) else None
        ratio = took[way] / took["ours"]
        report("all objects as of the middle", ms(took["ours"]), way, ms(took[way]), ratio, target)


def appends(folder, big, peer, objects, rounds):
    big, dice = shutil.copy(big, folder / "appends.wreck"), random.Random(3)
    few = 100

    def targets(count):
        return [dice.randint(2, objects + 1) for _ in range(count)]

    def ours():
        for target in targets(few):
            campaign.record("attack", history.name(target), 5, by="Pirate")

    def theirs(app, count):
        return lambda: [peer.attack(app, target, 5) for target in targets(count)]

    plain, cached = application(peer.path), application(peer.path, AGGREGATE_CACHE_MAXSIZE="0")
    for crate in peer.crates.values():
        cached.repository.get(crate.id)
    with Campaign(big) as campaign:
        took = medians(rounds, ours=ours, plain=theirs(plain, few), cached=theirs(cached, few))
    job = "durable appends through `Campaign`"
    faster(job, few / took["ours"], "the peer's default", few / took["plain"], 2)
    faster(job, few / took["ours"], "the peer, cached", few / took["cached"])


def long_jobs(folder, big, objects, entries, rounds):
    big, dice, lines = shutil.copy(big, folder / "long.wreck"), random.Random(3), 10 * objects
    names = (history.name(dice.randint(2, objects + 1)) for _ in range(lines))
    script = folder / "script.txt"
    script.write_text("".join(f'attack "{name}" 5 --by Pirate\n' for name in names))
    took = medians(rounds, rebuild=wreck(big, "rebuild"))["rebuild"]
    figure("`rebuild`", f"{entries / took:,.0f} entries/s")
    took = medians(rounds, run=wreck(big, "run", script))["run"]
    figure(f"`run` of {lines:,} attacks", f"{lines / took:,.0f} lines/s")


def scaling(folder, objects, entries):
    history.write(small := folder / "tenth.wreck", objects, entries, corrections=0.05)
    history.write(large := folder / "whole.wreck", objects, 10 * entries, corrections=0.05)
    for job in ("rebuild", "verify", "export jsonl"):
        runs = [metered(path, *job.split()) for path in (small, small, large, small, small)]
        long, megabytes = runs.pop(2)
        short = statistics.mean(time_taken for time_taken, _ in runs)
        name, times = f"`{job}`, {10 * entries:,} entries", (f"{long:.1f} s", f"{short:.1f} s")
        report(name, times[0], "a tenth of them", times[1], long / short, ("at most", 12))
        report(name, f"{megabytes:.0f} MB", "the limit", "300 MB", megabytes / 300, ("at most", 1))


def merging(folder, objects, entries):
    """Our copy has the objects and a note, and the other all the rest."""
    took = []
    for count in (entries // 10, entries):
        history.write(ours := folder / f"ours-{count}.wreck", objects, objects + 1)
        history.write(other := folder / f"other-{count}.wreck", objects, objects + 1 + count, 0.05)
        with Campaign(ours) as campaign:
            campaign.record("note", "Rain")
        took.append(metered(ours, "merge", other)[0])
    short, long = took
    name, times = f"`merge` of {entries:,} entries", (f"{long:.1f} s", f"{short:.1f} s")
    report(name, times[0], "a tenth of them", times[1], long / short, ("at most", 12))


def exports(big):
    for form in ("markdown", "html"):
        took, megabytes = metered(big, "export", form, "-o", out := big.with_suffix(f".{form}"))
        size = out.stat().st_size / 1e6
        figure(f"`export {form}`", f"{took:.0f} s and {megabytes:.0f} MB, for {size:.0f} MB")


@click.command(help=__doc__)
@click.option("--quick", is_flag=True, help="A small campaign, to check that the benchmark runs.")
@click.option("--no-scaling", is_flag=True, help="Leave out the runs at ten times the entries.")
def main(quick, no_scaling):
    objects, entries, rounds = (20, 1500, 1) if quick else (1000, 100_000, 15)
    os.environ["WRECK_AUTHOR"] = "gm"
    for package in ("cli", "events", "projections", "tracker"):  # as installing a wheel does
        compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
    heading(objects, entries)
    with tempfile.TemporaryDirectory(dir=".") as name:  # /tmp may be memory, where a sync is free
        folder = Path(name)
        history.write(big := folder / "big.wreck", objects, entries)
        if not quick:  # it builds two wheels
            startup.measure(folder, objects, rounds)
        commands(folder, big, objects, entries, rounds)
        game_file(folder, rounds)
        players(folder, big, objects, rounds)
        waiting.measure(WRECK, folder, big)
        exports(big)
        crowded.measure(folder, objects)
        rulings.measure(folder, min(objects, 200), min(rounds, 3))
        ships.measure(folder, entries, rounds)
        purses.measure(folder, entries, rounds)
        long_jobs(folder, big, objects, entries, min(rounds, 3))
        peer = Peer(folder / "peer.db", objects, entries)
        peer.bulk_save()
        the_past(big, peer, entries, min(rounds, 5))
        appends(folder, big, peer, objects, rounds)
        imports.measure(folder, 10 * objects, min(rounds, 3))
        live.measure(folder, live.QUICK if quick else live.FULL)
        if not no_scaling:
            merging(folder, objects // 10, entries // 10)
            scaling(folder, objects, entries)
        page.measure(folder, objects // 10, entries // 10, min(rounds, 3))


if __name__ == "__main__":
    main()
