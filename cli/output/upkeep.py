"""The answers of `export`, `backup`, `restore`, `verify` and `rebuild` as text."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from cli.output.reply import Reply, error_reply, reply
from cli.output.screen import Screen
from tracker import Backup, Exported, Overview, Refusal, Restored, Verdict


def exported(answer: Exported) -> Reply:
    """A rescue warns on stderr and exits with 1, so that no script takes it for a backup."""
    if answer.path is not None and not answer.rescued:
        return reply(answer, _export_report)
    text = answer.text.splitlines() if answer.text else []
    stdout = partial(_export_report, answer) if answer.path else lambda _: text
    return Reply(answer, stdout, partial(_export_notes, answer), exit_code=int(answer.rescued))


def _export_report(answer: Exported, screen: Screen) -> Iterator[str]:
    entries = f"{answer.entries:,} {'entry' if answer.entries == 1 else 'entries'}"
    what = "the objects" if answer.format == "inventory" else entries
    yield from screen.wrap(f"Exported {what} to {answer.path}.", "bold")
    if not answer.rescued:
        yield from _export_notes(answer, screen)
    if answer.head:
        yield from screen.wrap(f"Head: {answer.head}")


def _export_notes(answer: Exported, screen: Screen) -> Iterator[str]:
    for warning in answer.warnings:
        yield from screen.wrap(f"Warning: {warning}", "warning")
    if answer.rescued:
        hint = (
            "this is a rescue, not a backup. If you have a backup, `restore` it,"
            " and then `merge` the rescue for any later entries."
        )
        yield from screen.wrap(hint, prefix="Hint: ")
    elif answer.edition == "gm":
        yield from screen.wrap("This is the GM's edition, with every secret.")
    elif answer.left_out:
        yield from screen.wrap("This is the players' edition. To get what was left out, add --gm.")
    else:
        yield from screen.wrap("This is the players' edition. Nothing was left out.")


def backed_up(made: Backup, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(f"Backed up to {made.path}, verified up to #{made.entries}.", "bold")
    yield f"Head: {made.head}"


def restored(answer: Restored, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(f"Restored the campaign, verified up to #{answer.entries}.", "bold")
    yield f"Head: {answer.head}"
    if answer.set_aside:
        yield from screen.wrap(f"What was there is kept as {answer.set_aside}.")
    for warning in answer.warnings:
        yield from screen.wrap(warning, "warning", prefix="Warning: ")


def verified(verdict: Verdict) -> Reply:
    if verdict.ok:
        return reply(verdict, _sound)
    refusal = Refusal("\n".join(verdict.faults), verdict.hint or "", "storage")
    return evolve(error_reply(refusal), data=verdict)


def _sound(verdict: Verdict, screen: Screen) -> Iterator[str]:
    summary = f"The log is sound up to #{verdict.entries}, and the tables match a fresh replay."
    yield from screen.wrap(summary, "bold")
    yield f"Head: {verdict.head}"


def rebuilt(overview: Overview, screen: Screen) -> Iterator[str]:
    return screen.wrap(f"Rebuilt the tables from the log, up to #{overview.entries}.", "bold")
