"""`ImportPlan`, the result of reading a file in any format."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from attrs import define, field

from events.errors import Refusal
from tracker.inputs.values import listed

MAX_OBJECTS = 10_000

RawValue: TypeAlias = str | bool | list[str]
"""An option's value before parsing: text as it would be typed, a flag, or a repeated option."""


class RowRef(NamedTuple):
    """A row of a sheet or an item of an export: its position, and what a message calls it."""

    number: int
    label: str


class ImportRow(NamedTuple):
    """The options of one `add` command, by name. `None` leaves an option out."""

    ref: RowRef
    options: Mapping[str, RawValue | None]


class RowError(NamedTuple):
    ref: RowRef
    column: str | None
    refusal: Refusal


@define
class ImportPlan:
    """The rows to add, and what to report about the rest of the file.

    `source` is the file's name in messages. `ignored` lists the unused columns, and `skipped` the
    unused rows and sheets. If there are any `errors`, nothing is imported.
    """

    source: str
    format: Literal["spreadsheet", "foundry"]
    rows: list[ImportRow] = field(factory=list)
    errors: list[RowError] = field(factory=list)
    ignored: list[str] = field(factory=list)
    skipped: list[str] = field(factory=list)
    warnings: list[str] = field(factory=list)

    def add_error(self, ref: RowRef, refusal: Refusal, column: str | None = None) -> None:
        self.errors.append(RowError(ref, column, refusal))

    def skip(self, ref: RowRef, reason: str) -> None:
        self.skipped.append(f"{ref.label}: {reason}")

    def raise_errors(self) -> None:
        """If there are errors, raise one refusal that lists them in the file's order."""
        if not self.errors:
            return
        errors = sorted(self.errors, key=lambda each: each.ref)
        lines = [
            f"{ref.label}{f', {column}' if column else ''}: {refusal.error}"
            for ref, column, refusal in errors
        ]
        if self.ignored:
            lines.append(f"Columns that were ignored: {listed(self.ignored, most=20)}.")
        hints = list(dict.fromkeys(each.refusal.hint for each in errors))[:10]
        raise Refusal(
            "\n".join([f"Nothing was imported from {self.source}.", *lines]), "\n".join(hints)
        )


def too_many_objects(source: str) -> Refusal:
    return Refusal(
        f"{source} has over {MAX_OBJECTS:,} rows or objects, the most that one import takes.",
        "split it into several files. A quantity of 20 makes 20 objects.",
    )
