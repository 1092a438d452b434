"""`--update`: changes an object that the campaign already has, to agree with its row."""

from itertools import takewhile

from attrs import evolve

from events.errors import BadFile
from events.model import Fields, Set
from projections.labels import unlabelled_stats
from projections.listing import closes_circle, containers_around
from projections.ruleset import AnyObjectState
from tracker.commands import catalog
from tracker.commands.base import build
from tracker.commands.context import Context
from tracker.commands.execute import add_to_batch
from tracker.commands.objects import AddCommand
from tracker.commands.rolls import Rolls
from tracker.importers.plan import Row
from tracker.inputs.names import check_name
from tracker.inputs.options import dice_in

_SECRET_FIELDS = ("hidden", "secret_stats", "appears_as")


def update(
    ctx: Context, obj: AnyObjectState, row: Row, cmd: AddCommand, container: AnyObjectState | None
) -> None:
    """Add a `set` to the batch, if the row differs from its object.

    The object keeps whatever the row does not give, and its harm. The GM's note only gains lines,
    and the object only gains secrets: a file that is out of date must not reveal anything.
    """
    stated = {*row.options, *row.implied} - {each.option for each in row.unread}
    is_moved = (container or "in" in stated) and obj.container != (container and container.id)
    old_note = (obj.gm_note or "").splitlines()
    new_note = [line for line in (cmd.gm_note or "").splitlines() if line not in old_note]
    if is_moved and container:
        _check_no_circle(ctx, obj, container)
    if cmd.appears_as:
        check_name(cmd.appears_as)
    event = Set(
        object=obj.id,
        game=_changed_stats(ctx, obj, cmd),
        value=None if cmd.value == obj.value else cmd.value,
        qty=row.pieces if "qty" in stated and row.pieces != obj.quantity else None,
        gm_note="\n".join(old_note + new_note) if new_note else None,
        in_=container.id if is_moved and container else None,
        unset=("in",) if is_moved and not container else (),
        hidden=True if row.is_hidden and not obj.hidden else None,
        concealed=True if cmd.concealed and not obj.concealed else None,
        secret_stats=True if cmd.secret_stats and not obj.secret_stats else None,
        appears_as=None if obj.appears_as else cmd.appears_as,
    )
    if event == Set(object=obj.id):
        return
    set_ = build(catalog.find(ctx.game, "set"), {"object": f"id:{obj.id}"})
    add_to_batch(evolve(set_, note=cmd.note, secret=cmd.secret), ctx, [event])
    if ctx.objects[obj.id] == obj:  # the row only spells out a default
        ctx.batch.pop()


def is_more_secret(old: AnyObjectState, new: AnyObjectState) -> bool:
    return any(getattr(new, name) and not getattr(old, name) for name in _SECRET_FIELDS)


def _changed_stats(ctx: Context, obj: AnyObjectState, cmd: AddCommand) -> Fields:
    """All the row's stats if any differs, since one may replace another. None is rolled again."""
    stored = unlabelled_stats(obj)
    stats = Rolls(cmd, ctx.dice()).game_fields(obj)
    for name, value in cmd.game.items():
        if name in stored and any(len({*dice.bounds()}) > 1 for dice in dice_in(value)):
            stats[name] = stored[name]
    return {} if stats.items() <= stored.items() else stats


def _check_no_circle(ctx: Context, obj: AnyObjectState, container: AnyObjectState) -> None:
    find = ctx.objects.get
    inner = (container, *containers_around(container, find))
    held = takewhile(lambda each: not closes_circle(each, find), inner)
    if obj.id == container.id or any(each.container == obj.id for each in held):
        raise BadFile(
            f"{container.name} is inside {obj.name}, so {obj.name} cannot be put in it.",
            f"take {container.name} out first, with `set --unset in`.",
        )
