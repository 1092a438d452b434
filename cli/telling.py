"""Entries as text: the sentence to read aloud, then the arithmetic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from cli.screen import Screen
from tracker import Biography, Change, Dispute, Entry, Explanation, Step, Written, to_json

_SOURCES = {
    "book": "the book",
    "reading": "our reading",
    "house-rule": "house rule",
    "reminder": "the book",
    "table": "the table",
}
_MOST_TOLD = 12


def lead(number: int | None, widest: int = 0) -> str:
    return (f"#{number}" if number else "~").ljust(max(len(str(widest or number)), 2) + 3)


def local(time: str, form: str = "%Y-%m-%d %H:%M") -> str:
    return datetime.fromisoformat(time).astimezone().strftime(form)


def changes(found: Sequence[Change], screen: Screen, indent: str = "") -> Iterator[str]:
    for change in found:
        shown = change.after or change.before
        yield from screen.say(f"{shown.name if shown else ''}: {change.summary}", lead=indent)


def _steps(steps: Iterable[Step], screen: Screen, indent: str) -> Iterator[str]:
    for step in steps:
        yield from screen.say(step.text, "dim" if step.source == "reminder" else "", lead=indent)


def written(answer: Written, screen: Screen) -> Iterator[str]:
    first, widest = answer.told[0], answer.told[-1].entry
    indent = " " * len(lead(widest))
    many = len(answer.told) > _MOST_TOLD and first.type != "attack"
    said: set[Step] = set()  # one roll or reminder serves a whole batch
    for entry in answer.told[:3] if many else answer.told:
        yield from screen.say(
            entry.summary + " [secret]" * entry.secret,
            "bold",
            lead=lead(answer.entry and entry.entry, widest),
        )
        yield from _steps((each for each in entry.steps if each not in said), screen, indent)
        said.update(each for each in entry.steps if each.source in {"table", "reminder"})
    if amended := answer.amended:
        start = f"{indent}#{amended.entry} now: "
        yield from screen.say(amended.summary, lead=start)
        arithmetic = (each for each in amended.steps if each.source != "reminder")
        yield from _steps(arithmetic, screen, " " * len(start))
    if many:
        yield f"{indent}... and {len(answer.told) - 3:,} more, up to #{widest}."
    revises = first.after is not None or first.type in {"undo", "redo", "void", "amend", "rewind"}
    if first.after:
        yield f"{indent}It goes into the story after #{first.after}."
    if revises or first.type in {"set", "give"}:
        yield from changes(answer.changes if revises else _of_state(answer.changes), screen, indent)
    if revises and not answer.changes:
        yield f"{indent}No object ends up any different."
    for each in answer.affected:
        yield from screen.say(each.summary, lead=f"{indent}#{each.entry} now: ")
        if each.was != each.summary:
            yield from screen.say(
                each.was, "dim", lead=f"{indent}{' ' * len(str(each.entry))}  was: "
            )
    for warning in answer.warnings:
        yield from screen.say(f"Warning: {warning}", "warning", lead=indent)
    if answer.entry is None:
        yield from screen.say("Dry run: nothing was written.", "warning", lead=indent)


def _of_state(found: Sequence[Change]) -> list[Change]:
    """The changes that a sentence about names and stats does not already tell."""
    return [
        each
        for each in found
        if each.before and each.after
        if (each.before.status, each.before.summary) != (each.after.status, each.after.summary)
    ]


def _marks(entry: Entry) -> str:
    marks = {
        "cancelled": not entry.standing,
        "amended": entry.amended,
        f"put after #{entry.after}": entry.after,
        "secret": entry.secret,
    }
    return "".join(f" [{mark}]" for mark, applies in marks.items() if applies)


def _entry(entry: Entry, screen: Screen, widest: int, tone: str = "") -> Iterator[str]:
    start = lead(entry.entry, widest)
    tone = tone if entry.effective else "dim" if entry.standing else "strike"
    yield from screen.say(entry.summary + _marks(entry), tone, lead=start)
    if entry.note:
        yield from screen.say(f"Note: {entry.note}", "dim", lead=" " * len(start))


def log(entries: Sequence[Entry], screen: Screen) -> Iterator[str]:
    if not entries:
        yield "No entry matches."
    heading = None
    for entry in entries:
        if heading != (heading := f"{local(entry.time, '%A %d %B %Y')}, by {entry.author}"):
            yield from screen.say(heading, "dim")
        yield from _entry(
            entry, screen, entries[-1].entry, "bold" if entry.type == "session" else ""
        )
        if entry.dice and entry.effective:
            yield from screen.say(
                "; ".join(entry.dice), "dim", lead=" " * len(lead(entries[-1].entry))
            )


def _result(result: Mapping[str, Any], keys: Iterable[str]) -> str:
    def word(value: Any) -> str:
        if isinstance(value, list):
            return " ".join(f"id:{each}" for each in value) or "none"
        return (
            "none"
            if value is None
            else ("no", "yes")[value]
            if isinstance(value, bool)
            else str(value)
        )

    return ", ".join(f"{key.replace('_', ' ')} {word(to_json(result.get(key)))}" for key in keys)


def explanation(answer: Explanation, screen: Screen) -> Iterator[str]:
    def row(label: str, text: str, tone: str = "") -> Iterator[str]:
        return screen.say(text, tone, lead=f"  {label:<10}")

    def states(label: str, shown: Iterable[Any]) -> Iterator[str]:
        for each in filter(None, shown):
            yield from row(label, f"{each.name}: {each.status} ({each.summary})")
            label = ""

    yield from screen.say(answer.summary + _marks(answer), "bold", lead=lead(answer.entry))
    yield from row("Logged", f"{local(answer.time)} by {answer.author}, session {answer.session}")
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
    told, now = answer.original_result, answer.result
    if differing := [key for key in told if told[key] != now.get(key) and (now or told[key])]:
        since = f" (now {_result(now, differing)})" if now else ""
        yield from row(
            "" if answer.original_summary else "Announced", _result(told, differing) + since
        )
    since_then: list[Entry | Dispute] = [*answer.amendments, *answer.disputes]
    if answer.original_summary and answer.standing:
        yield from row(
            "", f"`explain {answer.entry} --at {answer.entry}` has the steps of that night.", "dim"
        )
    for each in sorted(since_then, key=attrgetter("entry")):
        if isinstance(each, Dispute):
            yield from row(f"#{each.entry}", _challenge(each))
            yield from row("", _decision(each), "warning" if each.open else "")
        else:
            tone = "" if each.standing else "strike"
            yield from row(f"#{each.entry}", each.summary + _marks(each), tone)
            yield from row("", f"Note: {each.note}", "dim") if each.note else ()


def biography(answer: Biography, screen: Screen) -> Iterator[str]:
    shown = answer.object
    state = f"is {shown.status} ({shown.summary})" if shown else "is no longer in the campaign"
    yield from screen.say(f"{answer.name} {state}.", "bold")
    widest = max((each.entry for each in answer.entries), default=1)
    for cause in answer.entries:
        yield from _entry(cause, screen, widest)
        if cause.change.summary != "no change":
            yield from screen.say(cause.change.summary, "dim", lead=" " * len(lead(widest)))


def _challenge(dispute: Dispute) -> str:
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
        start = lead(each.entry, found[-1].entry)
        indent = " " * len(start)
        yield from screen.say(_challenge(each), "bold", lead=start)
        yield from screen.say(f"#{each.about} says: {each.ruling}", "dim", lead=indent)
        yield from screen.say(_decision(each), "warning" if each.open else "", lead=indent)


def diff(found: Sequence[Change], screen: Screen) -> Iterable[str]:
    return changes(found, screen) if found else ["Nothing changed."]
