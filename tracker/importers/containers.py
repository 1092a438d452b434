"""Gives each row its container, its owner and a name of its own, and puts containers first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeAlias

from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands.naming import Owner
from tracker.importers.plan import Plan, Row, Unread
from tracker.inputs import values

_ByHolder: TypeAlias = dict[str, list[Row | AnyObjectState]]


def arrange(plan: Plan, existing: Iterable[AnyObjectState]) -> list[Row]:
    """The objects' rows in the file's order, except that a container precedes what is in it."""
    rows, default = plan.objects, plan.options.holder
    by_name: dict[str, _ByHolder] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        row.owner = Owner(row.text("holder") or default, row.text("part_of"), row.text("room"))
    everything: list[Row | AnyObjectState] = [*rows, *existing]
    for each in everything:
        by_name[name_key(each.name)][name_key(_owner(each).holder or "")].append(each)
    for row in rows:
        if name := row.text("in"):
            row.container = _container_named(plan, row, name, by_name[name_key(name)])
            row.options.pop("in", None)
    ordered = _containers_first(rows)
    for row in ordered:
        if row.container:
            _take_owner(row, _owner(row.container))
        elif row.owner.holder:
            row.options["holder"] = row.owner.holder
        row.is_hidden = _is_hidden(row)
    _number_repeats(plan, [*rows, *(ordered.keys() - set(rows))])
    return list(ordered)


def _owner(each: Row | AnyObjectState) -> Owner:
    return each.owner if isinstance(each, Row) else Owner.of(each)


def _is_hidden(row: Row) -> bool:
    """As `add` would have it: a row that says nothing is as its container's row is."""
    if row.options.get("concealed") or row.options.get("secret"):
        return True
    is_in_hidden = isinstance(row.container, Row) and row.container.is_hidden
    return bool(row.options.get("hidden", is_in_hidden))


def _container_named(
    plan: Plan, row: Row, name: str, found: _ByHolder
) -> Row | AnyObjectState | None:
    """The holder's own, in the file or else in the campaign. One that is in neither is added."""
    holder = name_key(row.owner.holder or "")
    if own := found.get(holder):  # a sheet may list a bag among its own contents
        others = [each for each in own[:100] if each is not row]
        return max(others, key=lambda each: _owner(each) == row.owner, default=None)
    if found and "holder" not in row.options:
        if len(found) == 1:
            return next(iter(found.values()))[0]
        leave_outside(row, name, "The row has no holder, and several holders have one.")
        return None
    if name.removeprefix("#").isdigit():
        leave_outside(row, name, "A number cannot be a container's name.")
        return None
    added = Row(f"{row.id}.0", [], options={"name": name}, owner=row.owner)
    added.state_owner()
    found[holder].append(added)
    plan.warn("Containers that are not listed were added, unrated", name)
    return added


def leave_outside(row: Row, name: str, why: str) -> None:
    row.container = None
    row.leave_unread(Unread("Container", "in", name, why))


def _containers_first(rows: Iterable[Row]) -> dict[Row, None]:
    """The rows and their containers, each once. A circle is opened where it closes."""
    ordered: dict[Row, None] = {}
    for innermost in rows:
        row, outward = innermost, {innermost: None}
        while isinstance(outer := row.container, Row) and outer not in ordered:
            if outer in outward:
                leave_outside(row, outer.name, f"That is itself inside {row.name}.")
            else:
                outward[outer] = None
                row = outer
        ordered |= dict.fromkeys(reversed(outward))
    return ordered


def _take_owner(row: Row, outer: Owner) -> None:
    """A row has its container's holder and room. If it names others, it stays outside."""
    pairs = ((row.text("holder"), outer.holder), (row.text("room"), outer.room))
    if any(own and name_key(own) != name_key(its or "") for own, its in pairs) and row.container:
        leave_outside(row, row.container.name, "That has another holder or room.")
    else:
        row.owner = outer._replace(part_of=row.owner.part_of)


def _number_repeats(plan: Plan, rows: Sequence[Row]) -> None:
    """The numbers follow from the file alone, so the same file gives the same names again."""
    firsts = {row.owner.key(row.name): row for row in reversed(rows)}
    numbers: dict[tuple[str, ...], Iterator[int]] = defaultdict(lambda: count(2))
    pattern = "{} ({})" if plan.format == "foundry" else "{} {}"
    for row in rows:
        stem, key = row.name[: values.NAME_LENGTH - 10], row.owner.key(row.name)
        while firsts.setdefault(row.owner.key(row.name), row) is not row:
            row.options["name"] = pattern.format(stem, next(numbers[key]))
            plan.warn("A name that one holder has more than once was numbered", stem)
