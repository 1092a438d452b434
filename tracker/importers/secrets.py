"""Finds what a file marks as only for the GM."""

import re
from typing import NamedTuple

from tracker.importers.cells import Column
from tracker.importers.grid import RawCell
from tracker.importers.plan import Plan, Row, Unread

MARK = re.compile(r"(secrets?|hidden|spoilers?|[gd]m[ -]?(eyes )?only)", re.IGNORECASE)
"""Hides an object, if it is all of a cell or of some brackets."""
MENTION = re.compile(rf"\b({MARK.pattern}|secretly|[gd]m)\b", re.IGNORECASE)
"""Hides the objects of a heading or a tag, and keeps brackets out of a name."""
SPOILER = re.compile(r"\|\|([^|].*?)\|\|", re.DOTALL)
_ASIDE = re.compile(
    rf"{SPOILER.pattern}|%%(.*?)%%|<!--((?:(?!<!--).)*?)-->"
    rf"|(?<!\])\((?=[^()]*\))(?=[^()]*{MENTION.pattern})[^()]*\)|\[?\b[gd]m(?: note)?: .*",
    re.IGNORECASE | re.DOTALL,
)
LETTER = re.compile(r"[^\W\d_xX]")
"""Any but the x of a quantity."""


class Marked(NamedTuple):
    """A text without its `asides`, which are for the GM's note."""

    text: str
    asides: tuple[str, ...] = ()
    is_hidden: bool = False


def take_asides(text: str) -> Marked:
    """A spoiler that has the text's first word stays in the text, and hides it."""
    if not _ASIDE.search(text):
        return Marked(text)
    first = SPOILER.search(text)
    is_hidden = bool(first and not LETTER.search(text[: first.start()]))
    if is_hidden:
        text = SPOILER.sub(r"\1", text, count=1)
    asides = [(m[1] or m[2] or m[3] or m[0]).strip("()[] ") for m in _ASIDE.finditer(text)]
    notes = tuple(each for each in asides if not MARK.fullmatch(each))
    rest = re.sub(r" ?\( ?\)| (?=,)", "", " ".join(_ASIDE.sub(" ", text).split()))
    return Marked(rest.rstrip(" ,;:(-–—"), notes, is_hidden or len(notes) < len(asides))


def without_asides(row: Row, column: Column, cell: RawCell) -> RawCell:
    """What players may see of a cell. The rest goes into the GM's note, or hides the object."""
    if row.is_literal or not isinstance(cell, str):
        return cell
    marked = take_asides(cell)
    if column.name in {None, "gm_note"}:
        if MARK.fullmatch(cell.strip("()#")):
            row.options["hidden"] = True
        return cell
    if marked.is_hidden and column.name != "name":
        row.leave_unread(Unread(column.header, column.name or "", cell, "It is marked as secret."))
        return ""
    if marked.is_hidden:
        row.options["hidden"] = True
    for aside in marked.asides:
        row.remark("", aside)
    return marked.text


def hide_if_marked(plan: Plan, row: Row) -> None:
    """Hide a row whose container is hidden, or whose heading or tag speaks of a secret."""
    outer = row.container.name if row.container else row.text("in")
    for label in filter(None, (*row.headings, outer, *row.tags)):
        marked = take_asides(label)
        for aside in marked.asides:
            row.remark("", aside)
        is_secret = marked.is_hidden or MENTION.search(label)
        if is_secret and row.options.setdefault("hidden", True):
            plan.warn("A heading or a tag marks these as hidden", row.name)
    if isinstance(row.container, Row) and row.container.options.get("hidden"):
        row.options.setdefault("hidden", True)
