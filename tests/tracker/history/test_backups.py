"""`backup`, `restore`, and the rescue of a damaged campaign. None of them may lose a file."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import ANY

import pytest

from events import codec, log
from events.database import waiting
from tests.databases import sql, tamper
from tests.permissions import is_private
from tests.postgres_server import PASSWORD
from tracker import Refusal, quote

FILE = Path("campaign.wreck")
JOURNAL = Path("campaign.wreck-journal")
ASIDE = "campaign.wreck.2026-03-14.replaced"


def folder():
    return {each.name: each.read_bytes() for each in Path().iterdir() if each.is_file()}


def played(campaign):
    campaign.record("add", "Door", weight=50)
    campaign.record("attack", "door", 5)
    return campaign


@pytest.fixture
def gm(start):
    return played(start())


@contextmanager
def in_mid_write():
    """A write too large for its cache: the file holds entries that were never committed."""
    with closing(sqlite3.connect(FILE, isolation_level=None)) as database:
        last = log.StoredEntry(*database.execute("SELECT *, max(number) FROM log").fetchone()[:3])
        database.executescript("PRAGMA cache_size = 1; BEGIN")
        for number in range(last.number + 1, 200):
            entry = codec.parse(last.number, last.text) | {"number": number, "batch": number}
            last = log.chain(last, json.dumps(entry))
            database.execute("INSERT INTO log VALUES (?, ?, ?)", last)
        database.execute("UPDATE objects SET name = hex(zeroblob(99999))")
        yield


def copy_without_its_journal():
    with in_mid_write():
        torn = FILE.read_bytes()
    FILE.write_bytes(torn)


def copy_after_a_write_into_free_pages():
    """Such a write does not lengthen the file, and every entry of it can be read."""
    sql(str(FILE), "CREATE TABLE filler AS SELECT zeroblob(999999)", "DROP TABLE filler")
    copy_without_its_journal()


def zero_the_logs_page():
    data = FILE.read_bytes()
    at = data.index(b'{"number":2,') // 4096 * 4096
    FILE.write_bytes(data[:at] + bytes(4096) + data[at + 4096 :])


DAMAGE = {
    "altered": lambda: tamper(str(FILE), "UPDATE log SET text = 'x' WHERE number = 3"),
    "end lost": lambda: tamper(str(FILE), "DELETE FROM log WHERE number = 3"),
    "cut short": lambda: FILE.write_bytes(FILE.read_bytes()[:8192]),
    "page lost": zero_the_logs_page,
    "torn": copy_without_its_journal,
    "torn within": copy_after_a_write_into_free_pages,
}
each_damage = pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)


def test_a_backup_is_dated_and_overwrites_nothing(wreck, gm):
    Path("usb").mkdir()
    FILE.chmod(0o600)
    made = [wreck(line)["path"] for line in ("backup", "backup", "backup usb", "backup mine")]
    dated = "campaign.wreck.2026-03-14"
    assert made == [f"{dated}.bak", f"{dated}-2.bak", str(Path(f"usb/{dated}.bak")), "mine"]
    assert wreck("-c mine verify")["head"] == gm.verify().head
    assert is_private("mine")
    Path("stale-journal").touch()
    before = folder()
    for taken in ("mine", FILE, "stale"):
        assert "overwrites nothing" in wreck.refused(f"backup {taken}")
    assert "Cannot write" in wreck.refused("backup no/such/folder")
    assert "no campaign" in wreck.refused("-c none.wreck backup")
    assert folder() == before


@pytest.mark.parametrize("make", ["backup good", "export jsonl -o good"])
def test_a_restore_sets_the_old_file_aside(wreck, gm, make):
    head = wreck(make)["head"]
    gm.record("rest")
    before = folder()
    restored = wreck("restore good")
    assert restored == {
        "entries": 3,
        "head": head,
        "set_aside": str(Path(ASIDE).absolute()),
        "warnings": [ANY],
    }
    assert folder() == before | {ASIDE: before[FILE.name], FILE.name: FILE.read_bytes()}
    assert gm.record("note", "An open campaign goes on in the restored file").entry == 4
    assert wreck(f"restore {ASIDE}")["set_aside"].endswith("2026-03-14-2.replaced")
    assert gm.view().log()[-1].type == "rest"


@pytest.mark.parametrize("left", ["the file", "junk", "nothing"])
def test_a_stale_journal_is_not_played_into_a_restored_backup(wreck, gm, left):
    head = gm.backup("good").head
    gm.record("attack", "door", 7)
    with in_mid_write():
        crashed = folder()
    JOURNAL.write_bytes(crashed[JOURNAL.name])
    FILE.write_bytes(crashed[FILE.name] if left == "the file" else b"junk")
    if left == "nothing":
        FILE.unlink()

    wreck("restore good")

    assert not JOURNAL.exists()
    assert (gm.verify().ok, gm.verify().head) == (True, head)
    if left == "the file":
        assert wreck(f"-c {ASIDE} verify")["entries"] == 4


@each_damage
def test_damage_leads_to_restore_and_replaces_no_backup(wreck, gm, damage):
    head = wreck("export jsonl -o good")["head"]
    damage()
    before = folder()

    for line in ("verify", "backup", "export jsonl -o good --force"):
        code, _, err = wreck.run(line)
        assert (code, "restore" in err) == (1, True), line
    assert folder() == before
    for line in ("export jsonl", "export jsonl -o rescue"):
        code, _, err = wreck.run(line)
        assert (code, err.startswith("Warning: ")) == (1, True)
    assert json.loads(Path("rescue").read_text().splitlines()[0])["rescued"]

    wreck("restore good")
    assert (gm.verify().ok, gm.verify().head) == (True, head)
    assert Path(ASIDE).read_bytes() == before[FILE.name]


def test_a_rescue_is_never_imported_as_sound(wreck, gm):
    copy_after_a_write_into_free_pages()
    rescue = gm.export("jsonl", "rescue")
    assert (rescue.rescued, rescue.entries > 3) == (True, True)
    for line in ("-c a.wreck import rescue", "-c b.wreck restore rescue"):
        assert "a command that never finished" in wreck(line)["warnings"][0]


@each_damage
def test_a_damaged_copy_is_not_restored(wreck, gm, damage):
    gm.close()
    sound = FILE.read_bytes()
    damage()
    FILE.rename("bad")
    FILE.write_bytes(sound)
    before = folder()
    assert "use another copy or backup" in " ".join(wreck.refused("restore bad").split())
    assert folder() == before


def test_what_is_no_backup_of_the_campaign_is_not_restored(wreck, gm, start):
    start(location="other")
    gm.export("jsonl", "partial", players=True)
    gm.export("csv", "sheet")
    before = folder()
    for name, cause in {
        "other": "another campaign",
        "partial": "partial",
        "sheet": "neither a campaign nor a history",
        "missing": "missing",
        FILE: "the campaign itself",
    }.items():
        assert cause in wreck.refused(f"restore {name}")
    assert folder() == before


def test_a_restore_waits_for_a_writer_and_is_no_part_of_a_transaction(gm, connect, monkeypatch):
    monkeypatch.setattr(waiting, "LOCK_TIMEOUT", 0.1)
    shutil.copy(FILE, "good")
    with gm.transaction():
        gm.record("rest")
        with pytest.raises(Refusal, match="Another program has kept"):
            connect().restore("good")
        for job in (gm.backup, gm.restore):
            with pytest.raises(Refusal, match="A transaction cannot hold"):
                job("good")
    assert (gm.verify().entries, folder().keys()) == (4, {FILE.name, "good"})


def test_postgresql_is_backed_up_to_a_file_and_restored_to_an_empty_schema(wreck, start, schema):
    head = played(start(location=schema)).verify().head
    path = wreck(f"-c {schema} backup")["path"]
    assert path == f"{schema.partition('=')[2]}.wreck.2026-03-14.bak"
    assert PASSWORD.encode() not in Path(path).read_bytes()
    assert "nothing is replaced" in wreck.refused(f"-c {schema} restore {path}")
    name = schema.partition("=")[2]
    sql(schema, f"ALTER SCHEMA {name} RENAME TO {name}_old")
    assert wreck(f"-c {schema} restore {path}", f"-c {schema} verify")["head"] == head


@each_damage
def test_a_damaged_copy_is_not_merged(gm, connect, damage):
    gm.backup("ours.wreck")
    gm.close()
    damage()
    with pytest.raises(Refusal, match="damaged"):
        connect("ours.wreck").merge(FILE)


def test_the_merge_of_a_rescue_warns(gm, connect):
    gm.backup("ours.wreck")
    copy_after_a_write_into_free_pages()
    gm.export("jsonl", "rescue")
    assert "never finished" in connect("ours.wreck").merge("rescue").warnings[0]


def test_a_restore_says_how_to_get_later_entries_back(gm):
    backup = gm.backup().path
    assert gm.restore(backup).warnings == []
    gm.record("note", "Tonight")

    restored = gm.restore(backup)

    [warning] = restored.warnings
    assert "went on to #4" in warning
    assert f"merge {quote(restored.set_aside)}`" in warning
    assert [each.type for each in gm.merge(restored.set_aside).told] == ["note"]


def test_a_campaign_that_is_cut_short_still_refuses_another_campaigns_backup(gm, connect):
    other = connect("other.wreck", seed=2)
    other.record("init", "Other", game="lur-asko")
    gm.close()
    FILE.write_bytes(FILE.read_bytes()[:40_000])

    with pytest.raises(Refusal, match="a backup of another campaign"):
        connect().restore("other.wreck")


def test_a_rescue_with_an_altered_entry_says_how_to_keep_those_before_it(gm, connect):
    gm.close()
    FILE.write_bytes(FILE.read_bytes().replace(b'"total":5', b'"total":6'))
    connect().export("jsonl", "rescue.jsonl")

    with pytest.raises(Refusal, match="line 4") as refusal:
        connect().restore("rescue.jsonl")
    assert "delete this line and all after it" in refusal.value.hint


@pytest.mark.parametrize("save", ["backup kept", "export jsonl -o kept"])
def test_a_restored_campaign_undoes_a_merge_as_one(wreck, connect, location, save):
    wreck("-c gm.wreck init Test --game lur-asko", "-c gm.wreck backup laptop.wreck")
    wreck("-c laptop.wreck add Door --weight 5", "-c laptop.wreck attack door 1")
    wreck("-c gm.wreck merge laptop.wreck", f"-c gm.wreck {save}")

    restored = connect(location)
    restored.restore("kept")

    assert restored.record("undo").summary == "Undid #2 and #3: a merge."
    assert restored.view().objects() == []
