"""Why: an entry step by step, an object entry by entry, and the disputes on them."""

from collections.abc import Iterable, Iterator
from typing import cast

from attrs import evolve

from events import codec, model
from projections.players import PlayersReadModel
from projections.read_model import ReadModel, Scene
from projections.replay import Outcome
from tracker.answers import Biography, Cause, Dispute, Explanation, Mark, Sheet
from tracker.inputs import options
from tracker.reports.presenter import Presenter, fields_of


def explain(presenter: Presenter, scene: Scene) -> Explanation:
    moment, entry, number = presenter.moment, presenter.entry(scene), scene.entry.number
    announced, original = codec.read_result(scene.entry.result), None
    changes = [presenter.change(each.before, each.after) for each in scene.outcomes]
    differs = scene.amendments or announced != entry.result or not scene.effective
    if scene.event.kind == "correction":
        old, new = (ReadModel(moment.tx, at).things() for at in (number - 1, number))
        changes = presenter.between(old, new)
    elif scene.event.kind == "story" and differs and not isinstance(moment, PlayersReadModel):
        then = Presenter(ReadModel(moment.tx, number))
        first = cast("Scene", then.moment.scene(number))
        original = then.narrator.summary(first)
        if not scene.standing:  # it has no steps today, so show those of its own night
            entry = evolve(entry, steps=then.entry(first).steps)
            changes = [presenter.change(each.before, each.after) for each in first.outcomes]
    later = list(moment.select(moment.about(number)))
    return Explanation(
        **fields_of(entry),
        changes=changes,
        original_result=announced,
        original_summary=None if original == entry.summary else original,
        amendments=[presenter.entry(each) for each in later if isinstance(each.event, model.Amend)],
        disputes=disputes(presenter, [scene, *later]),
        cancelled_by=moment.cancellers(number),
    )


def disputes(presenter: Presenter, scenes: Iterable[Scene]) -> list[Dispute]:
    """The standing disputes among some scenes."""
    moment, narrator, found = presenter.moment, presenter.narrator, []
    decisions = moment.decisions()
    for scene in scenes:
        if not scene.standing or not isinstance(event := scene.event, model.Dispute):
            continue
        settled_by, words = decisions.get(scene.entry.number, (None, None))
        if settled_by and not words and (settling := moment.scene(settled_by)):
            words = narrator.summary(settling)
        challenged = moment.scene(event.target)
        found.append(
            Dispute(
                entry=scene.entry.number,
                about=event.target,
                ruling=narrator.summary(challenged) if challenged else "",
                text=event.text,
                by=event.by,
                open=settled_by is None,
                decision=words,
                settled_by=settled_by,
            )
        )
    return found


def _turns(moment: ReadModel, target: int) -> Iterator[tuple[Scene, Outcome]]:
    """The entries that changed an object, in the order of the story."""
    for scene in moment.select(moment.concerning(target), "story", focus=target):
        for outcome in scene.outcomes:
            if outcome.object == target and outcome.before != outcome.after:
                yield scene, outcome


def biography(presenter: Presenter, target: int) -> Biography:
    obj = presenter.moment.things().get(target)
    return Biography(
        name=obj.name if obj else presenter.narrator.name(target),
        object=presenter.if_present(obj),
        entries=[
            Cause(**fields_of(presenter.entry(scene)), change=change)
            for scene, outcome in _turns(presenter.moment, target)
            for change in [presenter.change(outcome.before, outcome.after)]
            if scene.object or change.before != change.after
        ],
    )


def sheet(presenter: Presenter, target: int) -> Sheet:
    game, obj = presenter.game, presenter.moment.things()[target]
    given = codec.unstructure(obj.stats)
    return Sheet(
        **fields_of(presenter.object(obj)),
        stats={
            each.name: options.show(each, given[each.name])
            for each in options.describe(game.stats)
            if each.name in given
        },
        facts=game.facts(obj),
        margin=game.margin(obj),
        history=[
            Mark(entry=scene.entry.number, status=then.status, damage=then.damage, wear=then.wear)
            for scene, outcome in _turns(presenter.moment, target)
            if (then := presenter.if_present(outcome.after))
        ],
    )
