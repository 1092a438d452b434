"""The answer of `merge` as text."""

from collections.abc import Iterator

from cli.output.changes import changes
from cli.output.phrases import entry_ranges, number_prefix
from cli.output.screen import Screen
from tracker import Merged

_MAX_LISTED = 20


def _entries(answer: Merged, screen: Screen, indent: str) -> Iterator[str]:
    for entry, (was, number) in zip(
        answer.told[:_MAX_LISTED], ((each.was, each.entry) for each in answer.merged), strict=False
    ):
        tags = {
            f"was #{was}": was != number,
            "cancelled": not entry.standing,
            "secret": entry.secret,
        }
        text = entry.summary + "".join(f" [{tag}]" for tag, applies in tags.items() if applies)
        yield from screen.wrap(text, prefix=indent + number_prefix(number, answer.told[-1].entry))
    if more := len(answer.told[_MAX_LISTED:]):
        yield f"{indent}... and {more:,} more. `wreck log` lists them."


def merged(answer: Merged, screen: Screen) -> Iterator[str]:
    indent = "  "
    numbers = entry_ranges(answer.entries) if answer.entries else "~"
    yield from screen.wrap(answer.summary, "bold", prefix=f"{numbers}  " if answer.merged else "")
    yield from _entries(answer, screen, indent)
    yield from changes(answer.changes, screen, indent, brief=True)
    for each in answer.affected:
        start = f"{indent}#{each.entry} "
        yield from screen.wrap(each.summary, prefix=f"{start}now: ")
        yield from screen.wrap(each.was, "dim", prefix=f"{' ' * len(start)}was: ")
    for notice in answer.notices:
        yield from screen.wrap(notice, prefix=indent)
    for warning in answer.warnings:
        yield from screen.wrap(f"Warning: {warning}", "warning", prefix=indent)
    if answer.merged and answer.entry is None:
        yield from screen.wrap("Dry run: nothing was written.", "warning", prefix=indent)
