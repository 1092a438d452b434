"""Objects by holder and ship, as `status` and the board list them."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from tracker.answers.written import Object

_Kind: TypeAlias = Literal["holder", "ship", "nobody"]


class ObjectGroup(NamedTuple):
    """A holder's or a ship's objects. Those of neither have an empty `name`."""

    kind: _Kind
    name: str
    objects: list[Object]


def group_objects(objects: Iterable[Object], first: Sequence[str] = ()) -> list[ObjectGroup]:
    """Holders, then ships, then what is nobody's. Those named `first` lead their kind."""
    groups: dict[tuple[int, int, str], ObjectGroup] = {}
    ranks = {name.casefold(): rank for rank, name in enumerate(first)}
    for each in objects:
        kind: _Kind = "holder" if each.holder else "ship" if each.part_of else "nobody"
        name = each.holder or each.part_of or ""
        key = get_args(_Kind).index(kind), ranks.get(name.casefold(), len(first)), name.casefold()
        groups.setdefault(key, ObjectGroup(kind, name, [])).objects.append(each)
    return [groups[key] for key in sorted(groups, key=lambda key: key[:2])]
