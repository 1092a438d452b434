"""Checks and events for objects that are inside others."""

from collections.abc import Iterator

from events.errors import Refusal
from events.model import Give
from projections.listing import Listing, can_contain, closes_circle, containers_around
from projections.names import name_key
from projections.ruleset import AnyObjectState
from tracker.commands import as_known, naming
from tracker.commands.context import Context
from tracker.commands.naming import Owner
from tracker.inputs.names import Candidates


def check_container(container: AnyObjectState | Listing, holder: str | None) -> None:
    """Refuse a container that is destroyed, or is not held by the `holder` that was given."""
    if not can_contain(container):
        raise Refusal(
            f"{container.name} is destroyed, so nothing can be put in it.",
            "choose another container, or leave --in out.",
        )
    if holder is not None and name_key(holder) != name_key(container.holder or ""):
        raise Refusal(
            f"{container.name} is held by {container.holder or 'nobody'}, not by {holder}.",
            "leave --holder out: what is in a container has the container's holder.",
        )


def check_no_circle(candidates: Candidates, target: int, container: int) -> None:
    """Refuse to put an object in itself, or in something that is inside it."""
    name = candidates.present[container].name
    if container == target:
        raise Refusal(f"{name} cannot be put in itself.", "choose another container.")
    if container in candidates.contents.of(target):
        outer = candidates.present[target].name
        raise Refusal(
            f"{name} is inside {outer}, so {outer} cannot be put in it.",
            f"take {name} out first, with `set --unset in`.",
        )


def give_contents(ctx: Context, container: AnyObjectState) -> Iterator[Give]:
    """Events that give all that is in a container to the container's holder.

    What was put in it to no effect, as that closed a circle, stays behind.
    """
    holder, present = container.holder, ctx.candidates.present
    for outer in containers_around(present[container.id], present.get):
        if closes_circle(outer, present.get):
            yield Give(object=outer.id, holder=outer.holder, unset=("in",))
    for obj in ctx.load(ctx.candidates.contents.of(container.id)):
        if obj.holder != holder:
            name = naming.rename_if_taken(ctx, obj, Owner(holder, obj.part_of))
            event = Give(
                object=obj.id, holder=holder, name=name, unset=() if holder else ("holder",)
            )
            yield as_known.moved(ctx, obj, event, container=container)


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
