"""Who may ask for what. Every request passes `check`, whichever front end it came through."""

import io
import os
from collections.abc import Container, Mapping, Sequence

from attrs import evolve

from events.errors import Refusal
from events.model import Attack, Give, Pay, Put, RepairEvent, Use
from projections.names import name_key
from projections.payments import payer_key, payments
from projections.read_model import ReadModel
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from tracker.commands.context import Context
from tracker.commands.spec import Command, CommandSpec, Spec
from tracker.inputs import values
from tracker.request import Actor, LocalPath

PLAYERS_TEXT_LENGTH = 1_000

_WATCHERS_OPTIONS = {"entry", "text", "by"}
"""Of `dispute`, the one command that a player without a seat may write."""
_SEATS_REMARKS = {"note", "dispute", "undo"}
_GMS_STORY_COMMANDS = {
    "again",
    "override",
    "set",
    "hide",
    "reveal",
    "party",
    "session",
    "house-rule",
}
_GMS_OPTIONS = {
    *("secret", "aloud", "hidden", "concealed", "secret_stats", "appears_as", "unseen", "gm_note"),
    *("tag", "unset", "after", "dispute", "force", "seat"),
}


def may_use(actor: Actor, command: Command) -> bool:
    if actor.is_gm or command.kind == "question":
        return True
    if not actor.has_seat:
        return command.name == "dispute"
    is_play = command.kind == "story" and command.name not in _GMS_STORY_COMMANDS
    return is_play or command.name in _SEATS_REMARKS


def offered(actor: Actor, spec: Spec) -> Spec:
    """A command with only the options that an actor may give, for help and for forms."""
    if actor.is_gm:
        return spec
    options = [o for o in spec.options if o.scope == "game" or o.name not in _GMS_OPTIONS]
    if spec.name == "dispute" and not actor.has_seat:
        options = [each for each in options if each.name in _WATCHERS_OPTIONS]
    return evolve(spec, options=tuple(options))


def check(actor: Actor, spec: Spec, given: Mapping[str, object]) -> None:
    """Refuse a request that an actor may not make. `given` has its values by option name."""
    if not may_use(actor, spec):
        if may_use(evolve(actor, has_seat=True), spec):
            hint = "ask the GM for one. Without it, you may ask questions and dispute an entry."
            raise Refusal(f"You need a seat to use `{spec.name}`.", hint, "forbidden")
        raise only_for_the_gm(actor, f"`{spec.name}`")
    allowed = offered(actor, spec).by_flag
    for name, value in given.items():
        option = spec.option(name)
        if option.flags[0] not in allowed:
            raise only_for_the_gm(actor, option.spelling, name)
        if (
            option.refers == "file"
            and not _is_file(value)
            and values.slug(str(value)) not in option.choices
        ):
            cause = f"{option.spelling} cannot name a file from here."
            hint = (
                "use a terminal beside the campaign, or Tools in the browser."
                " A program gives a `Path` or a stream."
            )
            raise Refusal(cause, hint, "forbidden", field=name)
        if not actor.is_gm and len(str(value)) > PLAYERS_TEXT_LENGTH:
            cause = f"{option.spelling} has {len(str(value)):,} characters."
            raise Refusal(cause, f"keep it to {PLAYERS_TEXT_LENGTH:,}.", "limit", field=name)


def _is_file(value: object) -> bool:
    """Text is not: it may have come from anyone, so it is never taken for a path."""
    return isinstance(value, os.PathLike | io.IOBase)


def with_paths(spec: Spec, given: Mapping[str, object]) -> dict[str, object]:
    """Values from someone at this computer, for whom a file's name is a path."""
    return {
        name: LocalPath(value)
        if spec.option(name).refers == "file" and isinstance(value, str)
        else value
        for name, value in given.items()
    }


def only_for_the_gm(actor: Actor, what: str, field: str | None = None) -> Refusal:
    hint = "players may ask questions, and `dispute` an entry."
    if actor.has_seat:
        hint = "`help` lists what you can do. To have an entry corrected, `dispute` it."
    return Refusal(f"Only the GM can use {what}.", hint, "forbidden", field=field)


def seated(actor: Actor, who: str, model: ReadModel) -> Actor:
    """The actor at a seat, as players know the party. Only the GM can take another's."""
    if not (actor.is_gm or name_key(actor.seat or "") == name_key(who)):
        raise only_for_the_gm(actor, "--seat", "seat")
    seats = model.seats()
    if name := next((each for each in seats if name_key(each) == name_key(who)), None):
        return Actor(name, is_gm=False, has_seat=True)
    hint = "name the party first, as in `party Kara Smith`. Each who is no ship then has one."
    if seats:
        hint = f"name {values.listed(seats, 'or', most=20)}, or have the GM change the `party`."
    cause = f"{values.quoted(who)} has no seat."
    raise Refusal(cause, hint, "forbidden", field="seat", candidates=seats)


def acts_at_once(
    ctx: Context, spec: CommandSpec, batch: Sequence[AnyApplied], model: ReadModel
) -> bool:
    """Whether a seat's story command counts without the GM's approval, by what a model has."""
    if (rule := model.seat_rule()) != "own":
        return rule == "all"
    me = payer_key(ctx.actor.name)
    outcomes = [outcome for each in batch for outcome in each.outcomes]
    named = (each.before for each in outcomes if each.object in ctx.named.get("object", ()))
    members = {"", *map(payer_key, model.seats())}
    return (
        spec.event in {Use, Put, Attack, RepairEvent, Give, Pay}
        and all(_is_with({me, ""}, obj) for obj in named)
        and all(_is_with(members, each.after) for each in outcomes)
        and all(map(_is_at_the_rules_terms, batch))
        and _is_paid_by(me, batch, model)
    )


def _is_with(holders: Container[str], obj: AnyObjectState | None) -> bool:
    return bool(obj and obj.holder and payer_key(obj.holder) in holders)


def _is_at_the_rules_terms(applied: AnyApplied) -> bool:
    """False for a repair that names its own price or amount, or mends what is destroyed."""
    if not isinstance(event := applied.event, RepairEvent):
        return True
    before = applied.outcomes[0].before
    is_destroyed = before is not None and before.status == "destroyed"
    return event.cost is None and event.restore is None and not is_destroyed


def _is_paid_by(me: str, batch: Sequence[AnyApplied], model: ReadModel) -> bool:
    """Whether a batch charges nobody else, and does not overdraw the seat's purse."""
    charges = [paid for each in batch for paid in payments(each) if paid.amount > 0]
    payers = [getattr(each.event, "paid_by", None) for each in batch]
    if {*map(payer_key, filter(None, payers)), *(payer_key(each.who) for each in charges)} - {me}:
        return False
    if charges and (purse := model.purses().get(me)):
        return sum(each.amount for each in charges) <= purse.balance
    return not (charges and isinstance(batch[0].event, Pay))  # it would be money out of nothing
