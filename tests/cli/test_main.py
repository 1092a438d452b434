"""The real process, in surroundings that go wrong."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.databases import sql

WRECK = str(Path(sys.executable).with_name("wreck"))
CAMPAIGN = Path("campaign.wreck")


@pytest.fixture(autouse=True)
def _campaign(wreck, monkeypatch):
    wreck("init Test --game lur-asko", "add 'Épée 剣' --weight 4", "attack épée 3")
    monkeypatch.delenv("WRECK_DEBUG")


def process(*words, prefix=(), **settings):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    done = subprocess.run([*prefix, WRECK, *words], check=False, **pipes | settings)
    assert "Traceback" not in done.stderr
    assert "a bug" not in done.stderr
    return done


@pytest.fixture
def ordinary():
    """Run `wreck` bound by file permissions, as root is not."""
    is_root = os.name == "posix" and os.geteuid() == 0
    if is_root and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to give up its right to every file")
    drop = ["setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search"]
    yield lambda *words: process(*words, prefix=drop if is_root else ())
    Path().chmod(0o700)


@pytest.mark.parametrize(
    ("locked", "mode"),
    [(CAMPAIGN, 0o444), pytest.param(Path(), 0o555, marks=pytest.mark.posix("file modes"))],
)
def test_a_read_only_campaign_still_answers_and_exports(ordinary, locked, mode):
    sql(str(CAMPAIGN), "DROP TABLE objects")
    before = CAMPAIGN.read_bytes()
    locked.chmod(mode)
    assert "3/8 damage" in ordinary("status").stdout
    assert "Épée 剣" in ordinary("export", "markdown").stdout
    refusal = ordinary("rest")
    assert (refusal.returncode, "read-only" in refusal.stderr) == (1, True)
    assert CAMPAIGN.read_bytes() == before


@pytest.mark.posix("file modes")
def test_a_folder_or_file_that_may_not_be_read(ordinary):
    Path("locked").mkdir(mode=0)
    CAMPAIGN.chmod(0)
    assert "Permission denied" in ordinary("-c", "locked/x.wreck", "status").stderr
    assert "Permission denied" in ordinary("-c", "locked/x", "init", "T", "--game=lur-asko").stderr
    assert "may not read" in ordinary("status").stderr
    Path("locked").chmod(0o700)


@pytest.mark.parametrize("keep_going", [[], ["--keep-going"]])
@pytest.mark.posix("a limit on a file's size")
def test_a_full_disk_loses_nothing_and_acknowledges_nothing(wreck, keep_going):
    import resource

    def fill():
        room = CAMPAIGN.stat().st_size + 8192
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = process("run", "-", *keep_going, input=f"note {'x' * 9000}\n" * 9, preexec_fn=fill)
    assert (done.returncode, done.stdout) == (1, "")
    assert "is full" in done.stderr
    assert wreck("verify")["entries"] == 3
    assert wreck("rest")["entry"] == 4


def test_a_truncated_file_is_named_and_left_as_it_is(wreck):
    CAMPAIGN.write_bytes(remains := CAMPAIGN.read_bytes()[:20_000])
    for command in ("status", "rest", "verify", "rebuild", "init T --game lur-asko"):
        assert "damaged or cut short" in wreck.refused(command)
    assert CAMPAIGN.read_bytes() == remains


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ("notes.txt", "not a Wreckage campaign"),
        (".", "is a folder"),
        ("no/such/x", "No such file"),
        ("''", "no place"),
    ],
)
def test_a_place_that_cannot_hold_a_campaign(wreck, place, cause):
    Path("notes.txt").write_text("Buy rope.\n" * 50)
    assert cause in wreck.refused(f"-c {place} init T --game lur-asko")
    assert Path("notes.txt").read_text() == "Buy rope.\n" * 50


@pytest.mark.parametrize("sync", [shutil.move, shutil.copy2])
def test_a_file_that_a_syncing_folder_replaces_is_picked_up(wreck, connect, sync):
    campaign = connect()
    shutil.copy(CAMPAIGN, "theirs")
    wreck("-c theirs add pot --weight 1")
    campaign.record("rest")
    sync("theirs", CAMPAIGN)
    assert campaign.record("attack", "pot", 1).entry == 5
    assert wreck("verify")["ok"]
    assert not list(Path().glob("*journal"))


@pytest.mark.parametrize("words", [["attack", "épée", "1"], ["export", "markdown"]])
def test_a_closed_pipe_ends_quietly(words):
    reader, writer = os.pipe()
    os.close(reader)
    done = process(*words, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")


@pytest.mark.posix("/dev/full")
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
def test_an_answer_that_cannot_be_printed_says_that_the_entry_was_logged(wreck):
    with Path("/dev/full").open("w") as full:
        assert "was carried out" in process("rest", stdout=full).stderr
    assert wreck("verify")["entries"] == 4


def test_pipes_are_utf_8_whatever_the_code_page():
    windows = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}}
    assert "Épée 剣" in process("status", **windows).stdout
    assert "Łuk" in process("status", "Łuk", **windows).stderr
    assert "Added Łuk" in process("play", input="\ufeffadd Łuk --weight 2\n", **windows).stdout


def test_a_piped_line_that_is_not_utf_8_is_refused():
    assert "not text" in process("play", input="note café\n", encoding="latin-1").stderr


@pytest.mark.posix("arguments that are bytes")
def test_bytes_that_are_not_text_are_refused_at_the_door():
    assert "not text" in process("note", b"caf\xe9", env=os.environ | {"PYTHONUTF8": "1"}).stderr


def test_logging_loads_no_library_that_it_does_not_need():
    done = process("attack", "épée", "1", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "sqlalchemy" in loaded
    assert not loaded & {"rich", "prompt_toolkit", "jinja2", "psycopg", "sqlalchemy.orm"}
