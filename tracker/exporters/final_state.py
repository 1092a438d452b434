"""The tables that end a chronicle: the objects, the passages, the repair bill and the money."""

from collections.abc import Sequence
from typing import NamedTuple

from projections.money import PURSE
from tracker.answers.asked import Balance, Bill
from tracker.exporters.objects import Labelled
from tracker.html.card import owners
from tracker.inputs.values import format_number


class FinalTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    remark: str = ""
    """A sentence that follows the rows, or replaces them if there are none."""


def objects_table(objects: Sequence[Labelled]) -> FinalTable:
    """It has the column "Where" only if some object has a container or a tag."""
    width = 5 if any(each.whereabouts for each in objects) else 4
    columns = ("Object", "Status", "State", "Whose", "Where")
    rows = [(e.title, e.object.status, e.object.summary, _whose(e), e.whereabouts) for e in objects]
    remark = "" if rows else "There are no objects."
    return FinalTable("The state of things", columns[:width], [e[:width] for e in rows], remark)


def passages_table(objects: Sequence[Labelled]) -> FinalTable:
    rows = [(e.label, way.summary, f"#{way.id}") for e in objects for way in e.object.passages]
    return FinalTable("Ways through", ("Through", "Passage", "Since"), rows)


def repairs_table(objects: Sequence[Labelled], bill: Bill) -> FinalTable:
    names = {each.object.id: (each.counted, _whose(each)) for each in objects}
    rows = [(*names[each.id], each.how, format_number(each.cost)) for each in bill.needed]
    rows += [(*names[each.id], "beyond repair", "") for each in bill.beyond]
    total = format_number(bill.total)
    due = f"To pay: {total}" if bill.needed else "Nothing is waiting to be mended"
    if unpriced := sum(each.cost is None for each in bill.needed):
        due += f", and {unpriced} with no known price"
    spent = format_number(bill.spent)
    if bill.spent_materials:
        spent += f", and {format_number(bill.spent_materials)} in materials"
    remark = f"{due}. Spent so far: {spent}."
    return FinalTable("The repair bill", ("Object", "Whose", "How", "Cost"), rows, remark)


def money_table(balances: Sequence[Balance], *, of_session: bool) -> FinalTable:
    rows = [
        (e.who or PURSE.capitalize(), format_number(e.spent), format_number(e.earned), _refund(e))
        for e in balances
    ]
    remark = "Spent and earned in this session. Refunds are all that are due today."
    columns = ("Who", "Spent", "Earned", "Refund")
    return FinalTable("The money", columns, rows, remark if rows and of_session else "")


def _whose(labelled: Labelled) -> str:
    return ", ".join(owners(labelled.object))


def _refund(balance: Balance) -> str:
    verb = "is owed" if balance.refund > 0 else "owes"
    return f"{verb} {format_number(abs(balance.refund))}" if balance.refund else ""
