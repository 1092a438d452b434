"""The ledger as text: who paid what, and who is owed a refund."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from operator import attrgetter

from cli.output.phrases import entry_ranges
from cli.output.screen import Cell, Screen
from tracker import Balance, Ledger, LedgerLine, Purse, format_money, listed

_PURSE = "The party's purse"


def _holding(amount: Decimal, unit: str, *, partial: bool) -> str:
    held = f"has {format_money(amount, unit)}"
    if amount < 0:
        held = f"is {format_money(-amount, unit)} short"
    return held + " (leaving out prices that are secret)" * partial


def purse(shown: Purse) -> str:
    """A purse as a sentence: "Kara has 76 gp"."""
    return f"{shown.who or _PURSE} {_holding(shown.amount, shown.unit, partial=shown.partial)}."


def purses(found: Sequence[Purse], screen: Screen) -> Iterator[str]:
    yield from screen.wrap(
        " ".join(map(purse, found)) or "No purse is kept yet. `earn` starts one."
    )


def balance(shown: Balance, unit: str) -> str:
    """A payer's sums as a sentence: "Kara spent 30, and is owed 24"."""
    sums = (
        ("spent", shown.spent),
        ("earned", shown.earned),
        ("is owed" if shown.refund > 0 else "owes", abs(shown.refund)),
    )
    parts = [f"{verb} {format_money(amount, unit)}" for verb, amount in sums if amount]
    if shown.purse is not None:
        parts.append(_holding(shown.purse, unit, partial=shown.partial))
    return f"{shown.who or _PURSE} {listed(parts) or 'is square'}."


def _row(line: LedgerLine, unit: str, *, is_first: bool) -> Sequence[str | Cell]:
    materials = f" Materials: {format_money(line.materials, unit)}." if line.materials else ""
    is_sale, amount = (line.amount or line.charged) < 0, format_money(abs(line.amount), unit)
    charged = format_money(abs(line.charged), unit) + " earned" * (line.charged < 0)
    return (
        Cell(f"#{line.entry}" * is_first, "dim"),
        line.who or "Party",
        "" if is_sale else amount,
        amount if is_sale else "",
        Cell(charged if line.charged != line.amount else "", "warning"),
        line.summary * is_first + materials,
    )


def ledger(answer: Ledger, screen: Screen) -> Iterator[str]:
    lines = {(line.entry, line.who): line for line in (*answer.in_materials, *answer.lines)}
    if lines:
        by_entry = groupby(sorted(lines.values(), key=attrgetter("entry")), attrgetter("entry"))
        rows = [
            _row(line, answer.unit, is_first=index == 0)
            for _, own in by_entry
            for index, line in enumerate(own)
        ]
        columns = ("Entry", "Who", "Paid", "Earned", "Charged", "What")
        yield from screen.table(columns, rows, no_wrap=(0, 2, 3, 4))
    elif not (answer.balances or answer.unpriced):
        yield "No money has changed hands."
    for each in answer.balances:
        yield from screen.wrap(balance(each, answer.unit), "bold")
    if answer.unpriced:
        yield from screen.wrap(f"This leaves out {entry_ranges(answer.unpriced)}: ask the GM.")
