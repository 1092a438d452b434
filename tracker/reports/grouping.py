"""Objects by ship, holder and room, as `status`, the board and the chronicle list them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from projections.names import name_key
from projections.ruleset import Status
from projections.ships import ships
from tracker.answers.written import Object

_Kind: TypeAlias = Literal["holder", "ship", "room", "nobody"]


class ObjectGroup(NamedTuple):
    """Objects that belong together. Nobody's have an empty `name`, and only a ship has a status."""

    kind: _Kind
    name: str
    status: Status | None
    objects: list[Object]


def group_objects(
    objects: Sequence[Object], first: Sequence[str] = (), among: Iterable[Object] | None = None
) -> list[ObjectGroup]:
    """Holders, ships, rooms, and then what is nobody's. Those named `first` lead their kind.

    If the objects are only some `among` others, a ship's status is that of all its parts.
    """
    wholes = ships(objects if among is None else among)
    ranks = {name_key(name): rank for rank, name in enumerate(first)}
    groups: dict[tuple[int, int, str], ObjectGroup] = {}
    for each in objects:
        ship = wholes.get(name_key(each.part_of or each.name))
        owners = (each.holder and not ship, ship, each.room, True)
        order = next(index for index, owner in enumerate(owners) if owner)
        name = ship.name if ship else each.holder or each.room or ""
        if (key := (order, ranks.get(name_key(name), len(first)), name_key(name))) not in groups:
            status = ship.status(part.passages for part in ship.parts) if ship else None
            groups[key] = ObjectGroup(get_args(_Kind)[order], name, status, [])
        groups[key].objects.append(each)
    return [groups[key] for key in sorted(groups, key=lambda key: key[:2])]
