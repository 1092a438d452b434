"""The options of `import`. They are apart from `importers`, which is slow to import."""

from attrs import frozen

from events.errors import BadUsage
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, TEXT, WHO, WHOLE, ValueType, choice


def _column(text: str) -> tuple[str, str]:
    header, _, name = (part.strip() for part in text.rpartition("="))
    if not header or not name:
        hint = 'write it as in `--column "Carried by=holder"`.'
        raise BadUsage("It takes a header, an equals sign and an option of `add`.", hint)
    return header, name


def _cell(text: str) -> tuple[str, str, str]:
    place, equals, value = text.partition("=")
    row, _, name = (part.strip() for part in place.rpartition(":"))
    if not (row and name and equals):
        raise BadUsage("It takes a row, an option and a value.", "write `--cell 7:weight=3`.")
    return row, name, value.strip()


def _names(text: str) -> tuple[str, ...]:
    return tuple(values.label(each) for each in values.prose(text).split(",") if each.strip())


@frozen(kw_only=True, slots=False)
class ImportOptions:
    """`holders`, `skip` and `commas` repeat, and each of their values is a list with commas."""

    holder: str | None = option("Who holds the objects that have no holder.", WHO)
    holders: tuple[tuple[str, ...], ...] = option(
        "The headings, or names in them, that are holders; or all, or none.",
        ValueType("NAMES", _names),
        (),
    )
    skip: tuple[tuple[str, ...], ...] = option(
        "The headings or sheets to leave out, with all under them; rows, by number; or none.",
        ValueType("HEADINGS|ROWS", _names),
        (),
    )
    commas: tuple[tuple[str, ...], ...] = option(
        "Whether a line with commas is several objects; or the numbers of the lines that are.",
        ValueType("split|keep|LINES", _names),
        (),
    )
    amounts: str | None = option(
        "Whether a stack's weight and value are for one piece, or for all.", choice("each", "total")
    )
    column: tuple[tuple[str, str], ...] = option(
        "Read this column as this option of `add`.", ValueType("HEADER=OPTION", _column), ()
    )
    cell: tuple[tuple[str, str, str], ...] = option(
        "Give a row this value in place of the file's. An empty one leaves the option out.",
        ValueType("ROW:OPTION=VALUE", _cell),
        (),
    )
    update: bool = option("Bring a file in again: change what is already there.", default=False)
    encoding: str | None = option("The text's encoding, such as windows-1251.", LABEL)
    note: str | None = option("A remark to keep with each object's entry.", TEXT)
    secret: bool = option("Keep the objects out of everything that players see.", default=False)
    dry_run: bool = option("Show what would happen, and write nothing.", default=False)
    expect: int | None = option("Refuse unless this is the last entry.", WHOLE)
