"""Looks for a campaign when none is named and the current folder has no `campaign.wreck`."""

import os
from pathlib import Path

from tracker import Refusal, quote

DEFAULT_LOCATION = "campaign.wreck"

_MAX_LISTED = 10


def find_nearby() -> str | None:
    """The folder's only `*.wreck`, else the nearest `campaign.wreck` above it, if there is one."""
    try:
        here = sorted(each.name for each in Path().glob("*.wreck") if each.is_file())
        if len(here) == 1:
            return here[0]
        for folder in Path.cwd().parents:
            if (folder / DEFAULT_LOCATION).is_file():
                return os.path.relpath(folder / DEFAULT_LOCATION)
    except OSError:
        return None
    if not here:
        return None
    more = f" and {len(here) - _MAX_LISTED} more" if len(here) > _MAX_LISTED else ""
    raise Refusal(
        f"This folder has several campaigns: {', '.join(here[:_MAX_LISTED])}{more}.",
        f"name one, as in `wreck -c {quote(here[0])} status`, or set WRECK_CAMPAIGN.",
        "ambiguous",
    )
