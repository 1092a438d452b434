"""Which object, and which moment, a person means."""

import time
from datetime import UTC, date, datetime

import pytest

from tracker import Refusal


@pytest.fixture(autouse=True)
def _doors(wreck):
    wreck("init Test --game lur-asko")
    wreck(
        *(
            f"add '{name}' --weight 50"
            for name in ("North Door", "South Door", "Straße 7", "Doorknob")
        )
    )


@pytest.mark.parametrize(
    ("text", "meant"),
    [("NORTH  door", 2), ("sou", 3), ("'south d'", 3), ("STRASSE", 4), ("id:5", 5), ("doork", 5)],
)
def test_an_object_is_its_name_or_the_start_of_a_word_in_it(wreck, text, meant):
    assert wreck(f'attack "{text.strip(chr(39))}" 1')["object"]["id"] == meant


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("door", "could be North Door, South Door or Doorknob"),
        ("orth", "did you mean North Door?"),
        ("7", "write id:7"),
        ("id:9", "No object"),
    ],
)
def test_what_names_no_one_object_is_refused(wreck, text, error):
    assert error in wreck.refused(f"attack {text} 1")


def test_a_whole_name_beats_the_start_of_another(wreck):
    assert wreck("add Door --weight 1", "status door")["name"] == "Door"


def test_a_removed_objects_name_never_slides_to_another_object(wreck):
    wreck("add North --weight 1", "remove north")
    assert "has been removed" in wreck.refused("attack north 1")
    assert [each["entry"] for each in wreck("log north")] == [6, 7]
    assert wreck("add north --weight 2")["object"]["id"] == 8
    assert wreck("status north --at 6")["id"] == 6


@pytest.mark.parametrize("name", ["'north door'", "42", "'#2'", "id:3", "Crate --count 2"])
def test_a_name_in_use_or_like_a_number_is_refused(wreck, name):
    wreck("add 'Crate 2' --weight 1")
    wreck.refused(f"add {name} --weight 1")
    assert wreck("verify")["entries"] == 6


def test_past_names_serve_only_where_the_command_is_about_the_past(wreck):
    wreck("set north --name Gate")
    wreck.refused("attack north 1")
    assert wreck("attack north 1 --after 5")["object"]["name"] == "Gate"
    assert wreck("explain north")["name"] == "Gate"
    assert wreck("status gate --at 5")["name"] == "North Door"
    assert "did not exist" in wreck.refused("status south --at 2")
    assert wreck("status door --at 2")["id"] == 2


def test_a_correction_that_leaves_two_of_a_name_warns(wreck):
    warnings = wreck("remove doorknob", "add doorknob --weight 1", "void 6")["warnings"]
    assert "id:5 and id:7" in warnings[0]
    assert "id:5" in wreck.refused("attack doorknob 1")
    assert wreck("attack id:7 1")["object"]["damage"] == 1


def test_holders_and_ships_keep_one_spelling(wreck):
    wreck("set north --holder Kit --ship Gull")
    after = wreck("set south --holder KIT --part-of gull")["object"]
    assert (after["holder"], after["part_of"]) == ("Kit", "Gull")
    assert "did you mean Kit?" in wreck.refused("rest --holder kitt")
    assert "did you mean Gull?" in wreck.refused("status --ship gulk")


def test_a_session_ends_just_before_the_next_that_stands(wreck, connect):
    wreck("session", "rest", "session Two", "rest", "session", "rest", "void 10", "session")
    ends = [connect().view(f"session:{n}").overview().entries for n in range(4)]
    assert ends == [5, 7, 12, 13]
    assert "no session 4" in wreck.refused("status --at session:4")


@pytest.mark.posix("a change of time zone")
def test_a_date_is_the_end_of_that_local_day(connect, monkeypatch):
    late = connect(clock=lambda: datetime(2026, 3, 15, 3, tzinfo=UTC))
    late.record("rest")
    assert late.view(date(2026, 3, 14)).overview().entries == 5
    monkeypatch.setenv("TZ", "XXX+5")
    time.tzset()
    assert late.view("2026-03-14").overview().entries == 6
    with pytest.raises(Refusal, match="had not begun"):
        late.view("2026-03-13").objects()


@pytest.mark.parametrize(
    "ref", ["0", "6", "-1", "soon", "2026-02-30", "9999-12-31", "session:x", "9" * 30]
)
def test_a_moment_that_is_not_there_is_refused(wreck, ref):
    assert wreck.refused(f"status --at={ref}")


def test_a_past_name_follows_its_entry_to_the_object_that_it_was_amended_to(wreck):
    wreck("set north --name Gate", "amend 6 --object south", "set gate --name Hatch")
    assert wreck("explain gate")["name"] == "Hatch"
