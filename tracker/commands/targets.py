"""Finding the objects, holders and ships that a command names."""

from collections.abc import Iterable

from events.errors import Refusal, in_field
from events.model import Rest
from projections.names import name_key
from projections.places import Place
from projections.ruleset import AnyObjectState
from projections.transaction import Transaction
from tracker.commands.context import Context, candidates_at
from tracker.inputs import groups, names, values


def find(ctx: Context, text: str, field: str = "object") -> AnyObjectState:
    """The one object that the `text` in a field means, as it is where the batch goes."""
    if (obj := _exactly_named(ctx, text)) is None:
        if groups.is_group(text) and not names.matching_objects(text, ctx.candidates):
            raise Refusal(
                f"{values.quoted(text)} is a group, and one object is needed here.",
                "name each in a command of its own.",
                "invalid",
                field=field,
            )
        with in_field(field):
            (obj,) = ctx.load([names.find_object(text, ctx.candidates)])
    ctx.named[field] = [obj.id]
    return obj


def find_group(ctx: Context, group: str, *also: str) -> list[AnyObjectState]:
    """The objects that some names or groups mean, each once.

    Those that are not named singly are noted in `ctx.group.members`.
    """
    singly: dict[int, bool] = {}
    for field, text in [("object", group), *(("also", each) for each in also)]:
        obj = _exactly_named(ctx, text)
        with in_field(field):
            members = {obj.id: True} if obj else groups.find_group(text, ctx.candidates, ctx.party)
        for target, is_single in members.items():
            singly[target] = singly.get(target, False) or is_single
    groups.check_size(len(singly))
    ctx.group.members.update(target for target, is_single in singly.items() if not is_single)
    ctx.named["object"] = list(singly)
    return ctx.load(singly)


def find_attacked(ctx: Context, text: str, *also: str) -> list[AnyObjectState]:
    """As `find_group`, where a ship stands for its only vital part."""

    def part(field: str, text: str) -> str:
        if _exactly_named(ctx, text) or not names.ship_named(text, ctx.candidates):
            return text
        with in_field(field):
            return f"id:{names.find_target(text, ctx.candidates)}"

    if not also and (obj := _exactly_named(ctx, text)):
        ctx.named["object"] = [obj.id]
        return [obj]
    return find_group(ctx, part("object", text), *(part("also", each) for each in also))


def _exactly_named(ctx: Context, text: str) -> AnyObjectState | None:
    """The only object of exactly this name or id, which is found without reading the others."""
    if ctx.place is not None:
        return None
    if (target := names.id_in(text)) is None:
        exact = ctx.tx.objects_named(text)
    else:
        obj = ctx.tx.object(target) if target <= ctx.tx.head.number else None
        exact = [obj] if obj and not obj.removed else []
    return ctx.objects.setdefault(exact[0].id, exact[0]) if len(exact) == 1 else None


def only_one(objects: list[AnyObjectState], option: str) -> AnyObjectState:
    """The object for an option that cannot apply to a group."""
    if len(objects) > 1:
        raise Refusal(
            f"{option} is for one object, and this names {len(objects):,}.",
            f"leave {option} out, or name each in a command of its own.",
            "invalid",
        )
    return objects[0]


def present(tx: Transaction, place: Place | None) -> list[AnyObjectState]:
    """The objects that have not been removed: just before a place, or now."""
    return [obj for obj in tx.objects(place).values() if not obj.removed]


@in_field("holder")
def find_resting(tx: Transaction, texts: Iterable[str], place: Place | None) -> Rest:
    """The rest of some holders or ships that have something at a place."""
    objects = candidates_at(tx, place).present.values()
    known = [label for obj in objects for label in (obj.holder, obj.part_of)]
    listed = names.in_lists([*texts], known)
    chosen = {name_key(names.find_holder(text, known)): None for text in listed}
    return groups.rest_of(chosen, objects)


@in_field("ship")
def find_ship(tx: Transaction, text: str, place: Place | None) -> str:
    """A ship that has a part at a place."""
    return names.find_ship(text, [obj.part_of for obj in candidates_at(tx, place).present.values()])
