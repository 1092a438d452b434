"""Reads a file that a user gives, as a path or as a stream."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO, TypeAlias, cast

from attrs import frozen

from events.errors import BadFile
from tracker.inputs import file_faults
from tracker.inputs.decoding import NotText, decode_text
from tracker.inputs.file_faults import Fault, FaultyFile
from tracker.inputs.values import escape_controls

PathOrStream: TypeAlias = str | os.PathLike[str] | BinaryIO
"""A stream's `name`, if it has one, is used in messages and never as a path."""

SQLITE_SIGNATURE = b"SQLite format 3\0"

MAX_BYTES = 20_000_000
"""The largest spreadsheet or Foundry export. A history is streamed, and may be of any size."""

# The header or, where that was lost, an entry. Another program may have sorted the keys.
_HISTORY_START = re.compile(r'\s*\{(\s*|.*)"(wreckage"\s*:\s*"history"|hash"\s*:\s*"[0-9a-f]{64}")')
_FENCED = re.compile(r"\A```\w*\n(.*\n)```\s*\Z", re.DOTALL)


def is_history(start: bytes) -> bool:
    """Whether these are the first bytes of a `jsonl` history."""
    return bool(_HISTORY_START.match(start[:4096].decode(json.detect_encoding(start), "replace")))


@frozen
class InputFile:
    """An open file. `start` is a copy of its first bytes, which `stream` has not consumed."""

    name: str
    stream: io.BufferedReader
    start: bytes

    def content(self) -> bytes:
        data = self.stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise BadFile(
                f"{self.name} is over {MAX_BYTES // 10**6} MB, the most that an import reads.",
                "save the list of objects alone, or split it into several files.",
                "limit",
            )
        return data


@contextmanager
def open_source(source: PathOrStream) -> Iterator[InputFile]:
    """Open a path or wrap a stream, which stays open. An `OSError` in the block is a refusal."""
    if not (name := name_of(source)) or "\0" in name:
        raise BadFile("That is no file's name.", "give a file's path.")
    if isinstance(source, io.TextIOBase):
        raise BadFile(f"{name} is a stream of text.", "open it in binary mode.")
    try:
        with ExitStack() as stack:
            if isinstance(source, str | os.PathLike):
                source = stack.enter_context(open(source, "rb"))  # noqa: PTH123
            stream: io.BufferedReader = io.BufferedReader(cast("io.RawIOBase", source), 1 << 16)
            stack.callback(stream.detach)
            if not (start := stream.peek()):
                raise BadFile(f"{name} is empty.", "check that it was saved or copied in full.")
            yield InputFile(name, stream, start)
    except OSError as error:
        is_folder = error.filename and os.path.isdir(name)  # noqa: PTH112 - never raises
        raise BadFile(
            f"{name} cannot be read: {'it is a folder' if is_folder else error.strerror or error}.",
            "check its name and permissions.",
            "not-found" if isinstance(error, FileNotFoundError) else "storage",
        ) from None


def name_of(source: PathOrStream) -> str:
    """What messages call a file. Python's own names, such as `<stdin>`, are not used."""
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    name = getattr(source, "name", None)
    is_named = isinstance(name, str) and name and not name.startswith("<")
    return escape_controls(str(name)[-255:]) if is_named else "The input"


def read_game_file(source: PathOrStream) -> str:
    """A game file's text. No more is read than one may hold, at four bytes a character.

    One that was copied from a web page or a chat may have no-break spaces, or a fence around it.
    """
    most = 4 * file_faults.MAX_BYTES
    with open_source(source) as file:
        data = file.stream.read(most + 1)
    if len(data) > most:
        raise file_faults.too_large()
    try:
        return _FENCED.sub(r"\n\1", decode_text(data, file.name).replace("\xa0", " "))
    except NotText as error:
        raise FaultyFile([Fault(error.line, None, f"{error.cause} Save it as UTF-8.")]) from None
