"""Time imports of 10,000 rows: `python -m tests.benchmarks.imports`."""

import random
import statistics
import tempfile
from pathlib import Path

from openpyxl import Workbook

from tests.benchmarks.processes import metered
from tests.benchmarks.table import report
from tracker import Campaign

SECONDS, MEGABYTES = 6, 200


def _files(folder, count):
    """The same inventory as CSV, as xlsx and as a note's table."""
    dice, rows = random.Random(1), [["Item", "Owner", "Qty", "Weight", "Value"]]
    for number in range(count):
        weight = f"{dice.randint(1, 400) / 4} lb"
        price = f"{dice.randint(1, 99)} {dice.choice(['gp', 'sp', 'cp'])}"
        rows.append([f"Crate {number}", f"Porter {number % 20}", dice.randint(1, 9), weight, price])
    lines = [",".join(map(str, row)) for row in rows]
    (sheet := folder / "gear.csv").write_text("\n".join(lines))
    table = [f"| {line.replace(',', ' | ')} |" for line in lines]
    table.insert(1, "|---" * len(rows[0]) + "|")
    (note := folder / "gear.md").write_text("\n".join(table))
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(xlsx := folder / "gear.xlsx")
    return {"CSV": sheet, "xlsx": xlsx, "Markdown": note}


def measure(folder, count, rounds):
    for kind, file in _files(folder, count).items():
        runs = []
        for number in range(rounds):
            with Campaign(path := folder / f"import-{kind}-{number}.wreck") as campaign:
                campaign.record("init", "Benchmark", game="lur-asko")
            runs.append(metered(path, "import", file))
        took, peak = map(statistics.median, zip(*runs, strict=True))
        job, within = f"`import` of {count:,} rows of {kind}", ("at most", 1)
        report(job, f"{took:.1f} s", "the limit", f"{SECONDS} s", took / SECONDS, within)
        report(job, f"{peak:.0f} MB", "the limit", f"{MEGABYTES} MB", peak / MEGABYTES, within)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as name:
        measure(Path(name), 10_000, 3)
