"""Opens a file to import or a game file."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, TypeAlias, cast

from attrs import frozen

from events.errors import Refusal
from tracker.inputs import file_faults
from tracker.inputs.decoding import NotText, decode_text
from tracker.inputs.file_faults import Fault, FaultyFile

Source: TypeAlias = str | os.PathLike[str] | BinaryIO

MAX_BYTES = 20_000_000
"""The largest spreadsheet or Foundry export. A history is streamed, and may be of any size."""

# The header or, where that was lost, an entry. Another program may have sorted the keys.
_HISTORY_START = re.compile(r'\s*\{(\s*|.*)"(wreckage"\s*:\s*"history"|hash"\s*:\s*"[0-9a-f]{64}")')


def is_history(start: bytes) -> bool:
    """Whether these are the first bytes of a `jsonl` history."""
    return bool(_HISTORY_START.match(start[:4096].decode(json.detect_encoding(start), "replace")))


@frozen
class File:
    """An open file. `start` is a copy of its first bytes, which `stream` has not consumed."""

    name: str
    stream: io.BufferedReader
    start: bytes

    def content(self) -> bytes:
        data = self.stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(
                f"{self.name} is over {MAX_BYTES // 10**6} MB, the most that an import reads.",
                "save the list of objects alone, or split it into several files.",
            )
        return data


@contextmanager
def open_source(source: Source) -> Iterator[File]:
    """Open a path or wrap a stream, which stays open. An `OSError` in the block is a refusal."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "The input"
    if not name or "\0" in name:
        raise Refusal("That is no file's name.", "give the path of the file to import.")
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(source, "rb"))  # noqa: PTH123
            stream: io.BufferedReader = io.BufferedReader(cast("io.RawIOBase", source), 1 << 16)
            stack.callback(stream.detach)
            if not (start := stream.peek()):
                raise Refusal(f"{name} is empty.", "check that it was saved or copied in full.")
            yield File(name, stream, start)
    except OSError as error:
        raise Refusal(
            f"{name} cannot be read: {error.strerror or error}.", "check its name and permissions."
        ) from None


def read_game_file(path: str) -> str:
    """A game file's text. No more is read than one may hold, at four bytes a character."""
    most = 4 * file_faults.MAX_BYTES
    with open_source(path) as file:
        data = file.stream.read(most + 1)
    if len(data) > most:
        raise file_faults.too_large()
    try:
        return decode_text(data, path)
    except NotText as error:
        raise FaultyFile([Fault(error.line, None, f"{error.cause} Save it as UTF-8.")]) from None
