"""`wreck` itself: which campaign, and then the command."""

from collections.abc import Sequence
from contextlib import closing

import click
from attrs import evolve

from cli.dispatch import execute
from cli.sitting import Reply, Sitting, refused
from tracker import BadUsage


@click.command(add_help_option=False, context_settings={"allow_interspersed_args": False})
@click.option(
    "-c",
    "--campaign",
    "locations",
    metavar="PATH_OR_URL",
    multiple=True,
    help="The campaign. Default: WRECK_CAMPAIGN, else campaign.wreck in this folder.",
)
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
@click.option("--version", is_flag=True, help="Show the version.")
@click.option("--help", "-h", "wants_help", is_flag=True, help="Show this help.")
@click.argument("words", nargs=-1, metavar="COMMAND [ARGS]...")
def wreck(
    locations: Sequence[str],
    words: Sequence[str],
    *,
    as_json: bool,
    version: bool,
    wants_help: bool,
) -> int:
    """Keep a tabletop campaign's record of what got broken."""
    if len(locations) > 1:
        raise click.UsageError("--campaign is given twice.")
    if locations and locations[0].startswith("--"):
        raise click.UsageError(f"--campaign needs a value, but {locations[0]} comes next.")
    with closing(Sitting.at(locations[0] if locations else None)) as sitting:
        sitting.as_json = as_json
        if version:
            answer = evolve(_version(), as_json=as_json)
        else:
            answer = execute(sitting, ["help", *words] if wants_help or not words else words)
        sitting.show(answer)
        return answer.code


def _version() -> Reply:
    from importlib.metadata import version

    number = version("wreckage")
    return Reply({"version": number}, lambda _: [f"Wreckage {number}"])


def run(args: Sequence[str]) -> int:
    """Run a command line, and give its exit code."""
    try:
        with wreck.make_context("wreck", list(args)) as context:
            code: int = wreck.invoke(context)
            return code
    except click.UsageError as error:
        answer = refused(BadUsage(error.format_message(), "see `wreck --help`."))
        Sitting.at(None).show(evolve(answer, as_json="--json" in args))
        return answer.code
