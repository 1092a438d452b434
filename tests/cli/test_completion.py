"""Completion, as asked by the shells and in the shells themselves."""

import shutil
from pathlib import Path

import pytest

from tests.terminal import Terminal

SHELLS = {
    "bash": (["--norc"], 'eval "$(wreck completion bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -uD; eval "$(wreck completion zsh)"'),
    "fish": (["--no-config"], "set fish_autosuggestion_enabled 0; wreck completion fish | source"),
}


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game lur-asko", 'add "Kit\'s $(touch x) Bow" --weight 9 --holder Kit')
    wreck("add 'North Door' --kind door --critical 9", "attack door 1")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("wreck rep", ["repair", "repairs"]),
        ("wreck attack do", ["North Door"]),
        ("wreck attack 'North D", ["North Door"]),
        ("wreck attack --by Kit North\\ ", ["North Door"]),
        ("wreck attack door 5 --heat --h", ["--hole-roll", "--help"]),
        ("wreck amend 4 --dr", ["--drive", "--dry-run"]),
        ("wreck set door --unset wei", ["weight"]),
        ("wreck add x --kind s", ["security-door"]),
        ("wreck give door ", ["Kit"]),
        ("wreck hit north d", ["Door"]),
        ("wreck hit holder:", ["holder:Kit"]),
        ("wreck hit door 1 -b K", ["Kit"]),
        ("wreck void l", ["last"]),
        ("wreck rules rea", ["readings"]),
        ("wreck -c absent.wreck attack ", []),
        ("wreck nonsense ", []),
        ("wreck run ", [""]),
        ("wreck -c ", [""]),
    ],
)
def test_what_is_suggested(wreck, line, expected):
    assert wreck.run(["completion", "bash", f"--line={line}"]).out.splitlines() == expected


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_completes_names_as_plain_text(shell, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    flags, setup = SHELLS[shell]
    Path("night.txt").write_text("attack door 9")
    with Terminal(shell, *flags, HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as terminal:
        terminal.type(f"{setup}; echo re''ady\r")
        terminal.shows("ready")
        for keys, completed, rest, answer in [
            ("wreck attack Nor\t", "Door", "2", "North Door is hit for 2"),
            ("wreck attack Kit\t", "Bow", "3", "Kit's $(touch x) Bow takes 3"),
            ("wreck attack holder:K\t", "holder:Kit", "1", "takes 1"),
            ("wreck run nig\t", "night.txt", "", "North Door is broken open"),
        ]:
            terminal.type(keys)
            terminal.shows(completed, line=True)
            terminal.type(f"{rest}\r")
            assert terminal.shows(answer)
    assert not Path("x").exists()
