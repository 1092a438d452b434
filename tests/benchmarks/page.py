"""How quickly the HTML chronicle is exported, and how quickly it answers in headless Chromium."""

import statistics

from tests import browsers
from tests.benchmarks import history
from tests.benchmarks.processes import metered
from tests.benchmarks.table import figure, report

LOADED_MS = 960

LOADED = "return performance.getEntriesByType('navigation')[0].loadEventEnd"
INPUT = """
const [selector, value] = arguments, field = document.querySelector(selector);
const start = performance.now();
field.value = field.max ? Math.round(value * field.max) : value;
field.dispatchEvent(new Event("input", { bubbles: true }));
return new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))
    .then(() => ({ took: performance.now() - start, sinceOpening: performance.now() }));
"""


def measure(folder, objects, entries, rounds):
    history.write(path := folder / "chronicle.wreck", objects, entries)
    html = folder / "chronicle.html"
    for edition in ("--gm", "--players"):
        export = ("export", "html", edition, "-o", html, "--force")
        runs = [(metered(path, "rebuild")[0], *metered(path, *export)) for _ in range(rounds)]
        rebuild, took, megabytes = map(statistics.median, zip(*runs, strict=True))
        job = f"`export html {edition}`, {entries:,} entries on {objects} objects"
        ours = f"{took:.1f} s and {megabytes:.0f} MB, for {html.stat().st_size / 1e6:.1f} MB"
        report(job, ours, "`rebuild`", f"{rebuild:.1f} s", took / rebuild, ("at most", 3))
    if not browsers.missing("chromium"):
        visits = [timings(html) for _ in range(rounds)]
        loaded, first, jump, search = map(statistics.median, zip(*visits, strict=True))
        limit, ratio = f"{LOADED_MS} ms", loaded / LOADED_MS
        report("loading its page", f"{loaded:,.0f} ms", "the limit", limit, ratio, ("at most", 1))
        figure("from opening it until a jump of the slider is drawn", f"{first:,.0f} ms")
        figure("a jump of the slider, to the next frame (median of 40)", f"{jump:,.0f} ms")
        figure("the first search, to the next frame", f"{search:,.0f} ms")


def timings(path):
    """Milliseconds to load, until the first jump is drawn, for a later jump, and to search."""
    with browsers.launch("chromium") as browser, browser.open(path.absolute().as_uri()) as page:
        jumps = [page.run(INPUT, "#slider", (0.5 + step * 0.37) % 1) for step in range(40)]
        search = page.run(INPUT, "#search", '"crate 7"')
        loaded = page.run(LOADED)
    jump = statistics.median(each["took"] for each in jumps)
    return loaded, jumps[0]["sinceOpening"], jump, search["took"]
