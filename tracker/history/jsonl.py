"""Reads a `jsonl` history, a line at a time, and checks its header and its hash chain."""

import io
import json
from array import array
from collections.abc import Iterator, Mapping
from contextlib import suppress

from events import log
from events.chunks import CHUNK
from events.errors import BadFile, Code
from events.log import StoredEntry
from events.model import Fields
from projections.rebuild import Progress
from projections.rows import MergeRow
from tracker.history import dump
from tracker.history.validate import NOT_TEXT
from tracker.inputs.files import InputFile

MAX_LINE = 32_000_000
"""Characters. The longest real entry is a rewind, which lists all that it cancels."""

_HEADER = {"format": int, "entries": int, "head": str}
_ENTRY = {"number": int, "text": str, "hash": str}
_MERGE = {"last": int, "first": int, "hash": str, "author": str}
_AGAIN = "use another copy, or make one with `export jsonl`."
_CUT_IT = (
    "restore a backup. Failing that, delete this line and all after it, and set the header's"
    ' "entries" and "head" to the number and hash of the line before.'
)
_RESCUED = (
    "This history was rescued from a damaged campaign. It may lack entries at its end, or end with"
    " those of a command that never finished. Read `log`, and `rewind` past any such."
)


class HistoryReader:
    """Call `read_header`, and then `entries`."""

    def __init__(self, file: InputFile, progress: Progress | None) -> None:
        self.warnings: list[str] = []
        self.merges: list[MergeRow] = []
        self._name, self._progress = file.name, progress
        self._text = io.TextIOWrapper(file.stream, json.detect_encoding(file.start), "replace")
        self._records = self._read_records()
        self._line = 0
        self._lines = array("L")
        """The line of the header, and then that of each entry so far."""

    def close(self) -> None:
        self._text.detach()

    def place(self, entry: int | None = None) -> str:
        """The file's name, with the line of an entry or else the last that was read."""
        is_read = entry is not None and entry < len(self._lines)
        return f"{self._name}, line {self._lines[entry or 0] if is_read else self._line}"

    def _refusal(self, cause: str, hint: str = _AGAIN, code: Code | None = None) -> BadFile:
        return BadFile(f"{self.place()}: {cause}", hint, code)

    def entries(self, header: Fields) -> Iterator[StoredEntry]:
        """Each entry, once it has been checked. A history that is not whole raises at its end."""
        total, previous = header["entries"], log.START
        for record in self._records:
            if previous.number == total:
                raise self._refusal(f"The history should have ended with entry #{total}.")
            stored = self._stored_entry(record, previous)
            if stored.number == 1:
                init = log.decode_init(stored.text)
                if (header.get("name"), header.get("game")) != (init.name, init.game):
                    cause = "The header was altered: its name or game is not that of entry #1."
                    raise BadFile(f"{self.place(0)}: {cause}", _AGAIN)
            self._lines.append(self._line)
            if self._progress and not stored.number % CHUNK:
                self._progress(stored.number, total)
            yield (previous := stored)
        if previous.number < total:
            ends = f"it ends here, with {previous.number:,} of its {total:,} entries"
            raise self._refusal(f"The history is cut short: {ends}.")
        if previous.hash != header["head"]:
            raise self._refusal("The history was altered: this last hash is not the header's head.")

    def _read_records(self) -> Iterator[Fields]:
        number = 0
        while text := self._text.readline(MAX_LINE + 1):
            number += 1
            if text.isspace():
                continue
            self._line, record = number, None
            if len(text) > MAX_LINE:
                raise self._refusal(f"It has over {MAX_LINE:,} characters.", code="limit")
            with suppress(ValueError, RecursionError):
                record = json.loads(text)
            if isinstance(record, dict):
                yield record
            elif text.endswith("\n"):
                raise self._refusal("The history was altered: this is not one whole JSON object.")
            else:
                raise self._refusal("The history is cut short in the middle of this line.")

    def read_header(self) -> Fields:
        """The header, from which `warnings` and `merges` are filled."""
        record = next(self._records, {})
        self._lines.append(self._line)
        if record.get("wreckage") != dump.MARK:
            raise self._refusal("The header, with which a history begins, is missing.")
        if record.get("partial"):
            raise self._refusal(
                "This history is partial, and only a whole one can be imported.",
                "export it again: the GM's edition, with every session.",
            )
        version = record.get("format")
        if isinstance(version, int) and version > dump.FORMAT:
            raise self._refusal(
                f"This history is from a newer release, in format {version};"
                f" this one reads up to {dump.FORMAT}.",
                "upgrade Wreckage.",
            )
        for key, cls in _HEADER.items():
            if type(record.get(key)) is not cls or (cls is int and record[key] < 1):
                raise self._refusal(f'The header\'s "{key}" is missing or makes no sense.')
        self.warnings = [_RESCUED] if record.get("rescued") else []
        self.merges = self._merges(record.get("merges", []))
        return record

    def _merges(self, records: object) -> list[MergeRow]:
        if isinstance(records, list) and all(_has_types(each, _MERGE) for each in records):
            merges = {each["last"]: MergeRow(**each) for each in records}.values()
            texts = "".join(each.hash + each.author for each in merges)
            if all(1 < m.first <= m.last < 2**31 for m in merges) and not NOT_TEXT.search(texts):
                return list(merges)
        raise self._refusal('The header\'s "merges" makes no sense.')

    def _stored_entry(self, record: Fields, previous: StoredEntry) -> StoredEntry:
        if not _has_types(record, _ENTRY):
            raise self._refusal(
                'This is not an entry, which has a "number", a "hash" and a "text".'
            )
        stored = StoredEntry(**record)
        try:
            fault = log.chain_fault(previous, stored)
        except UnicodeEncodeError:
            fault = f"Entry #{stored.number} holds something that is not text."
        if fault:
            raise self._refusal(fault, _CUT_IT if _RESCUED in self.warnings else _AGAIN)
        return stored


def _has_types(record: object, types: Mapping[str, type]) -> bool:
    return isinstance(record, dict) and {key: type(each) for key, each in record.items()} == types
