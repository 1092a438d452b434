"""Disputes, and the whole case of an entry: what was announced, and what has come of it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from attrs import evolve

from events import codec
from events import model as events
from projections.replay import AnyApplied
from tracker.answers.asked import Correction, Dispute, Ruling, Telling
from tracker.reports.effects import Effects, effects
from tracker.reports.money_notices import on_savings
from tracker.reports.presenter import Presenter


class Cases:
    """Tells the cases of one read model's entries.

    With `in_brief`, an amendment of many entries has only its effects on the case's own object.
    """

    def __init__(self, presenter: Presenter, *, in_brief: bool = False) -> None:
        self._presenter, self._in_brief = presenter, in_brief
        self._effects_of_batch = lru_cache(maxsize=8)(lambda first: effects(presenter, first))

    def ruling(self, applied: AnyApplied) -> Ruling:
        presenter, number = self._presenter, applied.entry.number
        later = _corrections_and_disputes(presenter, number)
        raised = disputes(presenter, later)
        corrections = [self._correction(e, applied) for e in later if e.event.type != "dispute"]
        first = as_announced(presenter, number)
        announced = first and _announcement(*first)
        now = _telling(presenter, applied) if applied.standing else None
        is_same = (
            announced and now and (announced.summary, announced.steps) == (now.summary, now.steps)
        )
        return Ruling(
            entry=number,
            announced=announced,
            now=now,
            stands=bool(is_same) and all(each.open or each.upheld for each in raised),
            disputes=raised,
            corrections=corrections,
        )

    def _correction(self, applied: AnyApplied, case: AnyApplied) -> Correction:
        entry, presenter = applied.entry, self._presenter
        found: Effects = self._effects_of_batch(entry.batch)
        is_own = (
            isinstance(applied.event, events.Amend) and applied.event.target == case.entry.number
        )
        if (
            self._in_brief
            and is_own
            and case.object
            and len(presenter.model.batch(entry.number)) > 1
        ):
            found = found.on(case.object, case.entry.number)
        return Correction(
            entry=entry.number,
            type=applied.event.command,
            summary=presenter.narrator.summary(applied),
            note=entry.note,
            secret=entry.secret,
            reversed=not applied.standing,
            changes=found.changes,
            affected=found.affected,
            notices=on_savings(found.savings, presenter.model.coins()),
        )


def _corrections_and_disputes(presenter: Presenter, number: int) -> list[AnyApplied]:
    """In order: an entry's corrections, disputes of it or them, decisions and reversals."""
    model, found = presenter.model, dict[int, AnyApplied]()
    waiting = [number]
    for earlier in waiting:
        for each in filter(None, map(model.correction, model.about_entry(earlier))):
            if each.entry.number not in found and _belongs(
                each, earlier, is_case=earlier == number
            ):
                found[each.entry.number] = each
                waiting.append(each.entry.number)
    return [found[each] for each in sorted(found)]


def _belongs(applied: AnyApplied, earlier: int, *, is_case: bool) -> bool:
    """Whether a case tells of an entry that refers to its own entry, or to an `earlier` part."""
    match applied.event:
        case _ if applied.entry.settles == earlier:
            return True
        case events.DisputeEvent():
            return applied.standing
        case events.Undo() | events.Redo():
            return is_case and applied.standing
        case events.Amend():
            return is_case
        case event:
            return isinstance(event, events.Cancel)


def as_announced(presenter: Presenter, number: int) -> tuple[Presenter, AnyApplied] | None:
    """An entry as it was when it was logged, with a presenter of that moment, if it is in view."""
    model = presenter.model
    then = model.for_case(number).at(min(model.batch(number)[-1], max(model.last, number)))
    first = then.entry(number)
    return (Presenter(then), first) if first else None


def is_as_stored(first: AnyApplied) -> bool:
    """Whether today's rules give a story entry, as it was logged, the result that it stores."""
    stored = codec.read_result(first.entry.result)
    return first.trace is not None and stored.items() <= first.trace.result.items()


def _telling(presenter: Presenter, applied: AnyApplied) -> Telling:
    entry = presenter.entry(applied)
    return Telling(summary=entry.summary, result=entry.result, steps=entry.steps)


def _announcement(then: Presenter, first: AnyApplied) -> Telling:
    """What the table was told. If replay does not give that, only the result is left."""
    stored = codec.read_result(first.entry.result)
    if first.trace is None or is_as_stored(first):
        return evolve(_telling(then, first), result=stored)
    given = {key: value for key, value in stored.items() if value or key == "dealt"} or stored
    figures = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in given.items())
    origin = first.entry.origin
    cause = f"In {origin.copy}" if origin else "By a rule since corrected"
    summary = f"{cause}, the {then.narrator.description(first)} gave: {figures}."
    return Telling(summary=summary, result=stored, steps=[])


def disputes(presenter: Presenter, entries: Iterable[AnyApplied]) -> list[Dispute]:
    """The standing disputes among some entries."""
    return list(each_dispute(presenter, entries))


def each_dispute(presenter: Presenter, entries: Iterable[AnyApplied]) -> Iterator[Dispute]:
    """The same, with each worked out only when it is asked for."""
    model = presenter.model
    for applied in entries:
        event, number = applied.event, applied.entry.number
        if not (applied.standing and isinstance(event, events.DisputeEvent)):
            continue
        if target := model.cited(event.target):
            settled_by = model.settlements().get(number)
            deciding = model.entry(settled_by) if settled_by else None
            yield Dispute(
                entry=number,
                about=event.target,
                about_type=target.event.command,
                announced=_when_disputed(presenter, applied, event.target),
                ruling=presenter.narrator.summary(target),
                text=event.text,
                by=event.by,
                open=settled_by is None,
                decision=_decision(presenter, deciding) if deciding else None,
                settled_by=settled_by,
                cancelled=not target.standing,
                upheld=deciding is not None and isinstance(deciding.event, events.Resolve),
            )


def _when_disputed(presenter: Presenter, dispute: AnyApplied, number: int) -> str | None:
    """What an entry said when it was disputed, which may have been in another copy."""
    then = Presenter(presenter.model.for_case(number).at(dispute.entry.number))
    if (target := then.model.entry(number)) is None:
        return None
    is_merged = dispute.entry.origin and target.entry.origin
    if is_merged and target.standing and not target.amendments:
        first = as_announced(presenter, number)
        return first and _announcement(*first).summary
    return then.narrator.summary(target)


def _decision(presenter: Presenter, applied: AnyApplied) -> str | None:
    """The words of an entry that settles a dispute: its text, its note or else its sentence."""
    if isinstance(applied.event, events.Resolve):
        return applied.event.text or None
    return applied.entry.note or presenter.narrator.summary(applied)
