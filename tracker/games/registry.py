"""The games that come with Wreckage. Each is loaded only when it is played."""

from functools import cache
from importlib import import_module

from events import codec
from events.errors import Unreadable
from events.model import Init
from tracker.games.kit import AnyGame

FOLDERS = {
    "lur-asko": "lur_asko",
    "eclipse-phase": "eclipse_phase",
    "deadstar": "deadstar",
    "gaft": "gaft",
    "pokemon": "pokemon",
}
"""The coded games, each with the folder that exports its `GAME`."""

FILES = ("5e", "pf2e")
"""The games that are files in `from_file/data`."""

NAMES = (*FOLDERS, *FILES)


@cache
def load(name: str) -> AnyGame:
    """The game with one of `NAMES`, as this release has it."""
    if name in FILES:
        from tracker.games import from_file

        return from_file.load(file_text(name), name)
    game: AnyGame = import_module(f"{__package__}.{FOLDERS[name]}").GAME
    return game


@cache
def file_text(name: str) -> str:
    """The text of one of `FILES`."""
    return _read(f"from_file/data/{name}.toml")


def of_campaign(init: Init) -> AnyGame:
    """The game under which a campaign began. A game file is always the log's copy."""
    if init.file is None:
        if init.game not in FOLDERS:
            cause = f"This release does not know the game {init.game!r}."
            raise Unreadable(cause, "upgrade Wreckage.")
        return load(init.game)
    from tracker.games.from_file.definition import load_stored

    try:
        return load_stored(init.file, init.game)
    except Unreadable as error:
        raise codec.unreadable(1, error.error) from None


def demo(name: str) -> str:
    """The demo of one of `NAMES`."""
    return _read(
        f"from_file/data/{name}-demo.txt" if name in FILES else f"{FOLDERS[name]}/demo.txt"
    )


def starter() -> str:
    """A short game file for a GM to build on."""
    return _read("from_file/data/starter.toml")


def _read(path: str) -> str:
    from importlib.resources import files

    return files(__package__).joinpath(path).read_text(encoding="utf-8")
