"""What a reader makes of a file: objects to add, and all that it has to say of the rest."""

from typing import Any, Literal, NamedTuple

from attrs import define, field

from events.errors import Refusal
from tracker.inputs.values import listed

MAX_OBJECTS = 10_000


class RowRef(NamedTuple):
    """A row of a sheet or an item of an export: its position, and what a message calls it."""

    number: int
    label: str


class ImportRow(NamedTuple):
    """One `add`: its options by name, as they would be typed."""

    spot: RowRef
    given: dict[str, Any]


class Fault(NamedTuple):
    spot: RowRef
    column: str | None
    refusal: Refusal


@define
class ImportPlan:
    source: str
    format: Literal["spreadsheet", "foundry"]
    lots: list[ImportRow] = field(factory=list)
    faults: list[Fault] = field(factory=list)
    ignored: list[str] = field(factory=list)
    skipped: list[str] = field(factory=list)
    warnings: list[str] = field(factory=list)

    def fault(self, spot: RowRef, refusal: Refusal, column: str | None = None) -> None:
        self.faults.append(Fault(spot, column, refusal))

    def skip(self, spot: RowRef, reason: str) -> None:
        self.skipped.append(f"{spot.label}: {reason}")

    def refusal(self) -> Refusal:
        """Every fault at once, in the file's order, and then each different way out."""
        faults = sorted(self.faults, key=lambda each: each.spot)
        lines = [
            f"{spot.label}{f', {column}' if column else ''}: {refusal.error}"
            for spot, column, refusal in faults
        ]
        if self.ignored:
            lines.append(f"Columns that were ignored: {listed(self.ignored, most=20)}.")
        hints = list(dict.fromkeys(each.refusal.hint for each in faults))[:10]
        return Refusal(
            "\n".join([f"Nothing was imported from {self.source}.", *lines]), "\n".join(hints)
        )


def too_many(source: str) -> Refusal:
    return Refusal(
        f"{source} has over {MAX_OBJECTS:,} rows or objects, the most that one import takes.",
        "split it into several files. A quantity of 20 makes 20 objects.",
    )
