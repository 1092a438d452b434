"""What players are told in place of the words that a command copies from other objects.

A GM who types a name means it to be heard. But a split stack takes its original's name, and a thing
in a pack takes the pack's holder, and those may have been changed in secret.
"""

from collections.abc import Mapping
from typing import TypeVar

from attrs import evolve

from events import codec
from events.model import Add, Reveal, Set
from projections.known import description
from projections.ruleset import AnyObjectState
from tracker.commands import naming
from tracker.commands.context import Context
from tracker.commands.naming import Owner

EventT = TypeVar("EventT", bound=Add | Set)
SetT = TypeVar("SetT", bound=Set)


def told_as(event: EventT, told: Add | Set) -> EventT:
    """An event for which players are given another, by storing where the two differ."""
    true, known = codec.unstructure(event), codec.unstructure(told)
    differing = {key: known.get(key) for key in (*true, *known) if true.get(key) != known.get(key)}
    return evolve(event, as_known=differing)


def copied(
    ctx: Context, original: AnyObjectState, copy: Add, given: Mapping[str, str | None]
) -> Add:
    """The event that adds a copy or some pieces of an object, as players know that object.

    `given` has what players are told of those of its holder, ship and room that are not copied.
    """
    known = description(ctx.game, original)
    owner = Owner.of(known)._replace(**given)
    has_ships_name = "part_of" in given and copy.name == copy.part_of
    told = evolve(
        copy,
        name=copy.name if has_ships_name else _free_name(ctx, original, owner, None),
        value=known.value,
        in_=copy.in_ if given else known.container,
        **owner._asdict(),
    )
    return told_as(copy, told)


def moved(
    ctx: Context,
    obj: AnyObjectState,
    event: SetT,
    *,
    is_named: bool = False,
    container: AnyObjectState | None = None,
) -> SetT:
    """An event that may give an object another owner.

    Unless it `is_named` by the GM, its name is only a number to tell it from the new owner's other
    objects. With a `container`, its holder and room are that container's.
    """
    known = description(ctx.game, obj)
    told: Set = event
    if container:
        holder, room, unset = None, None, set(event.unset) - {"holder", "room"}
        if not container.hidden:
            outer = description(ctx.game, container)
            holder, room = outer.holder, outer.room
            if not holder:
                unset.add("holder")
            if known.room and not room:
                unset.add("room")
        told = evolve(told, holder=holder, room=room, unset=tuple(sorted(unset)))
    owner = Owner.of(known).after(told)
    if not is_named and (event.name or not owner.is_same(Owner.of(known))):
        name = _free_name(ctx, obj, owner, obj.id)
        told = evolve(told, name=None if name == known.name else name)
    return told_as(event, told)


def revealed(ctx: Context, obj: AnyObjectState, event: Reveal) -> Reveal:
    """An event that reveals an object. It gets a number if players know another of its name."""
    if not (obj.hidden or obj.appears_as) or (obj.appears_as and event.at_a_glance):
        return event
    known = description(ctx.game, obj)
    name = naming.reserve_known_name(ctx, known.name, Owner.of(known), obj.id)
    return event if name == known.name else told_as(event, evolve(event, name=name))


def _free_name(ctx: Context, obj: AnyObjectState, owner: Owner, target: int | None) -> str:
    """The name that players are told for an object or its copy.

    Its number counts only what they know of, so that it hints at nothing hidden.
    """
    name = (obj.known or obj).name
    if obj.hidden or obj.appears_as:
        return name  # it is numbered, if need be, when it is revealed
    return naming.reserve_known_name(ctx, name, owner, target)
