"""A row for each entry and object that it touched."""

import csv
import io
import re
from collections.abc import Iterator
from decimal import Decimal

from events.codec import plain
from tracker.exporters.chronicle import Chronicle, Line, Touch

COLUMNS = (
    *("campaign", "session", "entry", "time", "author", "type", "by", "with"),
    *("object_id", "object", "holder", "part_of", "summary", "dice", "dealt", "cost", "paid_in"),
    *("status_before", "status", "damage", "limit", "state", "effective", "marks", "note"),
)

# Where Excel expects semicolons it ignores our quoting, and starts a cell at each ; and new line.
_FORMULA = re.compile(r"(^|[;\t\n])(?=[ \"]*[-=+@＝＋－＠])")


def render(chronicle: Chronicle) -> Iterator[str]:
    buffer = io.StringIO()
    writer = csv.DictWriter(buffer, COLUMNS)
    buffer.write("\N{BYTE ORDER MARK}")  # without it, Excel takes UTF-8 for the local code page
    writer.writeheader()
    yield _drained(buffer)
    for chapter in chronicle.chapters():
        for line in chapter.lines:
            for row in _rows(line):
                row["campaign"] = chronicle.name
                writer.writerow({column: _cell(value) for column, value in row.items()})
            yield _drained(buffer)


def _drained(buffer: io.StringIO) -> str:
    text = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return text


def _rows(line: Line) -> list[dict[str, object]]:
    entry = line.entry
    shared = {
        "session": entry.session,
        "entry": entry.entry,
        "time": f"{line.time:%Y-%m-%d %H:%M:%S}",
        "author": entry.author,
        "type": entry.type,
        "by": line.by,
        "with": line.weapon,
        "summary": entry.summary,
        "dice": "; ".join(line.entry.dice),
        "effective": "yes" if entry.effective else "no",
        "marks": ", ".join(line.marks),
        "note": entry.note,
    }
    rows = [shared | _object(touch) for touch in line.touches] or [dict(shared)]
    if line.kind == "story":  # on one row only, so that a column's sum is right
        rows[0] |= {key: entry.result.get(key) for key in ("dealt", "cost", "paid_in")}
    return rows


def _object(touch: Touch) -> dict[str, object]:
    cells: dict[str, object] = {"object_id": touch.id, "object": touch.name, "status": "gone"}
    if before := touch.before:
        cells |= {"holder": before.holder, "part_of": before.part_of}
        cells["status_before"] = before.status
    if after := touch.after:
        cells |= {"holder": after.holder, "part_of": after.part_of, "status": after.status}
        cells |= {"damage": after.damage, "limit": after.limit, "state": after.summary}
    return cells


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return plain(value) if isinstance(value, Decimal) else value
