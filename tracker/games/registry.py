"""The games. Each is a folder that exports `GAME`, and is loaded only when it is played."""

from functools import cache
from importlib import import_module

from events.errors import Unreadable
from tracker.games.kit import AnyGame

FOLDERS = {
    "lur-asko": "lur_asko",
    "eclipse-phase": "eclipse_phase",
    "deadstar": "deadstar",
    "gaft": "gaft",
    "pokemon": "pokemon",
}


@cache
def load(name: str) -> AnyGame:
    """Import the game with this name, which is a key of `FOLDERS`."""
    if name not in FOLDERS:
        raise Unreadable(f"This release does not know the game {name!r}.", "upgrade Wreckage.")
    game: AnyGame = import_module(f"{__package__}.{FOLDERS[name]}").GAME
    return game
