"""Explanations: of an entry step by step, and of an object entry by entry."""

from itertools import islice

from attrs import evolve

from events import codec
from events.model import Amend, DisputeEvent, Fields
from projections.game_files import rules_of
from projections.known import as_described
from projections.labels import unlabelled_stats
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState
from projections.secrecy import is_withheld
from projections.unrated import how_to_rate
from tracker.answers.asked import Biography, Cause, Explanation, Mark, Origin, Sheet
from tracker.inputs import options
from tracker.reports import rulings
from tracker.reports.presenter import Presenter, fields_of, labels


def explain(presenter: Presenter, applied: AnyApplied) -> Explanation:
    model, entry, number = presenter.model, presenter.entry(applied), applied.entry.number
    changes = [presenter.outcome(applied, each) for each in applied.outcomes]
    announced, said = Fields(), None
    if found := rulings.as_announced(presenter, number):
        then, first = found
        original, announced = then.entry(first), codec.read_result(first.entry.result)
        if not applied.standing:  # it has no steps today, so show those from when it was logged
            entry = evolve(entry, steps=original.steps)
            changes = [then.outcome(first, each) for each in first.outcomes]
        differs = applied.amendments or announced != entry.result or not applied.effective
        if differs and original.summary != entry.summary and rulings.is_as_stored(first):
            said = original.summary
    if applied.event.kind == "correction":
        changes = presenter.between(model.at(number - 1).objects(), model.at(number).objects())
    later = [
        each
        for each in model.select(model.about_entry(number))
        if isinstance(each.event, Amend | DisputeEvent) and each.event.target == number
    ]
    origin = applied.entry.origin
    return Explanation(
        **fields_of(entry),
        changes=changes,
        original_result=announced,
        original_summary=said,
        amendments=[presenter.entry(each) for each in later if isinstance(each.event, Amend)],
        disputes=rulings.disputes(presenter, [applied, *later]),
        cancelled_by=model.cancellers(number),
        origin=Origin(copy=origin.copy, entry=origin.number) if origin else None,
        withheld=is_withheld(applied.entry),
    )


def _changes_to(
    model: ReadModel, target: int, last: int | None = None
) -> list[tuple[AnyApplied, AnyOutcome]]:
    """The entries that changed an object, or the `last` to be logged, in the order of the story."""
    newest_first = (
        (applied, outcome)
        for applied in model.select(model.about_object(target), "newest", only=[target])
        for outcome in applied.outcomes
        if outcome.object == target and outcome.before != outcome.after
    )
    return sorted(islice(newest_first, last), key=lambda change: change[0].place)


def biography(presenter: Presenter, target: int) -> Biography:
    obj = presenter.model.objects().get(target)
    return Biography(
        name=obj.name if obj else presenter.narrator.name(target),
        object=presenter.if_present(obj),
        entries=[
            Cause(**fields_of(presenter.entry(applied)), change=change)
            for applied, outcome in _changes_to(presenter.model, target)
            for change in [presenter.outcome(applied, outcome)]
            if applied.object or change.before != change.after
        ],
    )


def sheet(presenter: Presenter, target: int, last: int | None) -> Sheet:
    game, obj = presenter.game, presenter.model.objects()[target]
    given = unlabelled_stats(obj) if obj.has_numbers else {}
    is_rated = obj.has_numbers and not obj.unrated
    return Sheet(
        **fields_of(presenter.object(obj)),
        stats={
            each.name: each.show(given[each.name])
            for each in options.describe(rules_of(obj.stats, game).stats)
            if each.name in given
        },
        facts=list(game.facts(obj)) if is_rated else _without_facts(presenter, obj),
        margin=game.margin(obj) if is_rated else None,
        history=[
            Mark(entry=applied.entry.number, status=then.status, damage=then.damage, wear=then.wear)
            for applied, outcome in _changes_to(presenter.model, target, last)
            if (then := presenter.if_present(outcome.after))
        ],
        known=_known(presenter, obj),
    )


def _without_facts(presenter: Presenter, obj: AnyObjectState) -> list[str]:
    """What stands in place of the game's facts, for an object whose stats are lacking or secret."""
    if not obj.has_numbers:
        return []
    command = how_to_rate(presenter.game, obj, presenter.model.house())
    return [f"It cannot be attacked until it is rated, as with `{command}`."]


def _known(presenter: Presenter, obj: AnyObjectState) -> dict[str, str]:
    """What players were last told, where that is no longer true."""
    true, known = presenter.object(obj), presenter.object(as_described(presenter.game, obj))
    return {
        label: told or "none" for label, (now, told) in labels(true, known).items() if now != told
    }
