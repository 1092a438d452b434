"""One command from start to end: draft its entries, write them, and say what came of it."""

import uuid
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import evolve

from events import codec, log, model
from events.errors import Refusal
from projections.append import Draft, Effects, append
from projections.read_model import ReadModel, Scene
from projections.store import Store
from projections.transaction import Transaction
from tracker.answers import Affected, Written
from tracker.commands import amend, corrections, objects
from tracker.commands.catalog import Command, event_of
from tracker.commands.context import Desk, Hand
from tracker.reports.presenter import Presenter


def unnumbered(written: Written) -> Written:
    return evolve(written, entry=None, entries=[])


def check_expected(last: int, expected: int | None) -> None:
    if expected is not None and expected != last:
        raise Refusal(
            f"The last entry is #{last}, not #{expected}.",
            "see `wreck log`: the command may have landed already, or someone else has written.",
        )


def begin(store: Store, hand: Hand, given: Mapping[str, Any]) -> Written:
    """Start a campaign."""
    check_expected(0, given.get("expect"))
    event = model.Init(
        format=model.FORMAT, id=uuid.uuid4().hex, name=given["name"], game=given["game"]
    )
    entry, dry_run = hand.entry(1, 1, event, given), given.get("dry_run", False)
    links = [log.seal(log.START, codec.encode(entry))]
    with store.creating(links, dry_run=dry_run) as tx:
        written = _report(tx, [Draft(entry, tx.row(1).place)], Effects())
    return unnumbered(written) if dry_run else written


def record(tx: Transaction, hand: Hand, command: Command, given: Mapping[str, Any]) -> Written:
    check_expected(tx.head.number, given.get("expect"))
    if "dispute" in given:
        corrections.check_dispute(tx, given["dispute"])
    desk = Desk(tx, hand)
    if event_of(command).kind == "story":
        written = write(tx, objects.draft(desk, command, given, desk.first))
    else:
        draft = amend.draft if command.name == "amend" else corrections.draft
        written = write(tx, [draft(desk, command, given)])
    if desk.warnings:
        return evolve(written, warnings=[*written.warnings, *desk.warnings])
    return written


def write(tx: Transaction, batch: Sequence[Draft]) -> Written:
    return _report(tx, batch, append(tx, batch))


def _scene(moment: ReadModel, draft: Draft) -> Scene:
    entry, place, move, outcomes, trace = draft
    return Scene(
        entry,
        entry.event,
        moment.timeline.session(place),
        True,
        (),
        move,
        outcomes,
        trace,  # noqa: FBT003
    )


def _report(tx: Transaction, batch: Sequence[Draft], effects: Effects) -> Written:
    moment = ReadModel(tx)
    presenter, scenes = Presenter(moment), [_scene(moment, draft) for draft in batch]
    told = [presenter.entry(scene) for scene in scenes]
    lead, shown = scenes[0], told[0]
    if isinstance(lead.event, model.Amend) and (target := moment.scene(lead.event.target)):
        lead, shown, scenes = target, presenter.entry(target), [target]
    pair = effects.changes.get(lead.object or 0)
    others = effects.disturbed - {scene.entry.number for scene in scenes}
    warnings = [each for scene in scenes if scene.trace for each in scene.trace.warnings]
    if batch[0].entry.after or batch[0].entry.event.kind == "correction":
        warnings += _namesakes(tx, effects)
    return Written(
        entry=told[0].entry,
        entries=[each.entry for each in told],
        summary=told[0].summary,
        object=presenter.if_present(pair[1] if pair else None),
        result=shown.result,
        steps=shown.steps,
        told=told,
        amended=None if shown is told[0] else shown,
        changes=presenter.changes(effects.changes[key] for key in sorted(effects.changes)),
        affected=_affected(presenter, others, told[0].entry - 1) if others else [],
        warnings=list(dict.fromkeys(warnings)),
    )


def _affected(now: Presenter, suspects: set[int], last: int) -> list[Affected]:
    """Those of the suspects that stand before and after, and come out differently."""
    then = Presenter(ReadModel(now.moment.tx, last))
    standing = [scene for scene in now.moment.select(suspects) if scene.standing]
    earlier = then.moment.select(scene.entry.number for scene in standing)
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


def _namesakes(tx: Transaction, effects: Effects) -> Iterator[str]:
    for before, after in effects.changes.values():
        had_the_name = before and after and not before.removed and before.name == after.name
        if after and not after.removed and not had_the_name:
            ids = sorted(each.id for each in tx.named(after.name) if not each.removed)
            if len(ids) > 1:
                yield (
                    f"{len(ids)} objects are now called {after.name}: tell them apart as "
                    f"{' and '.join(f'id:{each}' for each in ids)}, and rename one with `set`."
                )
