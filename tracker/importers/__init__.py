"""Imports a file into a campaign. The format is detected from the content, never from the name.

A format's reader turns the file into an `ImportPlan`, and `batch` writes the plan to the log.
To add a format, write its reader and call it from `_read_plan`.
"""

import re
from collections.abc import Callable, Mapping

from events.errors import BadUsage, Refusal
from events.model import Fields
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers.asked import Imported
from tracker.commands import catalog
from tracker.commands.context import Context
from tracker.commands.execute import check_expected
from tracker.games.kit import AnyGame
from tracker.history import restore
from tracker.importers.batch import ImportOptions, write_batch
from tracker.importers.characters import read_json
from tracker.importers.plan import ImportPlan, ReadingOptions
from tracker.importers.text import read_text
from tracker.inputs.decoding import NotText, decode_text
from tracker.inputs.files import File, Source, is_history, open_source

_JSON_START = re.compile(r"\s*(\{(?!\{)|\[\s*(\{|\]\s*$))")
_ZIP_SIGNATURE = b"PK\3\4"
_NAME_THE_ENCODING = (
    'save it as UTF-8 (in Excel, "CSV UTF-8"), or name its encoding: `--encoding windows-1252` for'
    " Western European letters, windows-1250 for Central European or windows-1251 for Cyrillic."
)
_UNSUPPORTED = {
    b"SQLite format 3\0": (
        "a database, perhaps a campaign",
        "open a campaign with `wreck -c FILE`, or put a backup back with `wreck restore FILE`.",
    ),
    b"\xd0\xcf\x11\xe0": (
        "an old or password-protected Office file",
        "save it as xlsx, ods or CSV, without a password.",
    ),
}
"""By a file's first bytes: what to call it in the refusal, and the hint."""


def import_file(
    store: Store,
    new_context: Callable[[Transaction], Context],
    source: Source,
    reading: ReadingOptions,
    raw_options: Mapping[str, object],
) -> Imported:
    """Import `source`. `raw_options` has the fields of `ImportOptions`, not yet validated."""
    add = catalog.COMMON["add"]
    parsed: Fields = {
        name: add.option(name).read(value)
        for name, value in raw_options.items()
        if value is not None
    }
    options = ImportOptions(**parsed)
    with open_source(source) as file:
        if is_history(file.start):
            return _import_history(store, file, options)
        _refuse_unsupported(file)
        with store.read() as tx:
            game = catalog.game_after(tx, None)
        plan = _read_plan(file, game, reading)
    return write_batch(store, new_context, plan, reading, options)


def _import_history(store: Store, file: File, options: ImportOptions) -> Imported:
    if options.note or options.secret:
        raise BadUsage(
            "A history is imported exactly as it was written, so it takes no --note or --secret.",
            "leave them out, and add a remark afterwards with `wreck note`.",
        )
    check_expected(0, options.expect)
    return restore.restore(store, file, dry_run=options.dry_run)


def _refuse_unsupported(file: File) -> None:
    for signature, (description, hint) in _UNSUPPORTED.items():
        if file.start.startswith(signature):
            raise Refusal(f"{file.name} is {description}, which cannot be imported.", hint)


def _read_plan(file: File, game: AnyGame, reading: ReadingOptions) -> ImportPlan:
    """Detect the format and call its reader."""
    if file.start.startswith(_ZIP_SIGNATURE):
        from tracker.importers.spreadsheet.workbooks import read_workbook

        return read_workbook(file.name, file.content(), game, reading)
    try:
        text = decode_text(file.content(), file.name, reading.encoding)
    except NotText as error:
        raise Refusal(error.error, _NAME_THE_ENCODING) from None
    if _JSON_START.match(text):
        return read_json(file.name, text, game)
    return read_text(file.name, text, game, reading)
