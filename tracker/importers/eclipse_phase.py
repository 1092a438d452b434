"""What an Eclipse Phase table has that the game's `add` does not: its own headers, and no kinds."""

from attrs import evolve

from tracker.importers.plan import Plan, Row, Unread
from tracker.inputs.options import OptionSpec
from tracker.inputs.value_types import WHOLE

_GAME = "eclipse-phase"
_SYNONYMS = {
    "armor": ("armor e k", "armour e k", "armor energy kinetic", "armour energy kinetic"),
    "armor_energy": ("energy armor", "armour energy", "energy armour", "armor e"),
    "armor_kinetic": ("kinetic armor", "armour kinetic", "kinetic armour", "armor k"),
    "rating": ("dr",),
    "wound_threshold": ("wt",),
}
_ARMOR_PARTS = ("armor_energy", "armor_kinetic")


def synonyms(plan: Plan) -> dict[str, tuple[str, ...]]:
    return _SYNONYMS if plan.game.name == _GAME else {}


def armor_parts(plan: Plan) -> dict[str, OptionSpec]:
    """An option for each half of the armor, for tables that give them a column each."""
    parts = _ARMOR_PARTS if plan.game.name == _GAME else ()
    return {n: evolve(plan.add.option("armor"), name=n, value_type=WHOLE) for n in parts}


def complete(plan: Plan, row: Row) -> None:
    """Join the halves of a row's armor, and make it an `object` if nothing says what it is."""
    if plan.game.name != _GAME:
        return
    parts = {name: row.options.pop(name) for name in _ARMOR_PARTS if name in row.options}
    if len(parts) == 2 and "armor" not in row.options:
        row.options["armor"] = plan.add.option("armor").read("/".join(map(str, parts.values())))
    else:
        for name, value in parts.items():
            row.leave_unread(Unread(name, name, str(value), "It takes both halves of the armor."))
    if not row.options.keys() & {"kind", "preset"}:
        row.options["kind"] = "object"
