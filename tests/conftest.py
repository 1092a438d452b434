"""Fixtures for every test: a fixed author, clock and dice, and two ways to drive a campaign."""

import gc
import json
import os
import shlex
import time
import uuid
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cli.app import TERMINAL_COMMANDS, run
from cli.terminal import state
from cli.terminal.running import run_line
from tests import databases, postgres_server
from tracker import Campaign

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Keep the garbage collector from walking every module, which takes a sixth of a run."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if os.name != "posix" and (marker := item.get_closest_marker("posix")):
        pytest.skip(f"needs a POSIX system, for {marker.args[0]}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a test that skips has failed."""
    report = yield
    if report.skipped and os.environ.get("WRECK_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


def evening():
    return datetime(2026, 3, 14, 19, 30, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _surroundings(monkeypatch, tmp_path):
    """Each test runs in an empty folder, as the GM, in UTC, with repeatable dice."""
    monkeypatch.chdir(tmp_path)
    for name in ("WRECK_CAMPAIGN", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {
        "WRECK_AUTHOR": "gm",
        "WRECK_SEED": "1",
        "WRECK_DEBUG": "1",
        "TZ": "UTC",
        "XDG_CONFIG_HOME": str(tmp_path / ".config"),
        "APPDATA": str(tmp_path / ".config"),
    }.items():
        monkeypatch.setenv(name, value)
    if hasattr(time, "tzset"):  # Windows reads TZ only as a process starts
        time.tzset()


@pytest.fixture
def connect():
    """Open a `Campaign`, by default the one that `wreck` uses, and close it after the test."""
    opened = []

    def connect(location="campaign.wreck", **settings):
        opened.append(
            Campaign(location, **{"author": "gm", "seed": 1, "clock": evening} | settings)
        )
        return opened[-1]

    yield connect
    for campaign in opened:
        campaign.close()


@pytest.fixture
def start(connect):
    """Start a campaign of a game, through the library."""

    def start(game="lur-asko", location="campaign.wreck"):
        campaign = connect(location)
        campaign.record("init", "Test", game=game)
        return campaign

    return start


@pytest.fixture(scope="session")
def server():
    """The URL of a PostgreSQL database that no other worker uses."""
    if shared := os.environ.get("WRECK_TEST_SERVER"):
        yield databases.new_database(shared)
    elif programs := postgres_server.postgres_programs():
        with postgres_server.postgres(programs) as url:
            yield url
    else:
        pytest.skip("PostgreSQL's initdb is not installed")


@pytest.fixture
def schema(server):
    """The URL of a campaign on PostgreSQL that does not exist yet."""
    return f"{server}?schema=c{uuid.uuid4().hex}"


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, monkeypatch, tmp_path):
    """A place for a campaign on each database in turn. `wreck` uses it."""
    on_file = request.param == "sqlite"
    place = str(tmp_path / "campaign.wreck") if on_file else request.getfixturevalue("schema")
    monkeypatch.setenv("WRECK_CAMPAIGN", place)
    return place


@pytest.fixture(scope="session")
def _launched():
    from tests import browsers

    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(browsers.launch(name)))


@pytest.fixture
def browser(request, _launched):
    """A running browser. Choose it with `browsers.in_browsers`."""
    from tests import browsers

    if missing := browsers.missing(request.param):
        pytest.skip(f"{request.param} needs {' and '.join(missing)}, which `.ci/run` installs")
    return _launched(request.param)


class Printed(NamedTuple):
    code: int
    out: str
    err: str


class Wreck:
    """The command line, in this process. A line is quoted as in a shell, without `wreck`."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, line):
        code = run(shlex.split(line) if isinstance(line, str) else line)
        return Printed(code, *self._capsys.readouterr())

    def at_prompt(self, line):
        """Run a line as `wreck play` does."""
        with closing(state.CliState(TERMINAL_COMMANDS, mode="prompt")) as at_prompt:
            answer = run_line(at_prompt, line)
            at_prompt.show(answer)
        return Printed(answer.exit_code, *self._capsys.readouterr())

    def __call__(self, *lines):
        """Run lines that must succeed, and give the last one's JSON answer."""
        for line in lines:
            printed = self.run(f"--json {line}")
            assert printed.code == 0, f"{line}\n{printed.err}"
        return json.loads(printed.out)

    def text(self, line):
        """What a line that must succeed prints."""
        printed = self.run(line)
        assert printed.code == 0, f"{line}\n{printed.err}"
        return printed.out

    def refused(self, line):
        """The error and hint of a line that must be refused."""
        printed = self.run(line)
        assert printed.code in {1, 2}, f"{line} was not refused:\n{printed.out}"
        assert printed.out == ""
        assert printed.err.startswith("Error: ")
        assert "\nHint: " in printed.err
        return printed.err


@pytest.fixture
def wreck(capsys, monkeypatch):
    timed = lambda location, **settings: Campaign(location, clock=evening, **settings)  # noqa: E731
    monkeypatch.setattr(state, "Campaign", timed)
    return Wreck(capsys)
