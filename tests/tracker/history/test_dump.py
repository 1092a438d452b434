"""A history carries a campaign out and back in, unchanged, however the campaign was played."""

import io
import json
import shlex
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events import log
from projections.store import Store
from tracker import Game, Refusal
from tracker.games import registry
from tracker.history.dump import dump as write_history


def dump(location="campaign.wreck", progress=None):
    out = io.BytesIO()
    with closing(Store(str(location), registry.of_campaign, progress)) as store:
        return write_history(store, out), out.getvalue()


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def tamper(statement, *values):
    with closing(sqlite3.connect("campaign.wreck")) as database, database:
        database.execute("DROP TRIGGER IF EXISTS log_no_update")
        database.execute("DROP TRIGGER IF EXISTS log_no_delete")
        database.execute(statement, values)


@pytest.fixture
def small(start):
    campaign = start()
    campaign.record("add", "Épée 剣", weight=3)
    campaign.record("attack", "épée", 2, note="\x1b[2J \x7f \x9b \u2028 \u2029 end")
    campaign.record("rest")
    return campaign


@pytest.fixture
def large(start):
    campaign = start()
    campaign.record("add", "Crate", weight=3, count=600)
    campaign.close()
    return Path("campaign.wreck").read_bytes()


def test_a_history_is_a_header_and_each_entrys_stored_text(small):
    dumped, data = dump()

    header, *lines = records(data)
    head = small.verify().head
    assert dumped == (4, head, [])
    assert header == {
        "wreckage": "history",
        "format": 1,
        "name": "Test",
        "game": "lur-asko",
        "entries": 4,
        "head": head,
    }
    with closing(sqlite3.connect("campaign.wreck")) as database:
        stored = database.execute("SELECT number, hash, text FROM log").fetchall()
    assert [tuple(line.values()) for line in lines] == stored


@pytest.mark.usefixtures("small")
def test_no_control_character_is_written_raw():
    assert dump()[1].decode().replace("\n", "").isprintable()


@pytest.mark.usefixtures("large")
def test_progress_rises_to_the_end():
    told = []
    dump(progress=lambda done, total: told.append(done / total))
    assert told == sorted(told)
    assert told[0] < 0.5
    assert told[-1] == 1


def test_a_slow_reader_keeps_no_writer_waiting_and_gets_a_whole_history(small, connect):
    class Slow(io.BytesIO):
        def write(self, data):
            small.record("note", "meanwhile")
            return super().write(data)

    with closing(Store("campaign.wreck", registry.of_campaign)) as store:
        dumped = write_history(store, out := Slow())

    assert connect("copy.wreck").import_file(io.BytesIO(out.getvalue())).result == {
        "entries": 4,
        "head": dumped.head,
    }


@pytest.mark.usefixtures("small")
@pytest.mark.parametrize(
    ("statement", "entries", "warning"),
    [
        ("UPDATE log SET text = replace(text, '2', '9') WHERE number = 3", 4, "#3 was altered"),
        ("UPDATE log SET text = x'ff00fe' WHERE number > 1", 4, "#2 was altered"),
        ("UPDATE log SET text = '[]' WHERE number = 1", 4, "#1 was altered"),
        ("DELETE FROM log WHERE number = 2", 3, "#2 is missing"),
        ("DELETE FROM log", 0, "#1 is missing"),
    ],
)
def test_an_edited_campaign_is_exported_with_a_warning(statement, entries, warning):
    tamper(statement)

    dumped, data = dump()

    assert dumped.entries == entries == len(records(data)) - 1
    assert len(dumped.warnings) == 1
    assert warning in dumped.warnings[0]


@pytest.mark.usefixtures("small")
@pytest.mark.parametrize(("old", "new"), [("rest/1", "rest/2"), ('"batch"', '"mood":1,"batch"')])
def test_a_newer_releases_entry_is_exported_with_a_warning(old, new):
    *_, third, fourth = records(dump()[1])
    newer = log.chain(log.StoredEntry(**third), fourth["text"].replace(old, new))
    tamper("UPDATE log SET text = ?, hash = ? WHERE number = 4", newer.text, newer.hash)

    dumped, data = dump()

    assert records(data)[-1]["text"] == newer.text
    assert "Entry #4 cannot be read" in dumped.warnings[0]


def page_of(data, number):
    return data.index(b'{"number":%d,"type"' % number) // 4096 * 4096


def test_what_is_left_of_a_truncated_file_can_be_imported(large, connect):
    whole = records(dump()[1])
    Path("campaign.wreck").write_bytes(large[: page_of(large, 400)])

    dumped, data = dump()

    assert 380 < dumped.entries < 400
    assert records(data)[1:] == whole[1 : dumped.entries + 1]
    assert len(dumped.warnings) == 1
    assert f"entry #{dumped.entries + 1} on" in dumped.warnings[0]
    assert connect("copy.wreck").import_file(io.BytesIO(data)).result["head"] == dumped.head


def test_a_file_cut_in_the_middle_of_a_page_gives_every_page_before_it(large):
    whole = records(dump()[1])
    Path("campaign.wreck").write_bytes(large[: page_of(large, 400) + 2000])

    dumped, data = dump()

    assert records(data)[1:381] == whole[1:381]
    assert dumped.warnings


def test_every_entry_is_saved_when_the_list_of_tables_is_lost(large):
    whole = records(dump()[1])
    at = large.index(b"CREATE TRIGGER log_no_update", 4096) // 4096 * 4096
    Path("campaign.wreck").write_bytes(large[:at] + bytes(4096) + large[at + 4096 :])

    dumped, data = dump()

    assert records(data)[1:] == whole[1:]
    assert dumped.warnings


def test_entries_beyond_a_damaged_page_are_saved(large):
    at = page_of(large, 300)
    Path("campaign.wreck").write_bytes(large[:at] + bytes(4096) + large[at + 4096 :])

    dumped, data = dump()

    lost = sorted(set(range(1, 602)) - {line["number"] for line in records(data)[1:]})
    assert len(lost) == large[at : at + 4096].count(b'{"number":')
    assert f"entry #{lost[0]} is the first that cannot be read" in dumped.warnings[0]


@pytest.mark.parametrize("game", Game.names())
def test_each_games_demo_comes_back_the_same(game, wreck, connect):
    for line in Game.named(game).demo().splitlines():
        if not line.startswith("#"):
            wreck.run(shlex.split(line))
    dumped, data = dump()

    (copy := connect("copy.wreck")).import_file(io.BytesIO(data))

    assert dumped.entries > 5
    assert dump("copy.wreck") == (dumped, data)
    assert told(copy) == told(connect())


names = st.sampled_from(["Lamp", "Door", "Épée 剣"])
numbers = st.integers(1, 12)
words = st.text(max_size=8)


def command(name, /, *arguments, **options):
    return st.tuples(
        st.just(name), st.tuples(*arguments), st.fixed_dictionaries({}, optional=options)
    )


play = st.lists(
    st.one_of(
        command("add", names, critical=numbers, weight=numbers, holder=words, hidden=st.booleans()),
        command("attack", names, st.sampled_from([1, 30, "2d6"]), after=numbers, note=words),
        command("set", names, name=words, value=st.decimals(0, 99, places=2)),
        command("repair", names),
        command("remove", names),
        command("rest", hours=numbers),
        command("session", words),
        command("house-rule", st.just("partial-drive"), st.just("half"), after=numbers),
        command("amend", numbers, damage=numbers, object=names),
        command("void", numbers, dispute=numbers),
        command("rewind", numbers),
        command("undo"),
        command("redo"),
        command("dispute", numbers, words),
        command("resolve", numbers, words),
    ),
    min_size=4,
    max_size=14,
)


def carry_out(campaign, script):
    with campaign.transaction():
        for name, arguments, options in script:
            with suppress(Refusal):
                campaign.record(name, *arguments, **options)


def told(campaign):
    view = campaign.view()
    return view.overview(), view.log(last=None), view.objects()


@settings(max_examples=12)
@given(before=play, after=play)
def test_export_then_import_gives_the_same_campaign_and_again_after_more_play(
    start, connect, before, after
):
    with TemporaryDirectory(dir=".") as folder:
        first, second, third = (Path(folder, name) for name in "abc")
        original, copy, again = start(location=first), connect(second), connect(third)
        opening = [("add", ("Lamp",), {"weight": 5}), ("attack", ("Lamp", 3), {})]
        carry_out(original, opening + before)

        copy.import_file(io.BytesIO(dump(first)[1]))
        assert told(copy) == told(original)

        carry_out(original, after)
        carry_out(copy, after)
        again.import_file(io.BytesIO(dump(second)[1]))
        assert dump(third) == dump(first)
        assert told(again) == told(original)
        for campaign in (original, copy, again):
            campaign.close()
