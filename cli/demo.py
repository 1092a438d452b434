"""`wreck demo`: a short adventure, played into a new campaign."""

import sys
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import click

from cli.output.reply import Reply, print_lines
from cli.output.screen import Screen
from cli.serve import DEFAULT_PORT, lan_option, port_option, serve_campaign
from cli.terminal.running import command, run_line
from cli.terminal.state import CliState
from tracker import BadUsage, Game, Refusal, quote


def _free_location(state: CliState, game: str) -> str:
    """The place that the user named, unless it holds a campaign; else a new file here."""
    if state.location is not None:
        try:
            state.campaign.game()
        except Refusal:
            return state.location
    names = (f"demo-{game}{f'-{n}' if n > 1 else ''}.wreck" for n in count(1))
    return next(name for name in names if not Path(name).exists())


def _echo(number: int, line: str, screen: Screen) -> Iterator[str]:
    if number > 1:
        yield ""
    if line.startswith("#"):
        yield from screen.wrap(line[2:], "warning")
    else:
        yield screen.apply_style(f"$ wreck {line}", "dim")


@command("demo 5e")
@click.argument(
    "game", required=False, default=Game.names()[0], shell_complete=lambda *_: Game.names()
)
@click.option("--serve", is_flag=True, help="Then show it in a browser, as `wreck serve` does.")
@port_option
@lan_option
def demo(state: CliState, game: str, port: int, *, serve: bool, lan: bool) -> Reply:
    """Play a short adventure into a new campaign.

    It makes demo-GAME.wreck in this folder, unless -c names a place that is still free.
    """
    state.require_mode("demo", "shell")
    if not serve and (lan or port != DEFAULT_PORT):
        raise BadUsage("--port and --lan are for serving the demo.", "add --serve.")
    chosen = Game.named(game)
    location = _free_location(state, chosen.name)
    as_json, screen, results = state.as_json, Screen.of(sys.stdout), []
    with closing(CliState({}, location, mode="script", seed="demo")) as playing:
        for number, line in enumerate(chosen.demo().splitlines(), 1):
            if not as_json:
                print_lines(sys.stdout, _echo(number, line, screen))
            if not line.startswith("#"):
                if (answer := run_line(playing, line, f"Line {number}: ")).exit_code:
                    return answer
                results.append({"command": line, "answer": answer.data})
                if not as_json:
                    playing.show(answer)
    place = playing.campaign.location
    ending = ["", "The campaign is yours to go on with:", f"  wreck -c {quote(place)} play"]
    if not serve:
        return Reply({"campaign": place, "commands": results}, lambda _: ending)
    state.show(Reply(None, lambda _: [*ending, ""], as_json=as_json))
    with closing(CliState({}, location, as_json=as_json)) as served:
        return serve_campaign(served, port, lan=lan, campaign=place, commands=results)
