"""Entries as text: each one's summary, then the steps of its calculation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import attrgetter

from cli.output.phrases import number_prefix
from cli.output.rulings import decision, objection
from cli.output.screen import Screen
from tracker import Biography, Dispute, Entry, Explanation, Object, counted, qualified_name, to_json

_SOURCES = {
    "book": "the book",
    "reading": "our reading",
    "house-rule": "house rule",
    "reminder": "the book",
    "table": "the table",
    "file": "the game file",
}


def _local_time(time: str, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(time).astimezone().strftime(form)


def _tags(entry: Entry) -> str:
    tags = {
        "cancelled": not entry.standing,
        "amended": entry.amended,
        f"put after #{entry.after}": entry.after,
        "secret": entry.secret,
    }
    return "".join(f" [{tag}]" for tag, applies in tags.items() if applies)


def _entry(entry: Entry, screen: Screen, widest: int, style: str = "") -> Iterator[str]:
    start = number_prefix(entry.entry, widest)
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
                "; ".join(entry.dice), "dim", prefix=" " * len(number_prefix(entries[-1].entry))
            )


def late_entries(entries: Sequence[Entry], screen: Screen) -> Iterator[str]:
    """The end of a session's log: what changed it later, and what it put into earlier ones."""
    if entries:
        yield from screen.wrap("Later changes to this session, and from it to earlier ones", "dim")
    for entry in entries:
        where = f"logged in session {entry.session}"
        if entry.after:
            where = f"put after #{entry.after}, in session {entry.session}"
        prefix = number_prefix(entry.entry, entries[-1].entry)
        yield from screen.wrap(f"{entry.summary} [{where}]", prefix=prefix)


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
            name = counted(qualified_name(each), each.quantity)
            yield from row(label, f"{name}: {each.status} ({each.summary})")
            label = ""

    yield from screen.wrap(
        answer.summary + _tags(answer), "bold", prefix=number_prefix(answer.entry)
    )
    yield from row(
        "Logged", f"{_local_time(answer.time)} by {answer.author}, session {answer.session}"
    )
    if answer.origin:
        yield from row("Merged", f"from {answer.origin.copy}, where it was #{answer.origin.entry}")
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
            "", f"`ruling {answer.entry}` has the steps of that night, and the whole case.", "dim"
        )
    for each in sorted(since_then, key=attrgetter("entry")):
        if isinstance(each, Dispute):
            yield from row(f"#{each.entry}", objection(each))
            yield from row("", decision(each), "warning" if each.open else "")
        else:
            style = "" if each.standing else "strike"
            yield from row(f"#{each.entry}", each.summary + _tags(each), style)
            yield from row("", f"Note: {each.note}", "dim") if each.note else ()


def biography(answer: Biography, screen: Screen) -> Iterator[str]:
    shown = answer.object
    state = f"is {shown.status} ({shown.summary})" if shown else "is no longer in the campaign"
    yield from screen.wrap(f"{qualified_name(shown) if shown else answer.name} {state}.", "bold")
    widest = max((each.entry for each in answer.entries), default=1)
    for cause in answer.entries:
        yield from _entry(cause, screen, widest)
        if cause.change.summary != "no change":
            yield from screen.wrap(
                cause.change.summary, "dim", prefix=" " * len(number_prefix(widest))
            )
