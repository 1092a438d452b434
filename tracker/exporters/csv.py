"""Renders the chronicle as CSV, with a row for each entry and each object that it affected."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from events.codec import plain
from projections.payments import payments
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.items import ChronicleEntry, ObjectChange
from tracker.exporters.text import escape_within
from tracker.inputs.inventory import escape_formulas

COLUMNS = (
    *("campaign", "session", "entry", "time", "author", "type", "by", "with"),
    *("object_id", "object", "holder", "part_of", "summary", "dice", "dealt", "cost", "paid_in"),
    *("status_before", "status", "damage", "limit", "state", "effective", "marks", "note"),
    *("quantity", "container", "tags", "money", "payer", "room"),
)


def render(chronicle: Chronicle) -> Iterator[str]:
    items = (item for session in chronicle.sessions() for item in session.entries)
    rows = (row | {"campaign": chronicle.name} for item in items for row in _rows(item))
    return as_csv(COLUMNS, rows)


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """The lines of a CSV file that is safe to open in a spreadsheet program."""
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, columns)
    buffer.write("\N{BYTE ORDER MARK}")  # without it, Excel takes UTF-8 for the local code page
    writer.writeheader()
    yield _drain(buffer)
    for row in rows:
        writer.writerow({column: _cell(value) for column, value in row.items()})
        yield _drain(buffer)


def _drain(buffer: io.StringIO) -> str:
    """Return the buffer's text, and empty it."""
    text = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return text


def _rows(item: ChronicleEntry) -> list[dict[str, object]]:
    entry, event = item.entry, item.applied.event
    shared = {
        "session": entry.session,
        "entry": entry.entry,
        "time": f"{item.time:%Y-%m-%d %H:%M:%S}",
        "author": entry.author,
        "type": entry.type,
        "by": escape_within(getattr(event, "by", None)),
        "with": escape_within(getattr(event, "with_", None)),
        "summary": entry.summary,
        "dice": "; ".join(entry.dice),
        "effective": "yes" if entry.effective else "no",
        "marks": ", ".join(item.marks),
        "note": entry.note,
    }
    rows = [shared | _object_cells(change) for change in item.changes] or [dict(shared)]
    if event.kind == "story":  # on one row only, so that a column's sum is right
        rows[0] |= {key: entry.result.get(key) for key in ("dealt", "cost", "paid_in")}
        paid = [each for each in payments(item.applied) if each.amount]
        rows += [dict(shared) for _ in paid[1:]]  # a `pay` or a `share` has a row for each purse
        for row, each in zip(rows, paid, strict=False):
            row.update(money=each.amount, payer=escape_within(each.who))
    return rows


def _object_cells(change: ObjectChange) -> dict[str, object]:
    cells: dict[str, object] = {"object_id": change.id, "object": change.name, "status": "gone"}
    if before := change.before:
        cells |= {"holder": before.holder, "part_of": before.part_of}
        cells["status_before"] = before.status
    if after := change.after:
        cells |= {"holder": after.holder, "part_of": after.part_of, "status": after.status}
        cells |= {"damage": after.damage, "limit": after.limit, "state": after.summary}
        cells |= {"quantity": after.quantity, "container": after.inside, "room": after.room}
        cells["tags"] = ", ".join(after.tags)
    return cells


def _cell(value: object) -> object:
    """A value for a cell. Text that Excel would run as a formula gets a leading apostrophe."""
    if isinstance(value, str):
        return escape_formulas(value)
    return plain(value) if isinstance(value, Decimal) else value
