"""Commands that add, change and remove objects."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from attrs import evolve, frozen

from events.amendments import without
from events.errors import Refusal
from events.model import Add, Fields, Remove, Set
from projections.game_fields import stored_names
from projections.labels import unlabelled_stats
from projections.names import name_key
from projections.ruleset import AnyObjectState, MissingStats
from tracker.commands import as_known, containers, naming, payers, targets
from tracker.commands.base import BaseCommand, StoryCommand, command, names_to_unset
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.commands.rolls import Rolls
from tracker.commands.shared_options import (
    appears_as_option,
    concealed_option,
    gm_note_option,
    group_argument,
    hidden_option,
    holder_option,
    in_option,
    paid_by_option,
    part_of_option,
    room_option,
    secret_stats_option,
    tag_option,
    unset_option,
    value_option,
    vital_option,
)
from tracker.games.kit import outdated
from tracker.inputs import names, values
from tracker.inputs.options import option
from tracker.inputs.value_types import LABEL, MONEY, OBJECT, QUANTITY, whole

MAX_COUNT = 1000


@frozen(kw_only=True)
class AddCommand(StoryCommand):
    """Add an object to the campaign."""

    example = "add Lantern --holder Ranger"

    name: str = option("What to call it.", LABEL, argument=True, required=True)
    holder: str | None = holder_option()
    value: Decimal | None = value_option()
    part_of: str | None = part_of_option()
    vital: bool = vital_option(default=False)
    room: str | None = room_option()
    gm_note: str | None = gm_note_option()
    hidden: bool = hidden_option(default=False)
    concealed: bool = concealed_option(default=False)
    secret_stats: bool = secret_stats_option(default=False)
    appears_as: str | None = appears_as_option()
    count: int | None = option(
        'Add this many, as "NAME 1", "NAME 2" and so on.', whole(1, MAX_COUNT), stored=False
    )
    like: str | None = option(
        "Start from this object's stats, value and secrets.", OBJECT, stored=False
    )
    qty: int | None = option(
        "Make it one stack of this many pieces, which need no stats.", QUANTITY
    )
    in_: str | None = in_option()
    tag: tuple[str, ...] = tag_option()
    paid: Decimal | None = option("What was paid for it, or for the whole stack.", MONEY)
    paid_by: str | None = paid_by_option()
    unrated: bool = option(
        "Its stats are not known yet. It cannot be attacked until `set` gives them.", default=False
    )


@command("add", AddCommand, Add)
def add(cmd: AddCommand, ctx: Context) -> list[Add]:
    new_names = [cmd.name]
    if cmd.count and cmd.count > 1:
        new_names = [values.label(f"{cmd.name} {n}") for n in range(1, cmd.count + 1)]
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
        verb=_attempt_name(cmd, ctx),
        qty=cmd.qty or 1,
        tag=naming.spelled_tags(ctx, cmd.tag),
        paid=cmd.paid,
        paid_by=payers.of_purchase(ctx, cmd.paid_by, cmd.paid),
        secret_stats=cmd.secret_stats,
        appears_as=_checked_alias(cmd.appears_as),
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
    rolls, aliases = Rolls(cmd, ctx.dice()), _aliases(event.appears_as, len(new_names))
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


def _checked_alias(alias: str | None) -> str | None:
    if alias:
        names.check_name(alias)
    return alias


def _aliases(alias: str | None, count: int) -> list[str | None]:
    """What each of several new objects appears as. They are numbered, as their names are."""
    if alias is None or count == 1:
        return [alias] * count
    return [values.label(f"{alias} {n}") for n in range(1, count + 1)]


@frozen(kw_only=True)
class SetCommand(StoryCommand):
    """Change an object's name, holder or stats from now on.

    Its damage stays. To put right a mistake in its `add`, use `amend`.
    """

    example = 'set lantern --name "Old Lantern" --unset holder'

    object: str = group_argument()
    name: str | None = option("Its new name.", LABEL, prominent=True)
    holder: str | None = holder_option()
    value: Decimal | None = value_option()
    part_of: str | None = part_of_option()
    vital: bool | None = vital_option()
    room: str | None = room_option()
    gm_note: str | None = gm_note_option()
    hidden: bool | None = hidden_option()
    concealed: bool | None = concealed_option()
    secret_stats: bool | None = secret_stats_option()
    appears_as: str | None = appears_as_option()
    qty: int | None = option("How many pieces it has, as counted.", QUANTITY)
    in_: str | None = in_option()
    tag: tuple[str, ...] = tag_option()
    unset: tuple[str, ...] = unset_option()


@command("set", SetCommand, Set)
def set_(cmd: SetCommand, ctx: Context) -> Iterator[Set]:
    objects, attempt = targets.find_group(ctx, cmd.object), ctx.game.attempts.get(cmd.spec.name)
    needed = {"object", "name", *(stored_names(attempt.options) if attempt else ())}
    unset = names_to_unset(cmd, cmd.unset, needed)
    if not unset and cmd.stored.keys() == {"object"}:
        raise Refusal(
            f"`{cmd.spec.name}` names nothing to change.",
            f"give an option, as in `{cmd.spec.example}`.",
            "missing",
        )
    if cmd.name:
        targets.only_one(objects, "--name")
    only = objects[0].id if len(objects) == 1 else None
    change = Set(
        object=0,
        name=cmd.name,
        holder=cmd.holder and naming.spelled_holder(ctx, cmd.holder, only),
        value=cmd.value,
        part_of=naming.spelled_if_given(ctx, "ship", cmd.part_of, only),
        hidden=cmd.hidden,
        secret_stats=cmd.secret_stats,
        appears_as=_checked_alias(cmd.appears_as),
        unset=tuple(sorted(unset)),
        verb=_attempt_name(cmd, ctx),
        qty=cmd.qty,
        tag=naming.spelled_tags(ctx, cmd.tag),
        vital=cmd.vital,
        room=naming.spelled_if_given(ctx, "room", cmd.room, only),
        concealed=cmd.concealed,
        gm_note=cmd.gm_note,
    )
    if container := cmd.in_ and targets.find(ctx, cmd.in_, "in"):
        change = into_container(change, container)
    return change_each(cmd, ctx, objects, change, None if cmd.holder else container or None)


def into_container(change: Set, container: AnyObjectState) -> Set:
    """A change that also puts its object in a container, whose holder and room it takes."""
    containers.check_container(container, change.holder, change.room)
    holder, room = container.holder, container.room
    unset = {*change.unset} - {"holder", "room"} | (set() if holder else {"holder"})
    return evolve(change, in_=container.id, holder=holder, room=room, unset=tuple(sorted(unset)))


def change_each(
    cmd: BaseCommand,
    ctx: Context,
    objects: list[AnyObjectState],
    change: Set,
    holder_from: AnyObjectState | None,
) -> Iterator[Set]:
    """One change's events for some objects. `holder_from` is the container that gave its holder."""
    rolls = Rolls(cmd, ctx.dice())
    inner = containers.carried_along(ctx, objects, change.in_)
    for target in [obj.id for obj in objects]:
        obj = ctx.objects[target]
        try:
            event = _set_on(ctx, obj, change, stays_inside=target in inner)
        except Refusal as refusal:
            ctx.pass_over(target, refusal)
            continue
        event = evolve(event, game=rolls.game_fields(obj))
        yield as_known.moved(ctx, obj, event, is_named=bool(change.name), container=holder_from)
        if containers.whereabouts(ctx.objects[target]) != containers.whereabouts(obj):
            yield from containers.give_contents(ctx, ctx.objects[target])


def _set_on(ctx: Context, obj: AnyObjectState, change: Set, *, stays_inside: bool) -> Set:
    """A change as it applies to one object, whose name must stay unique.

    A new holder or a container takes the object out of its room. A new holder or room takes it out
    of its container, unless it `stays_inside` because that is changed too.
    """
    old, unset = Owner.of(obj), {*change.unset}
    is_handed_over = name_key(change.holder or obj.holder or "") != name_key(obj.holder or "")
    if containers.has_room(obj) and not change.room and (change.in_ or is_handed_over):
        unset.add("room")
    new = old.after(evolve(change, unset=tuple(unset)))
    if change.in_:
        containers.check_no_circle(ctx.candidates, obj.id, change.in_)
    elif (
        obj.container
        and not stays_inside
        and containers.whereabouts(new) != containers.whereabouts(old)
    ):
        unset.add("in")
    name = change.name
    if name:
        naming.reserve_name(ctx, name, new, obj.id)
    elif new.key(obj.name) != old.key(obj.name):
        name = naming.rename_if_taken(ctx, obj, new)
    container = obj.container if change.in_ and stays_inside else change.in_
    return evolve(change, object=obj.id, name=name, in_=container, unset=tuple(sorted(unset)))


@frozen(kw_only=True)
class RemoveCommand(StoryCommand):
    """Take away an object that was sold, lost or left behind.

    Its history stays.
    """

    example = "remove lantern"

    object: str = group_argument()


@command("remove", RemoveCommand, Remove)
def remove(cmd: RemoveCommand, ctx: Context) -> list[Remove]:
    return [Remove(object=obj.id) for obj in targets.find_group(ctx, cmd.object)]


def _attempt_name(cmd: BaseCommand, ctx: Context) -> str | None:
    """The command's name, if it is a game's own way to add or change an object."""
    return cmd.spec.name if cmd.spec.name in ctx.game.attempts else None
