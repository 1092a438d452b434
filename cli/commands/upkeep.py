"""`verify` and `rebuild`."""

from collections.abc import Iterator

import click
from attrs import evolve

from cli.output.reply import Reply, error_reply, reply
from cli.output.screen import Screen
from cli.parsing import command
from cli.state import CliState
from tracker import Overview, Refusal, Verdict


def _verify_report(verdict: Verdict, screen: Screen) -> Iterator[str]:
    summary = f"The log is sound up to #{verdict.entries}, and the tables match a fresh replay."
    yield from screen.wrap(summary, "bold")
    yield f"Head: {verdict.head}"


@command("verify")
@click.option(
    "--head", metavar="HASH", help="A head hash from earlier, which the log must still hold."
)
def verify(state: CliState, head: str | None) -> Reply:
    """Check that no entry was altered, lost or moved, and that the tables match the log."""
    verdict = state.campaign.verify(head)
    if verdict.ok:
        return reply(verdict, _verify_report)
    return evolve(error_reply(Refusal("\n".join(verdict.faults), verdict.hint or "")), data=verdict)


def _rebuild_report(overview: Overview, screen: Screen) -> Iterator[str]:
    return screen.wrap(f"Rebuilt the tables from the log, up to #{overview.entries}.", "bold")


@command("rebuild")
def rebuild(state: CliState) -> Reply:
    """Drop the projection tables, and make them again from the log."""
    return reply(state.campaign.rebuild(), _rebuild_report)
