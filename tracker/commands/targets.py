"""The names in a command: finding the objects, holders and ships meant, and checking new ones."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from events.errors import Refusal
from projections.names import name_key
from projections.places import Place
from projections.read_model import ReadModel
from projections.ruleset import AnyObjectState
from projections.transaction import Transaction
from tracker.commands.context import Context
from tracker.inputs import names, values

LabelField: TypeAlias = Literal["holder", "part_of"]
LABEL_FIELDS: tuple[LabelField, ...] = get_args(LabelField)


def find(ctx: Context, text: str) -> AnyObjectState:
    """The object that `text` means, as it is where the batch goes."""
    obj = find_at(ctx.tx, text, ctx.place)
    return ctx.objects.setdefault(obj.id, obj)


def find_at(tx: Transaction, text: str, place: Place | None) -> AnyObjectState:
    """The object that `text` means: as it was just before a place, or now."""
    if place is None:
        if len(exact := tx.objects_named(text)) == 1:
            return exact[0]
        target = names.find_object(text, tx.names())
        return tx.objects(only=[target])[target]
    objects = {obj.id: obj for obj in present(tx, place)}
    return objects[names.find_object(text, tx.names(), ReadModel(tx).past_names, objects)]


def present(tx: Transaction, place: Place | None) -> list[AnyObjectState]:
    """The objects that have not been removed: just before a place, or now."""
    return [obj for obj in tx.objects(place).values() if not obj.removed]


def reserve_name(ctx: Context, name: str, owner: int | None = None) -> None:
    """Take a name for a new object or for the object `owner`, unless another one has it."""
    names.check_name(name)
    others = [obj for obj in ctx.tx.objects_named(name) if obj.id != owner]
    if others or name_key(name) in ctx.new_names:
        raise Refusal(
            f"There is already an object called {values.quoted(name)}.",
            "choose another name, or `remove` the old one first.",
        )
    ctx.new_names.add(name_key(name))


def usual_spelling(
    ctx: Context, field: LabelField, text: str | None, owner: int | None = None
) -> str | None:
    """A holder or a ship as other objects than `owner` spell it, or as given if it is new."""
    if text is None:
        return None
    if field not in ctx.spellings:
        labels = reversed(ctx.tx.labels(field, ignoring=owner))
        ctx.spellings[field] = {name_key(label): label for label in labels}
    return ctx.spellings[field].setdefault(name_key(text), text)


def find_holders(tx: Transaction, texts: Iterable[str], place: Place | None) -> tuple[str, ...]:
    """Holders who hold something at a place, each once."""
    known = [obj.holder for obj in present(tx, place)]
    return tuple(dict.fromkeys(names.find_holder(text, known) for text in texts))


def find_ship(tx: Transaction, text: str, place: Place | None) -> str:
    """A ship that has a part at a place."""
    return names.find_ship(text, [obj.part_of for obj in present(tx, place)])
