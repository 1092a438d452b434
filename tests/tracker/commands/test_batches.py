"""What holds for every command that spans several objects."""

import io
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.table import GAMES, Table
from tracker import Refusal

COMMANDS = [
    ("attack", ["tag:kit", "2d6"], {}),
    ("attack", ["kara arrow", 3], {"qty": 2}),
    ("again", [], {}),
    ("override", ["holder:kara"], {"status": "disabled"}),
    ("repair", ["holder:*"], {"cost": 3, "paid_by": "Tom"}),
    ("override", ["holder:kara"], {"status": "intact"}),
    ("use", ["kara arrow", 2], {}),
    ("gain", ["kara arrow", 3], {}),
    ("give", ["kara arrow", "Smith"], {"qty": 1}),
    ("give", ["kara arrow", "Smith"], {"qty": 2}),
    ("sell", ["kara arrow"], {"qty": 1}),
    ("copy", ["kara pack"], {"to": "Pirate 1-2"}),
    ("party", [["Kara", "Smith"]], {}),
    ("hide", ["tag:kit"], {}),
    ("reveal", ["tag:kit"], {}),
    ("set", ["smith arrow"], {"in_": "kara pack", "tag": "spare"}),
    ("give", ["kara pack", "Smith"], {}),
    ("session", [], {}),
    ("amend", [3], {"paid": 4}),
    ("settle", [], {}),
    ("sell", ["holder:pirate 1"], {}),
    ("remove", ["holder:pirate*"], {}),
]
"""In this order, each is accepted after `equip`."""

quick = settings(max_examples=5, phases=[Phase.generate])
in_two_games = pytest.mark.parametrize("game", ["lur-asko", "deadstar"])
_files = count()


def equip(table):
    table("add", "Pack", holder="Kara", value=40, tag="kit", part_of="Gull")
    table("add", "Arrow", in_="pack", qty=12, value=2, paid=9)
    table("add", "Hat", holder="Smith", value=20, tag="kit")
    return table


@contextmanager
def fresh(start, game):
    with start(game, f"{next(_files)}.wreck") as campaign:
        yield equip(Table(campaign))


def state(table):
    view = table.view()
    return view.objects(), view.party(), view.ledger()


def play(table, steps):
    """Try each command, at the end or backdated, and maybe a correction after it."""
    for (name, arguments, options), correction, number in steps:
        entry = 2 + number % (table.view().overview().entries - 1)
        with suppress(Refusal):
            table(
                name, *arguments, **options, **({"after": entry} if correction == "after" else {})
            )
        with suppress(Refusal):
            if correction in {"void", "rewind"} and entry > 4:
                table(correction, entry)
            elif correction == "amend":
                table("amend", entry, qty=1 + number % 12)
        yield


def steps_of(commands):
    corrections = st.sampled_from([None, "after", "void", "amend", "rewind"])
    step = st.tuples(st.sampled_from(commands), corrections, st.integers(0, 50))
    return st.lists(step, min_size=4, max_size=8)


@in_two_games
def test_each_command_can_be_tried_dry_undone_and_redone(start, game):
    table = equip(Table(start(game)))
    for name, arguments, options in COMMANDS:
        before = state(table)
        dry = table(name, *arguments, **options, dry_run=True)
        assert state(table) == before
        assert table(name, *arguments, **options).summary == dry.summary
        after = state(table)
        table("undo")
        assert state(table) == before
        table("redo")
        assert state(table) == after
    table("rewind", 4)
    assert table.view().objects() == table.view(4).objects()
    assert table.campaign.verify().ok


@pytest.mark.parametrize("game", ["lur-asko"])
def test_a_history_restores_on_each_database(start, connect, location, game):
    check_round_trip(equip(Table(start(game, location))), connect)


@pytest.mark.parametrize("game", GAMES)
def test_a_history_restores_in_each_game(start, connect, game):
    check_round_trip(equip(Table(start(game))), connect)


def check_round_trip(table, connect):
    for name, arguments, options in COMMANDS:
        table(name, *arguments, **options)
    table.campaign.export("jsonl", stream := io.BytesIO())
    restored = connect("restored.wreck")
    restored.import_file(io.BytesIO(stream.getvalue()))
    assert state(Table(restored)) == state(table)
    assert restored.view().log(last=None) == table.view().log(last=None)
    assert table.campaign.verify().ok


@pytest.mark.parametrize("game", GAMES)
@quick
@given(
    statuses=st.lists(st.sampled_from(["intact", "disabled", "destroyed"]), min_size=3, max_size=3),
    damage=st.integers(1, 40),
)
def test_a_group_command_equals_its_single_commands(start, game, statuses, damage):
    roll = {"roll": damage % 6 + 1} if game == "gaft" else {}
    commands = [
        ("attack", {"damage": damage, **roll}),
        ("repair", {"cost": 2}),
        ("set", {"value": 7}),
    ]
    with fresh(start, game) as together, fresh(start, game) as singly:
        for table in (together, singly):
            for target, status in enumerate(statuses, 2):
                table("override", f"id:{target}", status=status)
        for name, options in commands:
            with suppress(Refusal):
                together(name, "holder:*", **options)
            for target in (2, 3, 4):
                with suppress(Refusal):
                    singly(name, f"id:{target}", **options)
            assert together.view().objects() == singly.view().objects()


@in_two_games
@quick
@given(steps=steps_of(COMMANDS), last=st.lists(st.sampled_from(COMMANDS), min_size=3, max_size=3))
def test_one_undo_takes_any_batch_back(start, game, steps, last):
    with fresh(start, game) as table:
        list(play(table, steps))
        before = state(table)
        for name, arguments, options in last:
            try:
                table(name, *arguments, **options)
            except Refusal:
                continue
            table("undo")
            assert state(table) == before


@in_two_games
@quick
@given(steps=steps_of([each for each in COMMANDS if "kara arrow" in each[1]]))
def test_a_quantity_is_never_negative(start, game, steps):
    with fresh(start, game) as table:
        table("use", "arrow", 9)
        for _ in play(table, steps):
            assert min(table.column("quantity")) >= 0
        table("amend", 3, qty=1)
        assert min(table.column("quantity")) >= 0


@in_two_games
@quick
@given(steps=steps_of([*COMMANDS[3:5] * 4, ("ship-repair", ["gull"], {"cost": 5}), *COMMANDS[16:]]))
def test_the_ledgers_repairs_add_up_to_the_bill(start, game, steps):
    with fresh(start, game) as table:
        table("override", "holder:*", status="disabled")
        table("repair", "hat", cost=6)
        for _ in play(table, steps):
            view = table.view()
            repairs = {each.entry for each in view.log(last=None) if "repair" in each.type}
            lines = [each for each in view.ledger().lines if each.entry in repairs]
            assert sum(each.amount for each in lines) == view.repairs().spent
