"""Games that are written as one TOML file, which `docs/game-files.md` describes.

A file's text goes through these modules:

1. `toml_text`, `section`, `wording` and `read_*` read it into `model`, within `limits`.
2. `consistency` checks its names and the types of its `formulas`.
3. `definition` makes the game from its own `classes` and from rules that all files share:
   `objects`, `verbs` and `steps`, which work on a `state.StatBlock`.

`checking.check` also runs its `examples`. It is not imported here, since only a new file needs it.
"""

from tracker.games.from_file.definition import FileGame, load

__all__ = ["FileGame", "load"]
