"""The campaign's history as files. The formats tell one `Chronicle`, each in its own markup."""

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import BinaryIO

from events.errors import BadUsage
from projections.store import Store
from tracker.answers import EXPORT_FORMATS, Exported
from tracker.exporters import destination
from tracker.exporters.chronicle import Chronicle
from tracker.inputs import options, values

_PARTIAL = "This history is partial, so it is no backup: it cannot be imported."


def export(
    store: Store,
    form: str,
    to: str | os.PathLike[str] | BinaryIO,
    *,
    session: int | None = None,
    players: bool | None = None,
) -> Exported:
    form = values.choice(form, EXPORT_FORMATS)
    players = form == "discord" if players is None else players
    if session is not None:
        session = options.checked("session", options.WHOLE, session)
    to = os.fspath(to) if isinstance(to, os.PathLike) else to
    path = to if isinstance(to, str) else None

    with destination.refusing(path):
        if form == "jsonl" and session is None and not players:
            from tracker.history import dump

            with destination.opened(to, store.label) as out:
                entries, head, warnings = dump.dump(store, out)
            return Exported(format=form, path=path, entries=entries, head=head, warnings=warnings)

        if form == "obsidian":
            from tracker.exporters import obsidian

            if path is None:
                raise BadUsage(
                    "An Obsidian export is a folder of notes, so it needs a path.",
                    "name the folder, as in `wreck export obsidian -o vault/Wreckage`.",
                )
            with store.reading() as tx:
                chronicle = Chronicle(tx, session, store.progress, players=players)
                warnings = obsidian.write(chronicle, destination.located(path))
        else:
            render: Callable[[Chronicle], Iterable[str]]
            render = import_module(f"{__name__}.{form}").render
            # The transaction is the inner block: it has ended before a slow reader gets a byte.
            with destination.opened(to, store.label) as out, store.reading() as tx:
                chronicle = Chronicle(tx, session, store.progress, players=players)
                out.writelines(map(str.encode, render(chronicle)))
            warnings = [_PARTIAL] if form == "jsonl" else []
    return Exported(
        format=form, path=path, entries=chronicle.told, head=chronicle.head, warnings=warnings
    )
