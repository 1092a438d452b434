"""What an Eclipse Phase table has that the game's `add` does not: its own headers, and no kinds."""

from attrs import evolve

from events.errors import BadFile
from tracker.games.kit import AnyGame
from tracker.importers.plan import RawValue
from tracker.inputs import value_types
from tracker.inputs.options import OptionSpec

SYNONYMS = {
    "armor": ("armor e k", "armour e k", "armor energy kinetic", "armour energy kinetic"),
    "armor_energy": ("energy armor", "armour energy", "energy armour", "armor e"),
    "armor_kinetic": ("kinetic armor", "armour kinetic", "kinetic armour", "armor k"),
    "rating": ("dr",),
    "wound_threshold": ("wt",),
}
_ARMOR_PARTS = ("armor_energy", "armor_kinetic")


def is_game(game: AnyGame) -> bool:
    return game.name == "eclipse-phase"


def armor_parts(armor: OptionSpec) -> dict[str, OptionSpec]:
    """An option for each half of the armor, for tables that give them a column each."""
    return {name: evolve(armor, name=name, value_type=value_types.WHOLE) for name in _ARMOR_PARTS}


def complete(options: dict[str, RawValue]) -> None:
    """Join the halves of a row's armor, and make it an `object` if nothing says what it is."""
    energy, kinetic = (options.pop(name, None) for name in _ARMOR_PARTS)
    if (energy or kinetic) and "armor" in options:
        raise BadFile("It gives the armor twice: as a pair, and by type.", "clear one of them.")
    if energy and kinetic:
        options["armor"] = f"{energy}/{kinetic}"
    elif energy or kinetic:
        raise BadFile(
            f"It gives no {'kinetic' if energy else 'energy'} armor.",
            "give both energy and kinetic armor, or neither. Write 0 for none.",
        )
    if not options.keys() & {"kind", "preset", "like"}:
        options["kind"] = "object"
