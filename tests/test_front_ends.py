"""Every front end is a translation of one request, so they all write and refuse alike."""

import re
import shutil
from collections import Counter
from contextlib import ExitStack, closing

import pytest
from attrs import frozen

from cli.app import TERMINAL_COMMANDS
from cli.terminal.running import run_line
from cli.terminal.state import CliState
from tests.conftest import evening
from tests.random_play import RandomPlay
from tests.web_server import Client, serving, words
from tracker import Campaign, Game, Refusal, quote
from tracker.commands.spec import Spec
from tracker.inputs.options import option
from tracker.inputs.value_types import WHO
from tracker.questions import catalog
from tracker.questions.base import ViewQuestion


def several(value):
    return value if isinstance(value, list) else [value]


def by_line(state, command, values, *, names_arguments=False):
    """Each of these three gives the code of the refusal, if there is one."""
    line = [command.name]
    for each in (each for each in command.options if each.name in values):
        value = values[each.name]
        if each.flag:
            line.append(each.spelling if value else each.spelling.replace("--", "--no-", 1))
        else:
            start = "" if each.argument and not names_arguments else f"{each.flags[0]}="
            line += (start + quote(str(one)) for one in several(value))
    refusal = run_line(state, " ".join(line)).refusal
    if refusal and refusal.code == "ambiguous" and not names_arguments:  # as `use arrow 2` can be
        return by_line(state, command, values, names_arguments=True)
    return refusal and refusal.code


def by_form(client, command, values):
    fields = {n: ("yes" if v else "no") if isinstance(v, bool) else v for n, v in values.items()}
    response = client.submit(command.name, **fields)
    if response.status_code == 202:
        confirming = re.findall(r'name="(expect|preview-seed)" value="(\w+)"', response.text)
        response = client.submit(command.name, **fields, **dict(confirming))
    return None if response.status_code == 200 else re.search('data-code="(.*?)"', response.text)[1]


def by_json(client, command, values):
    return client.ask(command.name, values).json().get("code")


class EveryFrontEnd(RandomPlay):
    """Gives each command to the library, and to each front end on a copy of the campaign."""

    def __init__(self, game, stack):
        super().__init__(game, Counter(), Counter())
        stack.callback(self.teardown)
        self.front_ends = []
        for send in (by_line, by_form, by_json):
            path = shutil.copy(self.path, self.path.with_stem(send.__name__))
            if send is by_line:
                front_end = closing(CliState(TERMINAL_COMMANDS, str(path), mode="prompt"))
            else:
                front_end = Client(stack.enter_context(serving(path, seed=1, clock=evening)).gm_url)
            opened = stack.enter_context(front_end), stack.enter_context(Campaign(path))
            self.front_ends.append((send, *opened))

    def not_landed(self):
        return [name for name in self.commands if not self.landed[name]]

    def attempt_once_more(self, name):
        """Try a command, with what it needs that random options would not give."""
        if name == "amend":
            self.amend()
        elif name in {"open", "close"}:
            self.open_and_close()
        elif name in {"approve", "decline"}:
            self.propose_and_decide()
        elif name == "settle":
            self.refund_a_purchase()
        elif name == "house-rule" and self.game.text:
            self.attempt(name, game=self.game.name)
        elif name in {"void", "rewind"}:
            self.attempt(name, self.last if name == "void" else self.last - 1)
        else:
            self.attempt_with_random_options(name)

    def record(self, command, *arguments, **options):
        names = (each.name for each in self.commands[command].options if each.argument)
        given = dict(zip(names, arguments, strict=False)) | options
        values = {name: value for name, value in given.items() if value is not None}
        try:
            described = self.campaign.command(command, entry=values.get("entry"))
        except Refusal:
            described = self.commands[command]
        code = None
        try:
            return super().record(command, **values)
        except Refusal as refusal:
            code = refusal.code
            self.reached[command, code] += 1
            raise
        finally:
            is_more_of_the_same = self.reached[command, code] > 1
            for send, front_end, copy in [] if is_more_of_the_same else self.front_ends:
                found = send(front_end, described, values), copy.view().overview().head
                assert found == (code, self.heads[self.last]), (send.__name__, command, values)


@pytest.mark.usefixtures("wreck")  # for the terminal's clock
@pytest.mark.parametrize("game", Game.names())
def test_a_line_a_form_json_and_the_library_write_the_same_entry_or_refuse_alike(game):
    with ExitStack() as stack:
        play = EveryFrontEnd(game, stack)
        play.start()
        play.record("resolve", play.record("dispute", play.story_entry(), "No").entry, "It stands")
        for _ in range(20):
            if not (missing := play.not_landed()):
                break
            play.add()
            play.attempt_with_random_options("attack")
            for name in missing:
                play.attempt_once_more(name)
        play.attempt("remove", "nothing")
        play.attempt("rest", after="soon")
    assert play.not_landed() == []
    assert {("remove", "not-found"), ("rest", "invalid")} <= play.reached.keys()


@frozen(kw_only=True)
class Burden(ViewQuestion):
    """Count what someone carries."""

    example = "burden Kara"

    who: str = option("Whose objects to count.", WHO, argument=True, required=True)

    def ask(self, view):
        return {"carried": len(view.objects(holder=self.who))}


def test_a_question_that_is_declared_once_is_in_every_front_end(start, wreck, monkeypatch):
    monkeypatch.setitem(catalog.QUESTIONS, "burden", Spec.of("burden", Burden, kind="question"))
    start().record("add", "Axe", weight=4, holder="Kara")

    assert "Count what someone carries" in wreck.text("--help")
    assert "Whose objects to count" in wreck.text("burden --help")
    assert wreck("burden Kara") == {"carried": 1}
    assert '"carried": 1' in wreck.at_prompt("burden Kara").out
    with serving("campaign.wreck") as served, Client(served.gm_url) as gm:
        with Client(served.players_url) as players:
            assert players.ask("burden", {"who": "Kara"}).json() == gm.answer("burden Kara")
        assert '"carried": 1' in words(gm.post("command-line", data={"line": "burden Kara"}))
        for typed, completed in (("burd", "burden "), ("burden K", "burden Kara ")):
            assert gm.get("completions", params={"line": typed}).json()[0]["line"] == completed
