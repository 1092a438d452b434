"""The CSV that `export inventory` writes and an import reads back: its columns and its escapes."""

import csv
import re
from collections.abc import Iterable

from tracker.inputs.options import OptionSpec, describe

BEFORE_STATS = ("name", "holder", "part_of", "quantity", "container", "value", "tags")
ONLY_TO_READ = ("status", "state", "campaign")
AFTER_STATS = (
    *("unrated", "hidden", "secret_stats", "appears_as", "room", "vital", "concealed", "gm_note"),
    *ONLY_TO_READ,
)

# Where Excel would start a formula. In locales that separate cells with semicolons it ignores the
# quoting, and starts a new cell at each semicolon and new line. Text that already has an
# apostrophe there gets another, so that taking one away is always right.
_CELL_START, _FORMULA = r"(^|[;\t\n])", r"(?=[ \"']*[-=+@＝＋－＠])"


def escape_formulas(text: str) -> str:
    """Text with an apostrophe before whatever a spreadsheet would run as a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unescape_formulas(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)


def stat_columns(stats: type) -> dict[str, OptionSpec]:
    """A game's stats by header, which has the unit, or "stat" if another column has that name."""
    columns = {}
    for each in describe(stats):
        is_taken = each.name in {*BEFORE_STATS, *AFTER_STATS}
        remark = each.value_type.unit or ("stat" if is_taken else "")
        columns[f"{each.name} ({remark})" if remark else each.name] = each
    return columns


def join_list(texts: Iterable[str]) -> str:
    """Several values in one cell. As in CSV, one that holds a comma or a quote is quoted."""
    quoted = ('"{}"'.format(t.replace('"', '""')) if {*t} & {",", '"'} else t for t in texts)
    return ", ".join(quoted)


def split_list(cell: str) -> list[str]:
    (parts,) = csv.reader([" ".join(cell.split())], skipinitialspace=True)
    return [part for part in parts if part]
