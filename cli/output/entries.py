"""Entries as text: each one's summary, then the steps of its calculation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import attrgetter

from cli.output.screen import Screen
from tracker import Biography, Change, Dispute, Entry, Explanation, Object, Step, Written, to_json

_SOURCES = {
    "book": "the book",
    "reading": "our reading",
    "house-rule": "house rule",
    "reminder": "the book",
    "table": "the table",
}
_MAX_ENTRIES = 12


def _number_prefix(number: int | None, widest: int = 0) -> str:
    """`#41`, or `~` in a dry run, padded to line up with the entry number `widest`."""
    return (f"#{number}" if number else "~").ljust(max(len(str(widest or number)), 2) + 3)


def _local_time(time: str, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(time).astimezone().strftime(form)


def _changes(found: Sequence[Change], screen: Screen, indent: str = "") -> Iterator[str]:
    for change in found:
        shown = change.after or change.before
        yield from screen.wrap(f"{shown.name if shown else ''}: {change.summary}", prefix=indent)


def _steps(steps: Iterable[Step], screen: Screen, indent: str) -> Iterator[str]:
    for step in steps:
        yield from screen.wrap(step.text, "dim" if step.source == "reminder" else "", prefix=indent)


def written(answer: Written, screen: Screen) -> Iterator[str]:
    first, widest = answer.told[0], answer.told[-1].entry
    indent = " " * len(_number_prefix(widest))
    many = len(answer.told) > _MAX_ENTRIES and first.type != "attack"
    printed: set[Step] = set()  # one roll or reminder serves a whole batch
    for entry in answer.told[:3] if many else answer.told:
        yield from screen.wrap(
            entry.summary + " [secret]" * entry.secret,
            "bold",
            prefix=_number_prefix(answer.entry and entry.entry, widest),
        )
        yield from _steps((each for each in entry.steps if each not in printed), screen, indent)
        printed.update(each for each in entry.steps if each.source in {"table", "reminder"})
    if amended := answer.amended:
        start = f"{indent}#{amended.entry} now: "
        yield from screen.wrap(amended.summary, prefix=start)
        arithmetic = (each for each in amended.steps if each.source != "reminder")
        yield from _steps(arithmetic, screen, " " * len(start))
    if many:
        yield f"{indent}... and {len(answer.told) - 3:,} more, up to #{widest}."
    revises = first.after is not None or first.type in {"undo", "redo", "void", "amend", "rewind"}
    if first.after:
        yield f"{indent}It goes into the story after #{first.after}."
    if revises or first.type in {"set", "give"}:
        yield from _changes(
            answer.changes if revises else _state_changes(answer.changes), screen, indent
        )
    if revises and not answer.changes:
        yield f"{indent}No object ends up any different."
    for each in answer.affected:
        yield from screen.wrap(each.summary, prefix=f"{indent}#{each.entry} now: ")
        if each.was != each.summary:
            yield from screen.wrap(
                each.was, "dim", prefix=f"{indent}{' ' * len(str(each.entry))}  was: "
            )
    for warning in answer.warnings:
        yield from screen.wrap(f"Warning: {warning}", "warning", prefix=indent)
    if answer.entry is None:
        yield from screen.wrap("Dry run: nothing was written.", "warning", prefix=indent)


def _state_changes(found: Sequence[Change]) -> list[Change]:
    """The changes to an object's status or harm. The entry's summary covers the others."""
    return [
        each
        for each in found
        if each.before and each.after
        if (each.before.status, each.before.summary) != (each.after.status, each.after.summary)
    ]


def _tags(entry: Entry) -> str:
    tags = {
        "cancelled": not entry.standing,
        "amended": entry.amended,
        f"put after #{entry.after}": entry.after,
        "secret": entry.secret,
    }
    return "".join(f" [{tag}]" for tag, applies in tags.items() if applies)


def _entry(entry: Entry, screen: Screen, widest: int, style: str = "") -> Iterator[str]:
    start = _number_prefix(entry.entry, widest)
    style = style if entry.effective else "dim" if entry.standing else "strike"
    yield from screen.wrap(entry.summary + _tags(entry), style, prefix=start)
    if entry.note:
        yield from screen.wrap(f"Note: {entry.note}", "dim", prefix=" " * len(start))


def log(entries: Sequence[Entry], screen: Screen) -> Iterator[str]:
    if not entries:
        yield "No entry matches."
    heading = None
    for entry in entries:
        if heading != (heading := f"{_local_time(entry.time, '%A %d %B %Y')}, by {entry.author}"):
            yield from screen.wrap(heading, "dim")
        yield from _entry(
            entry, screen, entries[-1].entry, "bold" if entry.type == "session" else ""
        )
        if entry.dice and entry.effective:
            yield from screen.wrap(
                "; ".join(entry.dice), "dim", prefix=" " * len(_number_prefix(entries[-1].entry))
            )


def _result_value(value: object) -> str:
    if isinstance(value, list):
        return " ".join(f"id:{each}" for each in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _result(result: Mapping[str, object], keys: Iterable[str]) -> str:
    return ", ".join(
        f"{key.replace('_', ' ')} {_result_value(to_json(result.get(key)))}" for key in keys
    )


def explanation(answer: Explanation, screen: Screen) -> Iterator[str]:
    def row(label: str, text: str, style: str = "") -> Iterator[str]:
        return screen.wrap(text, style, prefix=f"  {label:<10}")

    def states(label: str, shown: Iterable[Object | None]) -> Iterator[str]:
        for each in filter(None, shown):
            yield from row(label, f"{each.name}: {each.status} ({each.summary})")
            label = ""

    yield from screen.wrap(
        answer.summary + _tags(answer), "bold", prefix=_number_prefix(answer.entry)
    )
    yield from row(
        "Logged", f"{_local_time(answer.time)} by {answer.author}, session {answer.session}"
    )
    if answer.note:
        yield from row("Note", answer.note)
    yield from states("Before", (each.before for each in answer.changes))
    for number, step in enumerate(answer.steps, 1):
        yield from row(f"Step {number}", step.text)
        if step.gist != step.text:
            yield from row("", f"[{_SOURCES[step.source]}] {step.gist}", "dim")
    yield from states("After", (each.after for each in answer.changes))
    if answer.cancelled_by:
        yield from row("Cancelled", "by " + ", ".join(f"#{n}" for n in answer.cancelled_by))
    if answer.original_summary:
        yield from row("Announced", answer.original_summary, "warning")
    original, now = answer.original_result, answer.result
    if differing := [
        key for key in original if original[key] != now.get(key) and (now or original[key])
    ]:
        since = f" (now {_result(now, differing)})" if now else ""
        yield from row(
            "" if answer.original_summary else "Announced", _result(original, differing) + since
        )
    since_then: list[Entry | Dispute] = [*answer.amendments, *answer.disputes]
    if answer.original_summary and answer.standing:
        yield from row(
            "", f"`explain {answer.entry} --at {answer.entry}` has the steps of that night.", "dim"
        )
    for each in sorted(since_then, key=attrgetter("entry")):
        if isinstance(each, Dispute):
            yield from row(f"#{each.entry}", _dispute_text(each))
            yield from row("", _decision(each), "warning" if each.open else "")
        else:
            style = "" if each.standing else "strike"
            yield from row(f"#{each.entry}", each.summary + _tags(each), style)
            yield from row("", f"Note: {each.note}", "dim") if each.note else ()


def biography(answer: Biography, screen: Screen) -> Iterator[str]:
    shown = answer.object
    state = f"is {shown.status} ({shown.summary})" if shown else "is no longer in the campaign"
    yield from screen.wrap(f"{answer.name} {state}.", "bold")
    widest = max((each.entry for each in answer.entries), default=1)
    for cause in answer.entries:
        yield from _entry(cause, screen, widest)
        if cause.change.summary != "no change":
            yield from screen.wrap(
                cause.change.summary, "dim", prefix=" " * len(_number_prefix(widest))
            )


def _dispute_text(dispute: Dispute) -> str:
    return f"{dispute.by or 'The table'} disputes #{dispute.about}: {dispute.text}"


def _decision(dispute: Dispute) -> str:
    if dispute.open:
        return "Still open."
    return f"Settled by #{dispute.settled_by}" + (
        f": {dispute.decision}" if dispute.decision else "."
    )


def disputes(found: Sequence[Dispute], screen: Screen) -> Iterator[str]:
    if not found:
        yield "No dispute matches."
    for each in found:
        start = _number_prefix(each.entry, found[-1].entry)
        indent = " " * len(start)
        yield from screen.wrap(_dispute_text(each), "bold", prefix=start)
        yield from screen.wrap(f"#{each.about} says: {each.ruling}", "dim", prefix=indent)
        yield from screen.wrap(_decision(each), "warning" if each.open else "", prefix=indent)


def diff(found: Sequence[Change], screen: Screen) -> Iterable[str]:
    return _changes(found, screen) if found else ["Nothing changed."]
