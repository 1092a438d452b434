"""Files into a campaign. The format is told from the content, never from the file's name."""

import re
from collections.abc import Mapping
from typing import Any

from events.errors import Refusal
from projections.store import Store
from tracker.answers import Imported
from tracker.commands import catalog
from tracker.commands.context import Hand
from tracker.games import registry
from tracker.history import restore
from tracker.importers import batch, foundry
from tracker.importers.plan import ImportPlan
from tracker.importers.spreadsheet import delimited, sheets
from tracker.inputs import options
from tracker.inputs.files import File, Source, opened

_JSON = re.compile(r"\s*(\{|\[\s*[]{])")
_ELSEWHERE = {
    b"SQLite format 3\0": (
        "a database, perhaps a campaign",
        "open a campaign with `wreck -c FILE`, or make a history of it with `export jsonl`.",
    ),
    b"\xd0\xcf\x11\xe0": (
        "an old or password-protected Office file",
        "save it as xlsx, ods or CSV, without a password.",
    ),
}


def import_file(store: Store, hand: Hand, source: Source, steering: Mapping[str, Any]) -> Imported:
    """`steering` holds `note`, `secret`, `dry_run` and `expect`, as the caller gave them."""
    common = catalog.commands(None)["add"]
    steering = {k: options.read(common.option(k), v) for k, v in steering.items() if v is not None}
    with opened(source) as file:
        if restore.is_history(file):
            return restore.restore(store, file, steering)
        for signature, (what, hint) in _ELSEWHERE.items():
            if file.start.startswith(signature):
                raise Refusal(f"{file.name} is {what}, which cannot be imported.", hint)
        plan = _read(file, store)
    return batch.add_all(store, hand, plan, steering)


def _read(file: File, store: Store) -> ImportPlan:
    game = registry.load(store.game().name)
    add = catalog.find(game, "add")
    if file.start.startswith(b"PK\3\4"):
        from tracker.importers.spreadsheet import workbooks

        return sheets.read(file.name, workbooks.grids(file), add)
    text, warnings = file.decode()
    if _JSON.match(text):
        plan = foundry.read(file.name, text, game)
    else:
        plan = sheets.read(file.name, [delimited.grid(file.name, text, add)], add)
    plan.warnings = [*warnings, *plan.warnings]
    return plan
