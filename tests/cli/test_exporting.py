import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

LEFT_OUT = "This is the players' edition. To get what was left out, add --gm.\n"


@pytest.fixture(autouse=True)
def _campaign(wreck):
    wreck("init 'Épée 剣' --game lur-asko", "session", "add Idol --weight 1 --hidden")


def shell(*words, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-c", "from cli.main import main; main()", *words]
    return subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment, check=False
    )


def test_an_export_to_a_file_says_what_it_wrote(wreck):
    head = wreck("verify")["head"]
    assert wreck.text("export html -o a.html") == f"Exported 2 entries to a.html.\n{LEFT_OUT}"
    for_gm = wreck.text("export html -o a.html --gm --force")
    assert for_gm.endswith(f"the GM's edition, with every secret.\nHead: {head}\n")
    assert "Nothing was left out" in wreck.text("export html -o b.html --session 0")
    assert wreck("export csv -o a.csv --session 0") == {
        "format": "csv",
        "edition": "players",
        "left_out": False,
        "path": "a.csv",
        "entries": 1,
        "head": "",
        "warnings": [],
        "rescued": False,
        "text": None,
    }


@pytest.mark.parametrize("where", ["", "-o -", "-o /dev/stdout"])
def test_standard_output_gets_the_export_alone_and_warnings_go_beside_it(wreck, where):
    code, out, err = wreck.run(f"export jsonl --players {where}")
    assert code == 0
    assert [json.loads(line).get("entry") for line in out.splitlines()] == [None, 1, 2]
    warning = "Warning: This history is partial, so it is no backup: it cannot be imported.\n"
    assert err == warning + LEFT_OUT


def test_a_json_answer_carries_the_text(wreck):
    answer = wreck("export markdown")
    assert (answer["edition"], answer["left_out"], answer["path"]) == ("players", True, None)
    assert answer["text"] == wreck.text("export markdown")


def test_an_export_is_for_the_players_unless_the_gm_asks(wreck):
    assert "Idol" not in wreck.text("export markdown")
    assert "Idol" in wreck.text("export markdown --gm")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("export markdwn", "did you mean markdown?"),
        ("export", "needs FORMAT"),
        ("export obsidian", "needs a path"),
        ("export csv --players --gm", "do not go together"),
        ("export csv --session 2", "There is no session 2"),
        ("export csv -o campaign.wreck", "is the campaign itself"),
        ("-c none.wreck export jsonl -o out.jsonl", "There is no campaign"),
        ("-c none.wreck export obsidian -o vault", "There is no campaign"),
    ],
)
def test_a_refused_export_writes_nothing(wreck, line, words):
    assert words in wreck.refused(line)
    assert [each.name for each in Path().iterdir()] == ["campaign.wreck"]


def test_in_a_script_an_export_prints_in_its_turn_and_only_after_the_commit(wreck):
    Path("good").write_text("note before\nexport markdown\nnote after")
    out = wreck.text("run good")
    assert out.index("#4 ") < out.index("# Épée 剣") < out.index("**#4**") < out.index("#5 ")
    Path("bad").write_text("export markdown\nexport csv -o log.csv\nattack nothing 1")
    assert "Line 3" in wreck.refused("run bad")
    assert not Path("log.csv").exists()
    wreck.run("run bad --keep-going")
    assert Path("log.csv").exists()


def test_standard_output_is_utf8_whatever_the_locale():
    assert shell("export", "markdown", PYTHONIOENCODING="ascii").stdout.startswith(
        "# Épée 剣\n".encode()
    )


def test_a_closed_standard_output_is_refused(wreck, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert "Standard output is closed" in wreck.refused("export csv")


def test_a_reader_that_has_left_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = shell("export", "csv", stdout=pipe)
    assert (done.returncode, done.stderr) == (141, b"")
