"""Passages, repairs, odds, rolls and rules as text: tables, bars and charts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from cli.output.phrases import NOBODY, name_ranges
from cli.output.screen import Cell, Screen
from tracker import (
    Bill,
    Object,
    Odds,
    Passage,
    Repair,
    Throw,
    Topic,
    format_money,
    format_number,
    qualified_name,
)


def passages(found: Sequence[Passage], screen: Screen, objects: Iterable[Object]) -> Iterable[str]:
    """`objects` has those that the passages go through."""
    names = {way: qualified_name(each) for each in objects for way in each.passages}
    if not found:
        return ["There is no such way through." if names else "Nothing has a way through it."]
    rows = [(Cell(str(way.id), "dim"), names.get(way, way.object), way.summary) for way in found]
    return screen.table(("Id", "Through", "Passage"), rows, no_wrap=(0,))


def _owner(repair: Repair) -> str:
    return repair.holder or repair.part_of or repair.room or NOBODY


def bill(answer: Bill, screen: Screen) -> Iterator[str]:
    money, rows = partial(format_money, unit=answer.unit), list[Sequence[str | Cell]]()
    for owner, group in groupby(sorted(answer.needed, key=_owner), _owner):
        repairs = list(group)
        rows += [
            (
                owner if each is repairs[0] else "",
                each.name,
                Cell(each.status, each.status),
                "-" if each.cost == 0 else money(each.cost),
                each.how,
            )
            for each in repairs
        ]
        if len(repairs) > 1 and (subtotal := sum(each.cost or 0 for each in repairs)):
            rows.append(("", Cell("together", "dim"), "", Cell(money(subtotal), "bold"), ""))
    if rows:
        yield from screen.table(("Whose", "Object", "Status", "Cost", "How"), rows, no_wrap=(2, 3))
    else:
        yield "Nothing is waiting to be mended."
    if answer.beyond:
        names = name_ranges(map(qualified_name, answer.beyond), room=2000)
        yield from screen.wrap(names + ".", prefix="Beyond repair: ")
    if totals := bill_totals(answer):
        yield from screen.wrap(totals, "bold")


def bill_totals(answer: Bill) -> str:
    """What is to pay, the work and what was spent, leaving out whichever is nothing."""
    money = partial(format_money, unit=answer.unit)
    due = f"To pay: {money(answer.total)}"
    if answer.party_total not in {None, answer.total}:
        due += f" (the party's share is {money(answer.party_total)})"
    if unpriced := sum(each.cost is None for each in answer.needed):
        due += f", and {unpriced} with no known price"
    hours = sum(each.hours or 0 for each in answer.needed)
    used = f", and {money(answer.spent_materials)} in materials" if answer.spent_materials else ""
    totals = {
        f"{due}.": answer.total or unpriced,
        f"Work: {format_number(hours)} {'hour' if hours == 1 else 'hours'}.": hours,
        f"Spent so far: {money(answer.spent)}{used}.": answer.spent or used,
    }
    return " ".join(text for text, amount in totals.items() if amount)


def percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if chance in {0, 1}:
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def odds(answer: Odds, screen: Screen) -> Iterator[str]:
    likeliest, chance = max(answer.status.items(), key=lambda pair: pair[1])
    sentence = f"{answer.object} ends up {likeliest}: {percent(chance)}."
    if answer.left:
        sentence = f"{answer.object} would be {likeliest} ({answer.left})."
    if answer.fits is not None:
        sentence = f"A way through {answer.object} that is large enough: {percent(answer.fits)}."
    if answer.dealt and not answer.left:
        sentence += f" Expected damage: {answer.dealt:,.1f}."
    yield from screen.wrap(sentence, "bold")
    for status, chance in () if answer.left else answer.status.items():
        bar = screen.apply_style(screen.bar(chance, 30), status)
        yield f"  {status:<10}{bar} {percent(chance):>6}"


def throw(answer: Throw, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(answer.text, "bold")
    average = (
        "" if answer.mean is None else f", on average {round(answer.mean, 2):,}".removesuffix(".0")
    )
    yield from screen.wrap(f"From {answer.min:,} to {answer.max:,}{average}.", "dim")


def house_rules(rules: Mapping[str, str], screen: Screen) -> Iterable[str]:
    return screen.table(("House rule", "Setting"), list(rules.items()))


def topics(found: Sequence[Topic], screen: Screen) -> Iterator[str]:
    for each in found:
        if each is not found[0]:
            yield ""
        yield from screen.wrap(f"{each.title} (`wreck rules {each.name}`)", "bold")
        yield from screen.table(each.columns, each.rows, no_wrap=(0,)) if each.rows else ["None."]
