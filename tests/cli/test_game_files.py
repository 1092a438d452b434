"""Game files on the command line."""

import json
from pathlib import Path

from tests.file_games import game_file, step
from tracker import Game
from tracker.commands.game_choice import THE_FILES_FIRST, taken_names


def save(text):
    Path("ours.toml").write_text(text, encoding="utf-8")


def test_init_without_a_game_lists_them_and_tells_how_to_bring_one(wreck):
    error = wreck.refused("init")
    assert all(f" {name} " in error for name in Game.names())
    assert "`game new`" in error


def test_a_new_file_passes_the_check_without_a_campaign(wreck):
    assert wreck.text("game new --from 5e") == Game.named("5e").text
    save(wreck.text("game new"))
    Path("script.txt").write_text("game check ours.toml\ngame new")
    checked, new = map(json.loads, wreck.text("--json run script.txt").splitlines())
    assert checked == {"ok": True, "name": "My Game", "examples": 2}
    assert new == {"text": Game.starter()}
    assert not Path("campaign.wreck").exists()
    for line in ("game check", "game check gaft", "game new --from gaft", "game new x", "game x"):
        wreck.refused(line)


def test_faults_are_listed_as_text_and_as_json(wreck):
    save(game_file(step("attack", 'soak = "armour"')))
    message = "Nothing is named `armour`. Did you mean `armor`?"
    assert f"\n  attack.step[1].soak\n    {message}\n" in wreck.refused("game check ours.toml")
    answer = json.loads(wreck.run("--json init T --game ours.toml").out)
    assert answer["faults"] == [{"line": None, "key": "attack.step[1].soak", "message": message}]


def test_each_line_of_a_script_has_the_options_of_the_file_at_its_place(wreck):
    lines = ["init T --game 5e", "add Crate --hp 90", "house-rule --game pf2e"]
    lines += ["attack crate 2 --adamantine 5", "attack crate --siege 3 --after=2"]
    lines += ["amend 5 --no-siege", "void 3", "attack crate 1 --siege"]
    Path("script.txt").write_text("\n".join(lines))
    wreck.text("run script.txt")
    assert wreck("status crate")["damage"] == 5


def test_another_file_shows_what_it_changes(wreck):
    wreck("init T --game 5e", "add Crate --hp 20", "add Urn --hp 5", "attack crate 12")
    assert "disabled" in wreck.text("house-rule --game pf2e --dry-run")


def test_tab_completes_a_games_name_or_else_a_path(wreck):
    assert wreck("completion bash --line 'wreck init T --game pf'") == ["pf2e"]
    assert wreck("completion bash --line 'wreck init T --game ou'") == [""]


def test_a_new_file_cannot_have_a_name_that_the_command_line_has(wreck, connect):
    save('format = 1\nname = "Bare"\n[stat]\nhp = { default = 9 }')
    wreck("init T --game ours.toml", "add Door", "attack door 1", "repair door")
    users = {"add": ["add", "set"], "attack": ["attack", "again", "odds"]}
    by_command = dict(taken_names())
    assert connect().commands().keys() <= by_command.pop("shortcut")
    for name, taken in by_command.items():
        for user in [*users.get(name, [name]), "amend"]:
            options = connect().command(user).options
            names = {word for each in options for word in (each.name, *each.aliases)}
            assert names - {"hp", "weight"} <= taken | THE_FILES_FIRST, user


def test_an_option_may_have_the_name_of_a_python_parameter(wreck):
    names = ["view", "name", "state", "self", "ctx", "command", "given", "spec", "game", "class"]
    save(
        game_file(
            "[attack.option]\n"
            + "".join(f"{name} = {{ default = 0 }}\n" for name in names)
            + step("attack", f'add = "{" + ".join(names)}"')
        )
    )
    ones = " ".join(f"--{name} 1" for name in names)
    wreck("init T --game ours.toml", "add Door --hp 99")
    assert wreck(f"odds door 1 {ones}")["dealt"] == 11
    assert wreck(f"attack door 1 {ones}", "again")["result"] == {"dealt": 11}
    assert wreck(f"amend 3 {ones.replace('1', '2')}")["result"] == {"dealt": 21}


def test_the_words_of_a_file_stay_text_in_the_terminal(wreck):
    words = "{name} {0} %s [bold]"
    text = game_file(
        step("attack", f'say = "{words}"', name=words), stats=f'grit = {{ help = "{words}" }}'
    )
    save(text.replace('"Test"', f'"{words}"'))
    for line in ("init T --game ours.toml", "--help", "add --help", "rules steps"):
        assert words in " ".join(wreck.text(line).split())
    wreck("add Door")
    assert f"{words}: {words}" in wreck.text("attack door 1")
    for escape in (r"\u001b[2J", r"\u202e", r"\b"):
        save(text.replace("[bold]", escape))
        assert wreck.refused("game check ours.toml").replace("\n", "").isprintable()
