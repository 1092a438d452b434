"""The answer to a writing command: what its entries say, and what they changed."""

from collections.abc import Sequence

from attrs import evolve

from events.errors import Refusal
from events.model import Amend, Approve, CorrectionEvent, Redo, Undo, Visibility
from projections.append import Changes
from projections.gm import GmReadModel
from projections.listing import as_container, containers_around
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from projections.transaction import Transaction
from tracker.answers.written import Affected, Change, Outcome, PassedOver, Written
from tracker.reports import consequences, money_notices, outcomes, secrets, ships
from tracker.reports.batches import batch_summary, is_told_one_by_one
from tracker.reports.presenter import Presenter
from tracker.reports.templates import with_subject


def written(
    tx: Transaction,
    batch: Sequence[AnyApplied],
    changes: Changes,
    warnings: Sequence[str] = (),
    passed_over: Sequence[tuple[AnyObjectState, Refusal]] = (),
) -> Written:
    """The answer for a batch that has just been appended."""
    model, numbers, approval = GmReadModel(tx), [each.entry.number for each in batch], None
    if isinstance(batch[-1].event, Approve):  # it is told after the entries that it approves
        *batch, approval = batch
    if len(batch) > 1 and changes.since is None:
        model.preload(batch)
    presenter = Presenter(model)
    entries = [presenter.entry(applied) for applied in batch]
    first, last_before = batch[0], batch[0].entry.number - 1
    targets = [each.event.target for each in batch if isinstance(each.event, Amend)]
    subjects = list(model.select(targets)) if targets else batch  # whose results are reported
    amended = presenter.entry(subjects[0]) if targets else None
    touched = _touched(tx, presenter, changes)
    subject = touched.get(subjects[0].object or 0)
    cautions = [text for each in subjects if each.trace for text in each.trace.warnings]
    cautions += presenter.game.batch_warnings([o for each in subjects for o in each.outcomes])
    notices = [presenter.narrator.summary(approval)] if approval else []
    notices += consequences.on_contents(tx, presenter, batch)
    notices += ships.on_repair(presenter, batch)
    notices += consequences.on_hidden_loot(presenter, batch)
    notices += consequences.on_hidden_contents(tx, batch)
    notices += consequences.on_newer_file(model, first)
    affected, later = list[Affected](), list[Outcome]()
    if first.entry.after or isinstance(first.event, CorrectionEvent):
        from tracker.reports import effects

        then = presenter.at(last_before)
        cautions += consequences.on_changed_past(tx, changes)
        cautions += consequences.on_later_rule_change(tx, first)
        if not isinstance(first.event, Undo | Redo):
            cautions += consequences.on_split_stacks(tx, presenter, changes, last_before)
        notices += money_notices.of_changed_past(then.model, model, changes.objects, changes.since)
        others = changes.entries - {each.entry.number for each in subjects}
        differing = effects.differing(then.model, model, others)
        affected = effects.affected(then, presenter, differing)
        later = list(outcomes.of_affected(presenter, then, differing))
    else:
        notices += money_notices.of_new_entries(model, batch)
    cautions += secrets.warnings(tx, batch, changes)
    cautions = list(dict.fromkeys([*cautions, *warnings]))
    alike = [*later, *outcomes.of_passed_over(presenter, passed_over)]
    if len(batch) > 1 and not (isinstance(first.event, Visibility) or is_told_one_by_one(batch)):
        alike += outcomes.of_entries(presenter, subjects)
        alike += outcomes.of_warnings(presenter, subjects, cautions)
    return Written(
        entry=first.entry.number,
        entries=numbers,
        summary=batch_summary(presenter.narrator, batch) or entries[0].summary,
        object=subject.after if subject else None,
        result=(amended or entries[0]).result,
        steps=(amended or entries[0]).steps,
        told=entries,
        amended=amended,
        changes=[change for change in touched.values() if change.before != change.after],
        affected=affected,
        warnings=cautions,
        passed_over=[
            PassedOver(
                id=obj.id,
                name=obj.name,
                reason=with_subject(refusal.error, obj.name, presenter.narrator.label(obj)),
            )
            for obj, refusal in passed_over
        ],
        notices=notices,
        reminded=consequences.earlier_reminders(tx, model, batch),
        outcomes=alike,
        ships=ships.changed(tx, presenter, changes),
    )


def _touched(tx: Transaction, presenter: Presenter, changes: Changes) -> dict[int, Change]:
    """By id, the objects that an append touched, and the contents of containers that changed."""
    model, pairs = presenter.model, dict(changes.objects)

    def find_before(target: int) -> AnyObjectState | None:
        return pairs[target][0] if target in pairs else model.state(target)

    def find_after(target: int) -> AnyObjectState | None:
        return pairs[target][1] if target in pairs else model.state(target)

    altered = [key for key, (old, new) in pairs.items() if as_container(old) != as_container(new)]
    around = [  # one of these may now close a circle, or no longer
        outer
        for key in altered
        for state, find in zip(pairs[key], (find_before, find_after), strict=True)
        if state
        for outer in containers_around(state, find)
    ]
    for obj in (*tx.put_in(altered), *around):
        pairs.setdefault(obj.id, (obj, obj))
    return {key: presenter.change(*pairs[key], find_before, find_after) for key in sorted(pairs)}


def as_dry_run(answer: Written) -> Written:
    """An answer without entry numbers, since nothing was written."""
    return evolve(answer, entry=None, entries=[])
