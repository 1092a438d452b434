"""What reaches the terminal."""

import os
from pathlib import Path

import pytest
from rich.cells import cell_len

from cli.output.screen import Screen

LONG = "The Most Ancient and Honourable 剣 of the Western Marches " * 3


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game lur-asko")


def test_a_hit_is_a_sentence_and_then_the_arithmetic(wreck):
    wreck("add Hull --kind wall --critical 30")
    assert wreck.text("attack hull 95 --by Kit --with charge") == (
        "#3   Kit blows a hole in Hull with the charge: passage size 16.\n"
        "     95 damage reaches critical (30) 3 times. The hole's size is 2d6 [2, 2] = 4,\n"
        "     doubled twice.\n"
    )


@pytest.mark.parametrize(
    "command", ["status", "status id:2", "passages", "repairs", "log", "explain 4", "rules"]
)
def test_long_names_wrap_within_80_columns(wreck, command):
    wreck(
        f"add '{LONG}' --weight 9 --holder '{LONG}'", f"add '{'W' * 200}' --kind wall --critical 1"
    )
    wreck("attack id:2 20 --also id:3")
    assert max(map(cell_len, wreck.text(command).splitlines())) <= 80


def test_a_users_text_cannot_steer_the_terminal_or_pass_for_an_entry(wreck):
    wreck("add '[bold]{name} :fire:[/]' --weight 9")
    assert wreck.run(["note", "\x1b[2J\x9bone\n#9 two\u202e"]).code == 0
    assert "[bold]{name} :fire:[/]" in wreck.text("status")
    assert "[bold]{name} :fire:[/] takes 1 damage" in wreck.text("attack bold 1")
    assert "#3   Note: \\x1b[2J\\x9bone\n     #9 two\\u202e.\n" in wreck.text("log")


def test_cancelled_entries_are_marked_even_without_colour(wreck):
    wreck("rest", "undo")
    assert "#2   4-hour rest. [cancelled]" in wreck.text("log")


@pytest.mark.parametrize(
    ("share", "bar"),
    [(0, "....."), (0.001, "#...."), (0.6, "###.."), (0.999, "####."), (7, "#####")],
)
def test_a_bar_is_empty_or_full_only_when_it_truly_is(share, bar):
    assert Screen().bar(share, 5) == bar


def test_a_device_that_passes_for_a_terminal_gets_plain_text(monkeypatch):
    """NUL does that on Windows."""
    with Path(os.devnull).open("w") as device:
        monkeypatch.setattr(device, "isatty", lambda: True)
        assert Screen.of(device) == Screen()
