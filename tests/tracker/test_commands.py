"""What every game owes the rest of the product."""

import json
import string
from collections import Counter

import pytest

from cli.app import TERMINAL_COMMANDS
from tracker import Game
from tracker.commands.catalog import amending
from tracker.games import registry
from tracker.questions.catalog import QUESTIONS

pytestmark = pytest.mark.parametrize("name", Game.names())


def repeated(words):
    return [word for word, times in Counter(words).items() if times > 1]


def test_no_option_hides_another(start, name):
    game = Game.named(name)
    story = [each.name for each in game.commands.values() if each.event.kind == "story"]
    for command in (
        *game.commands.values(),
        *(amending(registry.load(name), each) for each in story),
    ):
        names = [word for each in command.options for word in (each.name, *each.aliases)]
        negations = [f"no_{each.name}" for each in command.options if each.flag]
        assert repeated([*names, *negations, "json", "help"]) == [], command.name
    campaign = start(name)
    assert repeated([*game.commands, *QUESTIONS, *TERMINAL_COMMANDS, "help"]) == []
    assert repeated(flag for each in campaign.command("odds").options for flag in each.flags) == []


def test_each_command_has_help_and_an_example_that_parses(wreck, name):
    game = Game.named(name)
    wreck(f"init Test --game {name}", game.commands["add"].example, game.commands["attack"].example)
    for command in game.commands.values():
        assert f"wreck {command.example}" in wreck.text(f"{command.name} --help")
        assert command.help
        answer = json.loads(wreck.run(f"--json {command.example} --dry-run").out)
        own = {"init": "invalid", "again": "missing"}.get(command.name)  # not for its wording
        assert answer.get("code") in {None, "not-found", "rule", own}, command.example


def test_help_shows_only_this_games_options_and_verbs(wreck, name):
    wreck(f"init Test --game {name}")
    own = Game.named(name).commands
    listing, attack = wreck.text("--help"), wreck.text("attack --help")
    for other in map(Game.named, Game.names()):
        for verb in other.commands:
            assert (f"\n  {verb} " in listing) == (verb in own)
            if verb not in own:
                assert other.title in wreck.refused(verb)
        for option in set(other.commands["attack"].options):
            if option.name not in {each.name for each in own["attack"].options}:
                assert f"\n  {option.spelling} " not in attack
                assert other.title in wreck.refused(f"attack urn 1 {option.spelling}")


def test_rules_have_distinct_ids_and_are_all_on_show(wreck, name):
    rules = registry.load(name).rulebook.rules
    # One rule can be the book's in one case and a reading in another, and keeps its id in both.
    assert repeated((each.id, each.source) for each in rules) == []
    shown = [row[0] for topic in wreck(f"rules --game {name}") for row in topic["rows"]]
    assert {each.id for each in rules} <= set(shown)
    assert not [
        each.id for each in rules if any(f for _, f, _, _ in string.Formatter().parse(each.gist))
    ]


def test_the_demo_ends_with_a_dispute_settled_and_can_be_run_again(wreck, name):
    first, second = wreck(f"demo {name}"), wreck(f"demo {name}")
    assert (first["campaign"], second["campaign"]) == (f"demo-{name}.wreck", f"demo-{name}-2.wreck")
    assert first["commands"] == second["commands"]
    assert [each["open"] for each in wreck(f"-c {first['campaign']} disputes")] == [False]
    assert max(map(len, wreck.text(f"-c {first['campaign']} status").splitlines())) <= 80


def test_each_line_of_the_demo_can_be_copied_to_a_shell(wreck, name):
    """The demo shows its lines after `$ wreck`, where an option's value needs its quotes."""
    script = [line for line in Game.named(name).demo().splitlines() if not line.startswith("#")]
    wreck(*script)
    played = wreck(f"-c demo.wreck demo {name}")["campaign"]
    assert [each["type"] for each in wreck("log --all")] == [
        each["type"] for each in wreck(f"-c {played} log --all")
    ]
