"""Commands that add and remove objects."""

from collections.abc import Sequence
from decimal import Decimal

from attrs import evolve, frozen

from events.amendments import without
from events.model import Add, Fields, Remove
from projections.labels import unlabelled_stats
from projections.ruleset import AnyObjectState, MissingStats
from tracker.commands import as_known, containers, naming, payers, shared_options, targets
from tracker.commands.base import StoryCommand, attempt_name, command
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.rolls import Rolls
from tracker.games.kit import outdated
from tracker.inputs import values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, MONEY, OBJECT, QUANTITY, whole

MAX_COUNT = 1000


@frozen(kw_only=True)
class AddCommand(StoryCommand):
    """Add an object to the campaign."""

    example = "add Lantern --holder Ranger"

    name: str = option("What to call it.", LABEL, argument=True, required=True)
    holder: str | None = shared_options.holder_option()
    value: Decimal | None = shared_options.value_option()
    part_of: str | None = shared_options.part_of_option()
    vital: bool = shared_options.vital_option(default=False)
    room: str | None = shared_options.room_option()
    gm_note: str | None = shared_options.gm_note_option()
    hidden: bool = shared_options.hidden_option(default=False)
    concealed: bool = shared_options.concealed_option(default=False)
    secret_stats: bool = shared_options.secret_stats_option(default=False)
    appears_as: str | None = shared_options.appears_as_option()
    count: int | None = option(
        'Add this many, as "NAME 1", "NAME 2" and so on.', whole(1, MAX_COUNT), stored=False
    )
    like: str | None = option(
        "Start from this object's stats, value and secrets.", OBJECT, stored=False
    )
    qty: int | None = option(
        "Make it one stack of this many pieces, which need no stats.", QUANTITY
    )
    in_: str | None = shared_options.in_option()
    tag: tuple[str, ...] = shared_options.tag_option()
    paid: Decimal | None = option("What was paid for it, or for the whole stack.", MONEY)
    paid_by: str | None = shared_options.paid_by_option()
    unrated: bool = option(
        "Its stats are not known yet. It cannot be attacked until `set` gives them.", default=False
    )


@command("add", AddCommand, Add)
def add(cmd: AddCommand, ctx: Context) -> list[Add]:
    new_names = _numbered(cmd.name, cmd.count or 1)
    container = targets.find(ctx, cmd.in_, "in") if cmd.in_ else None
    events = new_objects(cmd, ctx, new_names, container)
    if missing := _missing_stats(ctx, events[0]):
        if not cmd.qty:
            hint = f"{missing.hint} If it is never attacked, give --unrated."
            raise MissingStats(missing.error, hint, missing.options, field=missing.field)
        events = new_objects(evolve(cmd, unrated=True), ctx, new_names, container)
    for event in events:
        naming.reserve_name(ctx, event.name, Owner.of(event))
    return events


def _missing_stats(ctx: Context, event: Add) -> MissingStats | None:
    refusal = ctx.model.what_if(event, {}, ctx.model.house(ctx.place)).refusal
    return refusal if isinstance(refusal, MissingStats) and event.verb is None else None


def new_objects(
    cmd: AddCommand, ctx: Context, new_names: Sequence[str], container: AnyObjectState | None
) -> list[Add]:
    """The events of an `add` with these names, which the caller checks, in this container."""
    event = Add(
        name=cmd.name,
        holder=cmd.holder and naming.spelled_holder(ctx, cmd.holder),
        value=cmd.value,
        part_of=naming.spelled_if_given(ctx, "ship", cmd.part_of),
        hidden=cmd.hidden or cmd.secret,
        verb=attempt_name(cmd, ctx),
        qty=cmd.qty or 1,
        tag=naming.spelled_tags(ctx, cmd.tag),
        paid=cmd.paid,
        paid_by=payers.of_purchase(ctx, cmd.paid_by, cmd.paid),
        secret_stats=cmd.secret_stats,
        appears_as=naming.checked_alias(cmd.appears_as),
        unrated=cmd.unrated,
        vital=cmd.vital,
        room=naming.spelled_if_given(ctx, "room", cmd.room),
        concealed=cmd.concealed,
        gm_note=cmd.gm_note,
    )
    told: Fields = {}
    if container:
        containers.check_container(container, event.holder, event.room)
        known, hidden = container.known or container, event.hidden or container.hidden
        told = {"holder": event.holder or known.holder, "room": event.room or known.room}
        event = evolve(
            event, in_=container.id, holder=container.holder, room=container.room, hidden=hidden
        )
    if cmd.like:
        original = targets.find(ctx, cmd.like, "like")
        event = _like(cmd, ctx, event, original)
        told["value"] = (original.known or original).value if cmd.value is None else cmd.value
    if cmd.paid and event.value is None and event.qty > 1:
        event = evolve(event, value=cmd.paid / event.qty)
        told.pop("value", None)
    if told:
        event = as_known.told_as(event, evolve(event, **told))
    rolls, count = Rolls(cmd, ctx.dice()), len(new_names)
    aliases = _numbered(event.appears_as, count) if event.appears_as else [None] * count
    is_blank = event.unrated and not (event.game or cmd.game)  # so no stat is rolled for it either
    return [
        evolve(
            event,
            name=name,
            appears_as=alias,
            game={} if is_blank else rolls.game_fields(copied=event.game),
        )
        for name, alias in zip(new_names, aliases, strict=True)
    ]


def _like(cmd: AddCommand, ctx: Context, event: Add, original: AnyObjectState) -> Add:
    """An event with another object's stats, value and secrets, so that the two are independent."""
    return evolve(
        event,
        value=original.value if cmd.value is None else cmd.value,
        game=without(unlabelled_stats(original), outdated(ctx.game.replaces, cmd.game)),
        unrated=event.unrated or original.unrated,
        hidden=event.hidden or original.hidden,
        concealed=event.concealed or original.concealed,
        secret_stats=event.secret_stats or original.secret_stats,
        appears_as=event.appears_as or original.appears_as,
    )


def _numbered(name: str, count: int) -> list[str]:
    """The names of some new objects: "Drone 1", "Drone 2" and so on, unless there is only one."""
    if count == 1:
        return [name]
    return [values.label(f"{name} {n}") for n in range(1, count + 1)]


@frozen(kw_only=True)
class RemoveCommand(StoryCommand):
    """Take away an object that was sold, lost or left behind.

    Its history stays.
    """

    example = "remove lantern"

    object: str = shared_options.group_argument()


@command("remove", RemoveCommand, Remove)
def remove(cmd: RemoveCommand, ctx: Context) -> list[Remove]:
    return [Remove(object=obj.id) for obj in targets.find_group(ctx, cmd.object)]
