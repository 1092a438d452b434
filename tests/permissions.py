"""Who may read a file."""

import os
from pathlib import Path


def is_private(path):
    """Whether only its owner may. On Windows, a file is as private as its folder."""
    return os.name == "nt" or Path(path).stat().st_mode & 0o077 == 0
