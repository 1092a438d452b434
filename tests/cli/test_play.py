"""The prompt, in a real terminal."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.terminal import Terminal


@pytest.fixture
def _campaign(wreck):
    wreck("init Meridian --game lur-asko", "session Boarders")
    wreck(
        'add "Kit\'s Long Bow" --weight 9 --holder Kit',
        "add 'North Door' --kind door --critical 9 --ship Gull",
    )


@pytest.fixture
def table(_campaign):
    with Terminal("wreck", "play") as terminal:
        terminal.shows("wreck>", line=True)
        yield terminal


@pytest.mark.posix("a pseudo-terminal")
def test_an_encounter_with_no_quoting_traps(table):
    assert table.shows("Meridian | session 1: Boarders | #4 Added North Door")
    table.type("attack kit's 2d1*2 --note $50\r")
    assert table.shows("#5   Kit's Long Bow takes 4 damage")
    table.type("explain #5\r")
    assert table.shows("Note      $50")
    assert table.shows("| #5 Kit's Long Bow takes 4")
    table.type("quit\r")
    assert table.exit_code() == 0


@pytest.mark.posix("a pseudo-terminal")
def test_tab_completes_commands_names_options_and_choices(table):
    for keys, line in [
        ("rep\t", "wreck> repair"),
        (" bo\t", 'repair "Kit\'s Long Bow"'),
        ("--wh\t", "--where"),
        ("fi\t", "--where field"),
        ("--by \t", "--by Kit"),
        ("\x15hit --by=Ki\t", "wreck> hit --by=Kit"),
        ("\x15ship-\t", "wreck> ship-repair"),
        ("\t", "ship-repair Gull"),
        ('\x15status "North D\t', 'wreck> status "North Door"'),
    ]:
        table.type(keys)
        assert table.shows(line, line=True)


@pytest.mark.posix("a pseudo-terminal")
def test_no_mistake_ends_it_and_it_sees_what_others_log(wreck, table):
    table.type('attack "door\r')
    assert table.shows("quotation mark is not closed")
    table.type("play\r")
    assert table.shows("cannot be used inside a prompt")
    table.shows("wreck>", line=True)
    table.type("half a lin\x03")
    wreck("attack door 9")  # it would wait if the prompt held a lock
    table.type("passages\r")
    assert table.shows("North Door  size unknown")
    table.shows("wreck>", line=True)
    table.type("\x04")
    assert table.exit_code() == 0


@pytest.mark.posix("a pseudo-terminal")
def test_ctrl_c_ends_a_wait_for_a_lock_and_gives_the_prompt_back(table):
    with closing(sqlite3.connect("campaign.wreck", isolation_level=None)) as client:
        client.execute("BEGIN EXCLUSIVE")
        table.type("\r")
        assert table.shows("Waiting for another program")
        table.type("\x03")
        assert table.shows("Another program is using the campaign.")


@pytest.mark.posix("a pseudo-terminal")
def test_history_outlives_the_process_and_is_private(table):
    table.type("roll 41+1\rquit\r")
    assert table.exit_code() == 0
    with Terminal("wreck", "play") as again:
        again.shows("| #4")
        again.type("\x1b[A\x1b[A")
        assert again.shows("roll 41+1", line=True)
    assert Path(".config/wreckage/history").stat().st_mode & 0o077 == 0


@pytest.mark.usefixtures("_campaign")
@pytest.mark.parametrize(("environment", "styled"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.posix("a pseudo-terminal")
def test_a_terminal_gets_colour_and_bars_unless_no_color(environment, styled):
    with Terminal("wreck", "status", **environment) as terminal:
        assert terminal.exit_code() == 0
        assert (b"\x1b[" in terminal.raw, "░".encode() in terminal.raw) == (styled, styled)


@pytest.mark.usefixtures("_campaign")
@pytest.mark.posix("a pseudo-terminal")
def test_a_long_job_shows_its_progress_on_a_terminal():
    Path("script").write_text("roll 1\n" * 3000)
    with Terminal("sh", "-c", "wreck run script > out") as terminal:
        assert terminal.shows("Working")
        assert terminal.exit_code() == 0


@pytest.mark.usefixtures("_campaign")
def test_from_a_pipe_it_takes_a_command_a_line(wreck, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"nonsense\n\nattack kit's 1\n")))
    assert "#5   Kit's Long Bow takes 1" in wreck.text("play")
