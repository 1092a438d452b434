"""What else a GM should hear after a command: about contents, names, stacks and reminders."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import cache

from events.model import Attack, Give, HouseRule, Remove, Reveal, RuleChange, Sell, Session, Use
from projections.append import Changes
from projections.game_files import has_file, rules_of
from projections.listing import can_contain, container_of, qualified_name
from projections.names import name_key
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from projections.tables import entries
from projections.timeline import Timeline
from projections.transaction import Transaction
from tracker.commands.naming import Owner
from tracker.games import registry
from tracker.games.kit import as_game
from tracker.inputs.values import counted, listed, numbered
from tracker.reports.presenter import Presenter

REMINDER_MEMORY = 300
"""How many entries back a reminder is looked for, so that a very long session stays quick."""
_NIGHT = timedelta(hours=8)


def on_contents(tx: Transaction, presenter: Presenter, batch: Sequence[AnyApplied]) -> list[str]:
    """A sentence for each container that was attacked or taken away, listing what is in it."""
    containers = {
        outcome.object: outcome.after
        for applied in batch
        if isinstance(applied.event, Attack | Remove | Sell) and not applied.entry.after
        for outcome in applied.outcomes
        if outcome.after
    }
    inside: dict[int, list[AnyObjectState]] = {}
    for obj in tx.put_in(containers):
        inside.setdefault(obj.container or 0, []).append(obj)
    sentences = []
    for key, contents in inside.items():
        names = listed(
            (counted(obj.name, obj.quantity) + " (hidden)" * obj.hidden for obj in contents),
            most=20,
        )
        container, one = presenter.narrator.label(containers[key]), len(contents) == 1
        if can_contain(containers[key]):
            sentences.append(f"{container} holds {names}.")
        else:
            sentences.append(f"{names} {'spills' if one else 'spill'} out of {container}.")
    return sentences


def on_hidden_loot(presenter: Presenter, batch: Sequence[AnyApplied]) -> list[str]:
    """A sentence if hidden objects were sold, or went to the party: players will not see that."""
    moved = [
        (applied.event, obj)
        for applied in batch
        if isinstance(applied.event, Give | Sell)
        and (obj := applied.outcomes[0].after)
        and obj.hidden
    ]
    party = set(map(name_key, presenter.model.party())) if moved else set()
    given = [
        obj.name
        for event, obj in moved
        if isinstance(event, Give) and name_key(obj.holder or "") in party
    ]
    sold = [obj.name for event, obj in moved if isinstance(event, Sell)]
    return [
        *(
            [f"Still hidden from the players, until you `reveal`: {listed(given)}."]
            if given
            else []
        ),
        *([f"Hidden, so not in the players' ledger: {listed(sold)}."] if sold else []),
    ]


def on_hidden_contents(tx: Transaction, batch: Sequence[AnyApplied]) -> list[str]:
    """A sentence if a revealed container has hidden things in it."""
    revealed = [each.event.object for each in batch if isinstance(each.event, Reveal)]
    names = listed(obj.name for obj in tx.put_in(revealed) if obj.hidden)
    return [f"Still hidden inside, until you `reveal in:NAME`: {names}."] if names else []


def on_newer_file(model: ReadModel, applied: AnyApplied) -> list[str]:
    """A sentence as a game session begins, if this release has another text of the game in force.

    In a campaign that logs no sessions, one begins after a night's pause.
    """
    game, entry = as_game(model.rules_in_force()), applied.entry
    if game.name not in registry.FILES or game.file == registry.file_text(game.name):
        return []
    begins = isinstance(applied.event, Session)
    if not (begins or model.sessions()):
        times = (each.entry.time for each in model.select([entry.number - 1]))
        now = datetime.fromisoformat(entry.time)
        begins = any(now - datetime.fromisoformat(time) > _NIGHT for time in times)
    command = f"house-rule --game {game.name}"
    return [f"There is a newer text of this game. `{command}` puts it in force."] * begins


def on_later_rule_change(tx: Transaction, applied: AnyApplied) -> Iterator[str]:
    """A warning if a backdated house rule or game file gives way to one that follows it."""

    def subject(event: RuleChange) -> str:
        return event.name if isinstance(event, HouseRule) else "the game file"

    if isinstance(applied.event, RuleChange):
        changed = subject(applied.event)
        for row, event in Timeline(tx).events(RuleChange):
            if row.place > applied.place and subject(event) == changed:
                yield f"It holds only until #{row.number}, which changes {changed} again."
                return


def on_changed_past(tx: Transaction, changes: Changes) -> Iterator[str]:
    """Warnings for what no command at the story's end would have allowed."""
    yield from _on_duplicate_names(tx, changes)
    yield from _on_parted_contents(tx, changes)
    if has_file(tx.rules):
        yield from _on_older_files(tx, changes)


def _on_older_files(tx: Transaction, changes: Changes) -> Iterator[str]:
    """A warning for each object that a change to the past has left under an earlier game file."""
    latest = as_game(Timeline(tx).rules())
    for before, after in changes.objects.values():
        if after and not after.removed and after != before:
            own = as_game(rules_of(after.stats, latest))
            if own is not latest:
                yield (
                    f"{after.name} stays under an earlier game file, that of {own.title}:"
                    " it could not be added under the one in force."
                )


def _on_duplicate_names(tx: Transaction, changes: Changes) -> Iterator[str]:
    """A warning for each name that a change to the past has given to two of one owner's objects."""

    def key(obj: AnyObjectState | None) -> tuple[str, ...] | None:
        return Owner.of(obj).key(obj.name) if obj and not obj.removed else None

    @cache
    def ids_by_key(name: str) -> dict[object, list[int]]:
        found = defaultdict[object, list[int]](list)
        for obj in tx.objects_named(name):
            found[key(obj)].append(obj.id)
        return found

    for before, after in changes.objects.values():
        if after and key(after) not in {None, key(before)}:
            ids = sorted(ids_by_key(after.name)[key(after)])
            if len(ids) > 1:
                yield (
                    f"{len(ids)} objects are now called {qualified_name(after)}: tell them apart as"
                    f" {' and '.join(f'id:{each}' for each in ids)}, and rename one with `set`."
                )


def _on_parted_contents(tx: Transaction, changes: Changes) -> Iterator[str]:
    """A warning for each container whose contents a change to the past has left with another."""

    def holder_key(obj: AnyObjectState) -> str:
        return name_key(obj.holder or "")

    moved = [
        after
        for before, after in changes.objects.values()
        if after and not after.removed and (before is None or before.holder != after.holder)
    ]
    parted: dict[int, str] = {}
    for obj in (*moved, *tx.put_in([each.id for each in moved])):
        outer = container_of(obj, tx.object)
        if outer and holder_key(outer) != holder_key(obj):
            parted.setdefault(
                outer.id,
                f"{obj.name} is in {outer.name}, but held by {obj.holder or 'nobody'} and not by"
                f" {outer.holder or 'nobody'}: `set --in` puts that right.",
            )
    yield from parted.values()


def on_split_stacks(
    tx: Transaction, presenter: Presenter, changes: Changes, last: int
) -> Iterator[str]:
    """A warning for each corrected stack from which pieces were split off, by entry `last`."""
    changed = [key for key, (before, after) in changes.objects.items() if before != after]
    uses = tx.rows_in("object", changed, entries.c.type == Use.type, entries.c.standing)
    rows = [row for row in uses if row.number <= last and row.place >= (changes.since or "")]
    splits: dict[int, list[int]] = {}
    for row, entry, _ in Timeline(tx).load(rows):
        if isinstance(entry.event, Use) and entry.event.split:
            splits.setdefault(entry.event.object, []).append(row.number)
    for target, numbers in splits.items():
        yield (
            f"This does not reach the pieces that {numbered(numbers)} split off"
            f" {presenter.narrator.name(target)}: correct those too, if need be."
        )


def earlier_reminders(tx: Transaction, model: ReadModel, batch: Sequence[AnyApplied]) -> list[str]:
    """Those of a batch's reminders that an earlier entry of this game session also has."""
    wanted = {rule for applied in batch for rule in applied.reminders()}
    if not wanted:
        return []
    start, first = max((n for n, _ in model.sessions()), default=1), batch[0].entry.number
    start, seen = max(start, first - 1 - REMINDER_MEMORY), tx.cached.reminders
    missing = {rule for rule in wanted if seen.get(rule, 0) <= start}
    seen.update(dict.fromkeys(wanted, first))
    if missing:
        missing -= tx.reminders(start, first)
    return sorted(wanted - missing)
