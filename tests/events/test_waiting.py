"""Who waits for whom. A reader holds no writer up, and a wait is announced and can be ended."""

import io
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from events import log
from events.database import snapshot, waiting
from projections.store import Store
from tracker.games import registry


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(snapshot, "LOOK_SECONDS", 0.002)
    monkeypatch.setattr(waiting, "LOCK_TIMEOUT", 10)


@pytest.fixture
def gm(start, location):
    gm = start(location=location)
    gm.record("add", "Door", weight=50)
    return gm


@pytest.mark.parametrize("players", [False, True])
def test_a_question_lets_writers_in_and_answers_as_of_its_start(
    gm, connect, location, monkeypatch, players
):
    def write_first(*arguments):
        monkeypatch.setattr(log, "fetch", fetch)
        gm.record("attack", "door", 5)
        gm.record("void", 2)
        gm.rebuild()
        return fetch(*arguments)

    view, fetch = connect(location, players=players).view(), log.fetch
    before = view.log()
    monkeypatch.setattr(log, "fetch", write_first)
    assert view.log() == before
    assert gm.verify().entries == 4
    assert view.log() != before


@pytest.mark.parametrize(
    "job",
    [
        lambda campaign: campaign.verify(),
        lambda campaign: campaign.backup(),
        lambda campaign: campaign.export("markdown", io.BytesIO()),
        lambda campaign: campaign.export("jsonl", io.BytesIO()),
    ],
    ids=["verify", "backup", "markdown", "jsonl"],
)
def test_a_long_job_lets_writers_in(gm, connect, location, job):
    entries, written = gm.verify().entries, []
    reader = connect(location, progress=lambda *_: written.append(gm.record("attack", "door", 1)))
    answer = job(reader)
    assert written
    assert getattr(answer, "ok", True)
    assert (answer.entries, True) == (entries, gm.verify().ok)
    assert gm.view().object("door").damage == len(written)


def test_an_export_keeps_no_writer_waiting_at_all(start, connect, monkeypatch):
    monkeypatch.setattr(snapshot, "LOOK_SECONDS", 60)  # longer than a writer would wait
    gm, written = start(), []
    connect(progress=lambda *_: written.append(gm.record("rest"))).export("csv", io.BytesIO())
    assert written


@pytest.mark.posix("symbolic links")
def test_a_read_through_a_link_to_the_file_lets_a_writer_in(start):
    gm = start()
    Path("link").symlink_to("campaign.wreck")
    with closing(Store("link", registry.of_campaign)) as store, store.read() as tx:
        assert gm.record("rest").entry == 2
        assert log.head(tx.connection).number == 1


def test_a_read_that_has_ended_does_not_look_at_the_journal(start, monkeypatch):
    gm, looks = start(), []
    monkeypatch.setattr(snapshot, "LOOK_SECONDS", 0.001)
    gm.view().overview()
    monkeypatch.setattr(os.path, "lexists", looks.append)
    time.sleep(0.15)
    assert looks == []


def test_a_wait_is_announced_once_and_has_an_end(wreck, gm, monkeypatch):
    monkeypatch.setattr(waiting, "SILENT_SECONDS", 0.01)
    monkeypatch.setattr(waiting, "LOCK_TIMEOUT", 0.3)
    with gm.transaction():
        gm.record("rest")
        code, out, err = wreck.run("note late")
    assert (code, out) == (1, "")
    assert err.startswith(f"Waiting for another program that is using {gm.location}.")
    assert (err.count("Waiting"), err.count("Error: Another program has kept")) == (1, 1)
    assert wreck.run("note now").err == ""


def test_a_wait_for_the_other_copy_of_a_merge_is_announced(start, connect, monkeypatch):
    monkeypatch.setattr(waiting, "SILENT_SECONDS", 0.01)
    other = start().backup().path
    with closing(sqlite3.connect(other, isolation_level=None)) as client:
        client.execute("BEGIN EXCLUSIVE")
        assert connect(waiting=lambda _: client.rollback()).merge(other).merged == []


@pytest.mark.parametrize(
    "lock", [["BEGIN IMMEDIATE"], ["BEGIN EXCLUSIVE"], ["BEGIN", "SELECT * FROM log"]]
)
def test_a_wait_for_a_sql_client_ends_at_ctrl_c_or_when_it_lets_go(
    start, connect, monkeypatch, lock
):
    """The wait is in Python, or `waiting` could not be called while the lock is still held."""
    monkeypatch.setattr(waiting, "SILENT_SECONDS", 0.05)
    start()

    def ctrl_c(_location):
        if client.in_transaction:
            raise KeyboardInterrupt

    impatient = connect(waiting=ctrl_c)
    with closing(sqlite3.connect("campaign.wreck", isolation_level=None)) as client:
        for statement in lock:
            client.execute(statement).fetchall()
        with pytest.raises(KeyboardInterrupt):
            impatient.record("note", "given up")
        patient = connect(waiting=lambda _: client.rollback())
        assert patient.record("rest").entry == 2
    assert impatient.record("rest").entry == 3


def test_a_reader_on_postgresql_does_not_wait_for_a_writer(start, connect, schema):
    gm = start(location=schema)
    with gm.transaction():
        gm.record("rest")
        assert connect(schema).view().overview().entries == 1


@pytest.mark.parametrize("is_given_up", [False, True])
def test_a_read_is_copied_through_a_small_cache(start, monkeypatch, is_given_up):
    """A large one would fill with the whole file, in each of a server's connections."""

    def cache_size():
        return sqlite3.Cursor(file).execute("PRAGMA cache_size").fetchone()[0]

    def backup(*arguments, **options):
        during.append(cache_size())
        read.has_ended = is_given_up
        sqlite3.Connection.backup(file, *arguments, **options)

    with closing(snapshot.connect(f"file:{start().location}")) as file:
        file.executescript("PRAGMA cache_size = 8000; BEGIN; PRAGMA user_version")
        read, during = snapshot.Read(file), []
        monkeypatch.setattr(file, "backup", backup)
        read.move_to_snapshot()
        assert (during, cache_size(), file.in_transaction) == ([100], 8000, is_given_up)
        read.end()
