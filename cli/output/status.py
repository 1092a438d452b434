"""The state of objects as text: a list by holder, or one object's sheet."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from cli.output.phrases import NOBODY, marked, name_ranges
from cli.output.screen import Cell, Screen
from tracker import Object, Sheet, counted, format_number, group_objects

_FOLD_ABOVE = 25


def _heading(owner: str, own: Sequence[Object]) -> str:
    """The owner, with the value and the weight of all that is not destroyed."""
    kept = [each for each in own if each.status != "destroyed"]
    value = sum((each.value * each.quantity for each in kept if each.value), Decimal(0))
    weight = sum((each.weight * each.quantity for each in kept if each.weight), Decimal(0))
    totals = [f"value {format_number(value)}"] * bool(value)
    totals += [f"weight {format_number(round(weight, 2))} lb"] * bool(weight)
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
        yield "hidden"
    if shown.appears_as:
        yield f"appears as {shown.appears_as}"
    elif shown.secret_stats and shown.wear is not None:
        yield "secret stats"


def _described(shown: Object) -> str:
    notes = [
        f"in {shown.inside}" if shown.inside else "",
        f"part of {shown.part_of}" if shown.holder and shown.part_of else "",
        *(f"tag:{tag}" for tag in shown.tags),
        *_concealed(shown),
    ]
    return counted(shown.name, shown.quantity) + (
        f" ({', '.join(filter(None, notes))})" if any(notes) else ""
    )


def objects(found: Sequence[Object], screen: Screen, *, unfold: bool = False) -> Iterator[str]:
    if not found:
        yield "No object to show. `wreck add` adds one."
        return
    fold, folded = len(found) > _FOLD_ABOVE and not unfold, False
    rows: list[Sequence[str | Cell] | Cell] = []
    for _, name, own in group_objects(found):
        rows.append(Cell(_heading(name or NOBODY, own), "bold"))
        rows += [
            (
                Cell(str(each.id), "dim"),
                _described(each),
                Cell(each.status, each.status),
                Cell(screen.bar(each.wear), each.status),
                each.summary,
            )
            for each in _contents_after_containers(own)
            if not (fold and each.status == "intact")
        ]
        if fold and (intact := [each for each in own if each.status == "intact"]):
            start, folded = f"{len(intact):,} intact: ", True
            stacks_first = sorted(intact, key=lambda each: each.quantity == 1)
            names = (marked(counted(each.name, each.quantity), each) for each in stacks_first)
            rows.append(Cell(f"  {start}{name_ranges(names, screen.width - len(start) - 2)}"))
    yield from screen.table(("Id", "Object", "Status", "Harm", "State"), rows, no_wrap=(0, 2, 3))
    if folded:
        yield from screen.wrap("--all gives each intact object a line.", "dim")
    if unrated := sum("unrated" in each.conditions for each in found):
        count = "1 object is" if unrated == 1 else f"{unrated:,} objects are"
        yield from screen.wrap(f"{count} unrated, until `set` gives the missing stats.", "dim")


def sheet(shown: Sheet, screen: Screen, contents: Sequence[Object] = ()) -> Iterator[str]:
    def row(label: str, text: str, style: str = "") -> Iterator[str]:
        return screen.wrap(text, style, prefix=f"  {label:<10}")

    yield from screen.wrap(
        f"{counted(shown.name, shown.quantity)} (id:{shown.id}) is {shown.status}.", "bold"
    )
    yield from row("State", f"{screen.bar(shown.wear, 20)} {shown.summary}".lstrip(), shown.status)
    if shown.margin:
        yield from row("Next", shown.margin)
    if len(marks := [each for each in shown.history[-40:] if each.wear is not None]) > 1:
        line = screen.sparkline(mark.wear or 0 for mark in marks)
        yield from row("Over time", f"#{marks[0].entry} {line} #{marks[-1].entry}")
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
    if shown.tags:
        yield from row("Tags", ", ".join(shown.tags))
    apiece = " apiece" * (shown.quantity > 1)
    labels = {
        "holder": shown.holder,
        "part of": shown.part_of,
        "value": None if shown.value is None else format_number(shown.value) + apiece,
        "hidden": "yes" if shown.hidden else None,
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
