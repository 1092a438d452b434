"""Importing a `jsonl` history into a new campaign, a line at a time."""

import io
import json
from array import array
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from events import log
from events.chunks import CHUNK, insert
from events.errors import Refusal, Unreadable
from events.log import StoredEntry
from events.model import Fields
from projections import tables
from projections.gm import GmReadModel
from projections.rebuild import Progress
from projections.rows import MergeRow
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers.asked import Imported
from tracker.games.kit import plural
from tracker.history import dump
from tracker.history.validate import NOT_TEXT, HistoryValidator
from tracker.inputs.files import File
from tracker.reports.presenter import Presenter

MAX_LINE = 32_000_000
"""Characters. The longest real entry is a rewind, which lists all that it cancels."""

_HEADER = {"format": int, "entries": int, "head": str}
_ENTRY = {"number": int, "text": str, "hash": str}
_MERGE = {"last": int, "first": int, "hash": str, "author": str}
_AGAIN = "use another copy, or make one with `wreck export jsonl`."
_CUT_IT = (
    "restore a backup. Failing that, delete this line and all after it, and set the header's"
    ' "entries" and "head" to the number and hash of the line before.'
)
_RESCUED = (
    "This history was rescued from a damaged campaign. It may lack entries at its end, or end with"
    " those of a command that never finished. Read `wreck log`, and `wreck rewind` past any such."
)


def restore(store: Store, file: File, *, dry_run: bool) -> Imported:
    """Start a campaign from a history."""
    with (
        reading(file, store.progress) as reader,
        store.create(reader.entries(), dry_run=dry_run) as tx,
    ):
        insert(tx.connection, tables.merges, reader.merges)
        return _report(tx, reader.warnings, dry_run=dry_run)


@contextmanager
def reading(file: File, progress: Progress | None) -> Iterator["Reader"]:
    """A history's reader. If the block finds an entry unreadable, the refusal has its line."""
    reader = Reader(file, progress)
    try:
        with closing(reader):
            yield reader
    except Unreadable as error:
        line = reader.line if error.entry is None else reader.line_of(error.entry)
        hint = "upgrade Wreckage if a newer release wrote this history; if not, use another copy."
        raise reader.refusal(error.error, hint, line) from None


class Reader:
    """Checks a history as it reads it. `warnings` and `merges` are filled from its header."""

    def __init__(self, file: File, progress: Progress | None) -> None:
        self.line = 0
        self.warnings: list[str] = []
        self.merges: list[MergeRow] = []
        self._name, self._progress = file.name, progress
        self._text = io.TextIOWrapper(file.stream, json.detect_encoding(file.start), "replace")
        self._lines = array("L")

    def close(self) -> None:
        self._text.detach()

    def line_of(self, entry: int) -> int:
        return self._lines[entry - 1] if entry <= len(self._lines) else self.line

    def refusal(self, cause: str, hint: str = _AGAIN, line: int | None = None) -> Refusal:
        return Refusal(f"{self._name}, line {line or self.line}: {cause}", hint)

    def entries(self) -> Iterator[StoredEntry]:
        """Each entry, once it has been checked. A history that is not whole raises at its end."""
        records = self._records()
        header = self._header(next(records, {}))
        self.warnings = [_RESCUED] if header.get("rescued") else []
        self.merges = self._merges(header.get("merges", []))
        top, total, previous, validator = self.line, header["entries"], log.START, None
        for record in records:
            if previous.number == total:
                raise self.refusal(f"The history should have ended with entry #{total}.")
            stored = self._stored_entry(record, previous)
            if validator is None:
                init = log.decode_init(stored.text)
                if (header.get("name"), header.get("game")) != (init.name, init.game):
                    cause = "The header was altered: its name or game is not that of entry #1."
                    raise self.refusal(cause, line=top)
                validator = HistoryValidator(init)
            validator.validate(stored)
            self._lines.append(self.line)
            if self._progress and not stored.number % CHUNK:
                self._progress(stored.number, total)
            yield (previous := stored)
        if previous.number < total:
            ends = f"it ends here, with {previous.number:,} of its {total:,} entries"
            raise self.refusal(f"The history is cut short: {ends}.")
        if previous.hash != header["head"]:
            raise self.refusal("The history was altered: this last hash is not the header's head.")

    def _records(self) -> Iterator[Fields]:
        number = 0
        while text := self._text.readline(MAX_LINE + 1):
            number += 1
            if text.isspace():
                continue
            self.line, record = number, None
            if len(text) > MAX_LINE:
                raise self.refusal(f"It has over {MAX_LINE:,} characters.")
            with suppress(ValueError, RecursionError):
                record = json.loads(text)
            if isinstance(record, dict):
                yield record
            elif text.endswith("\n"):
                raise self.refusal("The history was altered: this is not one whole JSON object.")
            else:
                raise self.refusal("The history is cut short in the middle of this line.")

    def _header(self, record: Fields) -> Fields:
        if record.get("wreckage") != dump.MARK:
            raise self.refusal("The header, with which a history begins, is missing.")
        if record.get("partial"):
            raise self.refusal(
                "This history is partial, and only a whole one can be imported.",
                "export it again, without --session or --players.",
            )
        version = record.get("format")
        if isinstance(version, int) and version > dump.FORMAT:
            raise self.refusal(
                f"This history is from a newer release, in format {version};"
                f" this one reads up to {dump.FORMAT}.",
                "upgrade Wreckage.",
            )
        for key, cls in _HEADER.items():
            if type(record.get(key)) is not cls or (cls is int and record[key] < 1):
                raise self.refusal(f'The header\'s "{key}" is missing or makes no sense.')
        return record

    def _merges(self, records: object) -> list[MergeRow]:
        if isinstance(records, list) and all(_has_types(each, _MERGE) for each in records):
            merges = {each["last"]: MergeRow(**each) for each in records}.values()
            texts = "".join(each.hash + each.author for each in merges)
            if all(1 < m.first <= m.last < 2**31 for m in merges) and not NOT_TEXT.search(texts):
                return list(merges)
        raise self.refusal('The header\'s "merges" makes no sense.')

    def _stored_entry(self, record: Fields, previous: StoredEntry) -> StoredEntry:
        if not _has_types(record, _ENTRY):
            raise self.refusal('This is not an entry, which has a "number", a "hash" and a "text".')
        stored = StoredEntry(**record)
        try:
            fault = log.chain_fault(previous, stored)
        except UnicodeEncodeError:
            fault = f"Entry #{stored.number} holds something that is not text."
        if fault:
            raise self.refusal(fault, _CUT_IT if _RESCUED in self.warnings else _AGAIN)
        return stored


def _has_types(record: object, types: Mapping[str, type]) -> bool:
    return isinstance(record, dict) and {key: type(each) for key, each in record.items()} == types


def _report(tx: Transaction, warnings: list[str], *, dry_run: bool) -> Imported:
    """The whole history is the batch, but only its first entry is shown."""
    model, head = GmReadModel(tx), tx.head
    presenter = Presenter(model)
    return Imported(
        entry=None if dry_run else 1,
        entries=range(1, 1 if dry_run else head.number + 1),
        summary=f"Imported the history of {tx.init.name}: {plural(head.number, 'entry')}.",
        object=None,
        result={"entries": head.number, "head": head.hash},
        steps=[],
        told=[presenter.entry(applied) for applied in model.select([1])],
        amended=None,
        changes=presenter.between({}, tx.objects()),
        affected=[],
        warnings=warnings,
        passed_over=[],
        notices=[],
        reminded=[],
        outcomes=[],
        format="history",
        read=[],
        ignored=[],
        skipped=[],
        missing=[],
    )
