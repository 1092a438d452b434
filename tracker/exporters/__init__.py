"""Exports a campaign. A format is a module that renders a `Chronicle` in its own markup.

To add a format, write a module of its name with a `render`, and list it in `EXPORT_FORMATS`.
"""

import os
from contextlib import ExitStack
from importlib import import_module
from typing import BinaryIO

from events.database.files import refuse_write_errors
from events.errors import BadFile, BadUsage, in_field
from projections.players.store import PlayersStore
from projections.store import Store
from tracker.answers.asked import EXPORT_FORMATS, Exported
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.destination import open_output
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
    is_backup = format_name == "jsonl" and session is None and not players
    tells_of_secrets = players and not isinstance(store, PlayersStore)  # that one exists is secret
    left_out = False

    with refuse_write_errors(path or "the export"), ExitStack() as stack:
        if format_name != "obsidian":
            # Opened before the transaction, which so ends before a slow stream is written to.
            out = stack.enter_context(open_output(to, store, force=force))
        if is_backup:
            from tracker.history.dump import dump

            entries, head, warnings = dump(store, out)
        else:
            tx = stack.enter_context(store.read("long read"))
            chronicle = Chronicle(tx, session, store.progress, players=players)
            if format_name == "obsidian":
                warnings = _write_vault(chronicle, path, store, stack, force=force)
            else:
                render = import_module(f"{__name__}.{format_name}").render
                out.writelines(map(str.encode, render(chronicle)))
                warnings = [_PARTIAL_WARNING] if format_name == "jsonl" else []
            entries, head = chronicle.entries_read, chronicle.head
            left_out = tells_of_secrets and chronicle.is_anything_left_out()
    return Exported(
        format=format_name,
        edition="players" if players else "gm",
        left_out=left_out,
        text=None,
        rescued=is_backup and bool(warnings),
        path=path,
        entries=entries,
        head=head,
        warnings=warnings,
    )


def _write_vault(
    chronicle: Chronicle, path: str | None, store: Store, stack: ExitStack, *, force: bool
) -> list[str]:
    """The notes reach the folder, and the list that is returned is complete, when `stack` ends."""
    from tracker.exporters.obsidian import write_notes
    from tracker.exporters.vault import Vault

    if path is None:
        cause = "An Obsidian export is a folder of notes, so it needs a path."
        raise BadUsage(cause, "name the folder, such as vault/Wreckage.", "missing", field="output")
    vault = Vault(path, store, chronicle, force=force)
    stack.enter_context(store.staging(vault))
    write_notes(chronicle, vault)
    return vault.warnings
