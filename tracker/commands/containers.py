"""Checks and events for objects that are inside others."""

from collections.abc import Iterable, Iterator

from events.errors import Refusal
from events.model import Event, Give, Set
from projections.listing import Listing, can_contain, closes_circle, containers_around
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands import as_known, naming
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.inputs.names import Candidates


def check_container(
    container: AnyObjectState | Listing, holder: str | None, room: str | None
) -> None:
    """Refuse a container that is destroyed, or lacks the `holder` or `room` that was given."""
    if not can_contain(container):
        raise Refusal(
            f"{container.name} is destroyed, so nothing can be put in it.",
            "choose another container, or leave --in out.",
            field="in",
        )
    if holder is not None and not naming.is_same(holder, container.holder):
        raise Refusal(
            f"{container.name} is held by {container.holder or 'nobody'}, not by {holder}.",
            "leave --holder out: what is in a container has the container's holder.",
            "invalid",
            field="holder",
        )
    if room is not None and not naming.is_same(room, container.room):
        hint = "leave --room out: what is in a container has the container's room."
        raise Refusal(f"{container.name} is not in {room}.", hint, "invalid", field="room")


def whereabouts(obj: AnyObjectState | Owner) -> tuple[str, str]:
    """What contents share with their container: its holder and its room."""
    return name_key(obj.holder or ""), name_key(obj.room or "")


def has_room(obj: AnyObjectState) -> bool:
    """Whether an object is in a room, or players think so."""
    return bool(obj.room or (obj.known and obj.known.room))


def check_no_circle(candidates: Candidates, target: int, container: int) -> None:
    """Refuse to put an object in itself, or in something that is inside it."""
    name = candidates.present[container].name
    if container == target:
        raise Refusal(f"{name} cannot be put in itself.", "choose another container.", field="in")
    if container in candidates.contents.of(target):
        outer = candidates.present[target].name
        raise Refusal(
            f"{name} is inside {outer}, so {outer} cannot be put in it.",
            f"take {name} out first, with `set --unset in`.",
            field="in",
        )


def give_contents(ctx: Context, container: AnyObjectState) -> Iterator[Set]:
    """Events that give all that is in a container the container's holder and room."""
    holder, room = container.holder, container.room
    for obj in ctx.load(ctx.candidates.contents.of(container.id)):
        if (obj.holder, obj.room) == (holder, room):
            continue
        name = naming.rename_if_taken(ctx, obj, Owner(holder, obj.part_of, room))
        unset = ("room",) if has_room(obj) and not room else ()
        event = Set(object=obj.id, room=room, name=name, unset=unset)
        if obj.holder != holder:
            cleared = unset if holder else ("holder", *unset)
            event = Give(object=obj.id, holder=holder, room=room, name=name, unset=cleared)
        yield as_known.moved(ctx, obj, event, container=container)


def ending_circles(ctx: Context, events: Iterable[Event]) -> Iterator[Event]:
    """The events and, after each move of a part of a circle, one that drops the link closing it.

    That link does not hold, and would otherwise begin to.
    """

    def find(target: int) -> AnyObjectState | None:
        return next(iter(ctx.load([target])), None)

    for event in events:
        obj = find(event.object) if isinstance(event, Set) else None
        closing = [o for o in containers_around(obj, find) if closes_circle(o, find)] if obj else []
        yield event
        if obj and ctx.objects[obj.id].container != obj.container:
            yield from (Set(object=each.id, unset=("in",)) for each in closing)


def outermost(ctx: Context, objects: list[AnyObjectState]) -> list[AnyObjectState]:
    """Some objects, without those that are inside another of them."""
    if len(objects) == 1:
        return objects
    found, inner = [], set[int]()
    for obj in sorted(objects, key=lambda each: -len(ctx.candidates.contents.of(each.id))):
        if obj.id not in inner:
            found.append(obj)
            inner.update(ctx.candidates.contents.of(obj.id))
    return sorted(found, key=lambda each: each.id)


def carried_along(ctx: Context, objects: list[AnyObjectState], into: int | None) -> set[int]:
    """Those of some objects that are inside another of them that can go `into` a container."""
    if len(objects) == 1:
        return set()
    contents = ctx.candidates.contents
    movable = [obj for obj in objects if into not in {obj.id, *contents.of(obj.id)}]
    return {obj.id for obj in movable} - {obj.id for obj in outermost(ctx, movable)}
