"""Gives each row its container and its holder, and puts containers before their contents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from events.errors import BadFile, Refusal
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands.naming import Owner
from tracker.importers.parsing import ParsedRow, parse_row
from tracker.importers.plan import ImportPlan, ImportRow, RowRef
from tracker.inputs import values

T = TypeVar("T")


class _Index(Generic[T]):
    """Rows or objects by name and holder, whatever the letter case."""

    def __init__(self) -> None:
        self._found: dict[str, dict[str, list[T]]] = defaultdict(dict)

    def add(self, item: T, name: str, holder: str | None) -> int:
        """Add one, and give the number that the holder now has of that name."""
        own = self._found[name_key(name)].setdefault(name_key(holder or ""), [])
        own.append(item)
        return len(own)

    def held_by(self, name: str, holder: str | None) -> list[T]:
        return self._found[name_key(name)].get(name_key(holder or ""), [])

    def held_by_anyone(self, name: str) -> T | None:
        """The first of this name, provided that only one holder has any."""
        by_holder = self._found[name_key(name)]
        if len(by_holder) > 1:
            raise BadFile(
                f"It has no holder, and several holders have a {values.quoted(name)}.",
                "give the row a holder, to say whose container it is in.",
                "ambiguous",
            )
        return next((own[0] for own in by_holder.values()), None)


class _Containers:
    """Finds containers in the file or else in the campaign. One that is in neither is `added`."""

    def __init__(
        self, rows: Sequence[ParsedRow], existing: Iterable[AnyObjectState], holder: str | None
    ) -> None:
        self.added: list[ParsedRow] = []
        self._default_holder = holder
        self._by_ref = {each.row.ref: each for each in rows}
        self._by_key = {self._key(each.cmd.name, each): each for each in reversed(rows)}
        self._rows, self._objects = _Index[ParsedRow](), _Index[AnyObjectState]()
        numbers = [self._rows.add(each, each.cmd.name, each.cmd.holder or holder) for each in rows]
        for each, number in zip(rows, numbers, strict=True):
            if number > 1:  # the second "Pouch" is also "Pouch 2"
                self._rows.add(each, f"{each.cmd.name} {number}", each.cmd.holder or holder)
        for obj in existing:
            self._objects.add(obj, obj.name, obj.holder)

    def of(self, row: ParsedRow) -> ParsedRow | AnyObjectState | None:
        match row.row.container:
            case RowRef() as ref:
                return self._by_ref.get(ref)
            case str(name):
                return self._named(values.label(name), row)
            case None:
                return None

    def _key(self, name: str, row: ParsedRow) -> tuple[str, ...]:
        return Owner(row.cmd.holder or self._default_holder, row.cmd.part_of, row.cmd.room).key(
            name
        )

    def _named(self, name: str, row: ParsedRow) -> ParsedRow | AnyObjectState | None:
        holder = row.cmd.holder or self._default_holder
        if (same_owner := self._by_key.get(self._key(name, row), row)) is not row:
            return same_owner
        if listed := self._rows.held_by(name, holder):
            # A sheet may list a bag among its own contents.
            return next((each for each in listed if each is not row), None)
        if present := self._objects.held_by(name, holder):
            return present[0]
        if row.cmd.holder is None and (
            anyones := self._rows.held_by_anyone(name) or self._objects.held_by_anyone(name)
        ):
            return anyones
        options = {"name": name, "holder": holder, "part_of": row.cmd.part_of, "unrated": True}
        container = parse_row(ImportRow(row.row.ref, options), row.cmd.spec)
        self._rows.add(container, name, holder)
        self.added.append(container)
        return container


def arrange(
    plan: ImportPlan,
    rows: Sequence[ParsedRow],
    existing: Iterable[AnyObjectState],
    default_holder: str | None,
) -> list[ParsedRow]:
    """The rows in the file's order, except that a container comes before what is in it."""
    containers = _Containers(rows, existing, default_holder)
    for row in rows:
        try:
            row.container = containers.of(row)
        except Refusal as refusal:
            plan.add_error(row.row.ref, refusal, "container")
    if containers.added:
        names = values.listed((each.cmd.name for each in containers.added), most=40)
        plan.warnings.append(f"Containers that are not listed were added, unrated: {names}.")
    ordered = _containers_first(plan, rows)
    for row in ordered:
        row.holder = row.cmd.holder or (row.container.holder if row.container else default_holder)
        if not row.container and row.holder != row.cmd.holder:
            row.give(holder=row.holder)
    return ordered


def _containers_first(plan: ImportPlan, rows: Iterable[ParsedRow]) -> list[ParsedRow]:
    """The rows and their containers, each once. A circle is an error in the plan."""
    ordered: dict[ParsedRow, None] = {}
    for row in rows:
        outward = {row: None}
        while isinstance(outer := row.container, ParsedRow) and outer not in ordered:
            if outer in outward:
                inner, other = values.quoted(row.cmd.name), values.quoted(outer.cmd.name)
                refusal = BadFile(
                    f"{inner} is in {other}, which is itself in {inner}.",
                    "leave the outermost one without a container.",
                )
                plan.add_error(row.row.ref, refusal, "container")
                row.container = None
            else:
                outward[row := outer] = None
        ordered |= dict.fromkeys(reversed(outward))
    return list(ordered)
