"""`export` and `import`."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import TypedDict, Unpack

import click
from attrs import evolve

from cli.histories import may_be_history
from cli.output.imported import imported
from cli.output.reply import Reply, reply
from cli.output.screen import Screen
from cli.parameters import Completable
from cli.parsing import command
from cli.state import CliState
from tracker import EXPORT_FORMATS, BadUsage, Exported, Refusal, to_json

_STDOUT = {"-", "/dev/stdout", "/dev/fd/1"}


def _warnings(exported: Exported, screen: Screen) -> Iterator[str]:
    for warning in exported.warnings:
        yield from screen.wrap(f"Warning: {warning}", "warning")


def _edition(exported: Exported, screen: Screen) -> Iterator[str]:
    if exported.edition == "gm":
        yield from screen.wrap("This is the GM's edition, with every secret.")
    elif exported.left_out:
        yield from screen.wrap("This is the players' edition. To get what was left out, add --gm.")
    else:
        yield from screen.wrap("This is the players' edition. Nothing was left out.")


def _export_report(exported: Exported, screen: Screen) -> Iterator[str]:
    entries = f"{exported.entries:,} {'entry' if exported.entries == 1 else 'entries'}"
    what = "the objects" if exported.format == "inventory" else entries
    yield from screen.wrap(f"Exported {what} to {exported.path}.", "bold")
    yield from _edition(exported, screen)
    if exported.head:
        yield from screen.wrap(f"Head: {exported.head}")
    if not exported.rescued:
        yield from _warnings(exported, screen)


def _beside_stdout(exported: Exported, screen: Screen) -> Iterator[str]:
    yield from _warnings(exported, screen)
    yield from _edition(exported, screen)


def _failing_if_rescued(answer: Reply, exported: Exported) -> Reply:
    """A rescue warns on stderr and exits with 1, so that no script takes it for a backup."""

    def stderr(screen: Screen) -> Iterator[str]:
        yield from _warnings(exported, screen)
        hint = (
            "this is a rescue, not a backup. If you have a backup, run `wreck restore BACKUP`,"
            " and then `wreck merge` the rescue for any later entries."
        )
        yield from screen.wrap(hint, prefix="Hint: ")

    return evolve(answer, stderr=stderr, exit_code=1) if exported.rescued else answer


def _print_bytes(content: bytes, _: Screen) -> Iterable[str]:
    """Write a buffered export to stdout. As bytes, since it is UTF-8 whatever the locale."""
    sys.stdout.buffer.write(content)
    return ()


@command("export html -o chronicle.html")
@click.argument("form", metavar="FORMAT", type=Completable(choices=EXPORT_FORMATS))
@click.option(
    "--output", "-o", default="-", metavar="PATH", type=Completable("file"), help="Default: stdout."
)
@click.option("--session", type=click.IntRange(0), metavar="N", help="Only this game session.")
@click.option("--players", is_flag=True, help="Only what players know. The default, but for jsonl.")
@click.option("--gm", is_flag=True, help="The GM's edition, with every secret.")
@click.option("--force", is_flag=True, help="Replace what is at PATH, unless it is a backup.")
def export(
    state: CliState,
    form: str,
    output: str,
    session: int | None,
    *,
    players: bool,
    gm: bool,
    force: bool,
) -> Reply:
    """Write the campaign's history, to keep or to hand round.

    FORMAT is jsonl (the backup that `import` reads), markdown (a chronicle), html (the chronicle
    as one page, with a slider that rewinds the damage), csv (for spreadsheets), obsidian (a folder
    of notes, which -o names), discord (a recap to paste), foundry (a journal for Foundry VTT) or
    inventory (the objects as they stand, as a CSV that `import --stacks` reads).
    """
    if players and gm:
        raise BadUsage("--players and --gm do not go together.", "give one of them.")
    chosen = players if players or gm else None
    export_to = partial(state.campaign.export, form, session=session, players=chosen, force=force)
    if output not in _STDOUT:
        exported = export_to(output)
        return _failing_if_rescued(reply(exported, _export_report), exported)
    if sys.stdout is None:
        raise Refusal("Standard output is closed.", "name a file, with -o.")
    buffer = io.BytesIO()
    exported = export_to(buffer if state.as_json or state.mode == "script" else sys.stdout.buffer)
    if state.as_json:
        answer = Reply(to_json(exported) | {"text": buffer.getvalue().decode()})
    else:
        stdout = partial(_print_bytes, buffer.getvalue())
        answer = Reply(exported, stdout, stderr=partial(_beside_stdout, exported))
    return _failing_if_rescued(answer, exported)


class _ImportOptions(TypedDict):
    """The keywords of `Campaign.import_file`. `expect` arrives as text, which it also accepts."""

    encoding: str | None
    stacks: bool
    holder: str | None
    update: bool
    note: str | None
    secret: bool
    dry_run: bool
    expect: int | None


def _columns(mappings: Iterable[str]) -> dict[str, str]:
    """The options by header, from the values of `--column`."""
    columns: dict[str, str] = {}
    for mapping in mappings:
        header, _, option = (part.strip() for part in mapping.rpartition("="))
        if not header or not option:
            raise BadUsage(
                "--column takes a header, an equals sign and an option of `add`.",
                'write it as in `--column "Carried by=holder"`.',
            )
        if columns.setdefault(header, option) != option:
            raise BadUsage(f'--column is given twice for "{header}".', "give it once.")
    return columns


def _pasted() -> io.BytesIO:
    """What is pasted into the terminal. It is read at once, as each read needs its own Ctrl-D."""
    keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
    click.echo(f"Paste the note, then press {keys} on an empty line.", err=True)
    return io.BytesIO(sys.stdin.buffer.read())


@command("import gear.csv --dry-run")
@click.argument("path", metavar="FILE", type=Completable("file"))
@click.option("--stacks", is_flag=True, help="Make each row of a spreadsheet one stack.")
@click.option("--holder", metavar="WHO", help="Who holds the objects that have no holder.")
@click.option("--update", is_flag=True, help="Bring a file in again: change what is already there.")
@click.option(
    "--column",
    multiple=True,
    metavar="HEADER=OPTION",
    help="Read this column as this option of `add`. May be repeated.",
)
@click.option("--encoding", metavar="NAME", help="The text's encoding, such as windows-1251.")
@click.option("--note", "-n", metavar="TEXT", help="A remark to keep with each object's entry.")
@click.option("--secret", is_flag=True, help="Keep the objects out of everything that players see.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@click.option("--expect", metavar="N", help="Refuse unless this is the last entry.")
def import_(
    state: CliState, path: str, column: tuple[str, ...], **options: Unpack[_ImportOptions]
) -> Reply:
    """Bring in a party's note, a spreadsheet, a character or a history.

    A Markdown note or a spreadsheet (CSV, TSV, xlsx or ods) adds an object for each row; its
    columns are the options of `add`. A character from Foundry VTT, Pathbuilder 2e or D&D Beyond
    adds its gear. An object that lacks a stat is unrated. A jsonl history starts a new campaign.
    All of the file lands or none of it, and one `undo` takes it back. A FILE of - is standard
    input.
    """
    if path == "-" and (state.mode != "shell" or sys.stdin is None):
        raise BadUsage("Standard input is not free to be imported here.", "name a file.")
    source = sys.stdin.buffer if path == "-" else path
    if is_pasted := path == "-" and sys.stdin.isatty():
        source = _pasted()
    starts_campaign = state.mode != "script" and not is_pasted and may_be_history(path)
    with state.without_nearby() if starts_campaign else nullcontext():
        answer = state.campaign.import_file(source, columns=_columns(column), **options)
    return reply(answer, partial(imported, dry_run=options["dry_run"]))
