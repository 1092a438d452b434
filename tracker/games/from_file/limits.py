"""The limits that keep every command quick, whatever a stranger's file holds."""

from collections.abc import Iterable

from tracker.games.from_file.faults import Faults
from tracker.games.from_file.formulas.syntax import Formula
from tracker.games.from_file.model import GameFile, default_formulas
from tracker.games.from_file.section import TomlTable

MAX_COUNT = 100
MAX_WORK = 500_000
"""The most characters of formulas that one entry may have to work through."""
_STEP_WORK = 30
"""What recording a step takes, as characters of formulas."""
_BLOCKS_PER_ENTRY = 5
"""About how often an entry works out the object's derived values and stages."""

_COUNTED = {
    "steps": ("attack.step", "repair.step", "rest.step"),
    "options": ("stat", "house", "attack.option", "repair.option"),
    "examples": ("example",),
    "derived values": ("derived",),
    "stages": ("stage",),
    "shown texts": ("shown",),
    "shortcuts": ("shortcut",),
    "coins": ("coins",),
    "forbids": ("forbid",),
    "damage types": ("types",),
}


def check_counts(top: TomlTable) -> None:
    """Refuse a file that has too many of anything, before any of it is read."""
    for noun, keys in _COUNTED.items():
        counts = {key: _count(top, key) for key in keys}
        if (total := sum(counts.values())) > MAX_COUNT:
            top.faults.add(
                max(counts, key=counts.__getitem__),
                f"The file has {total:,} {noun}, and the limit is {MAX_COUNT}. Take some out.",
            )
            top.faults.refuse_if_any()


def _count(top: TomlTable, key: str) -> int:
    found: object = top.items
    for part in key.split("."):
        found = found.get(part) if isinstance(found, dict) else None
    return len(found) if isinstance(found, list | dict) else 0


def check_work(file: GameFile, faults: Faults) -> None:
    if most_work(file, len(file.types)) > MAX_WORK:
        faults.add(
            "derived",
            "One entry would take too long, since derived values are worked out again after each"
            " wear, mend and hole. Shorten the formulas, or use fewer such steps.",
        )


def most_work(file: GameFile, types: int) -> int:
    """About how many characters the slowest entry works through, if a hit has this many types."""
    derived, costs = _length(file.derived.values()), []
    for options, steps in file.procedures.values():
        cost = _length(default_formulas(options).values())
        for step in steps:
            changes = 1 if step.action == "hole" else 0
            if step.action in {"wear", "mend"}:
                changes = len(step.formulas)
            repeats = max(types, 1) if step.each else 1
            own = _STEP_WORK + _length(step.all_formulas)
            cost += repeats * (own + changes * (derived + len(file.stats)))
        costs.append(cost)
    return max(costs) + _BLOCKS_PER_ENTRY * _length(file.object_formulas)


def _length(formulas: Iterable[Formula | None]) -> int:
    return sum(len(each.text) for each in formulas if each)
