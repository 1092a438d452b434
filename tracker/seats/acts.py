"""Carrying out a player's request.

Its handler runs on what players know, and never on the truth. The events that it gives are then
applied to the true objects. If a secret makes that come out otherwise, the act is proposed.
"""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve

from events.errors import Refusal
from events.model import Add, DisputeEvent, Earn, Gain, Pay, Set, ShipRepair, Story, Undo
from projections.append import append
from projections.known import true_description
from projections.names import name_key
from projections.payments import payments
from projections.players.read_model import PlayersReadModel
from projections.replay import AnyApplied
from projections.transitions import needs_stats
from tracker import policy
from tracker.answers.written import Written
from tracker.commands import proposals
from tracker.commands.base import build
from tracker.commands.context import Context
from tracker.commands.dice_source import DiceSource
from tracker.commands.execute import add_to_batch, check_expected
from tracker.commands.spec import CommandSpec
from tracker.inputs import moments
from tracker.seats import answers
from tracker.seats.known import KnownContext
from tracker.seats.undo import own_undo

MAX_OPEN_PROPOSALS = 20

_OWN_UNLESS_GIVEN: Mapping[type, str] = {
    Earn: "paid_to",
    Pay: "paid_by",
    DisputeEvent: "by",
    Add: "holder",
}
"""For each of these events, the option that means the seat unless it is given."""


def act(true: Context, spec: CommandSpec, given: Mapping[str, object]) -> Written:
    """Write a player's command or its proposal. A dry run rolls nothing, and reads no secret."""
    players = PlayersReadModel.now(true.tx)
    if true.actor.has_seat:
        true.actor = policy.seated(true.actor, true.actor.name, players)
    given = _with_defaults(true, players, spec, given)
    cmd = build(spec, spec.read((), given))
    last = players.newest_listed()
    check_expected(last, cmd.expect)

    def fresh() -> KnownContext:
        first_number = last + 1 if cmd.dry_run else true.first_number
        dice = DiceSource(true.dice_source.seed, rolls_nothing=cmd.dry_run)
        return KnownContext.of(true, players, first_number, dice)

    known = fresh()
    events = [own_undo(true, players)] if spec.event is Undo else spec.handler(cmd, known)
    add_to_batch(cmd, known, events)
    if issubclass(spec.event, Story):
        is_done = _is_foreseen(known) and policy.acts_at_once(known, spec, known.batch, players)
        if not (is_done and (cmd.dry_run or _holds_in_truth(true, known, spec))):
            proposed, known = known, fresh()
            known.warnings += proposed.warnings
            _check_room_to_propose(known)
            add_to_batch(cmd, known, [proposals.proposal(proposed, spec, given)])
    if cmd.dry_run:
        return answers.written(known, None)
    is_applied = isinstance(known.batch[0].event, Story)  # by `_holds_in_truth`
    append(true.tx, true.batch if is_applied else _applied(evolve(true, batch=[]), known))
    return answers.written(known, PlayersReadModel.now(true.tx))


def _with_defaults(
    ctx: Context, players: PlayersReadModel, spec: CommandSpec, given: Mapping[str, object]
) -> dict[str, object]:
    """A seat's own purse and name come first, and a dispute is of an entry that players see."""
    found, name = dict(given), _OWN_UNLESS_GIVEN.get(spec.event)
    is_placed = found.keys() & {"in", "room", "part_of", "to"}
    if name and ctx.actor.has_seat and spec.name != "copy" and not is_placed:
        found.setdefault(name, ctx.actor.name)
    if spec.event is DisputeEvent:
        entry = spec.read((), found)["entry"]
        number = moments.find_entry(players, entry if isinstance(entry, int) else "last")
        if players.entry(number) is None:
            cause = f"The players' log has no entry #{number}."
            hint = "`log` lists those that you can dispute."
            raise Refusal(cause, hint, "not-found", field="entry")
        found["entry"] = number
    return found


def _check_room_to_propose(ctx: KnownContext) -> None:
    own = (each for each in proposals.open_ones(ctx.players) if each.entry.author == ctx.actor.name)
    if sum(1 for _ in own) >= MAX_OPEN_PROPOSALS:
        cause = f"You have {MAX_OPEN_PROPOSALS} proposals that are still open."
        raise Refusal(cause, "wait for the GM to approve or decline some.", "limit")


def _involved(ctx: KnownContext) -> set[int]:
    """The objects that a batch names, changes or repairs as parts of a ship."""
    found = {key for keys in ctx.named.values() for key in keys}
    for each in ctx.batch:
        found.update(outcome.object for outcome in each.outcomes if outcome.before)
        if isinstance(each.event, ShipRepair):
            found.update(part.id for part in ctx.candidates.ships[name_key(each.event.ship)].parts)
    return found & ctx.players.objects().keys()


def _copies_from_another(batch: Sequence[AnyApplied]) -> bool:
    """Whether a batch makes objects, pieces or names out of what other objects have."""
    return any(
        isinstance(event, Add)
        or (isinstance(event, Gain) and event.source)
        or (isinstance(event, Set) and event.name)
        for event in (each.event for each in batch)
    )


def _is_foreseen(ctx: KnownContext) -> bool:
    """Whether players know all the stats that a batch depends on."""
    needs = (needs_stats(each.event) or isinstance(each.event, ShipRepair) for each in ctx.batch)
    return not (ctx.unknown & _involved(ctx) and (any(needs) or _copies_from_another(ctx.batch)))


def _applied(true: Context, known: KnownContext) -> list[AnyApplied]:
    """The known entries, applied to the true objects. Pieces keep their stack's tags and note."""
    for entry in (each.entry for each in known.batch):
        if isinstance(event := entry.event, Add) and event.source:
            (stack,) = true.load([event.source])
            event = evolve(event, tag=stack.tags, gm_note=stack.gm_note)
        true.add(evolve(entry, event=event))
    return true.batch


def _holds_in_truth(true: Context, known: KnownContext, spec: CommandSpec) -> bool:
    """Apply a known batch to the truth, and say whether no secret has changed what it does."""
    involved = _involved(known)
    for obj in true.load(involved):
        if obj.known is None:
            continue
        if _copies_from_another(known.batch):
            return False
        truth = true_description(true.game, obj)
        if evolve(obj.known, name=truth.name, value=truth.value) != truth:
            return False
    if any(isinstance(each.event, Set) for each in known.batch):
        inside = {obj.id for obj in known.players.present() if obj.container in involved}
        if not inside.issuperset(obj.id for obj in true.tx.put_in(involved)):
            return False
    try:
        batch = _applied(true, known)
    except Refusal:
        return False
    seen = known.players.objects().keys() - known.unknown
    is_same = list(_effects(batch, seen)) == list(_effects(known.batch, seen))
    return is_same and policy.acts_at_once(known, spec, batch, true.model)


def _effects(batch: Sequence[AnyApplied], seen: set[int]) -> Iterator[object]:
    for applied in batch:
        yield [each for each in payments(applied) if each.amount]
        states = (each.after for each in applied.outcomes if each.object in seen)
        yield [(obj.id, obj.status, obj.harm, obj.quantity) for obj in states if obj]
