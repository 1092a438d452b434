"""What only a file can do wrong."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from events.database.sqlite import file_uri
from tracker import Refusal

removes_an_open_file = pytest.mark.posix("removing an open file")


@pytest.mark.parametrize(
    ("replace", "entries"),
    [
        pytest.param(Path.replace, 3, id="renamed over", marks=removes_an_open_file),
        pytest.param(shutil.copyfile, 3, id="copied over"),
        pytest.param(
            lambda _, at: Path(at).unlink(), None, id="deleted", marks=removes_an_open_file
        ),
    ],
)
@pytest.mark.parametrize("commands_after", [0, 1])
def test_a_transaction_whose_file_is_replaced_is_refused(start, replace, entries, commands_after):
    campaign, other = start(), start(location="other.wreck")
    other.record("add", "Crate", weight=1, count=2)
    other.close()
    theirs = Path("other.wreck").read_bytes()

    def interrupted():
        with campaign.transaction():
            campaign.record("note", "before")
            replace(Path("other.wreck"), "campaign.wreck")
            for _ in range(commands_after):
                campaign.record("note", "after")

    with pytest.raises(Refusal, match="was replaced while the command ran"):
        interrupted()
    assert not Path("campaign.wreck-journal").exists()
    if entries:
        assert Path("campaign.wreck").read_bytes() == theirs
        assert campaign.record("rest").entry == entries + 1


@pytest.mark.parametrize("name", [r"\\nas\games\c.wreck", r"C:\My games\50% #1?.wreck"])
@pytest.mark.posix("names that Windows forbids")
def test_sqlite_is_given_a_windows_path_as_it_is(name):
    """Here such a path is the name of one file, which SQLite finds only if nothing was changed."""
    Path(name).touch()
    with closing(sqlite3.connect(file_uri(PureWindowsPath(name)), uri=True)) as database:
        database.execute("CREATE TABLE found (x)")
    assert Path(name).stat().st_size


@pytest.mark.posix("names that Windows forbids")
def test_a_path_may_begin_with_two_slashes(start, tmp_path):
    assert start(location=f"/{tmp_path}/é?.wreck").verify().ok
    assert Path("é?.wreck").exists()
