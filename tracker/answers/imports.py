"""The answers about an import: its plan, and what it wrote."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import field, frozen

from tracker.answers.written import Written

Format: TypeAlias = Literal[
    "history", "spreadsheet", "notes", "foundry", "pathbuilder", "dndbeyond"
]


@frozen(kw_only=True)
class ImportQuestion:
    """Something in a file that could mean two things. It is open until it has an `answer`.

    The `option` of `import` answers it, with one of the `choices` or, if `many`, with any of them
    or "none". `rows` has the ids of the rows that raise it, and `hint` says what to type.
    """

    option: str
    text: str
    hint: str
    choices: Sequence[str]
    many: bool = False
    rows: Sequence[str] = ()
    answer: Sequence[str] | None = None


@frozen(kw_only=True)
class ImportRow:
    """An object to be: the `options` of its `add`, as typed. An `error` would refuse the import.

    Its `id` is its row's or line's number, as in `7`, `7.2` or `Gear!7`, which `--cell` takes.
    """

    id: str
    options: Mapping[str, str]
    error: str | None = None


@frozen(kw_only=True)
class UnreadCell:
    """A cell that gave the object `name` no value for `option`. Its `text` is in the GM's note."""

    row: str
    name: str
    header: str
    option: str
    text: str
    why: str


@frozen(kw_only=True)
class ImportPlan:
    """What an import would do. While a question is open, the rows show one reading of it.

    `coins` has the rows that go into purses, each with its `money` and `holder`. `columns` has each
    header with the option that it gives, if any. `skipped`, `notices` and `warnings` are sentences.
    """

    format: Format
    rows: Sequence[ImportRow] = ()
    coins: Sequence[ImportRow] = ()
    questions: Sequence[ImportQuestion] = ()
    unread: Sequence[UnreadCell] = ()
    columns: Mapping[str, str | None] = field(factory=dict)
    skipped: Sequence[str] = ()
    notices: Sequence[str] = ()
    warnings: Sequence[str] = ()


@frozen(kw_only=True)
class Imported(Written):
    """An import: the options `read` from each row, and all that gave none.

    `ignored` has the columns and stats that are no option. After an update, `missing` names the
    objects that the file lacks. If there was nothing to change, `entry` is `None`.
    """

    format: Format
    read: Sequence[Mapping[str, str]] = field(factory=list)
    unread: Sequence[UnreadCell] = field(factory=list)
    ignored: Sequence[str] = field(factory=list)
    skipped: Sequence[str] = field(factory=list)
    missing: Sequence[str] = field(factory=list)
