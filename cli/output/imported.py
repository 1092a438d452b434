"""An import and its plan as text: what was read, what was passed over, and what is asked."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from cli.output.screen import Screen
from tracker import Imported, ImportPlan

_MAX_LINES = 200
_MAX_COLUMNS = 8
_MAX_TEXT = 40
_COMMON = ("#", "name", "holder", "qty", "in", "value")
"""The options that keep a column of their own, when there are too many for each to have one."""


def imported(answer: Imported, screen: Screen, *, dry_run: bool) -> Iterator[str]:
    if answer.format == "history":
        yield from screen.wrap(answer.summary, "bold")
        yield f"Head: {answer.result['head']}"
    else:
        ends = dict.fromkeys(f"#{number}" for number in (*answer.entries[:1], *answer.entries[-1:]))
        yield from screen.wrap(answer.summary, "bold", prefix=f"{' to '.join(ends) or '~'}  ")
        yield from _table(answer.read, screen)
    updated = [f"{e.before.name}: {e.summary}" for e in answer.changes if e.before and e.after]
    yield from _listed("Updated: ", updated, screen)
    if answer.missing:
        names = ", ".join(answer.missing[:_MAX_LINES])
        yield from screen.wrap(names, prefix="Not in the file, and kept: ")
        yield from _more(answer.missing, "more")
    yield from _remarks(answer, answer.ignored, screen)
    if dry_run:
        yield from screen.wrap("Dry run: nothing was written.", "warning")


def plan_rows(plan: ImportPlan, screen: Screen) -> Iterator[str]:
    return _table([{"#": row.id, **row.options} for row in plan.rows], screen)


def planned(plan: ImportPlan, screen: Screen) -> Iterator[str]:
    yield from plan_rows(plan, screen)
    yield from _listed("Refused: ", [f"#{r.id}: {r.error}" for r in plan.rows if r.error], screen)
    yield from _remarks(plan, [name for name, option in plan.columns.items() if not option], screen)
    for each in plan.questions:
        if each.answer is None:
            yield from screen.wrap(each.text, "bold")
            yield from screen.wrap(each.hint, prefix="Hint: ")
    yield from screen.wrap("This is a plan: nothing was written.", "warning")


def _remarks(
    answer: Imported | ImportPlan, ignored: Sequence[str], screen: Screen
) -> Iterator[str]:
    unread = [f"{each.name}, {each.header}: {each.why}" for each in answer.unread]
    yield from _listed("Unread: ", unread, screen)
    if ignored and answer.format not in {"spreadsheet", "notes"}:  # whose notices name them
        yield from screen.wrap(", ".join(ignored), prefix="This game has no use for: ")
    yield from _listed("Skipped: ", answer.skipped, screen)
    for each in answer.notices:
        yield from screen.wrap(each)
    for each in answer.warnings:
        yield from screen.wrap(each, "warning", prefix="Warning: ")


def _table(every_row: Sequence[Mapping[str, str]], screen: Screen) -> Iterator[str]:
    rows = [
        {
            key: shorten(text, _MAX_TEXT, placeholder="...") if key == "gm_note" else text
            for key, text in row.items()
        }
        for row in every_row[:_MAX_LINES]
    ]
    keys = list(dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row))
    if len(keys) > _MAX_COLUMNS:
        rows = [{**row, "other": _others(row)} for row in rows]
        keys = [*_COMMON, "other"]
    headers = [
        "GM's note" if key == "gm_note" else key.replace("_", " ").capitalize() for key in keys
    ]
    yield from screen.table(headers, [[row.get(key, "") for key in keys] for row in rows])
    yield from _more(every_row, "more rows")


def _others(row: Mapping[str, str]) -> str:
    others = ((key.replace("_", "-"), text) for key, text in row.items() if key not in _COMMON)
    return ", ".join(key if text == "yes" else f"{key} {text}" for key, text in others)


def _listed(label: str, lines: Sequence[str], screen: Screen) -> Iterator[str]:
    for number, line in enumerate(lines[:_MAX_LINES]):
        yield from screen.wrap(line, prefix=("" if number else label).ljust(len(label)))
    yield from _more(lines, "more")


def _more(lines: Sequence[object], noun: str) -> Iterator[str]:
    if len(lines) > _MAX_LINES:
        yield f"... and {len(lines) - _MAX_LINES:,} {noun}. --json lists them all."
