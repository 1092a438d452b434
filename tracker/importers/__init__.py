"""Imports a file into a campaign. The format is detected from the content, never from the name.

A format's reader turns the file into an `ImportPlan`, and `batch` writes the plan to the log.
To add a format, write its reader and call it from `_read_plan`.
"""

import re
from collections.abc import Callable

from attrs import evolve

from events.errors import BadFile, BadUsage, in_field
from events.model import Fields
from projections.gm import GmReadModel
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers.asked import Imported
from tracker.commands import catalog
from tracker.commands.context import Context
from tracker.commands.execute import check_expected
from tracker.games.kit import AnyGame, plural
from tracker.history.copies import open_history
from tracker.importers.batch import write_batch
from tracker.importers.characters import read_json
from tracker.importers.plan import ImportOptions, ImportPlan
from tracker.importers.text import read_text
from tracker.inputs.decoding import NotText, decode_text
from tracker.inputs.files import SQLITE_SIGNATURE, InputFile, PathOrStream, is_history, open_source
from tracker.reports.presenter import Presenter

_JSON_START = re.compile(r"\s*(\{(?!\{)|\[\s*(\{|\]\s*$))")
_ZIP_SIGNATURE = b"PK\3\4"
_OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_NAME_THE_ENCODING = (
    'save it as UTF-8 (in Excel, "CSV UTF-8"), or name its encoding: `--encoding windows-1252` for'
    " Western European letters, windows-1250 for Central European or windows-1251 for Cyrillic."
)


@in_field("file", BadFile)
def import_file(
    store: Store,
    new_context: Callable[[Transaction], Context],
    source: PathOrStream,
    options: ImportOptions,
) -> Imported:
    """Import `source`. Those of the options that `add` has too are checked as it checks them."""
    checked: Fields = {
        name: catalog.COMMON["add"].option(name).read(value)
        for name in ("holder", "note", "secret", "dry_run", "expect")
        if (value := getattr(options, name)) is not None
    }
    options = evolve(options, **checked)
    with open_source(source) as file:
        if is_history(file.start):
            return _import_history(store, file, options)
        _refuse_unsupported(file)
        with store.read() as tx:
            game = catalog.game_after(tx, None)
        plan = _read_plan(file, game, options)
    return write_batch(store, new_context, plan, options)


def _import_history(store: Store, file: InputFile, options: ImportOptions) -> Imported:
    """Start a campaign. The whole history is the batch, but only its first entry is shown."""
    if options.note or options.secret:
        raise BadUsage(
            "A history is imported exactly as it was written, so it takes no --note or --secret.",
            "leave them out, and add a remark afterwards with `note`.",
            field="note" if options.note else "secret",
        )
    check_expected(0, options.expect)
    dry_run = options.dry_run
    with open_history(file, store) as copy, store.create(copy.entries, dry_run=dry_run) as tx:
        copy.write_records(tx)
        presenter, head = Presenter(GmReadModel(tx)), tx.head
        return Imported(
            entry=None if dry_run else 1,
            entries=range(1, 1 if dry_run else head.number + 1),
            summary=f"Imported the history of {tx.init.name}: {plural(head.number, 'entry')}.",
            result={"entries": head.number, "head": head.hash},
            told=[presenter.entry(applied) for applied in presenter.model.select([1])],
            changes=presenter.between({}, tx.objects()),
            warnings=copy.warnings,
            format="history",
        )


def _refuse_unsupported(file: InputFile) -> None:
    if file.start.startswith(SQLITE_SIGNATURE):
        cause = f"{file.name} is a database, perhaps a campaign, which cannot be imported."
        raise BadFile(
            cause, "open it as a campaign, `merge` it, or `restore` it if it is a backup."
        )
    if file.start.startswith(_OLD_OFFICE_SIGNATURE):
        cause = "is an old or password-protected Office file, which cannot be imported."
        raise BadFile(f"{file.name} {cause}", "save it as xlsx, ods or CSV, without a password.")


def _read_plan(file: InputFile, game: AnyGame, options: ImportOptions) -> ImportPlan:
    """Detect the format and call its reader."""
    if file.start.startswith(_ZIP_SIGNATURE):
        from tracker.importers.spreadsheet.workbooks import read_workbook

        return read_workbook(file.name, file.content(), game, options)
    try:
        text = decode_text(file.content(), file.name, options.encoding)
    except NotText as error:
        raise BadFile(error.error, _NAME_THE_ENCODING) from None
    if _JSON_START.match(text):
        return read_json(file.name, text, game)
    return read_text(file.name, text, game, options)
