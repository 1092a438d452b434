"""`wreck export`: the history, to a file or to standard output."""

import io
import sys
from collections.abc import Iterable, Iterator
from functools import partial

import click

from cli.parsing import argument, command, switch
from cli.screen import Screen
from cli.sitting import Reply, Sitting, reply
from tracker import EXPORT_FORMATS, BadUsage, Exported, Refusal, to_json

_STDOUT = {"-", "/dev/stdout", "/dev/fd/1"}


def _warnings(exported: Exported, screen: Screen) -> Iterator[str]:
    for warning in exported.warnings:
        yield from screen.say(f"Warning: {warning}", "warning")


def _saved(exported: Exported, screen: Screen) -> Iterator[str]:
    entries = f"{exported.entries:,} {'entry' if exported.entries == 1 else 'entries'}"
    yield from screen.say(f"Exported {entries} to {exported.path}.", "bold")
    if exported.head:
        yield from screen.say(f"Head: {exported.head}")
    yield from _warnings(exported, screen)


def _released(held: bytes, _: Screen) -> Iterable[str]:
    """Print an export that was held back. As bytes, since it is UTF-8 whatever the locale."""
    sys.stdout.buffer.write(held)
    return ()


@command("export html -o chronicle.html --players")
@argument("form", metavar="FORMAT", choices=EXPORT_FORMATS)
@switch("--output", "-o", default="-", metavar="PATH", refers="file", help="Default: stdout.")
@switch("--session", type=click.IntRange(0), metavar="N", help="Only this game session.")
@switch("--players", is_flag=True, help="Leave out all that is hidden or secret.")
@switch("--gm", is_flag=True, help="Leave nothing out. The default, but for discord.")
def export(
    sitting: Sitting, form: str, output: str, session: int | None, *, players: bool, gm: bool
) -> Reply:
    """Write the campaign's history, to keep or to hand round.

    FORMAT is jsonl (the backup that `import` reads), markdown (a chronicle), html (the chronicle
    as one page, with a slider that rewinds the damage), csv (for spreadsheets), obsidian (a folder
    of notes, which -o names), discord (a recap to paste) or foundry (a journal for Foundry VTT).
    """
    if players and gm:
        raise BadUsage("--players and --gm do not go together.", "give one of them.")
    send = partial(
        sitting.campaign.export, form, session=session, players=players if players or gm else None
    )
    if output not in _STDOUT:
        return reply(send(output), _saved)
    if sys.stdout is None:
        raise Refusal("Standard output is closed.", "name a file, with -o.")
    held = io.BytesIO()
    exported = send(held if sitting.as_json or sitting.mode == "script" else sys.stdout.buffer)
    if sitting.as_json:
        return Reply(to_json(exported) | {"text": held.getvalue().decode()}, lambda _: ())
    return Reply(
        exported, partial(_released, held.getvalue()), trouble=partial(_warnings, exported)
    )
