"""The state of objects as text: a list by holder, or one object's sheet."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from cli.output import ledger
from cli.output.phrases import NOBODY, marked, name_ranges
from cli.output.screen import Cell, Screen
from tracker import (
    Object,
    ObjectGroup,
    Purse,
    Sheet,
    Ship,
    counted,
    format_money,
    format_number,
)

_FOLD_ABOVE = 25
_COLUMNS = ("Id", "Object", "Status", "", "State")


def _heading(group: ObjectGroup, unit: str) -> str:
    """The owner, with a ship's status, and the value and weight of all that is not destroyed."""
    kept = [each for each in group.objects if each.status != "destroyed"]
    value = sum((each.value * each.quantity for each in kept if each.value), Decimal(0))
    weight = sum((each.weight * each.quantity for each in kept if each.weight), Decimal(0))
    totals = [f"value {format_money(value, unit)}"] * bool(value)
    totals += [f"weight {format_number(round(weight, 2))} lb"] * bool(weight)
    owner = f"{group.name} is {group.status}" if group.status else group.name or NOBODY
    return ": ".join(filter(None, (owner, ", ".join(totals))))


def _contents_after_containers(own: Sequence[Object]) -> Iterable[Object]:
    names = {each.name for each in own}
    contents: dict[str | None, list[Object]] = {}
    for each in own:
        contents.setdefault(each.inside if each.inside in names else None, []).append(each)
    waiting = contents.pop(None, [])[::-1]
    while waiting:
        yield (each := waiting.pop())
        waiting += contents.pop(each.name, [])[::-1]
    for rest in contents.values():  # inside a namesake
        yield from rest


def _concealed(shown: Object) -> Iterator[str]:
    """For the GM, what players do not know of an object."""
    if shown.hidden:
        yield "concealed" if shown.concealed else "hidden"
    if shown.appears_as:
        yield f"appears as {shown.appears_as}"
    elif shown.secret_stats and shown.wear is not None:
        yield "secret stats"


def _described(shown: Object) -> str:
    notes = [
        f"in {shown.inside}" if shown.inside else "",
        "vital" if shown.vital else "",
        f"held by {shown.holder}" if shown.holder and shown.part_of else "",
        *(f"tag:{tag}" for tag in shown.tags),
        *_concealed(shown),
    ]
    return counted(shown.name, shown.quantity) + (
        f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    )


def _bar(shown: Object, screen: Screen, length: int) -> str:
    """An object's bar, with a stroke at each threshold."""
    if shown.bar is None:
        return ""
    text = screen.bar(shown.bar.fill, length)
    for at in sorted({round(each * length) for each in shown.bar.marks}, reverse=True):
        text = f"{text[:at]}|{text[at:]}"
    return text


def _row(shown: Object, screen: Screen) -> Sequence[str | Cell]:
    is_plain_stack = shown.quantity != 1 and "unrated" in shown.conditions
    return (
        Cell(str(shown.id), "dim"),
        _described(shown),
        Cell(shown.status, shown.status),
        Cell(_bar(shown, screen, 10), shown.status),
        "" if is_plain_stack else "; ".join([shown.summary, *shown.shown]),
    )


def objects(
    groups: Sequence[ObjectGroup],
    purses: Sequence[Purse],
    unit: str,
    screen: Screen,
    *,
    unfold: bool,
) -> Iterator[str]:
    fold, folded = sum(len(each.objects) for each in groups) > _FOLD_ABOVE and not unfold, False
    rows: list[Sequence[str | Cell] | Cell] = []
    for group in groups:
        rows.append(Cell(_heading(group, unit), "bold"))
        own = list(_contents_after_containers(group.objects))
        rows += (_row(each, screen) for each in own if not (fold and each.status == "intact"))
        if fold and (intact := [each for each in own if each.status == "intact"]):
            start, folded = f"{len(intact):,} intact: ", True
            stacks_first = sorted(intact, key=lambda each: each.quantity == 1)
            names = (marked(counted(each.name, each.quantity), each) for each in stacks_first)
            rows.append(Cell(f"  {start}{name_ranges(names, screen.width - len(start) - 2)}"))
    if rows:
        yield from screen.table(_COLUMNS, rows, no_wrap=(0, 2, 3))
    else:
        yield "There is no object to show."
    if purses:
        yield from ledger.purses(purses, screen)
    if folded:
        yield from screen.wrap("--all gives each intact object a line.", "dim")


def ships(found: Sequence[Ship], screen: Screen) -> Iterator[str]:
    rows: list[Sequence[str | Cell] | Cell] = []
    for ship in found:
        rows.append(Cell(f"{ship.name} is {ship.status}. {full_repair(ship)}".strip(), "bold"))
        shown = (each for each in ship.parts if not found[1:] or each.status != "intact")
        rows += (_row(each, screen) for each in shown)
    if rows:
        yield from screen.table(_COLUMNS, rows, no_wrap=(0, 2, 3))
    else:
        yield "There is no ship. `add Hull --ship NAME` begins one."


def ship_repairs(found: Iterable[Ship], screen: Screen) -> Iterator[str]:
    """The price of each `ship-repair`, which need not be that of its parts one by one."""
    for ship in filter(full_repair, found):
        yield from screen.wrap(f"{ship.name} as a whole, by `ship-repair`: {full_repair(ship)}")


def full_repair(ship: Ship) -> str:
    """What it would take to mend a ship, as a sentence; nothing if that is not known."""
    needs = [format_money(ship.cost, ship.unit)] if ship.cost else []
    needs += [f"{format_number(ship.days)} day{'s' * (ship.days != 1)}"] if ship.days else []
    return f"A full repair takes {' and '.join(needs)}." if needs else ""


def sheet(shown: Sheet, screen: Screen, contents: Sequence[Object], unit: str) -> Iterator[str]:
    def row(label: str, text: str, style: str = "") -> Iterator[str]:
        return screen.wrap(text, style, prefix=f"  {label:<10}")

    yield from screen.wrap(
        f"{counted(shown.name, shown.quantity)} (id:{shown.id}) is {shown.status}.", "bold"
    )
    yield from row("State", f"{_bar(shown, screen, 20)} {shown.summary}".lstrip(), shown.status)
    if shown.margin:
        yield from row("Next", shown.margin)
    for passage in shown.passages:
        yield from row("Passage", f"#{passage.id}, {passage.summary}")
    if shown.inside:
        yield from row("Inside", shown.inside)
    if contents:
        names = (
            counted(each.name, each.quantity) + f" (in {each.inside})" * (each.inside != shown.name)
            for each in contents
        )
        yield from row("Holds", name_ranges(names, room=2000))
    if shown.gm_note:
        yield from row("GM's note", shown.gm_note)
    if shown.tags:
        yield from row("Tags", ", ".join(shown.tags))
    apiece = " apiece" * (shown.quantity > 1)
    labels = {
        "holder": shown.holder,
        "vital part of" if shown.vital else "part of": shown.part_of,
        "room": shown.room,
        "value": None if shown.value is None else format_money(shown.value, unit) + apiece,
        "concealed" if shown.concealed else "hidden": "yes" if shown.hidden else None,
        "appears as": shown.appears_as,
        "secret stats": "yes" if shown.secret_stats and shown.stats else None,
        **shown.stats,
    }
    if stats := [f"{key.replace('_', '-')} {value}" for key, value in labels.items() if value]:
        yield from row("Stats", ", ".join(stats))
    if beliefs := [f"{label} {told}" for label, told in shown.known.items()]:
        yield from row("Players", f"were last told: {', '.join(beliefs)}")
    for number, fact in enumerate(shown.facts):
        yield from row("" if number else "Rules", fact)
