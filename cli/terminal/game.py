"""`game check` and `game new`, which help to write a game file. They need no campaign."""

from collections.abc import Iterable

import click

from cli.output.reply import Reply, reply
from cli.output.screen import Screen
from cli.terminal.running import command
from cli.terminal.state import CliState
from tracker import BadUsage, Checked, Game, LocalPath, Refusal

_FILE_GAMES = ["5e", "pf2e"]


@command("game new --from 5e")
@click.argument("action", type=click.Choice(["new", "check"]))
@click.argument("path", metavar="[FILE]", required=False, type=click.Path(readable=False))
@click.option(
    "--from",
    "source",
    metavar="|".join(_FILE_GAMES),
    shell_complete=lambda *_: _FILE_GAMES,
    help="With `new`: print this game's file, to adapt.",
)
def game(_state: CliState, action: str, path: str | None, source: str | None) -> Reply:
    """Start or check a game file, which holds rules of your own.

    `game new > ours.toml` gives you a short file to build on. `game check ours.toml` lists all its
    faults, and runs its examples. Then give it as --game to `init` or to `house-rule`.
    """
    match action, path, source:
        case "new", None, _:
            text = Game.starter() if source is None else _file_of(source)
            return Reply({"text": text}, lambda _: [text.removesuffix("\n")])
        case "check", str(), None:
            return reply(Game.check(LocalPath(path)), _passed)
    raise BadUsage(
        "`game` takes either `new`, or `check` and a FILE.",
        "write `game new > ours.toml`, `game new --from 5e > ours.toml` or `game check ours.toml`.",
    )


def _file_of(name: str) -> str:
    chosen = Game.named(name)
    if chosen.text is None:
        raise Refusal(
            f"{chosen.title} is built into Wreckage, and has no game file.",
            f"choose {' or '.join(_FILE_GAMES)}, or leave --from out.",
        )
    return chosen.text


def _passed(answer: Checked, screen: Screen) -> Iterable[str]:
    examples = {0: "It has no examples", 1: "Its example comes out right"}.get(
        answer.examples, f"Its {answer.examples} examples come out right"
    )
    return screen.wrap(f"{answer.name} has no faults. {examples}.", "bold")
