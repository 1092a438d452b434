"""`run`, and `demo`."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker import Game

SCRIPT = """init 'Épée' --game lur-asko

  # the party's gear
add "Kit's #1" --weight 9
wreck attack kit 5
"""


def run(wreck, script, options="", encoding="utf-8"):
    Path("script").write_bytes(script.encode(encoding))
    printed = wreck.run(f"run script --json {options}")
    return printed.code, [json.loads(line) for line in printed.out.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_script_reads_the_same_however_it_was_saved(wreck, encoding, ending):
    code, answers = run(wreck, SCRIPT.replace("\n", ending), encoding=encoding)
    assert (code, [each["entry"] for each in answers]) == (0, [1, 2, 3])
    assert answers[0]["summary"].startswith("Épée begins")
    assert answers[2]["object"]["name"] == "Kit's #1"


def test_a_script_in_another_encoding_is_refused_rather_than_misread(wreck):
    assert (
        "script, line 1: This is not UTF-8" in run(wreck, SCRIPT, encoding="cp1252")[1][0]["error"]
    )


@pytest.mark.parametrize(
    "line",
    [
        "attack “Kit's #1” 5 --note 'it’s “big”'",
        'attack „Kit\'s #1“ 5 —note "it’s “big”"',
        "attack\u00a0kit\u00a05\u202f--note 'it’s “big”'",
    ],
)
def test_a_line_from_a_word_processor_is_read(wreck, line):
    code, answers = run(wreck, f"{SCRIPT}{line}\n")
    assert (code, answers[-1]["object"]["damage"]) == (0, 10)
    assert wreck("log")[-1]["note"] == "it’s “big”"


def test_an_empty_script_gets_a_warning(wreck):
    run(wreck, SCRIPT)
    Path("script").write_text("# nothing\n")
    assert wreck.run("run script") == (0, "", "Warning: The script has no commands.\n")


def test_one_refusal_takes_back_the_whole_script_and_acknowledges_none_of_it(wreck):
    run(wreck, SCRIPT)
    code, (answer,) = run(wreck, "rest\nattack nothing 1\nrest\n")
    assert (code, answer["error"][:7], wreck("verify")["entries"]) == (1, "Line 2:", 3)


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_a_help_flag_in_place_of_a_value_refuses_the_script(wreck, flag):
    run(wreck, SCRIPT)
    code, (answer,) = run(wreck, f"rest\nattack kit 1 --note {flag}\nrest\n")
    assert (code, answer["error"]) == (2, f"Line 2: --note needs a value, but {flag} comes next.")
    assert wreck("verify")["entries"] == 3


def test_keep_going_answers_every_line(wreck):
    script = (
        "status\n" + SCRIPT + 'note "its\nrest --dry-run\nrun script\nplay\ndemo\nrest -h\nrest\n'
    )
    code, answers = run(wreck, script, "--keep-going")
    assert code == 2
    assert ["error" in each for each in answers] == [
        True,
        *[False] * 3,
        True,
        False,
        *[True] * 3,
        False,
        False,
    ]
    assert answers[-1]["entry"] == wreck("verify")["entries"] == 4


def test_a_line_may_ask_for_json_by_itself(wreck):
    Path("script").write_text("roll 1 --json\nroll 2\n")
    first, second, _ = wreck.text("run script").splitlines()
    assert (json.loads(first)["total"], second) == (1, "2 = 2")


def test_a_missing_script(wreck):
    assert "No such file" in wreck.refused("run absent")


def test_the_demo_never_touches_a_campaign_in_use(wreck, monkeypatch):
    monkeypatch.setenv("WRECK_CAMPAIGN", "mine.wreck")
    wreck("init Mine --game lur-asko")
    assert wreck("demo")["campaign"] == "demo-lur-asko.wreck"
    assert wreck("verify")["entries"] == 1


COMMANDS = Game.named("lur-asko").commands
VERBS = [
    *COMMANDS,
    "status",
    "log",
    "explain",
    "diff",
    "odds",
    "roll",
    "passages",
    "rules",
    "verify",
]
WORDS = sorted({each.spelling for command in COMMANDS.values() for each in command.options})
WORDS += [
    "kit",
    "1",
    "3",
    "2d6",
    "--",
    "-",
    "--at",
    "--fits",
    "--search",
    "session:0",
    "''",
    "'",
    "\\",
]


@settings(max_examples=25)
@given(
    st.lists(
        st.text()
        | st.tuples(
            st.sampled_from(VERBS), *[st.sampled_from(WORDS) | st.text(max_size=6)] * 3
        ).map(" ".join),
        max_size=30,
    )
)
def test_any_text_in_a_script_gets_an_answer_or_a_refusal(wreck, lines):
    Path("campaign.wreck").unlink(missing_ok=True)
    code, answers = run(
        wreck, SCRIPT + "\n".join([*lines, "verify"]).replace("\0", ""), "--keep-going"
    )
    assert code in {0, 1, 2}
    assert answers[-1]["ok"]


def test_a_tilde_in_any_files_name_is_the_home_folder(wreck, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    (home / "rules.toml").write_text(wreck.text("game new --from 5e"), encoding="utf-8")
    (home / "gear.csv").write_text("name,hp\nRope,2\n")
    (home / "s.txt").write_text("init Test --game ~/rules.toml\nimport ~/gear.csv\nnote ~/x")

    assert wreck.run("run ~/s.txt").code == 0
    assert wreck("status rope")["limit"] == 2
    assert "~/x" in wreck.text("log")
