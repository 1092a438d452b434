"""An import's grid: reads its answers and corrected cells, and gives what it shows next."""

from collections import defaultdict
from functools import partial
from typing import Any

from cli.web.pages.rendering import Context
from cli.web.pages.uploads import Upload
from tracker import Campaign, Refusal

_GRID_ROWS = 500
_LAST_COLUMNS = ("unrated", "gm_note")


def review(upload: Upload, campaign: Campaign, *, expect: int, dry_run: bool) -> Context:
    given, cells = _import_options(upload), _corrected_cells(upload)
    dropped: list[str] = []
    if cells and given["commas"]:  # that answer may have split a corrected row, or joined it
        plan = campaign.plan_import(upload.open(), **given)
        ids = {row.id for row in (*plan.rows, *plan.coins)}
        dropped = [row for row in cells if row not in ids]
    given["cell"] = [cell for row, own in cells.items() if row not in dropped for cell in own]
    plan = campaign.plan_import(upload.open(), **given)
    if plan.format == "history":
        hint = "merge it under Backups, or bring it in as a new campaign."
        raise Refusal(f"{upload.name} is a campaign's history, not a list of gear.", hint)
    is_ready = all(e.answer is not None for e in plan.questions) and not any(
        row.error for row in plan.rows
    )
    adding = [each for each in campaign.command("add").options if not each.shared]
    columns = [
        *("name", *(each.option for each in plan.unread), "holder", "qty"),
        *(option for row in plan.rows for option in row.options if option not in _LAST_COLUMNS),
        *(field.rpartition(":")[2] for field in upload.fields if field.startswith("cell:")),
        *(each.name for each in adding if each.prominent and each.name != "count"),
        *_LAST_COLUMNS,
    ]
    do = partial(campaign.import_file, upload.open(), expect=expect, dry_run=dry_run, **given)
    return {
        "plan": plan,
        "written": do() if is_ready or not dry_run else None,
        "given": given,
        "dropped": dropped,
        "most_rows": _GRID_ROWS,
        "columns": dict.fromkeys(columns),
        "unread": {(each.row, each.option): each for each in plan.unread},
        "add_options": [each.name for each in adding],
    }


def _corrected_cells(upload: Upload) -> dict[str, list[str]]:
    """By row, the values for `--cell`. A corrected cell's field is `cell:ROW:OPTION`."""
    cells = defaultdict(list)
    for field, value in upload.fields.multi_items():
        name, _, place = field.partition(":")
        if name == "cell":
            cells[place.rpartition(":")[0]].append(f"{place}={value}")
    return cells


def _import_options(upload: Upload) -> dict[str, Any]:
    """An answer's field is `OPTION:N`."""
    given: dict[str, Any] = {"column": [], "holders": [], "skip": [], "commas": []}
    for field, value in upload.fields.multi_items():
        name = field.partition(":")[0]
        if value and name in {"column", "holders", "skip", "commas"}:
            given[name].append(value)
        elif value and name in {"holder", "amounts", "encoding", "update", "secret"}:
            given[name] = name in {"update", "secret"} or value
    return given
