"""Running one command so that it always ends in a `Reply`, whatever it raises."""

import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from itertools import dropwhile, takewhile

import click
from attrs import evolve

from cli.output.answers import reply_to
from cli.output.reply import Reply, error_reply
from cli.terminal.hints import with_terminal_hint
from cli.terminal.state import CliState
from tracker import BadUsage, Refusal, split_line

_NEED_NO_CAMPAIGN = {"init", "roll", "import"}
"""No nearby campaign is looked for to read these. `import` looks once it knows what its file is."""


def run_line(state: CliState, line: str, error_prefix: str = "") -> Reply:
    """Run a line of a script or of the prompt."""
    return reply_from(lambda: run_words(state, split_line(line)), state, error_prefix)


def run_words(state: CliState, typed: Sequence[str]) -> Reply:
    state.as_json |= "--json" in takewhile("--".__ne__, typed)
    name, *args = words = list(dropwhile({"wreck", "--json"}.__contains__, typed)) or ["help"]
    if name in {"help", "--help", "-h"} or (name in state.commands and {"--help", "-h"} & {*args}):
        from cli.terminal.help import help_reply

        return help_reply(state, [word for word in words if word not in {"help", "--json"}])
    if name in state.commands:
        with state.command(name).make_context(name, args, obj=state) as ctx:
            answer: Reply = ctx.command.invoke(ctx)
            return answer
    with state.without_nearby() if name in _NEED_NO_CAMPAIGN else nullcontext():
        request = state.campaign.read(words, paths=True)
        if request.name not in {"export", "import"}:
            return reply_to(state.campaign, request)
    from cli.terminal import files

    return (files.export if request.name == "export" else files.import_)(state, request)


def command(example: str) -> Callable[[Callable[..., Reply]], click.Command]:
    """Declare the terminal's command that `example` starts with. It gets the `CliState` first."""
    declare = click.command(
        example.partition(" ")[0], epilog=f"\b\nExample:\n  wreck {example}", add_help_option=False
    )
    json_option = click.option("--json", is_flag=True, expose_value=False, hidden=True)
    return lambda function: declare(json_option(click.pass_obj(function)))


def reply_from(invoke: Callable[[], Reply], state: CliState, error_prefix: str = "") -> Reply:
    """What `invoke` returns, or what it raises as an error reply."""
    before = state.mode, state.as_json
    try:
        return evolve(_catch_errors(invoke, error_prefix), as_json=state.as_json)
    finally:
        state.mode, state.as_json = before


def _catch_errors(invoke: Callable[[], Reply], prefix: str) -> Reply:
    try:
        return invoke()
    except Refusal as refusal:
        return error_reply(with_terminal_hint(refusal), prefix)
    except click.UsageError as error:
        name = error.ctx.command.name if error.ctx else "wreck"
        hint = "see `wreck --help`." if name == "wreck" else f"see `wreck {name} --help`."
        is_missing = isinstance(error, click.MissingParameter)
        usage = BadUsage(error.format_message(), hint, "missing" if is_missing else "invalid")
        return error_reply(usage, prefix)
    except BrokenPipeError:
        raise
    except Exception as error:
        if os.environ.get("WRECK_DEBUG"):
            raise
        cause = f"Wreckage failed, which is a bug: {type(error).__name__}: {error}"
        hint = "please report it, with what the command prints under WRECK_DEBUG=1."
        return error_reply(Refusal(cause, hint), prefix)
