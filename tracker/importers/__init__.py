"""Imports a file into a campaign. The format is detected from the content, never from the name.

A format's reader adds rows of cells to a `Plan`. `rows` reads the cells and asks the questions,
`batch` makes the entries, and `report` the answer.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from events.errors import BadFile, BadUsage, in_field
from projections.gm import GmReadModel
from projections.store import Store
from tracker.answers.imports import Imported, ImportPlan
from tracker.commands import targets
from tracker.commands.context import Context
from tracker.commands.execute import check_expected
from tracker.games.kit import plural
from tracker.history.copies import open_history
from tracker.importers import report
from tracker.importers.characters import read_json
from tracker.importers.headers import Headers
from tracker.importers.headings import holder_key
from tracker.importers.plan import Plan
from tracker.importers.rows import read_rows
from tracker.importers.spreadsheet.sheets import read_sheets
from tracker.importers.text import read_text
from tracker.inputs.decoding import NotText, decode_text
from tracker.inputs.files import SQLITE_SIGNATURE, InputFile, PathOrStream, is_history, open_source
from tracker.inputs.import_options import ImportOptions
from tracker.reports.presenter import Presenter

InTransaction: TypeAlias = Callable[[bytes, Callable[[Context], Imported]], Imported]
"""Does the work of importing some bytes in a writing transaction, unless it was done before."""

_JSON_START = re.compile(r"\s*(\{(?!\{)|\[\s*(\{|\]\s*$))")
_ZIP_SIGNATURE = b"PK\3\4"
_UNREADABLE: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture",
}
_NAME_THE_ENCODING = (
    'save it as UTF-8 (in Excel, "CSV UTF-8"), or name it in --encoding: windows-1252 for'
    " Western European letters, windows-1250 for Central European or windows-1251 for Cyrillic."
)


@in_field("file", BadFile)
def import_file(
    store: Store,
    source: PathOrStream,
    options: ImportOptions,
    in_transaction: InTransaction,
    *,
    is_guarded: bool,
) -> Imported:
    """Import `source`. A request `is_guarded` if it has a key or a stamp, which need a campaign."""
    with open_source(source) as file:
        if is_history(file.start):
            return _import_history(store, file, options, is_guarded=is_guarded)
        data = _content(file)

    def write(ctx: Context) -> Imported:
        check_expected(ctx.tx.head.number, options.expect)
        return report.imported(ctx, _read(ctx, file.name, data, options))

    return in_transaction(data, write)


@in_field("file", BadFile)
def plan_import(ctx: Context, source: PathOrStream, options: ImportOptions) -> ImportPlan:
    with open_source(source) as file:
        if is_history(file.start):
            return ImportPlan(format="history")
        return report.planned(ctx, _read(ctx, file.name, _content(file), options))


def _import_history(
    store: Store, file: InputFile, options: ImportOptions, *, is_guarded: bool
) -> Imported:
    """Start a campaign. The whole history is the batch, but only its first entry is shown."""
    if is_guarded:
        cause = "A history starts a new campaign, so its import takes no key and no based_on."
        raise BadUsage(cause, "to bring its entries into this one, use `merge`.")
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


def _content(file: InputFile) -> bytes:
    if file.start.startswith(SQLITE_SIGNATURE):
        hint = "open it as a campaign, `merge` it, or `restore` it if it is a backup."
        raise BadFile(f"{file.name} is a database or a campaign, and cannot be imported.", hint)
    for start, kind in _UNREADABLE.items():
        if file.start.startswith(start):
            hint = "paste its text, or save it as text, CSV, xlsx or ods, without a password."
            raise BadFile(f"{file.name} is {kind}, which cannot be imported.", hint)
    return file.content()


def _read(ctx: Context, source: str, data: bytes, options: ImportOptions) -> Plan:
    """Detect the format, call its reader, and read the rows that it finds."""
    ctx.objects |= {obj.id: obj for obj in targets.present(ctx.tx, None)}
    holders = (*(obj.holder for obj in ctx.objects.values()), *ctx.party())
    plan = Plan(source, ctx.game, options, {holder_key(each): each for each in holders if each})
    headers = Headers(plan)
    if data.startswith(_ZIP_SIGNATURE):
        from tracker.importers.spreadsheet.workbooks import read_workbook

        read_sheets(plan, headers, read_workbook(source, data))
    else:
        try:
            text = decode_text(data, source, options.encoding)
        except NotText as error:
            raise BadFile(error.error, _NAME_THE_ENCODING, field="encoding") from None
        (read_json if _JSON_START.match(text) else read_text)(plan, headers, text)
    read_rows(plan, headers)
    return plan
