"""Exports a campaign. A format is a module that renders a `Chronicle` in its own markup.

To add a format, write its `render`, and name it in `_renderer` and `answers.EXPORT_FORMATS`.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import BinaryIO

from events.database.files import refuse_write_errors
from events.errors import BadFile, BadUsage, in_field
from projections.players.store import PlayersStore
from projections.store import Store
from tracker.answers.asked import EXPORT_FORMATS, Exported
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.destination import open_output
from tracker.exporters.left_out import is_anything_left_out
from tracker.inputs import options, value_types, values

_PARTIAL_WARNING = "This history is partial, so it is no backup: it cannot be imported."


@in_field("output", BadFile)
def export(
    store: Store,
    format_name: str,
    to: str | os.PathLike[str] | BinaryIO,
    *,
    session: int | None,
    players: bool | None,
    force: bool,
) -> Exported:
    """Write the campaign, or one session, to a path or a stream."""
    format_name = values.choice(format_name, EXPORT_FORMATS)
    players = format_name != "jsonl" if players is None else players
    if session is not None:
        session = options.checked("SESSION", value_types.WHOLE, session)
    to = os.fspath(to) if isinstance(to, os.PathLike) else to
    path = to if isinstance(to, str) else None
    if format_name == "jsonl" and session is None and not players:
        return _whole_history(store, to, path, force=force)

    with refuse_write_errors(path or "the export"), ExitStack() as stack:
        if format_name == "obsidian":
            from tracker.exporters.obsidian import write_notes
            from tracker.exporters.vault import Vault

            if path is None:
                raise BadUsage(
                    "An Obsidian export is a folder of notes, so it needs a path.",
                    "name the folder, as in `--output vault/Wreckage`.",
                    field="output",
                )
            tx = stack.enter_context(store.read("long read"))
            chronicle = Chronicle(tx, session, store.progress, players=players)
            vault = Vault(path, store, chronicle, force=force)
            stack.enter_context(store.staging(vault))
            write_notes(chronicle, vault)
            warnings = vault.warnings
        else:
            # The transaction is the inner block, so it ends before a slow stream is written to.
            out = stack.enter_context(open_output(to, store, force=force))
            tx = stack.enter_context(store.read("long read"))
            chronicle = Chronicle(tx, session, store.progress, players=players)
            out.writelines(map(str.encode, _renderer(format_name)(chronicle)))
            warnings = [_PARTIAL_WARNING] if format_name == "jsonl" else []
        left_out = (
            players
            and not isinstance(store, PlayersStore)  # that a secret exists is a secret
            and is_anything_left_out(tx, chronicle, objects_only=format_name == "inventory")
        )
    return Exported(
        format=format_name,
        edition="players" if players else "gm",
        left_out=left_out,
        text=None,
        rescued=False,
        path=path,
        entries=chronicle.entries_read,
        head=chronicle.head,
        warnings=warnings,
    )


def _whole_history(store: Store, to: str | BinaryIO, path: str | None, *, force: bool) -> Exported:
    from tracker.history.dump import dump

    with refuse_write_errors(path or "the export"), open_output(to, store, force=force) as out:
        entries, head, warnings = dump(store, out)
    return Exported(
        format="jsonl",
        edition="gm",
        left_out=False,
        text=None,
        rescued=bool(warnings),
        path=path,
        entries=entries,
        head=head,
        warnings=warnings,
    )


def _renderer(format_name: str) -> Callable[[Chronicle], Iterable[str]]:
    """A single-file format's `render`, imported here so that only HTML formats load Jinja."""
    match format_name:
        case "csv":
            from tracker.exporters.csv import render
        case "discord":
            from tracker.exporters.discord import render
        case "foundry":
            from tracker.exporters.foundry import render
        case "html":
            from tracker.exporters.html import render
        case "inventory":
            from tracker.exporters.inventory import render
        case "jsonl":
            from tracker.exporters.jsonl import render
        case "markdown":
            from tracker.exporters.markdown import render
        case _:
            raise NotImplementedError(format_name)
    return render
