"""Disputes and rulings as text, in words to read aloud."""

from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from cli.output.changes import changes
from cli.output.phrases import number_prefix
from cli.output.screen import Screen
from tracker import Correction, Dispute, Proposal, Ruling, Step

_INDENT = "  "


def objection(dispute: Dispute) -> str:
    opening = f"{dispute.by or 'The table'} disputes #{dispute.about}"
    return f"{opening}: {dispute.text}" if dispute.text else f"{opening}."


def decision(dispute: Dispute) -> str:
    if dispute.open:
        return "Still open."
    return (
        f"Settled by #{dispute.settled_by}: {dispute.decision}" if dispute.decision else "Settled."
    )


def disputes(found: Sequence[Dispute], screen: Screen) -> Iterator[str]:
    if not found:
        yield "No dispute matches."
    for each in found:
        start = number_prefix(each.entry, found[-1].entry)
        indent = " " * len(start)
        yield from screen.wrap(objection(each), "bold", prefix=start)
        if each.announced:
            yield from screen.wrap(f"#{each.about} said: {each.announced}", "dim", prefix=indent)
        yield from screen.wrap(decision(each), "warning" if each.open else "", prefix=indent)
        if each.cancelled or each.ruling != each.announced:
            now = "is cancelled." if each.cancelled else f"now says: {each.ruling}"
            yield from screen.wrap(f"#{each.about} {now}", "dim", prefix=indent)


def ruling(case: Ruling, screen: Screen) -> Iterator[str]:
    """What was announced, what was said and done about it in turn, and what it says now."""
    if first := case.announced:
        yield from screen.wrap(f"#{case.entry} was announced as: {first.summary}", "bold")
        yield from _steps(first.steps, screen)
    told = {each.entry for each in case.corrections}
    decisions = {each.settled_by for each in case.disputes}
    since: list[Dispute | Correction] = [*case.disputes, *case.corrections]
    for each in sorted(since, key=attrgetter("entry")):
        if isinstance(each, Correction):
            yield from _correction(each, screen, is_decision=each.entry in decisions)
            continue
        yield from screen.wrap(f"#{each.entry} {objection(each)}", "bold")
        if each.about == case.entry and each.announced not in {None, first and first.summary}:
            yield from screen.wrap(f"By then it said: {each.announced}", prefix=_INDENT)
        if each.settled_by not in told:
            yield from screen.wrap(decision(each), "warning" if each.open else "", prefix=_INDENT)
    if case.now is None:
        yield from screen.wrap(f"#{case.entry} is cancelled.", "bold")
    elif not first or (case.now.summary, case.now.steps) != (first.summary, first.steps):
        yield from screen.wrap(f"#{case.entry} now says: {case.now.summary}", "bold")
        yield from _steps(case.now.steps, screen)
    elif case.stands:
        so_far = " so far" * any(each.open for each in case.disputes)
        yield from screen.wrap(f"#{case.entry} stands as it was announced{so_far}.", "bold")


def _steps(steps: Iterable[Step], screen: Screen) -> Iterator[str]:
    for step in steps:
        if step.told and step.source != "reminder":
            yield from screen.wrap(step.text, prefix=_INDENT)


def _correction(correction: Correction, screen: Screen, *, is_decision: bool) -> Iterator[str]:
    tags = " [secret]" * correction.secret + " [reversed]" * correction.reversed
    yield from screen.wrap(f"#{correction.entry} {correction.summary}{tags}", "bold")
    if correction.note:
        label = "Decision" if is_decision else "Note"
        yield from screen.wrap(f"{label}: {correction.note}", prefix=_INDENT)
    yield from changes(correction.changes, screen, _INDENT, brief=True)
    for each in correction.affected:
        number = f"#{each.entry}"
        yield from screen.wrap(each.summary, prefix=f"{_INDENT}{number} now: ")
        if each.was != each.summary:
            yield from screen.wrap(each.was, "dim", prefix=f"{_INDENT}{' ' * len(number)} was: ")
    for notice in correction.notices:
        yield from screen.wrap(notice, prefix=_INDENT)


def proposals(found: Sequence[Proposal], screen: Screen) -> Iterator[str]:
    for each in found:
        prefix = number_prefix(each.entry, found[-1].entry)
        yield from screen.wrap(each.summary, "bold", prefix=prefix)
        yield from screen.wrap(each.preview, prefix=" " * len(prefix))
    if not found:
        yield "No proposal is open."
