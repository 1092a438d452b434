"""The answers to a seat, all made from what players know, and the proposals for anyone."""

from collections.abc import Iterator, Sequence

from events.errors import Refusal
from events.model import Add, Amend, Approve, Attack, Cancel, Gain, Give, Propose, Transfer, Undo
from projections.names import name_key
from projections.payments import payer_key, payments
from projections.players.read_model import PlayersReadModel
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from projections.transaction import Transaction
from tracker import policy
from tracker.answers.asked import News, Proposal
from tracker.answers.written import PassedOver, Written
from tracker.commands import naming, proposals
from tracker.commands.context import Context
from tracker.commands.dice_source import DiceSource
from tracker.commands.rolls import dice_thrown
from tracker.reports import money_notices, outcomes, ships
from tracker.reports.batches import batch_summary, is_told_one_by_one
from tracker.reports.narration import Narrator
from tracker.reports.presenter import Presenter
from tracker.request import Actor
from tracker.seats.known import KnownContext

_NOT_ROLLED = "The dice are rolled when it is written."


def written(ctx: KnownContext, after: PlayersReadModel | None) -> Written:
    """The answer for a batch. `after` is the campaign once it is written; a dry run has none."""
    presenter, batch = Presenter(ctx.players), list(map(ctx.as_known, ctx.batch))
    first, is_proposal = batch[0], isinstance(batch[0].event, Propose)
    if after is None and any(map(dice_thrown, batch)) and not is_proposal:
        told = [presenter.unrolled(each) for each in batch]
        summary = told[-1].summary
        return Written(entry=None, entries=[], summary=summary, told=told, notices=[_NOT_ROLLED])
    told, old = list(map(presenter.entry, batch)), ctx.players.objects()
    new = old | {o.object: o.after for each in batch for o in each.outcomes if o.after}
    if after and isinstance(first.event, Undo):
        new = after.objects()
    subject = new.get(first.object or 0)
    alike = list(outcomes.of_passed_over(presenter, ctx.passed_over()))
    warnings = [text for each in batch if each.trace for text in each.trace.warnings]
    warnings = list(dict.fromkeys([*warnings, *ctx.warnings]))
    if len(batch) > 1 and not is_told_one_by_one(batch):
        alike += outcomes.of_entries(presenter, batch)
        alike += outcomes.of_warnings(presenter, batch, warnings)
    notices = ["It counts once the GM approves it."] if is_proposal else []
    if after:
        notices += money_notices.on_purses(ctx.players, after, is_past=False)
    return Written(
        entry=first.entry.number,
        entries=[each.entry for each in told],
        summary=batch_summary(presenter.narrator, batch) or told[0].summary,
        object=presenter.if_present(subject, new.get),
        result=told[0].result,
        steps=told[0].steps,
        told=told,
        changes=presenter.between(old, new),
        warnings=warnings,
        passed_over=[
            PassedOver(id=o.id, name=o.name, reason=why.error) for o, why in ctx.passed_over()
        ],
        notices=notices,
        outcomes=alike,
        ships=ships.between(presenter, old, new),
        proposal=is_proposal,
    )


def open_proposals(model: ReadModel, true: Context) -> list[Proposal]:
    """The open proposals that an actor gets: the GM all, and a seat its own."""
    actor, narrator = true.actor, Presenter(model).narrator
    return [
        Proposal(
            entry=each.entry.number,
            by=each.entry.author,
            summary=narrator.summary(each),
            preview=_preview(model, true, each),
        )
        for each in proposals.open_ones(model)
        if not actor.has_seat or naming.is_same(each.entry.author, actor.name)
    ]


def _preview(model: ReadModel, true: Context, proposal: AnyApplied) -> str:
    """What approving it would say now, as far as the model knows."""
    ctx = Context(true.tx, true.actor, true.clock, DiceSource(rolls_nothing=True))
    if isinstance(model, PlayersReadModel):
        ctx = KnownContext.of(ctx, model, model.newest_listed() + 1, ctx.dice_source)
    untold = proposals.untold(ctx, proposal)
    try:
        proposals.carry_out(ctx, proposal, {})
    except Refusal as refusal:
        return " ".join([f"It would be refused: {refusal.error}", *untold])
    warnings = [*dict.fromkeys(ctx.warnings), *_overdrawn(model, ctx.batch), *untold]
    return " ".join([_outcome(Presenter(model), ctx), *warnings])


def _outcome(presenter: Presenter, ctx: Context) -> str:
    batch = ctx.batch
    if isinstance(ctx, KnownContext):
        if ctx.unknown & {each.object for each in batch}:
            return "What comes of it is for the GM to say."
        batch = list(map(ctx.as_known, batch))
    if any(not roll.faces for each in batch for roll in dice_thrown(each)):
        return f"{presenter.unrolled(batch[-1]).summary} {_NOT_ROLLED}"
    return _summary(presenter.narrator, batch)


def _summary(narrator: Narrator, batch: Sequence[AnyApplied]) -> str:
    return batch_summary(narrator, batch) or narrator.summary(batch[0])


def _overdrawn(model: ReadModel, batch: Sequence[AnyApplied]) -> Iterator[str]:
    paid = [each for applied in batch for each in payments(applied)]
    for key, purse in model.purses().items() if paid else ():
        charge = sum(each.amount for each in paid if payer_key(each.who) == key)
        if purse.is_shown and charge > 0 and charge > purse.balance:
            short = model.coins().show(charge - purse.balance)
            yield f"{purse.who or 'The party'} would be {short} short."


def news(tx: Transaction, actor: Actor, since: int) -> Iterator[News]:
    """What others have done after an entry to a seat's gear and purse, and with its entries."""
    players = PlayersReadModel.now(tx)
    seat = policy.seated(actor, actor.name, players).name
    narrator, answered = Presenter(players).narrator, players.answers_to(seat, since)
    later = {
        each.entry.number: each for each in players.select(range(since + 1, tx.head.number + 1))
    }
    for number in sorted({*later, *answered}):
        applied, own = later.get(number), answered.get(number)
        if own and own.is_cancelled:
            what = f"what came of your #{own.proposal}" if own.proposal else f"your #{own.entry}"
            yield News(entry=own.entry, text=f"The GM took back {what}.")
        elif applied and own and not isinstance(applied.event, Cancel):
            texts = [narrator.summary(applied), applied.entry.note]
            if isinstance(applied.event, Approve):
                done = [later[each] for each in players.batch(number)[:-1] if each in later]
                if done:
                    texts.append(_summary(narrator, done))
            yield News(entry=number, text=" ".join(filter(None, texts)))
        elif applied and _concerns(players, applied, seat):
            yield News(entry=number, text=narrator.summary(applied))


def _concerns(players: ReadModel, applied: AnyApplied, seat: str) -> bool:
    """Whether someone else's entry hits a seat's gear, corrects it, or gives the seat something."""

    def is_theirs(obj: AnyObjectState | None) -> bool:
        return obj is not None and naming.is_same(obj.holder, seat)

    if applied.entry.by_player and applied.entry.author == seat:
        return False
    match applied.event:
        case Amend(target=target) if not applied.outcomes:
            return any(_concerns(players, each, seat) for each in players.select([target]))
        case Attack() | Give() | Amend() | Cancel():
            return any(is_theirs(each.before) or is_theirs(each.after) for each in applied.outcomes)
        case Add(source=int(stack)) | Gain(source=int(stack)):
            is_gained = any(is_theirs(each.after) for each in applied.outcomes)
            return is_gained and not is_theirs(players.state(stack, applied.place))
        case Transfer():
            paid = (each.who for each in payments(applied) if each.amount < 0)
            return payer_key(seat) in map(payer_key, paid)
    return False


def absences(tx: Transaction) -> dict[str, int]:
    players = PlayersReadModel.now(tx)
    parties = [(number, set(map(name_key, who))) for number, who in players.parties]
    return {
        seat: max((number for number, who in parties if name_key(seat) not in who), default=0)
        for seat in players.seats()
    }
