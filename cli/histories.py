"""Tells whether importing a file would start a campaign, before a campaign is chosen."""

import io
import json
import re
import sys
from pathlib import Path

_HISTORY_START = re.compile(r'\s*\{(\s*|.*)"(wreckage"\s*:\s*"history"|hash"\s*:\s*"[0-9a-f]{64}")')
_START_BYTES = 4096


def may_be_history(path: str) -> bool:
    """False if the file, or standard input for -, is seen not to begin as a `jsonl` history."""
    try:
        if path == "-":
            if not isinstance(stdin := sys.stdin.buffer, io.BufferedReader):
                return True
            return _starts_history(stdin.peek(_START_BYTES)[:_START_BYTES])
        if not Path(path).is_file():  # reading from a pipe would use its start up
            return True
        with Path(path).open("rb") as file:
            return _starts_history(file.read(_START_BYTES))
    except (OSError, ValueError):
        return True


def _starts_history(start: bytes) -> bool:
    return bool(_HISTORY_START.match(start.decode(json.detect_encoding(start), "replace")))
