"""The `wreck` command: its own options, and the commands that only a terminal has."""

from collections.abc import Sequence
from contextlib import closing

import click

from cli.output.reply import Reply
from cli.terminal.running import reply_from, run_words
from cli.terminal.state import CliState
from tracker import BadUsage

TERMINAL_COMMANDS = {
    "demo": "cli.demo",
    "play": "cli.terminal.play",
    "serve": "cli.serve",
    "discord": "cli.bot",
    "shelf": "cli.shelf",
    "run": "cli.terminal.scripts",
    "game": "cli.terminal.game",
    "completion": "cli.terminal.completion",
}
"""Each with the module that has it, which is imported when it is used. The library has the rest."""


@click.command(add_help_option=False, context_settings={"allow_interspersed_args": False})
@click.option("--campaign", "-c", "locations", multiple=True)
@click.option("--json", "as_json", is_flag=True)
@click.option("--version", is_flag=True)
@click.option("--help", "-h", "wants_help", is_flag=True)
@click.argument("words", nargs=-1, type=click.UNPROCESSED)
@click.pass_obj
def wreck(
    state: CliState,
    locations: Sequence[str],
    words: Sequence[str],
    *,
    as_json: bool,
    version: bool,
    wants_help: bool,
) -> Reply:
    state.as_json = as_json
    if locations[1:]:
        raise BadUsage("--campaign is given twice.", "give it once.")
    for location in locations:
        if location.startswith("--") or location in {"-c", "-h"}:
            cause = f"--campaign needs a value, but {location} comes next."
            raise BadUsage(cause, "give a file's path or a URL.", "missing")
        state.location = location
    if version:
        from importlib import metadata

        number = metadata.version("wreckage")
        return Reply({"version": number}, lambda _: [f"Wreckage {number}"])
    return run_words(state, ["help", *words] if wants_help or not words else words)


def run(args: Sequence[str]) -> int:
    """Run a command line, print its reply, and return its exit code."""

    def invoke() -> Reply:
        state.as_json = "--json" in args  # for a fault in the options of `wreck` itself
        with wreck.make_context("wreck", list(args), obj=state) as ctx:
            answer: Reply = wreck.invoke(ctx)
            return answer

    with closing(CliState(TERMINAL_COMMANDS)) as state:
        answer = reply_from(invoke, state)
        state.show(answer)
        return answer.exit_code
