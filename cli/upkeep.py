"""The commands that look after the database."""

from collections.abc import Iterator

from attrs import evolve

from cli.parsing import command, switch
from cli.screen import Screen
from cli.sitting import Reply, Sitting, refused, reply
from tracker import Overview, Refusal, Verdict


def _sound(verdict: Verdict, screen: Screen) -> Iterator[str]:
    if verdict.ok:
        told = f"The log is sound up to #{verdict.entries}, and the tables match a fresh replay."
        yield from screen.say(told, "bold")
        yield f"Head: {verdict.head}"


@command("verify")
@switch("--head", metavar="HASH", help="A head hash from earlier, which the log must still hold.")
def verify(sitting: Sitting, head: str | None) -> Reply:
    """Check that no entry was altered, lost or moved, and that the tables match the log."""
    verdict = sitting.campaign.verify(head)
    if verdict.ok:
        return reply(verdict, _sound)
    return evolve(refused(Refusal("\n".join(verdict.faults), verdict.hint or "")), data=verdict)


def _rebuilt(overview: Overview, screen: Screen) -> Iterator[str]:
    return screen.say(f"Rebuilt the tables from the log, up to #{overview.entries}.", "bold")


@command("rebuild")
def rebuild(sitting: Sitting) -> Reply:
    """Drop the projection tables, and make them again from the log."""
    return reply(sitting.campaign.rebuild(), _rebuilt)
