"""The tables that end a chronicle: the objects, the passages, the repair bill and the money."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from attrs import frozen

from projections.money import PURSE
from tracker.answers.asked import Balance, Bill, Repair
from tracker.answers.written import Object
from tracker.exporters.labelled import Labelled
from tracker.inputs.values import format_number


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    remark: str = ""
    """A sentence that follows the rows, or replaces them if there are none."""


def owner_text(owned: Object | Repair) -> str:
    """The holder and the ship, whichever are set."""
    return ", ".join(filter(None, (owned.holder, owned.part_of)))


def _refund_text(refund: Decimal) -> str:
    if not refund:
        return ""
    return f"{'is owed' if refund > 0 else 'owes'} {format_number(abs(refund))}"


@frozen(kw_only=True)
class FinalState:
    """The campaign at the end of an export. A `removed` object has its last state.

    With a `session`, `balances` has what was spent and earned in it, and today's refunds.
    """

    objects: Sequence[Labelled]
    removed: Sequence[Labelled]
    bill: Bill
    balances: Sequence[Balance]
    session: int | None

    @property
    def objects_table(self) -> Table:
        """It has the column "Where" only if some object has a container or a tag."""
        columns = ["Object", "Status", "State", "Whose"]
        rows = [
            [each.title, each.object.status, each.object.summary, owner_text(each.object)]
            for each in self.objects
        ]
        if any(each.whereabouts for each in self.objects):
            columns.append("Where")
            for row, each in zip(rows, self.objects, strict=True):
                row.append(each.whereabouts)
        remark = "" if rows else "There are no objects."
        return Table("The state of things", columns, rows, remark)

    @property
    def passages_table(self) -> Table:
        rows = [
            (each.label, passage.summary, f"#{passage.id}")
            for each in self.objects
            for passage in each.object.passages
        ]
        return Table("Ways through", ("Through", "Passage", "Since"), rows)

    @property
    def repairs_table(self) -> Table:
        bill, names = self.bill, {each.object.id: each.counted for each in self.objects}
        rows = [
            (names[each.id], owner_text(each), each.how, format_number(each.cost))
            for each in bill.needed
        ]
        rows += [(names[each.id], owner_text(each), "beyond repair", "") for each in bill.beyond]
        due = (
            f"To pay: {format_number(bill.total)}"
            if bill.needed
            else "Nothing is waiting to be mended"
        )
        if unpriced := sum(each.cost is None for each in bill.needed):
            due += f", and {unpriced} with no known price"
        spent = format_number(bill.spent)
        if bill.spent_materials:
            spent += f", and {format_number(bill.spent_materials)} in materials"
        remark = f"{due}. Spent so far: {spent}."
        return Table("The repair bill", ("Object", "Whose", "How", "Cost"), rows, remark)

    @property
    def money_table(self) -> Table:
        rows = [
            (
                each.who or PURSE.capitalize(),
                format_number(each.spent),
                format_number(each.earned),
                _refund_text(each.refund),
            )
            for each in self.balances
        ]
        is_partial = rows and self.session is not None
        remark = "Spent and earned in this session. Refunds are all that are due today."
        columns = ("Who", "Spent", "Earned", "Refund")
        return Table("The money", columns, rows, remark if is_partial else "")

    @property
    def tables(self) -> list[Table]:
        """The tables that have rows or a remark."""
        tables = self.objects_table, self.passages_table, self.repairs_table, self.money_table
        return [table for table in tables if table.rows or table.remark]
