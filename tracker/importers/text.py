"""Tells a spreadsheet that was saved as text from a note, and calls the reader of either."""

import re

from tracker.importers.grid import MAX_TEXT, too_much
from tracker.importers.headers import Headers
from tracker.importers.inventory import is_inventory, read_inventory
from tracker.importers.plan import Plan
from tracker.importers.spreadsheet.delimited import Layout, find_layout, read_delimited
from tracker.importers.spreadsheet.sheets import read_sheets

MAX_LINES = 200_000

_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
"""What is copied from a terminal may have these."""
_TABLE_RULE = re.compile(r"^(?=.*[|+┼])[>|+:├ \t]*[-─=][-─=|+:┼┤ \t]*$", re.MULTILINE)
_LIST_ITEM = re.compile(
    r"^[> \t]*(?:(?:[-*+•◦▪‣–]|[0-9]{1,9}[.)])[ \t\xa0]+\S|[-•][^\W\d])", re.MULTILINE
)
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_FRONT_MATTER = re.compile(r"---[ \t]*\n[\w -]+:")
_LABELLED = re.compile(r".+: +\S")
"""As "Ana: axe" is."""
_BARE_COMMA = re.compile(r",[^ 0-9]|^[^ ]*,[0-9]", re.MULTILINE)
"""A program puts no space after a comma, and a person does."""


def read_text(plan: Plan, headers: Headers, text: str) -> None:
    source, text = plan.source, _without_empty_end(_COLOUR_CODE.sub("", text))
    if len(text) > MAX_TEXT:
        raise too_much(source, f"{MAX_TEXT:,} characters")
    if text.count("\n") > MAX_LINES:
        raise too_much(source, f"{MAX_LINES:,} lines")
    if is_inventory(text) and not plan.options.column:
        read_inventory(plan, headers, text)
    elif _is_spreadsheet(text[:1_000_000], headers, layout := find_layout(source, text, headers)):
        read_sheets(plan, headers, [read_delimited(source, text, layout.delimiter)])
    else:
        from tracker.importers.notes import read_note

        read_note(plan, headers, text)


def _without_empty_end(text: str) -> str:
    """A spreadsheet program may save a million empty rows below the last one that is filled."""
    filled = len(text.rstrip(",;\t \n"))
    return text[:filled] + text[filled:].partition("\n")[0]


def _is_spreadsheet(start: str, headers: Headers, layout: Layout) -> bool:
    """Whether text is a spreadsheet. The surest signs of either kind are tried first."""
    if not layout.rows:
        return True
    index, options = layout.header
    header = layout.rows[index]
    if len(header.cells) > 1 and _LABELLED.match(str(header.first)) and options < 3:
        return False
    is_named = any(headers.column(str(cell)).name == "name" for cell in header.cells.values())
    is_typed = layout.delimiter == "," and header.width > 1 and not _BARE_COMMA.search(start)
    if is_typed and options < 2 and not is_named:
        return False
    has_header = options > 0 and not _LIST_ITEM.match(str(header.cells.get(0, "")))
    if has_header and options > 1 and index == 0 and layout.delimiter != "|":
        return True
    if _TABLE_RULE.search(start) or _FRONT_MATTER.match(start):
        return False
    if has_header and options > 1:
        return True
    if has_header and header.width > 1 and layout.regular_rows > len(layout.rows) / 2:
        return True
    if _LIST_ITEM.search(start) or _HEADING.search(start):
        return False
    is_one_column = has_header and index == 0 and not str(header.cells.get(0)).endswith(":")
    return is_one_column or layout.regular_rows > len(layout.rows) / 2
