"""The tables that `rules` shows."""

from tracker.games.kit import Table


def tables() -> dict[str, Table]:
    sizes = (("A vent", 4), ("A window", 10), ("A doorway", 25), ("A security door", 70))
    return {"passages": Table("Passage sizes, for comparison", ("Opening", "Size"), sizes)}
