"""A player's proposal, and the GM's commands that approve or decline it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Literal, cast

from attrs import frozen

from events.errors import Refusal, in_field
from events.model import Approve, Decline, Propose
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from tracker.commands import catalog
from tracker.commands.base import BaseCommand, build, command
from tracker.commands.context import Context
from tracker.commands.execute import add_to_batch, withhold
from tracker.commands.rolls import dice_thrown
from tracker.commands.spec import CommandSpec, optional
from tracker.games.kit import as_game
from tracker.inputs.dice import Dice
from tracker.inputs.options import Value, checked, option
from tracker.inputs.value_types import ENTRY_OR_OWN_LAST

_proposal_argument = partial(
    option, "The proposal's number, or `last`.", ENTRY_OR_OWN_LAST, argument=True, required=True
)


def proposal(ctx: Context, spec: CommandSpec, given: Mapping[str, object]) -> Propose:
    """The event that proposes a command, whose entries are in a context's batch."""
    options = map(spec.option, given)
    kept = (each for each in options if not (each.shared or each.refers == "object"))
    values = {each.name: _as_typed(given[each.name]) for each in kept}
    used = {roll for each in ctx.batch for roll in dice_thrown(each)}
    return Propose(
        name=spec.name,
        objects=tuple(key for key in ctx.named.get("object", ()) if key not in ctx.group.refused),
        in_=next(iter(ctx.named.get("in", ())), None),
        like=next(iter(ctx.named.get("like", ())), None),
        values=values,
        rolls=tuple(each for each in ctx.dice_source.rolled if each.faces and each in used),
    )


def _as_typed(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(str, value))
    return value if isinstance(value, bool) else str(value)


def open_ones(model: ReadModel) -> Iterator[AnyApplied]:
    """The proposals that stand, and that the GM has yet to approve or decline."""
    return (each for each in model.select(model.open_proposals()) if each.standing)


def find_open(model: ReadModel, entry: int | str) -> AnyApplied:
    """The open proposal of a number, or for `last`, the newest."""
    found = {each.entry.number: each for each in open_ones(model)}
    number = max(found, default=0) if entry == "last" else entry
    if number not in found:
        cause = "No proposal is open." if entry == "last" else f"#{entry} is no open proposal."
        raise Refusal(cause, "`proposals` lists those that are.", "not-found", field="entry")
    return found[int(number)]


def _proposed(applied: AnyApplied) -> Propose:
    return cast("Propose", applied.event)


def untold(ctx: Context, proposed: AnyApplied) -> list[str]:
    """For the GM, a sentence on each of a proposal's objects that has changed hands in secret."""
    event = _proposed(proposed)
    return [
        f"{obj.name} is held by {obj.holder or 'nobody'}, which the players do not know."
        for obj in ctx.load([*event.objects, *filter(None, [event.in_])])
        if obj.known and obj.known.holder != obj.holder
    ]


def carry_out(ctx: Context, proposed: AnyApplied, changes: Mapping[str, Value]) -> None:
    """Add a proposal's entries to the batch, with its player as their author and with its dice."""
    event = _proposed(proposed)
    spec, given = catalog.find(ctx.game, event.name), dict(event.values)
    named = {"object": event.objects, "in": [event.in_], "like": [event.like]}
    given |= {name: ",".join(f"id:{n}" for n in ids) for name, ids in named.items() if any(ids)}
    cmd = build(spec, {**spec.read((), given | {"note": proposed.entry.note}), **changes})
    ctx.dice_source.earlier = list(event.rolls)
    add_to_batch(cmd, ctx, spec.handler(cmd, ctx), player=proposed.entry.author)


@frozen(kw_only=True)
class DeclineCommand(BaseCommand):
    """Turn down a player's proposal. --note says why."""

    example = 'decline 52 --note "The shop is shut"'

    entry: int | Literal["last"] = _proposal_argument()


@command("decline", DeclineCommand, Decline)
def decline(cmd: DeclineCommand, ctx: Context) -> list[Decline]:
    return [Decline(target=find_open(ctx.model, cmd.entry).entry.number)]


@frozen(kw_only=True)
class ApproveCommand(BaseCommand):
    """Write a player's proposal, under their name and with the dice that they rolled.

    To change it, give options of the proposed command, with each argument as an option: --damage.
    """

    example = "approve 52 --damage 5"

    entry: int | Literal["last"] = _proposal_argument()


@command("approve", ApproveCommand, Approve)
def approve(cmd: ApproveCommand, ctx: Context) -> list[Approve]:
    proposed, own = find_open(ctx.model, cmd.entry), {"entry", "note", "dry_run", "expect"}
    changes = {name: value for name, value in cmd.given.items() if name not in own}
    ctx.warnings += untold(ctx, proposed)
    carry_out(ctx, proposed, changes)
    has_words = (isinstance(v, str) or (isinstance(v, Dice) and v.labels) for v in changes.values())
    if any(has_words) and not cmd.aloud:  # the GM's own, unlike a player's, may name a secret
        withhold(ctx, even_a_players=True)
    return [Approve(target=proposed.entry.number)]


def approving(model: ReadModel, entry: object) -> CommandSpec:
    """`approve`, with the options of the command that an entry proposes."""
    with in_field("entry"):
        proposed = find_open(model, checked("ENTRY", ENTRY_OR_OWN_LAST, entry))
    spec = catalog.find(as_game(model.rules_in_force()), _proposed(proposed).name)
    own = optional(each for each in spec.options if not each.shared)
    return catalog.with_options(approve, own, game_command=spec.name)
