"""New names in a command: an object's must be free, and a holder's keeps its usual spelling."""

import re
from collections.abc import Callable, Collection, Iterable
from itertools import count, filterfalse
from typing import Literal, NamedTuple, Self, TypeAlias

from events.errors import Refusal
from events.model import Set
from projections.listing import Owned
from projections.names import name_key
from projections.ruleset import AnyObjectState
from projections.ships import vessels
from tracker.commands.context import Context
from tracker.inputs import groups, names, values
from tracker.inputs.words import quote

LabelKind: TypeAlias = Literal["holder", "ship", "room", "tag"]

_MAX_NEAR_MISS_CHECKS = 100
"""New labels in one batch beyond this many are not compared, so that a large import stays quick."""


class Owner(NamedTuple):
    """A name must be unique among the objects that have the same holder, ship and room."""

    holder: str | None = None
    part_of: str | None = None
    room: str | None = None

    @classmethod
    def of(cls, obj: Owned) -> Self:
        return cls(obj.holder, obj.part_of, obj.room)

    def after(self, event: Set) -> "Owner":
        """The owner once an event has given or cleared any of the three."""
        pairs = self._asdict().items()
        return Owner(*(None if n in event.unset else getattr(event, n) or old for n, old in pairs))

    def key(self, name: str) -> tuple[str, ...]:
        return tuple(name_key(each or "") for each in (name, *self))

    def is_same(self, other: "Owner") -> bool:
        return self.key("") == other.key("")


def is_same(label: str | None, other: str | None) -> bool:
    """Whether two holders, ships or rooms are one, however they are spelled, or both are absent."""
    return name_key(label or "") == name_key(other or "")


def checked_alias(alias: str | None) -> str | None:
    if alias:
        names.check_name(alias)
    return alias


def reserve_name(ctx: Context, name: str, owner: Owner, target: int | None = None) -> None:
    """Take a name for a new object or for `target`, unless another of the owner's has it."""
    names.check_name(name)
    if _is_taken(ctx, name, owner, target):
        whose = owner.holder or owner.part_of or owner.room
        where = f"{whose} already has" if whose else "There is already"
        raise Refusal(
            f"{where} an object called {values.quoted(name)}.",
            "choose another name, or `remove` the old one first. To add to a stack, use `gain`,"
            " with --paid if it is bought.",
            field="name",
        )
    ctx.names.true.add(owner.key(name))


def reserve_free_name(ctx: Context, name: str, owner: Owner, target: int | None = None) -> str:
    """Take a name or, if the owner has one of that name, the lowest free number: "Cutlass 2"."""
    name = _first_free(name, lambda each: _is_taken(ctx, each, owner, target), ctx.tx.ids_named)
    ctx.names.true.add(owner.key(name))
    return name


def reserve_known_name(ctx: Context, name: str, owner: Owner, target: int | None) -> str:
    """As `reserve_free_name`, among the names and owners that players know."""

    def is_taken(name: str) -> bool:
        others = (obj for obj in ctx.tx.objects_known_as(name) if obj.id != target)
        keys = (Owner.of(obj.known or obj).key(name) for obj in others)
        return owner.key(name) in ctx.names.known or owner.key(name) in keys

    name = _first_free(name, is_taken, ctx.tx.objects_known_as)
    ctx.names.known.add(owner.key(name))
    return name


def _first_free(name: str, is_taken: Callable[[str], bool], find: Callable[[str], object]) -> str:
    """A name, or it with a free number. `find` gives the objects of a name, whoever owns them."""
    if not is_taken(name):
        return name
    stem = re.sub(r" [0-9]+$", "", name)
    is_counted = find(stem) or find(f"{stem} 1")  # as "Drone 3" is, but not "AK 47"
    stem = (stem if is_counted else name)[: values.NAME_LENGTH - 10]
    return next(filterfalse(is_taken, (f"{stem} {number}" for number in count(2))))


def rename_if_taken(ctx: Context, obj: AnyObjectState, owner: Owner) -> str | None:
    """The new name that an object needs when it goes to `owner`; `None` if it keeps its own."""
    name = reserve_free_name(ctx, obj.name, owner, obj.id)
    return None if name == obj.name else name


def _is_taken(ctx: Context, name: str, owner: Owner, target: int | None) -> bool:
    key = owner.key(name)
    others = (obj for obj in ctx.tx.objects_named(name) if obj.id != target)
    return key in ctx.names.true or any(Owner.of(obj).key(obj.name) == key for obj in others)


def spelled(ctx: Context, kind: LabelKind, text: str, target: int | None = None) -> str:
    """A holder, ship or tag as objects other than `target` spell it, or as given if it is new.

    A new one that is close to a known one gets a warning.
    """
    if kind not in ctx.names.spellings:
        known = reversed([*known_labels(ctx, kind, target)])
        ctx.names.spellings[kind] = {name_key(label): label for label in known}
    spellings, key = ctx.names.spellings[kind], name_key(text)
    if key not in spellings and len(ctx.batch) < _MAX_NEAR_MISS_CHECKS:
        own = _labels(ctx, kind, lambda each: each == target)
        near = [each for each in (*spellings.values(), *own) if _may_mean(text, each)]
        if meant := values.closest(text, near) or next(iter(near), None):
            ctx.warnings.append(f"{text} is a new {kind}. Did you mean {meant}?")
    return spellings.setdefault(key, text)


def _may_mean(text: str, known: str) -> bool:
    """Whether a new label is a slip for a known one, a short form of it, or it and other words."""
    new, old = (re.findall(r"\w+", name_key(each)) for each in (text, known))
    if [word for word in new if not word.isdigit()] == [word for word in old if not word.isdigit()]:
        return any(map(str.isdigit, new)) != any(map(str.isdigit, old))  # Pirate 2 is no slip
    is_short = bool(names.matching_labels(text, [known]))
    return is_short or (bool(old) and {*old} <= {*new}) or values.is_near_miss(text, known)


def spelled_if_given(
    ctx: Context, kind: LabelKind, text: str | None, target: int | None = None
) -> str | None:
    return None if text is None else spelled(ctx, kind, text, target)


def spelled_tags(ctx: Context, texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(spelled(ctx, "tag", text) for text in texts))


def spelled_holder(ctx: Context, text: str, target: int | None = None) -> str:
    """A holder that an object is to have, with a warning if it seems to mean none."""
    if text.casefold() in {"nobody", "none", "no one"}:
        ctx.warnings.append("That names a holder. For none at all, use `set --unset holder`.")
    return spelled(ctx, "holder", text, target)


def listed_holders(ctx: Context, texts: Iterable[str]) -> list[str]:
    """The names in the values of an option that takes several holders or ships."""
    known = [*known_labels(ctx, "holder"), *known_labels(ctx, "ship")]
    return list(names.in_lists([*texts], known))


def party_members(ctx: Context, texts: Iterable[str], before: Collection[str]) -> tuple[str, ...]:
    """The holders and ships that some texts list, each once and as the campaign spells it.

    If a newcomer replaces a holder who was a member `before`, it warns that this is no renaming.
    """
    listed = (values.label(name.removesuffix(",")) for name in listed_holders(ctx, texts))
    ships = vessels(ctx.candidates.present.values())
    who = (ships.get(name_key(name)) or spelled(ctx, "holder", name) for name in listed)
    members = tuple(dict.fromkeys(who))
    holders = {obj.holder for obj in ctx.candidates.present.values()} - {None}
    if new := [name for name in members if name not in {*before, *holders, *ships.values()}]:
        for old in (name for name in before if name in holders and name not in members):
            line = f"give {quote(f'holder:{old}')} {quote(new[0])}"
            ctx.warnings.append(f"{old} leaves the party with their gear. To pass it on: `{line}`.")
    return members


def known_labels(ctx: Context, kind: LabelKind, ignoring: int | None = None) -> list[str]:
    """The labels of all objects but one. The party and whoever has a purse are holders too."""
    labels = _labels(ctx, kind, lambda each: each != ignoring)
    if kind != "holder":
        return labels
    owners = (each.who for each in ctx.model.purses().values())
    return [*labels, *ctx.party(), *filter(None, owners)]


def _labels(ctx: Context, kind: LabelKind, wanted: Callable[[int], bool]) -> list[str]:
    """The holders, ships or tags of the objects whose ids are `wanted`, oldest first."""
    objects = [obj for obj in ctx.candidates.current if not obj.removed and wanted(obj.id)]
    return [label for obj in objects for label in groups.labels_of(obj, kind)]
