"""The answer to a writing command, as text."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from cli.output.changes import changes
from cli.output.columns import width_of
from cli.output.phrases import entry_ranges, number_prefix, spoken_names
from cli.output.screen import Cell, Screen
from tracker import Change, Entry, Outcome, Step, Written

_CORRECTIONS = {"undo", "redo", "void", "amend", "rewind"}
_OPENINGS = {
    "add": "Added",
    "remove": "Gone from the campaign:",
    "reveal": "Revealed:",
    "hide": "Hidden from the players:",
}
"""How the sentence begins, for the batches that need only name their objects."""
_NAME_COLUMN = 30
_NAMES_IN_SENTENCE = 120
_MAX_PASSED_OVER = 4
_MAX_WITH_WAS = 2
"""With more affected outcomes than this, one of several entries does not say what it was."""


def written(answer: Written, screen: Screen) -> Iterator[str]:
    first = answer.told[0]
    indent = " " * len(number_prefix(answer.told[-1].entry))
    rows = _outcomes(answer, "entry")
    yield from (_batch if rows else _entries)(answer, screen, indent)
    if first.after:
        yield f"{indent}It goes into the story after #{first.after}."
    if first.after is not None or first.type in _CORRECTIONS:
        yield from changes(answer.changes, screen, indent, brief=True)
        if not (answer.changes or answer.affected or answer.notices):
            yield f"{indent}No object ends up any different."
    elif first.type in {"set", "give", "house-rule"} and not (rows and first.type == "set"):
        yield from changes(_state_changes(answer.changes), screen, indent, brief=True)
    yield from _affected(answer, screen, indent)
    for each in _outcomes(answer, "passed-over"):
        yield from screen.wrap(_passed_over(each), prefix=indent)
    for ship in answer.ships:
        yield from screen.wrap(f"{ship.name} is now {ship.after}.", ship.after, prefix=indent)
    for notice in answer.notices:
        yield from screen.wrap(notice, prefix=indent)
    warnings = map(_with_names, _outcomes(answer, "warning")) if rows else answer.warnings
    for warning in warnings:
        yield from screen.wrap(f"Warning: {warning}", "warning", prefix=indent)
    if answer.entry is None:
        yield from screen.wrap("Dry run: nothing was written.", "warning", prefix=indent)


def _outcomes(answer: Written, kind: str) -> list[Outcome]:
    return [each for each in answer.outcomes if each.kind == kind]


def _with_names(outcome: Outcome) -> str:
    if not outcome.members:
        return outcome.summary
    return f"{spoken_names(outcome.members)}: {outcome.summary}"


def _passed_over(outcome: Outcome) -> str:
    names, count = spoken_names(outcome.members), len(outcome.members)
    if count > _MAX_PASSED_OVER and (", " in names or len(names) > _NAME_COLUMN):
        names = f"{count:,} objects"
    return f"Passed over {names}. {outcome.summary}"


def _is_due(step: Step, answer: Written) -> bool:
    """Whether to print a step. A reminder is printed once a game session, and not on amending."""
    is_repeated = step.source == "reminder" and (answer.amended or step.rule in answer.reminded)
    return step.told and not is_repeated


def _steps(steps: Iterable[Step], answer: Written, screen: Screen, indent: str) -> Iterator[str]:
    for step in steps:
        if _is_due(step, answer):
            style = "dim" if step.source == "reminder" else ""
            yield from screen.wrap(step.text, style, prefix=indent)


def spoken_entries(told: Sequence[Entry]) -> Sequence[Entry]:
    """Where pieces are split off, the entry that takes them speaks for both."""
    return [each for each in told if each.type not in {"use", "approve"}] or told


def _entries(answer: Written, screen: Screen, indent: str) -> Iterator[str]:
    for entry in spoken_entries(answer.told):
        prefix = number_prefix(answer.entry and entry.entry, answer.told[-1].entry)
        yield from screen.wrap(entry.summary + " [secret]" * entry.secret, "bold", prefix=prefix)
        if entry.type != "add" or len(answer.told) == 1:  # split pieces have the stack's stats
            yield from _steps(entry.steps, answer, screen, indent)
    if amended := answer.amended:
        start = f"{indent}#{amended.entry} now: "
        yield from screen.wrap(amended.summary, prefix=start)
        yield from _steps(amended.steps, answer, screen, " " * len(start))


def _batch(answer: Written, screen: Screen, indent: str) -> Iterator[str]:
    """A sentence, a row for each outcome, and then the steps that all rows have."""
    prefix = f"{entry_ranges(answer.entries)}  " if answer.entries else number_prefix(None)
    secret = " [secret]" * answer.told[0].secret
    outcomes = _outcomes(answer, "entry")
    shared = [step for step in outcomes[0].steps if all(step in each.steps for each in outcomes)]
    named = _sentence_with_names(answer, outcomes)
    yield from screen.wrap((named or answer.summary) + secret, "bold", prefix=prefix)
    if not named:
        narrower = evolve(screen, width=screen.width - len(indent))
        rows = _rows(answer, outcomes, shared, min(_NAME_COLUMN, narrower.width // 2))
        yield from (indent + line for line in narrower.table(("", ""), rows))
    yield from _steps(shared, answer, screen, indent)


def _sentence_with_names(answer: Written, outcomes: Sequence[Outcome]) -> str | None:
    """One sentence that names a batch's objects, if there is no more to say of them."""
    kind, members = answer.told[0].type, [member for each in outcomes for member in each.members]
    alike = all(
        (each.summary, each.steps) == (outcomes[0].summary, outcomes[0].steps) for each in outcomes
    )
    if kind == "hide":
        members = [evolve(each, hidden=False) for each in members]
    spoken, is_paid = spoken_names(members), any("paid" in each.result for each in answer.told)
    if kind not in _OPENINGS or not alike or is_paid or len(spoken) > _NAMES_IN_SENTENCE:
        return None
    holder, *others = {each.after and each.after.holder for each in answer.changes} or {None}
    is_unsaid = kind == "add" and holder and not others and holder not in spoken
    return f"{_OPENINGS[kind]} {spoken}{f', held by {holder}' if is_unsaid else ''}."


def _rows(
    answer: Written, outcomes: Sequence[Outcome], shared: Sequence[Step], room: int
) -> list[Sequence[str | Cell] | Cell]:
    """A row for each outcome. Names wider than `room` go on a line above it."""
    printed = set(shared)
    rows: list[Sequence[str | Cell] | Cell] = []
    for each in outcomes:
        names = spoken_names(each.members)
        own = [step for step in each.steps if step not in printed and _is_due(step, answer)]
        if width_of(names) > room:
            rows += [Cell(names), (" ", each.summary)]
        else:
            rows.append((names, each.summary))
        rows += [("", Cell(step.text, "dim")) for step in own]
        printed.update(step for step in own if step.source == "reminder")
    return rows


def _affected(answer: Written, screen: Screen, indent: str) -> Iterator[str]:
    singly = {each.entry: each for each in answer.affected}
    outcomes = _outcomes(answer, "affected")
    for each in outcomes:
        now, was = _with_names(each), each.was if len(outcomes) <= _MAX_WITH_WAS else None
        if len(each.entries) == 1:
            now, was = singly[each.entries[0]].summary, singly[each.entries[0]].was
        numbers = entry_ranges(each.entries)
        if len(numbers) > 20:
            numbers = f"#{each.entries[0]} and {len(each.entries) - 1:,} more"
        yield from screen.wrap(now, prefix=f"{indent}{numbers} now: ")
        if was and was not in {now, each.summary}:
            yield from screen.wrap(was, "dim", prefix=f"{indent}{' ' * len(numbers)} was: ")


def _state_changes(found: Sequence[Change]) -> list[Change]:
    """The changes to an object's status or harm. The entry's summary covers the others."""
    return [
        each
        for each in found
        if each.before and each.after
        if (each.before.status, each.before.summary) != (each.after.status, each.after.summary)
    ]
