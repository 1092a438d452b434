"""`Plan`: the rows that a reader finds in a file, its questions, and all that it passes over."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, cast

from attrs import Factory, define

from events.errors import BadFile, Refusal
from projections.ruleset import AnyObjectState
from tracker.answers.imports import Format, ImportQuestion
from tracker.commands import catalog
from tracker.commands.naming import Owner
from tracker.commands.spec import CommandSpec
from tracker.games.kit import AnyGame, plural
from tracker.importers.cells import Basis, Column
from tracker.importers.grid import MAX_OBJECTS, MAX_ROWS, RawCell, cell_text, too_many_objects
from tracker.inputs import values
from tracker.inputs.import_options import ImportOptions
from tracker.inputs.options import Value

Role: TypeAlias = Literal["object", "coins", "total", "section", "skipped"]
"""What a row is. A section's figures sum the rows below it, and a total's those above."""

FURTHER_WORDS = Column("")
"""What a row says that no header names."""
SECRETS = {"hidden", "concealed", "secret", "secret_stats", "appears_as"}
_MAX_LISTED = 50


class Unread(NamedTuple):
    header: str
    option: str
    text: str
    why: str


class CoinRow(NamedTuple):
    """Money for the purse of a `holder`, or else of the party."""

    id: str
    holder: str | None
    amount: Decimal


@define(eq=False)
class Row:
    """One stack. A reader gives its `cells` and says where it stands; `rows.py` reads them.

    In a row that `is_literal`, the name is only a name, even "3 Keys" or "Total". `implied` has
    those of `qty` and `in` whose absence means one piece, and no container.
    """

    id: str
    cells: list[tuple[Column, RawCell]]
    headings: tuple[str, ...] = ()
    container: "Row | AnyObjectState | None" = None
    implied: Collection[str] = ()
    role: Role = "object"
    is_literal: bool = False
    is_list_item: bool = False
    damage: int = 0
    options: dict[str, Value] = Factory(dict)
    """Those of its `add`."""
    bases: dict[str, Basis] = Factory(dict)
    remarks: list[str] = Factory(list)
    """The lines of the GM's note."""
    unread: list[Unread] = Factory(list)
    owner: Owner = Factory(Owner)
    """With the holder and the room that it has from its container."""
    is_hidden: bool = False
    """Whether the file hides it, by its own mark or by its container's."""
    error: Refusal | None = None

    @property
    def name(self) -> str:
        return self.text("name") or ""

    @property
    def pieces(self) -> int:
        return cast("int", self.options.get("qty", 1))

    @property
    def tags(self) -> tuple[str, ...]:
        return cast("tuple[str, ...]", self.options.get("tag", ()))

    def text(self, option: str) -> str | None:
        return cast("str | None", self.options.get(option))

    def amount(self, option: str) -> Decimal | None:
        return value if isinstance(value := self.options.get(option), Decimal) else None

    def state_owner(self) -> None:
        """Put its holder, ship and room among its options, as no container will give them."""
        self.options |= {option: text for option, text in self.owner._asdict().items() if text}

    def remark(self, header: str, text: str) -> None:
        self.remarks.append(values.escape_controls(f"{header}: {text}" if header else text))

    def leave_unread(self, cell: Unread) -> None:
        """Leave an option out. One that would have kept a secret hides the object instead."""
        self.options.pop(cell.option, None)
        if cell.option in SECRETS:
            self.options["hidden"] = True
        self.unread.append(cell)
        if cell.text:
            self.remark(cell.header, cell.text)


@define(slots=False)
class Plan:
    """`source` is the file's name in messages, and `known` has the campaign's holders by key."""

    source: str
    game: AnyGame
    options: ImportOptions
    known: Mapping[str, str]
    format: Format = "spreadsheet"
    rows: list[Row] = Factory(list)
    tables: list[list[Row]] = Factory(list)
    """The rows again, as far as they share a table and so its totals."""
    headings: list[str] = Factory(list)
    """A note's, even those with no rows under them."""
    labels: set[str] = Factory(set)
    """Those of them that are plain lines."""
    first_lines: list[str] = Factory(list)
    """Of paragraphs without bullets. Each is an object, unless it is said to be a holder."""
    title: str | None = None
    sheets: Sequence[str] = ()
    """The names of a workbook's sheets, if several are read. Each is a heading."""
    columns: dict[str, str | None] = Factory(dict)
    coins: list[CoinRow] = Factory(list)
    questions: list[ImportQuestion] = Factory(list)
    notices: list[str] = Factory(list)
    summed_up: list[str] = Factory(list)
    """What is skipped, and not named one by one."""
    passed_over: list[tuple[str, str | None]] = Factory(list)
    """The name of all else that is skipped, and its holder if that is known."""
    _skipped: dict[str, list[str]] = Factory(lambda: defaultdict(list))
    _warnings: dict[str, dict[str, None]] = Factory(lambda: defaultdict(dict))

    @cached_property
    def add(self) -> CommandSpec:
        return catalog.find(self.game, "add")

    @cached_property
    def has_weight_rule(self) -> bool:
        """Whether the game's rules go by weight. Any other keeps it only for totals."""
        return any(each.name == "weight" and each.prominent for each in self.add.options)

    @property
    def noun(self) -> str:
        return {"spreadsheet": "row", "notes": "line"}.get(self.format, "item")

    @property
    def objects(self) -> list[Row]:
        return [row for row in self.rows if row.role == "object"]

    def append(self, row: Row) -> Row:
        if len(self.rows) >= MAX_ROWS:
            raise too_many_objects(self.source)
        self.rows.append(row)
        return row

    def skip(self, kind: str, row: str, text: RawCell, holder: str | None = None) -> None:
        """List what gives no object. `kind` goes after a count, as in "3 rows with no name"."""
        self.passed_over.append((cell_text(text), holder))
        self._skipped[kind].append(f"{values.quoted(cell_text(text))} ({self.noun} {row})")
        if len(self._skipped[kind]) > MAX_OBJECTS:
            raise too_many_objects(self.source)

    def skip_row(self, row: Row, kind: str, role: Role = "skipped") -> None:
        row.role = role
        text = row.name or next((cell for _, cell in row.cells), "")
        self.skip(kind, row.id, text, row.text("holder"))

    @property
    def skipped(self) -> list[str]:
        return self.summed_up + [
            f"{plural(len(each), self.noun)} {kind}: {values.listed(each, most=_MAX_LISTED)}"
            for kind, each in self._skipped.items()
        ]

    def warn(self, warning: str, name: str) -> None:
        """Add a name to those that one warning lists."""
        self._warnings[warning][name] = None

    @property
    def warnings(self) -> list[str]:
        return [f"{text}: {values.listed(names)}." for text, names in self._warnings.items()]

    def check_answered(self) -> None:
        """Refuse with all the questions that are open."""
        if unanswered := [each for each in self.questions if each.answer is None]:
            start = f"Nothing was imported: {self.source} can be read in more than one way."
            cause = "\n".join([start, *(each.text for each in unanswered)])
            hint, first = "\n".join(each.hint for each in unanswered), unanswered[0]
            raise BadFile(cause, hint, "ambiguous", field=first.option, candidates=first.choices)


def all_quoted(texts: Iterable[str], joint: str = "and", most: int = 30) -> str:
    return values.listed(map(values.quoted, dict.fromkeys(texts)), joint, most)
