"""`ships` and the board of a fleet against its `status`: `python -m tests.benchmarks.ships`."""

import random
import tempfile
from decimal import Decimal
from functools import partial
from pathlib import Path

from cli.output.answers import reply_to
from events import model
from tests.benchmarks import history
from tests.benchmarks.table import medians, ms, report
from tests.web_server import Client, serving_process
from tracker import Campaign, Request

SHIPS, PARTS = 20, 50


def events(entries):
    """Every part is a wall, and about 200 of the hits leave a hole."""
    dice, hole = random.Random(1), {"hole_roll": {"total": 7}}
    yield model.Init(format=model.FORMAT, id="benchmark", name="Benchmark", game="lur-asko")
    for ship in range(SHIPS):
        for part in range(PARTS):
            stats, value = {"kind": "wall", "critical": 30}, Decimal(100)
            yield model.Add(name=f"Wall {part}", part_of=f"Ship {ship}", value=value, game=stats)
    for number in range(entries - SHIPS * PARTS):
        damage = model.Roll(1 if number % (entries // 200) else 35)
        yield model.Attack(object=dice.randint(2, SHIPS * PARTS + 1), damage=damage, game=hole)


def measure(folder, entries, rounds):
    for count in sorted({2000, max(entries, 2000)}):
        history.write_events(
            path := folder / f"fleet-{count}.wreck", ((e, {}) for e in events(count))
        )
        with (
            Campaign(path) as campaign,
            serving_process(path, folder.absolute()) as served,
            Client(served.gm_url) as gm,
        ):
            took = medians(
                rounds,
                status=partial(text, campaign, Request("status", {"all": True})),
                ships=partial(text, campaign, Request("ships")),
                note=partial(campaign.record, "note", "So that the board is made anew"),
                board=partial(gm.get, ""),
            )
        for job, name in (("`ships`", "ships"), ("the board", "board")):
            title, ratio = f"{job} of 20 ships, at {count:,} entries", took[name] / took["status"]
            report(
                title, ms(took[name]), "`status --all`", ms(took["status"]), ratio, ("at most", 1.3)
            )


def text(campaign, request):
    return reply_to(campaign, request).text


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as name:
        measure(Path(name), 100_000, 15)
