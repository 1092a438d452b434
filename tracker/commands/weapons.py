"""The warning for an attack with a weapon that no longer works."""

from projections.listing import qualified_name
from projections.names import name_key
from projections.places import Place
from projections.ruleset import AnyObjectState
from tracker.commands import naming, targets
from tracker.commands.context import Context


def warn_if_broken(ctx: Context, weapon: str, by: str | None, place: Place | None) -> None:
    """Warn if `weapon` is the full name of a disabled or destroyed object, at a place or now.

    If the attacker holds an object of that name, only that one counts.
    """
    named = _named(ctx, weapon, place)
    own = [obj for obj in named if by and naming.is_same(obj.holder, by)]
    for obj in own or named:
        if obj.status in {"disabled", "destroyed"}:
            ctx.warnings.append(
                f"The weapon, {qualified_name(obj)}, is {obj.status}. The attack stands."
            )


def _named(ctx: Context, text: str, place: Place | None) -> list[AnyObjectState]:
    """The objects whose whole name is `text`, with or without their owner: "Kara's Rifle"."""
    key = name_key(text)
    if place is None:
        names = filter(None, (key, key.partition("'s ")[2]))
        objects = [obj for name in names for obj in ctx.tx.objects_named(name)]
    else:
        objects = targets.present(ctx.tx, place)
    return [obj for obj in objects if key in {name_key(obj.name), name_key(qualified_name(obj))}]
