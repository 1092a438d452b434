"""Gives each object of an import a name that no other row gives to the same owner."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import TypeAlias

from events.errors import Refusal
from projections.listing import owner_of
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands.naming import Owner
from tracker.importers.parsing import ParsedRow
from tracker.importers.plan import ImportPlan
from tracker.inputs import values
from tracker.inputs.names import check_name

Key: TypeAlias = tuple[str, ...]
"""An object's name and owner, as `Owner.key` has them."""


def _whose(owner: Owner) -> str:
    return owner_of(owner) or ""


def _name_keys(row: ParsedRow) -> list[str]:
    """The keys of a row's name and, if it adds several objects, of the first one's name."""
    key = name_key(row.cmd.name)
    return [key, f"{key} 1"] if (row.cmd.count or 1) > 1 else [key]


def _with_owner(row: ParsedRow) -> str:
    return f"{row.cmd.name} ({_whose(row.owner)})"


def follow_earlier_import(rows: Sequence[ParsedRow], present: Collection[Key]) -> list[ParsedRow]:
    """Fit rows to the objects that they update, and return the rows that have none.

    An earlier import may have made a row a stack or numbered objects, or named it "Bow (Kara)".
    """
    new, listed = [], {row.owner.key(row.cmd.name) for row in rows}
    for row in rows:
        pieces = row.cmd.count or row.cmd.qty or 1
        for name in (row.cmd.name, _with_owner(row)):
            if row.owner.key(name) in present:
                row.give(name=name, count=None, qty=row.cmd.count or row.cmd.qty)
                break
            if (first := row.owner.key(f"{name} 1")) in present and first not in listed:
                row.give(name=name if pieces > 1 else f"{name} 1", count=pieces, qty=None)
                break
        else:
            new.append(row)
    return new


def append_owners(rows: Sequence[ParsedRow], existing: Iterable[AnyObjectState]) -> bool:
    """Where two owners have an object of one name, make it "Dagger (Smith)". True if any did.

    An object that is already in the campaign keeps its name.
    """
    owners: dict[str, set[str]] = defaultdict(set)
    for obj in existing:
        owners[name_key(obj.name)].add(name_key(_whose(Owner.of(obj))))
    for row in rows:
        for key in _name_keys(row):
            owners[key].add(name_key(_whose(row.owner)))
    shared = [
        row
        for row in rows
        if _whose(row.owner) and any(len(owners[key]) > 1 for key in _name_keys(row))
    ]
    for row in shared:
        row.give(name=_with_owner(row))
    return bool(shared)


def number_names(plan: ImportPlan, rows: Sequence[ParsedRow]) -> None:
    """Fill in each row's `names`, numbering a row's several objects and a repeated name.

    The numbers follow from the file alone, so the same file gives the same names again.
    """
    firsts: dict[Key, ParsedRow] = {}
    rows = sorted(rows, key=lambda each: each.row.ref)
    for row in rows:
        if (row.cmd.count or 1) == 1:
            firsts.setdefault(row.owner.key(row.cmd.name), row)
    taken, counters = set(firsts), dict[Key, "count[int]"]()
    pattern = "{} ({})" if plan.format == "foundry" else "{} {}"
    for row in rows:
        key, wanted = row.owner.key(row.cmd.name), row.cmd.count or 1
        row.names = [row.cmd.name] if firsts.get(key) is row else []
        numbers = counters.setdefault(key, count(2 if key in firsts else 1))
        while len(row.names) < wanted:
            name = pattern.format(row.cmd.name, next(numbers))
            if row.owner.key(name) not in taken:
                taken.add(row.owner.key(name))
                row.names.append(name)
        if wanted == 1 and row.name != row.cmd.name:
            row.give(name=row.name)
        try:
            check_name(values.label(row.names[-1]))
        except Refusal as refusal:
            plan.add_error(row.row.ref, refusal, "name")
