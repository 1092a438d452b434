"""Exports a campaign. A format is a module that renders a `Chronicle` in its own markup.

To add a format, write its `render`, and name it in `_renderer` and `answers.EXPORT_FORMATS`.
"""

import os
from collections.abc import Callable, Iterable
from typing import BinaryIO

from events.errors import BadUsage
from projections.store import Store
from tracker.answers import EXPORT_FORMATS, Exported
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.destination import (
    absolute_path,
    open_output,
    refuse_to_replace,
    refuse_write_errors,
)
from tracker.inputs import options, value_types, values

_PARTIAL_WARNING = "This history is partial, so it is no backup: it cannot be imported."


def export(
    store: Store,
    format_name: str,
    to: str | os.PathLike[str] | BinaryIO,
    *,
    session: int | None = None,
    players: bool | None = None,
) -> Exported:
    """Write the campaign, or one session, to a path or a stream."""
    format_name = values.choice(format_name, EXPORT_FORMATS)
    players = format_name == "discord" if players is None else players
    if session is not None:
        session = options.checked("SESSION", value_types.WHOLE, session)
    to = os.fspath(to) if isinstance(to, os.PathLike) else to
    path = to if isinstance(to, str) else None

    with refuse_write_errors(path):
        if format_name == "jsonl" and session is None and not players:
            from tracker.history import dump

            with open_output(to, store.label) as out:
                entries, head, warnings = dump.dump(store, out)
                if warnings and path is not None:
                    refuse_to_replace(path, warnings)
            return Exported(
                format="jsonl",
                edition="gm",
                left_out=False,
                path=path,
                entries=entries,
                head=head,
                warnings=warnings,
                rescued=bool(warnings),
            )

        if format_name == "obsidian":
            from tracker.exporters.obsidian import write_notes

            if path is None:
                raise BadUsage(
                    "An Obsidian export is a folder of notes, so it needs a path.",
                    "name the folder, as in `wreck export obsidian -o vault/Wreckage`.",
                )
            with store.read() as tx:
                chronicle = Chronicle(tx, session, store.progress, players=players)
                warnings = write_notes(chronicle, absolute_path(path))
        else:
            render = _renderer(format_name)
            # The transaction is the inner block, so it ends before a slow stream is written to.
            with open_output(to, store.label) as out, store.read() as tx:
                chronicle = Chronicle(tx, session, store.progress, players=players)
                out.writelines(map(str.encode, render(chronicle)))
            warnings = [_PARTIAL_WARNING] if format_name == "jsonl" else []
    return Exported(
        format=format_name,
        edition="players" if players else "gm",
        left_out=players,
        rescued=False,
        path=path,
        entries=chronicle.entries_read,
        head=chronicle.head,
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
