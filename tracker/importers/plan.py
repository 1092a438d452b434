"""What a reader is given (`ImportOptions`), and what it makes of a file (`ImportPlan`).

A reader gives what the file says, as options of `add`, and leaves out what the file does not say.
It decides which rows are objects, and what their cells mean. All that is the same for every format
is decided after it, by `batch` and the modules that it calls:

- a row that lacks a stat is unrated, and `--holder` fills in a missing holder;
- a name that one holder has twice becomes "A" and "A 2";
- a container that is not listed is added, and a container is added before its contents;
- a quantity is a stack, except in a spreadsheet without `--stacks`. There it makes "Torch 1" and
  "Torch 2", a name that two holders have becomes "Dagger (Smith)", and the answer says so.
"""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, TypeAlias

from attrs import define, field, frozen

from events.errors import BadFile, Refusal
from tracker.inputs.values import listed

MAX_OBJECTS = 10_000

RawValue: TypeAlias = str | bool | list[str]
"""An option's value before parsing: text as it would be typed, a flag, or a repeated option."""


Format: TypeAlias = Literal["spreadsheet", "notes", "foundry", "pathbuilder", "dndbeyond"]


@frozen(kw_only=True)
class ImportOptions:
    """The options of `import`.

    `columns` maps a header to an option of `add`, and `encoding` names the text's. Both are as they
    were typed, and whoever uses them refuses a wrong one. A reader need not act on the others.
    """

    columns: Mapping[str, str]
    encoding: str | None
    stacks: bool
    holder: str | None
    update: bool
    note: str | None
    secret: bool
    dry_run: bool
    expect: int | None


class RowRef(NamedTuple):
    """A row of a sheet or an item of an export: its position, and what a message calls it.

    No two rows of a plan have the same one.
    """

    number: int
    label: str


class ImportRow(NamedTuple):
    """One object: the options of its `add`, by name. `None` leaves an option out.

    `quantity` (1 or more) and `container` take the place of the options `qty`, `count` and `in`.
    Stats and value are those of one piece. The container is another row, or a name that the file
    need not list. `unstated` names those of the two that its table has no column for, which an
    update leaves alone. `damage` is what a new object has already taken.
    """

    ref: RowRef
    options: Mapping[str, RawValue | None]
    quantity: int | None = None
    container: RowRef | str | None = None
    unstated: Collection[Literal["quantity", "container"]] = ()
    damage: int = 0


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
    format: Format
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
        cause = "\n".join([f"Nothing was imported from {self.source}.", *lines])
        code, *others = {each.refusal.code for each in errors}
        is_shared = code in {"ambiguous", "limit"} and not others
        raise BadFile(cause, "\n".join(hints), code if is_shared else "invalid")


def too_many_objects(source: str) -> BadFile:
    return BadFile(
        f"{source} has over {MAX_OBJECTS:,} rows or objects, the most that one import takes.",
        "split it into several files. A quantity of 20 makes 20 objects.",
        "limit",
    )
