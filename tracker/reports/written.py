"""The answer to a writing command: what its entries say, and what they changed."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from events.model import Amend, Correction
from projections.append import Changes
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.transaction import Transaction
from tracker.answers import Affected, Written
from tracker.reports.presenter import Presenter


def written(
    tx: Transaction, batch: Sequence[AnyApplied], changes: Changes, warnings: Sequence[str] = ()
) -> Written:
    """The answer for a batch that has just been appended."""
    model = ReadModel(tx)
    presenter = Presenter(model)
    entries = [presenter.entry(applied) for applied in batch]
    first, amended = batch[0], None
    subjects = batch  # the entries whose results are reported
    if isinstance(first.event, Amend) and (target := model.entry(first.event.target)):
        subjects, amended = [target], presenter.entry(target)
    touched = {key: presenter.change(*changes.objects[key]) for key in sorted(changes.objects)}
    subject = touched.get(subjects[0].object or 0)
    from_rules = [text for each in subjects if each.trace for text in each.trace.warnings]
    if first.entry.after or isinstance(first.event, Correction):
        from_rules += _duplicate_names(tx, changes)
    others = changes.entries - {each.entry.number for each in subjects}
    return Written(
        entry=first.entry.number,
        entries=[each.entry for each in entries],
        summary=entries[0].summary,
        object=subject.after if subject else None,
        result=(amended or entries[0]).result,
        steps=(amended or entries[0]).steps,
        told=entries,
        amended=amended,
        changes=[change for change in touched.values() if change.before != change.after],
        affected=_affected(presenter, others, first.entry.number - 1) if others else [],
        warnings=[*dict.fromkeys(from_rules), *warnings],
    )


def as_dry_run(answer: Written) -> Written:
    """An answer without entry numbers, since nothing was written."""
    return evolve(answer, entry=None, entries=[])


def _affected(now: Presenter, numbers: set[int], last: int) -> list[Affected]:
    """Those of these entries that stood after entry `last`, still do, and come out differently."""
    then = Presenter(ReadModel(now.model.tx, last))
    standing = [applied for applied in now.model.select(numbers) if applied.standing]
    earlier = then.model.select(applied.entry.number for applied in standing)
    pairs = ((old, new) for old, new in zip(earlier, standing, strict=True) if old.standing)
    return [
        Affected(
            entry=new.entry.number,
            effective=new.effective,
            summary=now.narrator.summary(new),
            was=then.narrator.summary(old),
        )
        for old, new in pairs
        if old.effective != new.effective
        or (old.trace and old.trace.result) != (new.trace and new.trace.result)
    ]


def _duplicate_names(tx: Transaction, changes: Changes) -> Iterator[str]:
    """A warning for each name that a change to the past has given to a second object."""
    for before, after in changes.objects.values():
        had_the_name = before and after and not before.removed and before.name == after.name
        if after and not after.removed and not had_the_name:
            ids = sorted(each.id for each in tx.objects_named(after.name))
            if len(ids) > 1:
                yield (
                    f"{len(ids)} objects are now called {after.name}: tell them apart as "
                    f"{' and '.join(f'id:{each}' for each in ids)}, and rename one with `set`."
                )
