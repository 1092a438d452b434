"""The `import` command."""

import sys
from collections.abc import Iterator
from typing import Any

from cli.parsing import argument, command, switch
from cli.screen import Screen
from cli.sitting import Reply, Sitting, reply
from tracker import BadUsage, Imported

_MOST_SHOWN = 200


def _table(answer: Imported, screen: Screen) -> Iterator[str]:
    shown = answer.read[:_MOST_SHOWN]
    keys = list(dict.fromkeys(key for row in sorted(shown, key=len, reverse=True) for key in row))
    headers = [key.replace("_", " ").capitalize() for key in keys]
    yield from screen.table(headers, [[row.get(key, "") for key in keys] for row in shown])
    if more := len(answer.read) - len(shown):
        yield f"... and {more:,} more rows. --json lists them all."


def _imported(answer: Imported, screen: Screen) -> Iterator[str]:
    if answer.format == "history":
        yield from screen.say(answer.summary, "bold")
        yield f"Head: {answer.result['head']}"
    else:
        ends = dict.fromkeys(f"#{number}" for number in (*answer.entries[:1], *answer.entries[-1:]))
        yield from screen.say(answer.summary, "bold", lead=f"{' to '.join(ends) or '~'}  ")
        yield from _table(answer, screen)
    if answer.ignored:
        yield from screen.say(", ".join(answer.ignored), lead="Ignored columns: ")
    for number, each in enumerate(answer.skipped):
        yield from screen.say(each, lead=("" if number else "Skipped:").ljust(9))
    for each in answer.warnings:
        yield from screen.say(each, "warning", lead="Warning: ")
    if answer.entry is None:
        yield from screen.say("Dry run: nothing was written.", "warning")


@command("import gear.csv --dry-run")
@argument("path", metavar="FILE", refers="file")
@switch("--note", metavar="TEXT", help="A remark to keep with each object's entry.")
@switch("--secret", is_flag=True, help="Keep the objects out of everything that players see.")
@switch("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@switch("--expect", metavar="N", help="Refuse unless this is the last entry.")
def import_(sitting: Sitting, path: str, **steering: Any) -> Reply:
    """Bring in a history, a spreadsheet or a Foundry export.

    A jsonl history starts a new campaign. A spreadsheet (CSV, TSV, xlsx or ods) adds an object
    for each row; its columns are the options of `add`. A Foundry VTT item or actor adds its gear.
    All of the file lands or none of it, and one `undo` takes the objects back. A FILE of - is
    standard input.
    """
    if path == "-" and (sitting.mode != "shell" or sys.stdin is None):
        raise BadUsage("Standard input is not free to be imported here.", "name a file.")
    source = sys.stdin.buffer if path == "-" else path
    return reply(sitting.campaign.import_file(source, **steering), _imported)
