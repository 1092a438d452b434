"""Renders one session, or the players' view, as JSON Lines. `tracker.history` writes backups."""

import json
from collections.abc import Iterator
from itertools import chain

from tracker.answers import to_json
from tracker.exporters.chronicle import Chronicle


def render(chronicle: Chronicle) -> Iterator[str]:
    header = {
        "wreckage": "history",
        "format": 1,
        "name": chronicle.name,
        "game": chronicle.game.name,
        "partial": True,
        "session": chronicle.session,
        "players": chronicle.players,
    }
    for each in chain([header], map(to_json, chronicle.log_entries())):
        yield json.dumps(each, ensure_ascii=False) + "\n"
