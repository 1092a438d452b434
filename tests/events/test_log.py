"""The log on both databases: what it holds, what it refuses, and what `verify` finds."""

import hashlib
import json

import pytest

from events import log
from tests.databases import REFUSED, sql, tamper


@pytest.fixture(autouse=True)
def _four_entries(wreck, location):  # noqa: ARG001
    wreck("init Épée --game lur-asko", "add urn --weight 4 --value 0.10", "attack urn 2d6", "rest")


def forge(location, change):
    """Append an entry as another release might: entry 3 again, changed, and correctly chained."""
    *_, third, last = map(log.StoredEntry._make, sql(location, "SELECT * FROM log ORDER BY number"))
    stored = json.loads(third.text) | {"number": 5, "batch": 5}
    change(stored)
    link = log.chain(last, json.dumps(stored))
    sql(location, f"INSERT INTO log VALUES (5, '{link.text}', '{link.hash}')")


def test_an_entry_is_stored_as_documented(location):
    assert sql(location, "SELECT text FROM log WHERE number = 2")[0][0] == (
        '{"number":2,"type":"add/1","time":"2026-03-14T19:30:00Z","author":"gm","batch":2,'
        '"event":{"name":"urn","value":"0.1","game":{"weight":"4"}}}'
    )


def test_every_face_is_stored_even_of_a_die_that_was_not_needed(location):
    event = json.loads(sql(location, "SELECT text FROM log WHERE number = 3")[0][0])["event"]
    for roll in (event["damage"], event["game"]["hole_roll"]):
        assert (roll["dice"], len(roll["faces"]), sum(roll["faces"])) == ("2d6", 2, roll["total"])


def test_each_hash_covers_the_one_before_and_the_text(wreck, location):
    previous = ""
    for text, stored in sql(location, "SELECT text, hash FROM log ORDER BY number"):
        previous = hashlib.sha256(f"{previous}\n{text}".encode()).hexdigest()
        assert stored == previous
    assert wreck("verify")["head"] == previous


def test_the_database_itself_refuses_to_change_the_log(wreck, location):
    replace = "INSERT INTO log VALUES (2, '', '') ON CONFLICT (number) DO UPDATE SET text = ''"
    own = "TRUNCATE log" if "://" in location else "INSERT OR REPLACE INTO log VALUES (2, '', '')"
    for statement in ("UPDATE log SET text = ''", "DELETE FROM log", replace, own):
        with pytest.raises(REFUSED, match="append-only"):
            sql(location, statement)
    assert wreck("verify")["entries"] == 4


@pytest.mark.parametrize(
    ("edits", "entry", "cause"),
    [
        (["UPDATE log SET text = replace(text, 'urn', 'vat')"], 2, "#2 was altered"),
        (["UPDATE log SET text = 'junk' WHERE number = 1"], 1, "#1 was altered"),
        (["UPDATE log SET hash = 'beef' WHERE number = 4"], 4, "#4 was altered"),
        (["DELETE FROM log WHERE number = 3"], 3, "#3 is missing"),
        (["DELETE FROM log WHERE number = 4"], 4, "#4 is missing from the end"),
        (
            [
                "UPDATE log SET number = 10 - number WHERE number IN (2, 3)",
                "UPDATE log SET number = number - 5 WHERE number > 4",
            ],
            2,
            "#2 is out of order",
        ),
    ],
)
def test_verify_names_the_first_bad_entry(wreck, location, edits, entry, cause):
    tamper(location, *edits)
    printed = wreck.run("verify --json")
    verdict = json.loads(printed.out)
    assert (printed.code, verdict["ok"], verdict["entry"]) == (1, False, entry)
    assert cause in printed.err


def test_a_lost_end_is_not_papered_over(wreck, location):
    head = wreck("verify")["head"]
    tamper(location, "DELETE FROM log WHERE number = 4")
    assert "once reached #4" in wreck.refused("status")
    assert wreck("rebuild", "verify")["entries"] == 3
    assert "No entry has the hash" in wreck.refused(f"verify --head {head}")


def test_an_earlier_head_stays_in_the_chain(wreck):
    head = wreck("verify")["head"]
    assert wreck("rest", f"verify --head {head.upper()}")["ok"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda e: e.update(type="attack/2"), "attack/2"),
        (lambda e: e.update(mood="grim"), "unknown field mood"),
        (lambda e: e["event"].update(angle=3), "unknown field angle"),
        (lambda e: e["event"]["game"].update(cursed=True), "unknown field cursed"),
        (lambda e: e["event"].update(miss="false"), "not of type bool"),
        (lambda e: e["event"].update(object=True), "not of type int"),
        (lambda e: e["event"].pop("object"), "lacks the field"),
        (lambda e: e.update(type="act/1", event={"object": 2, "verb": "melt"}), "no verb"),
        (lambda e: e.update(type="house-rule/1", event={"name": "x", "value": "y"}), "field x"),
        (lambda e: e.update(type="void/1", event={"targets": [9]}), "not an earlier entry"),
    ],
)
def test_what_this_release_cannot_read_is_refused_before_anything_is_written(
    wreck, location, change, cause
):
    forge(location, change)
    error = wreck.refused("attack urn 1")
    assert "Entry #5" in error
    assert cause in error
    assert "upgrade Wreckage" in error
    assert sql(location, "SELECT (SELECT count(*) FROM log), count(*) FROM entries") == [(5, 4)]


@pytest.mark.parametrize(
    ("old", "new"), [('"format":1', '"format":2,"more":0'), ("lur-asko", "chess")]
)
def test_a_newer_format_or_game_asks_for_an_upgrade(wreck, location, old, new):
    tamper(location, f"UPDATE log SET text = replace(text, '{old}', '{new}')")
    for command in ("status", "rest", "rebuild"):
        assert "upgrade Wreckage" in wreck.refused(command)


def test_an_entry_that_the_tables_have_not_seen_is_taken_in(wreck, location):
    forge(location, lambda e: e["event"].update(damage={"total": 3}))
    assert wreck("status urn")["damage"] >= 3
    assert wreck("verify")["entries"] == 5


def test_the_announced_result_is_a_record_that_replay_never_reads(wreck, location):
    forge(
        location,
        lambda e: e.update(event=e["event"] | {"damage": {"total": 3}}, result={"dealt": 99}),
    )
    explained = wreck("explain 5")
    assert (explained["result"]["dealt"], explained["original_result"]) == (3, {"dealt": 99})
    assert "dealt 99 (now dealt 3)" in wreck.text("explain 5")
