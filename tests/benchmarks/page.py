"""How quickly the HTML chronicle answers, in headless Chromium."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
LOADED = "performance.getEntriesByType('navigation')[0].loadEventEnd"
DRAG = """async (share) => {
    const slider = document.getElementById("slider"), start = performance.now();
    slider.value = Math.round(share * slider.max);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
}"""


def timings(path):
    """Milliseconds, by what was done."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        ) as browser,
    ):
        page = browser.new_page()
        page.goto(path.absolute().as_uri())
        drags = [page.evaluate(DRAG, step * 0.37 % 1) for step in range(40)]
        return {
            "Loading the page": page.evaluate(LOADED),
            "A jump of the slider, to the next frame (median of 40)": statistics.median(drags),
        }
