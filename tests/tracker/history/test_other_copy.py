"""The other copy of a merge: where it may be, what is refused, and that it is only read."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from events import log
from tracker import Refusal

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1"


def files():
    return {path.name: path.read_bytes() for path in Path().glob("laptop*")}


def tamper(*statements):
    with closing(sqlite3.connect("laptop.wreck", isolation_level=None)) as database:
        database.executescript("DROP TRIGGER log_no_update; DROP TRIGGER log_no_delete;")
        for statement in statements:
            database.execute(*statement)


@pytest.fixture
def laptop(start, connect):
    """Each copy has an entry #3 of its own."""
    ours = start()
    ours.record("add", "Rifle", weight=8)
    shutil.copy("campaign.wreck", "laptop.wreck")
    ours.record("attack", "rifle", 1)
    theirs = connect("laptop.wreck")
    theirs.record("attack", "rifle", 2)
    return theirs


def test_a_history_is_merged(laptop, connect):
    laptop.export("jsonl", "laptop.jsonl")

    assert connect().merge("laptop.jsonl").entries == [4]
    assert connect().merge("laptop.wreck").entries == []


def test_a_campaign_on_postgresql_is_merged_from_and_into(laptop, connect, schema):
    laptop.export("jsonl", "laptop.jsonl")
    served = connect(schema)
    served.import_file("laptop.jsonl")

    assert connect().merge(schema).entries == [4]
    assert served.merge("campaign.wreck").entries == [4]

    assert connect().view().explain(4).origin.copy == served.location
    assert served.view().object("rifle").damage == 3
    assert served.record("undo").changes[0].after.damage == 2
    assert served.verify().ok
    with served.transaction():
        assert served.merge(schema).entries == []


def test_a_released_campaign_is_merged_and_its_outdated_tables_are_left_alone(connect):
    for name in ("campaign.wreck", "laptop.wreck"):
        Path(name).write_bytes(gzip.decompress((RELEASED / "gaft.wreck.gz").read_bytes()))
    before, ours = files(), connect()
    ours.record("note", "Rain")

    assert ours.merge("laptop.wreck").entries == []
    assert files() == before


@pytest.mark.usefixtures("laptop")
def test_a_journal_that_a_crash_left_is_played_back_in_private(connect):
    with closing(sqlite3.connect("laptop.wreck", isolation_level=None)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN")
        database.executemany("INSERT INTO log VALUES (?, zeroblob(9000), '')", [(4,), (5,), (6,)])
        for suffix in ("", "-journal"):
            shutil.copy(f"laptop.wreck{suffix}", f"laptop-crashed.wreck{suffix}")
    before = files()
    assert len(before["laptop-crashed.wreck"]) > len(before["laptop.wreck"])

    assert connect().merge("laptop-crashed.wreck").entries == [4]
    assert files() == before


def test_another_campaign_is_refused(laptop, start):
    start(location="other.wreck").export("jsonl", "other.jsonl")

    for other in ("other.wreck", "other.jsonl"):
        with pytest.raises(Refusal, match=f"{other} is another campaign"):
            laptop.merge(other)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("UPDATE log SET text = replace(text, 'Rifle', 'Rifles')", "Entry #2 was altered"),
        ("DELETE FROM log WHERE number = 3", "Entry #3 is missing"),
    ],
)
@pytest.mark.usefixtures("laptop")
def test_a_broken_chain_is_refused(connect, statement, cause):
    tamper([statement])

    with pytest.raises(Refusal, match=f"laptop.wreck is damaged. {cause}"):
        connect().merge("laptop.wreck")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"object":2', '"object":3', "laptop.wreck: Entry #3 cannot be read: it refers to #3"),
        ("attack/1", "attack/9", "laptop.wreck: Entry #3 cannot be read: its type"),
        ('"total":2}', '"total":-2}', "its damage is negative"),
        ('"Test"', '"Text"', "Entry #1 of laptop.wreck is not that of this copy"),
    ],
)
@pytest.mark.usefixtures("laptop")
def test_a_sound_chain_of_unsound_entries_is_refused(connect, old, new, cause):
    with closing(sqlite3.connect("laptop.wreck")) as database:
        texts = [text for (text,) in database.execute("SELECT text FROM log ORDER BY number")]
    stored = log.START
    chained = [stored := log.chain(stored, text.replace(old, new)) for text in texts]
    tamper(*(("UPDATE log SET text = ?2, hash = ?3 WHERE number = ?1", each) for each in chained))

    with pytest.raises(Refusal, match=cause):
        connect().merge("laptop.wreck")


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("gear.csv", "neither a campaign nor a history"),
        ("missing.wreck", "cannot be read"),
        (".", "cannot be read"),
        ("", "no place for a campaign"),
    ],
)
def test_what_is_no_campaign_is_refused(laptop, other, cause):
    Path("gear.csv").write_text("name,weight\nRope,1\n" * 20, encoding="utf-8")

    with pytest.raises(Refusal, match=cause):
        laptop.merge(other)
    assert not Path("missing.wreck").exists()
