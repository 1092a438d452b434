"""Objects, repairs, odds, rolls and rules as text: tables, bars and charts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from cli.output.screen import Cell, Screen
from tracker import Bill, Object, Odds, Passage, Repair, Sheet, Throw, Topic


def _money(amount: Decimal | None) -> str:
    return "?" if amount is None else f"{amount.normalize():,f}"


def objects(found: Sequence[Object], screen: Screen) -> Iterable[str]:
    if not found:
        return ["No object to show. `wreck add` adds one."]
    rows = [
        (
            Cell(str(each.id), "dim"),
            each.name + (" (hidden)" if each.hidden else ""),
            Cell(each.status, each.status),
            Cell(screen.bar(each.wear), each.status),
            each.summary,
            ", ".join(filter(None, (each.holder, each.part_of))),
        )
        for each in found
    ]
    return screen.table(
        ("Id", "Object", "Status", "Harm", "State", "Whose"), rows, no_wrap=(0, 2, 3)
    )


def sheet(shown: Sheet, screen: Screen) -> Iterator[str]:
    def row(label: str, text: str, style: str = "") -> Iterator[str]:
        return screen.wrap(text, style, prefix=f"  {label:<10}")

    yield from screen.wrap(f"{shown.name} (id:{shown.id}) is {shown.status}.", "bold")
    yield from row("State", f"{screen.bar(shown.wear, 20)} {shown.summary}", shown.status)
    if shown.margin:
        yield from row("Next", shown.margin)
    if len(marks := shown.history[-40:]) > 1:
        line = screen.sparkline(mark.wear for mark in marks)
        yield from row("Over time", f"#{marks[0].entry} {line} #{marks[-1].entry}")
    for passage in shown.passages:
        yield from row("Passage", f"#{passage.id}, {passage.summary}")
    labels = {
        "holder": shown.holder,
        "part of": shown.part_of,
        "value": None if shown.value is None else _money(shown.value),
        "hidden": "yes" if shown.hidden else None,
        **shown.stats,
    }
    if stats := [f"{key.replace('_', '-')} {value}" for key, value in labels.items() if value]:
        yield from row("Stats", ", ".join(stats))
    for number, fact in enumerate(shown.facts):
        yield from row("" if number else "Rules", fact)


def passages(found: Sequence[Passage], screen: Screen) -> Iterable[str]:
    if not found:
        return ["There is no such way through."]
    rows = [(Cell(str(each.id), "dim"), each.object, each.summary) for each in found]
    return screen.table(("Id", "Through", "Passage"), rows, no_wrap=(0,))


def _owner(repair: Repair) -> str:
    return repair.holder or repair.part_of or "Nobody's"


def bill(answer: Bill, screen: Screen) -> Iterator[str]:
    rows: list[Sequence[str | Cell]] = []
    for owner, group in groupby(sorted(answer.needed, key=_owner), _owner):
        repairs = list(group)
        rows += [
            (
                owner if each is repairs[0] else "",
                each.name,
                Cell(each.status, each.status),
                "-" if each.cost == 0 else _money(each.cost),
                each.how,
            )
            for each in repairs
        ]
        if len(repairs) > 1 and (subtotal := sum(each.cost or 0 for each in repairs)):
            rows.append(
                ("", Cell("together", "dim"), "", Cell(_money(Decimal(subtotal)), "bold"), "")
            )
    if rows:
        yield from screen.table(("Whose", "Object", "Status", "Cost", "How"), rows, no_wrap=(2, 3))
    else:
        yield "Nothing is waiting to be mended."
    if answer.beyond:
        names = ", ".join(f"{r.name} ({r.holder})" if r.holder else r.name for r in answer.beyond)
        yield from screen.wrap(names + ".", prefix="Beyond repair: ")
    due = f"To pay: {_money(answer.total)}"
    if unpriced := sum(each.cost is None for each in answer.needed):
        due += f", and {unpriced} with no --value to go by"
    if hours := sum(each.hours or 0 for each in answer.needed):
        due += f". Work: {_money(Decimal(hours))} hours"
    yield from screen.wrap(f"{due}. Spent so far: {_money(answer.spent)}.", "bold")


def _percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if chance in {0, 1}:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def odds(answer: Odds, screen: Screen) -> Iterator[str]:
    likeliest, chance = max(answer.status.items(), key=lambda pair: pair[1])
    sentence = f"{answer.object} ends up {likeliest}: {_percent(chance)}."
    if answer.fits is not None:
        sentence = f"A way through {answer.object} that is large enough: {_percent(answer.fits)}."
    if answer.dealt is not None:
        sentence += f" Expected damage: {answer.dealt:,.1f}."
    yield from screen.wrap(sentence, "bold")
    for status, chance in answer.status.items():
        bar = screen.apply_style(screen.bar(chance, 30), status)
        yield f"  {status:<10}{bar} {_percent(chance):>6}"


def throw(answer: Throw, screen: Screen) -> Iterator[str]:
    faces = f" [{', '.join(map(str, answer.faces))}]" if answer.faces else ""
    yield from screen.wrap(f"{answer.dice}{faces} = {answer.total}", "bold")
    average = (
        "" if answer.mean is None else f", on average {round(answer.mean, 2):,}".removesuffix(".0")
    )
    yield from screen.wrap(f"From {answer.min:,} to {answer.max:,}{average}.", "dim")


def house_rules(rules: Mapping[str, str], screen: Screen) -> Iterable[str]:
    if not rules:
        return ["This game has no house rules."]
    return screen.table(("House rule", "Setting"), list(rules.items()))


def topics(found: Sequence[Topic], screen: Screen) -> Iterator[str]:
    for each in found:
        if each is not found[0]:
            yield ""
        yield from screen.wrap(f"{each.title} (`wreck rules {each.name}`)", "bold")
        yield from screen.table(each.columns, each.rows, no_wrap=(0,)) if each.rows else ["None."]
