"""The end of a chronicle: the state of things, and the repair bill."""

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
    """A sentence that follows the rows, or stands for them if there are none."""


def whose(owned: Object | Repair) -> str:
    return ", ".join(filter(None, (owned.holder, owned.part_of)))


def titled(shown: Object) -> str:
    return f"{shown.name} (hidden)" if shown.hidden else shown.name


def money(amount: Decimal | None) -> str:
    return "?" if amount is None else f"{amount.normalize():,f}"


@frozen(kw_only=True)
class Closing:
    """`gone` has the objects that were removed, as they were last seen."""

    objects: Sequence[Object]
    gone: Sequence[Object]
    bill: Bill

    @property
    def state(self) -> Table:
        rows = [(titled(each), each.status, each.summary, whose(each)) for each in self.objects]
        remark = "" if rows else "There are no objects."
        return Table("The state of things", ("Object", "Status", "State", "Whose"), rows, remark)

    @property
    def passages(self) -> Table:
        rows = [
            (way.object, way.summary, f"#{way.id}")
            for each in self.objects
            for way in each.passages
        ]
        return Table("Ways through", ("Through", "Passage", "Since"), rows)

    @property
    def repairs(self) -> Table:
        bill = self.bill
        rows = [(each.name, whose(each), each.how, money(each.cost)) for each in bill.needed]
        rows += [(each.name, whose(each), "beyond repair", "") for each in bill.beyond]
        due = f"To pay: {money(bill.total)}" if bill.needed else "Nothing is waiting to be mended"
        if unpriced := sum(each.cost is None for each in bill.needed):
            due += f", and {unpriced} with no value to go by"
        remark = f"{due}. Spent so far: {money(bill.spent)}."
        return Table("The repair bill", ("Object", "Whose", "How", "Cost"), rows, remark)

    @property
    def tables(self) -> list[Table]:
        """Those that have something to say."""
        return [t for t in (self.state, self.passages, self.repairs) if t.rows or t.remark]
