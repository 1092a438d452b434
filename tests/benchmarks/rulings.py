"""An HTML export after `amend --all` of a large group, against one before it."""

import shutil

from tests.benchmarks.processes import metered
from tests.benchmarks.table import report
from tracker import Campaign


def write(folder, count):
    """Two campaigns in which a group is hit. In the second, all those hits are then amended."""
    with Campaign(before := folder / f"group-{count}.wreck") as campaign:
        campaign.record("init", "Benchmark", game="lur-asko")
        campaign.record("add", "Crate", weight=50, count=count)
        hit = campaign.record("attack", "crate*", 5).entry
    with Campaign(after := shutil.copy(before, folder / f"amended-{count}.wreck")) as campaign:
        campaign.record("amend", hit, all=True, damage=9)
    return before, after


def measure(folder, count, rounds):
    paths = write(folder, count)
    for edition in ("--players", "--gm"):
        before, after = (
            min(metered(path, "export", "html", edition)[0] for _ in range(rounds))
            for path in paths
        )
        job = f"`export html {edition}` after `amend --all` of {count}"
        report(
            job, f"{after:.2f} s", "before it", f"{before:.2f} s", after / before, ("at most", 2)
        )
