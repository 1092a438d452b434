"""The tables that end a chronicle: the objects, the open passages and the repair bill."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from attrs import frozen

from tracker.answers import Bill, Object, Repair


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    remark: str = ""
    """A sentence that follows the rows, or replaces them if there are none."""


def owner_text(owned: Object | Repair) -> str:
    """The holder and the ship, whichever are set."""
    return ", ".join(filter(None, (owned.holder, owned.part_of)))


def display_name(obj: Object) -> str:
    return f"{obj.name} (hidden)" if obj.hidden else obj.name


def _format_money(amount: Decimal | None) -> str:
    return "?" if amount is None else f"{amount.normalize():,f}"


@frozen(kw_only=True)
class FinalState:
    """The campaign at the end of an export. A `removed` object has its last state."""

    objects: Sequence[Object]
    removed: Sequence[Object]
    bill: Bill

    @property
    def objects_table(self) -> Table:
        rows = [
            (display_name(each), each.status, each.summary, owner_text(each))
            for each in self.objects
        ]
        remark = "" if rows else "There are no objects."
        return Table("The state of things", ("Object", "Status", "State", "Whose"), rows, remark)

    @property
    def passages_table(self) -> Table:
        rows = [
            (passage.object, passage.summary, f"#{passage.id}")
            for each in self.objects
            for passage in each.passages
        ]
        return Table("Ways through", ("Through", "Passage", "Since"), rows)

    @property
    def repairs_table(self) -> Table:
        bill = self.bill
        rows = [
            (each.name, owner_text(each), each.how, _format_money(each.cost))
            for each in bill.needed
        ]
        rows += [(each.name, owner_text(each), "beyond repair", "") for each in bill.beyond]
        due = (
            f"To pay: {_format_money(bill.total)}"
            if bill.needed
            else "Nothing is waiting to be mended"
        )
        if unpriced := sum(each.cost is None for each in bill.needed):
            due += f", and {unpriced} with no value to go by"
        remark = f"{due}. Spent so far: {_format_money(bill.spent)}."
        return Table("The repair bill", ("Object", "Whose", "How", "Cost"), rows, remark)

    @property
    def tables(self) -> list[Table]:
        """The tables that have rows or a remark."""
        tables = self.objects_table, self.passages_table, self.repairs_table
        return [table for table in tables if table.rows or table.remark]
