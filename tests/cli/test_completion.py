"""Completion, as asked by the shells and in the shells themselves."""

import shutil
from pathlib import Path

import pytest

from tests.terminal import Terminal

LINE_START = "\x01"  # Ctrl-A
SHELLS = {
    "bash": (["--norc"], 'eval "$(wreck completion bash)"'),
    "bash without compopt": (["--norc"], 'enable -n compopt; eval "$(wreck completion bash)"'),
    "zsh": (["-f"], 'autoload compinit; compinit -uD; eval "$(wreck completion zsh)"'),
    "fish": (["--no-config"], "set fish_autosuggestion_enabled 0; wreck completion fish | source"),
}


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init Test --game lur-asko", 'add "Kit\'s $(touch x) Bow" --weight 9 --holder Kit')
    wreck("add 'North Door' --kind door --critical 9", "attack door 1")
    wreck("add 'Bay 2: Aft: Hatch' --weight 9")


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
        ("wreck add x --kind=s", ["--kind=security-door"]),
        ("wreck export html --output=", [""]),
        ("wreck --campaign=ca", [""]),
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


@pytest.mark.parametrize(
    ("before", "replacing", "expected"),
    [
        ("wreck hit ", "Bay", ["Bay 2: Aft: Hatch"]),
        ("wreck hit Bay\\ 2:", "", [" Aft: Hatch"]),
        ("wreck hit bay\\ 2:\\ aft:", "\\ h", [" Hatch"]),
        ("wreck hit '", "Bay 2: A", ["Bay 2: Aft: Hatch"]),
        ("wreck hit Aft:", "", []),
        ("wreck add x --kind=", "wa", ["wall"]),
        ('wreck hit door 1 --by="', "K", ["Kit"]),
        ("wreck export html --output=", "ni", [""]),
    ],
)
def test_bash_is_given_only_the_part_that_it_replaces(wreck, before, replacing, expected):
    asked = ["completion", "bash", f"--line={before}{replacing}", f"--replacing={replacing}"]
    assert wreck.run(asked).out.splitlines() == expected


@pytest.mark.parametrize("setting", SHELLS)
@pytest.mark.posix("a pseudo-terminal")
def test_a_shell_completes_names_as_plain_text(setting, tmp_path):
    shell = setting.split()[0]
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    flags, setup = SHELLS[setting]
    Path("night.txt").touch()
    with Terminal(shell, *flags, HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)) as terminal:
        terminal.type(f"{setup}; echo re''ady\r")
        terminal.shows("ready")
        cases = [
            ("wreck attack 'Kit\t", "Bow'", "Kit's $(touch x) Bow"),
            ("wreck attack Kit\t", "Bow", "Kit's $(touch x) Bow"),
            ("wreck attack Bay\\ 2:\\ A\t", "Hatch", "Bay 2: Aft: Hatch"),
            ("wreck add Keep --critical 9 --kind=wa\t", "=wall", "--kind=wall"),
            ("wreck export csv --output=nig\t", "=night.txt", "--output=night.txt"),
        ]
        for number, (keys, completed, word) in enumerate(cases):
            terminal.type(keys)
            terminal.shows(completed, line=True)
            terminal.type(f"{LINE_START}printf '<%s>{number}' \r")
            assert terminal.shows(f"<{word}>{number}")
    assert not Path("x").exists()
