"""A partial history, for other programs to read. The whole one is `tracker.history`'s."""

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
    for each in chain([header], map(to_json, chronicle.entries())):
        yield json.dumps(each, ensure_ascii=False) + "\n"
