"""Tells whether importing a file would start a campaign, before a campaign is chosen."""

import io
import sys
from pathlib import Path

from tracker import is_history

_START_BYTES = 4096


def may_be_history(path: str) -> bool:
    """False if the file, or standard input for -, is seen not to begin as a `jsonl` history."""
    try:
        if path == "-":
            if not isinstance(stdin := sys.stdin.buffer, io.BufferedReader):
                return True
            return is_history(stdin.peek(_START_BYTES))
        if not Path(path).is_file():  # reading from a pipe would use its start up
            return True
        with Path(path).open("rb") as file:
            return is_history(file.read(_START_BYTES))
    except (OSError, ValueError):
        return True
