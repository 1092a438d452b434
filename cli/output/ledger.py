"""The ledger as text: who paid what, and who is owed a refund."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from cli.output.phrases import entry_ranges
from cli.output.screen import Cell, Screen
from tracker import Balance, Ledger, LedgerLine, format_number, listed

_PURSE = "The party's purse"


def balance(shown: Balance) -> str:
    """A payer's sums as a sentence: "Kara spent 30, and is owed 24"."""
    sums = (
        ("spent", shown.spent),
        ("earned", shown.earned),
        ("is owed" if shown.refund > 0 else "owes", abs(shown.refund)),
    )
    parts = [f"{verb} {format_number(amount)}" for verb, amount in sums if amount] or ["is square"]
    return f"{shown.who or _PURSE} {listed(parts)}."


def _row(line: LedgerLine) -> Sequence[str | Cell]:
    materials = f" Materials: {format_number(line.materials)}." if line.materials else ""
    is_sale = (line.amount or line.charged) < 0
    charged = format_number(abs(line.charged)) + " earned" * (line.charged < 0)
    return (
        Cell(f"#{line.entry}", "dim"),
        line.who or "Purse",
        "" if is_sale else format_number(line.amount),
        format_number(abs(line.amount)) if is_sale else "",
        Cell(charged if line.charged != line.amount else "", "warning"),
        line.summary + materials,
    )


def ledger(answer: Ledger, screen: Screen) -> Iterator[str]:
    lines = {(line.entry, line.who): line for line in (*answer.in_materials, *answer.lines)}
    if lines:
        rows = list(map(_row, sorted(lines.values(), key=attrgetter("entry"))))
        columns = ("Entry", "Who", "Paid", "Earned", "Charged", "What")
        yield from screen.table(columns, rows, no_wrap=(0, 2, 3, 4))
    elif not (answer.balances or answer.unpriced):
        yield "No money has changed hands."
    for each in answer.balances:
        yield from screen.wrap(balance(each), "bold")
    if answer.unpriced:
        yield from screen.wrap(f"This leaves out {entry_ranges(answer.unpriced)}: ask the GM.")
