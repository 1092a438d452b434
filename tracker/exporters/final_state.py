"""The tables that end a chronicle: the objects, the passages, the repair bill and the money."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from projections.coins import format_money
from projections.money import PURSE
from tracker.answers.asked import Balance, Bill
from tracker.exporters.objects import Labelled
from tracker.games.kit import plural
from tracker.html.card import owners
from tracker.reports.grouping import group_objects


class FinalTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    remark: str = ""
    """A sentence that follows the rows, or replaces them if there are none."""


def objects_table(objects: Sequence[Labelled]) -> FinalTable:
    """By owner, with a ship above its parts. It has "Where" only for containers and tags."""
    width = 5 if any(each.whereabouts for each in objects) else 4
    columns, rows = ("Object", "Status", "State", "Whose", "Where"), []
    by_id = {each.object.id: each for each in objects}
    for group in group_objects([each.object for each in objects]):
        if group.status:
            rows.append(
                (
                    group.name,
                    group.status,
                    f"a ship of {plural(len(group.objects), 'part')}",
                    "",
                    "",
                )
            )
        for each in (by_id[obj.id] for obj in group.objects):
            obj = each.object
            rows.append((each.title, obj.status, obj.summary, _whose(each), each.whereabouts))
    remark = "" if rows else "There are no objects."
    return FinalTable("The state of things", columns[:width], [e[:width] for e in rows], remark)


def passages_table(objects: Sequence[Labelled]) -> FinalTable:
    rows = [(e.label, way.summary, f"#{way.id}") for e in objects for way in e.object.passages]
    return FinalTable("Ways through", ("Through", "Passage", "Since"), rows)


def repairs_table(objects: Sequence[Labelled], bill: Bill) -> FinalTable:
    money = partial(format_money, unit=bill.unit)
    names = {each.object.id: (each.counted, _whose(each)) for each in objects}
    rows = [(*names[each.id], each.how, money(each.cost)) for each in bill.needed]
    rows += [(*names[each.id], "beyond repair", "") for each in bill.beyond]
    due = f"To pay: {money(bill.total)}" if bill.total else "There is nothing to pay"
    if unpriced := sum(each.cost is None for each in bill.needed):
        due = f"To pay: {money(bill.total)}, and {unpriced} with no known price"
    elif not bill.needed:
        due = "Nothing is waiting to be mended"
    spent = money(bill.spent)
    if bill.spent_materials:
        spent += f", and {money(bill.spent_materials)} in materials"
    remark = f"{due}. Spent so far: {spent}." if bill.spent or bill.spent_materials else f"{due}."
    return FinalTable("The repair bill", ("Object", "Whose", "How", "Cost"), rows, remark)


def money_table(balances: Sequence[Balance], unit: str, *, of_session: bool) -> FinalTable:
    """It has the column "Purse" only if someone has one."""
    money, width = partial(format_money, unit=unit), 4 + any(e.purse is not None for e in balances)
    rows = [
        (
            each.who or PURSE.capitalize(),
            money(each.spent),
            money(each.earned),
            f"{'is owed' if each.refund > 0 else 'owes'} {money(abs(each.refund))}"
            * bool(each.refund),
            "" if each.purse is None else money(each.purse) + ", less secret prices" * each.partial,
        )[:width]
        for each in balances
    ]
    remark = "Spent and earned in this session. Refunds are all that are due today."
    columns = ("Who", "Spent", "Earned", "Refund", "Purse")[:width]
    return FinalTable("The money", columns, rows, remark if rows and of_session else "")


def _whose(labelled: Labelled) -> str:
    return ", ".join(owners(labelled.object))
