"""The table that the benchmark prints."""

import os
import platform
import sqlite3
import statistics
import time


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def heading(objects, entries):
    print(
        f"{objects:,} objects, {entries:,} entries; {os.cpu_count()} cores, {platform.machine()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n"
    )
    print("| Job | Wreckage | Against | That | Ratio | Target |\n|---|---|---|---|---|---|")


def report(job, ours, against, theirs, ratio, target=None):
    """A row of the table. `target` is ("at most" or "at least", a ratio)."""
    verdict = ""
    if target:
        bound, goal = target
        met = ratio <= goal if bound == "at most" else ratio >= goal
        verdict = f"{bound} {goal}x: {'met' if met else 'MISSED'}"
    print(f"| {job} | {ours} | {against} | {theirs} | {ratio:.2f}x | {verdict} |", flush=True)


def figure(job, ours):
    """A row of the table that compares with nothing."""
    print(f"| {job} | {ours} | | | | |", flush=True)


def ms(time_taken):
    return f"{time_taken * 1000:,.0f} ms"


def medians(rounds, **jobs):
    """Each job's median time. The jobs take turns, so that a busy moment costs all alike."""
    times = [{name: seconds(job) for name, job in jobs.items()} for _ in range(rounds)]
    return {name: statistics.median(each[name] for each in times) for name in jobs}
