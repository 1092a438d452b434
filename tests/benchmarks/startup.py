"""What a command costs when Wreckage is installed from a wheel, and against its first release.

`python -m tests.benchmarks.startup` measures this alone. It needs the project's git history.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.table import medians, ms, report

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "c409fc2"
FLOOR = """
import sys, attrs, cattrs, click, sqlalchemy as sa
with sa.create_engine("sqlite:///" + sys.argv[1]).connect() as connection:
    connection.execute(sa.text("SELECT max(number) FROM log")).all()
"""


def python(folder, *words):
    """A job that runs Python in a folder, whose packages come first."""
    command = [sys.executable, *map(str, words)]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    settings = {"cwd": folder, "env": environment, "stdout": subprocess.DEVNULL}
    return lambda: subprocess.run(command, check=True, **settings)


def installed(source, target, objects):
    """Install a wheel of some source, start a campaign with it, and give its `wreck`."""
    python(source, "-m", "pip", "install", "-q", "--no-deps", "--target", target, ".")()

    def wreck(*words):
        return python(target, "-c", "from cli.main import main; main()", *words)

    wreck("init", "Benchmark", "--game", "lur-asko")()
    wreck("add", "Crate", "--weight", 90_000, "--count", objects)()
    return wreck


def measure(folder, objects, rounds):
    folder = folder.resolve()
    (first := folder / "first").mkdir()
    archive = subprocess.check_output(["git", "archive", FIRST_RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=first, check=True)
    ours = installed(ROOT, folder / "installed", objects)
    theirs = installed(first, folder / "first-installed", objects)

    hit, floor = (
        ("attack", "crate 7", "2d6"),
        python(folder / "installed", "-c", FLOOR, "campaign.wreck"),
    )
    took = medians(rounds, floor=floor, ours=ours(*hit), theirs=theirs(*hit))
    job, ratio = "`wreck attack`, from a wheel", took["ours"] / took["floor"]
    report(
        job,
        ms(took["ours"]),
        "four imports and a SELECT",
        ms(took["floor"]),
        ratio,
        ("at most", 1.2),
    )

    lines = 3 * objects
    script = folder / "lines.txt"
    script.write_text(
        "".join(f'attack "Crate {n % objects + 1}" 5 --by Pirate\n' for n in range(lines))
    )
    long = medians(min(rounds, 3), ours=ours("run", script), theirs=theirs("run", script))
    now, then = ((long[name] - took[name]) / lines for name in ("ours", "theirs"))
    times = f"{now * 1000:.2f} ms", f"{then * 1000:.2f} ms"
    report(
        "a line of `run`",
        times[0],
        f"commit {FIRST_RELEASE}",
        times[1],
        now / then,
        ("at most", 1.5),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as name:
        measure(Path(name), 1000, 25)
