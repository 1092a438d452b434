"""Commands that hide objects or entries from the players, and reveal them."""

from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from events.errors import BadUsage, Refusal
from events.model import Hide, HideEntry, Reveal, RevealEntry
from projections import standing
from projections.names import name_key
from projections.rows import EntryRow
from projections.ruleset import AnyObjectState
from projections.secrecy import is_withheld
from tracker.commands import as_known, targets
from tracker.commands.base import StoryCommand, command
from tracker.commands.context import Context
from tracker.commands.corrections import warn_of_company
from tracker.commands.entries import correctable, latest
from tracker.commands.shared_options import all_option, group_argument
from tracker.inputs import moments
from tracker.inputs.options import option
from tracker.inputs.value_types import ENTRY_OR_OWN_LAST

_HINT = "`status` marks the hidden objects."


@frozen(kw_only=True)
class _OnObjectsOrEntry(StoryCommand):
    object: str | None = group_argument(required=False)
    entry: int | Literal["last"] | None = option(
        "In place of OBJECT: the words of this entry, or of the `last`.",
        ENTRY_OR_OWN_LAST,
        stored=False,
    )
    all: bool = all_option()


@frozen(kw_only=True)
class RevealCommand(_OnObjectsOrEntry):
    """Let the players see an object from now on, or an entry's words.

    For an object, it clears --hidden, --secret-stats and --appears-as. What is hidden in a group
    keeps the last two. A group passes over what is --concealed, with all that is in it, and a room
    over all that is inside something.
    """

    example = "reveal tag:cave"

    history: bool = option(
        "Also show them its past, except for secret entries.", default=False, prominent=True
    )


@command("reveal", RevealCommand, Reveal)
def reveal(cmd: RevealCommand, ctx: Context) -> Iterator[Reveal | RevealEntry]:
    if cmd.entry is not None:
        yield from _reveal_entry(cmd, ctx, _number(ctx, cmd.entry))
        return
    objects = _objects(cmd, ctx)
    rooms = [part for part in str(cmd.object).split(",") if name_key(part).startswith("room:")]
    in_rooms = {obj.id for obj in targets.find_group(ctx, ",".join(rooms))} if rooms else set()
    concealed = (obj.id for obj in objects if obj.concealed and obj.id in ctx.group.members)
    in_concealed = {key for outer in concealed for key in ctx.candidates.contents.of(outer)}
    for obj in objects:
        is_member = obj.id in ctx.group.members
        at_a_glance = is_member and (obj.hidden or obj.id in in_rooms)
        outer = ctx.candidates.container(obj.id) if is_member and obj.hidden else None
        if is_member and obj.concealed:
            ctx.pass_over(obj.id, Refusal(f"{obj.name} is concealed.", "reveal it by its name."))
        elif outer and (obj.id in in_rooms or obj.id in in_concealed):
            hint = f"`reveal in:id:{outer.id}` shows what is in there."
            ctx.pass_over(obj.id, Refusal(f"{obj.name} is inside {outer.name}.", hint))
        elif (
            obj.hidden or cmd.history or ((obj.secret_stats or obj.appears_as) and not at_a_glance)
        ):
            event = Reveal(
                object=obj.id, hidden=False, history=cmd.history, at_a_glance=at_a_glance
            )
            yield as_known.revealed(ctx, obj, event)
        else:
            ctx.pass_over(obj.id, Refusal(f"{obj.name} is not hidden.", _HINT))


def _reveal_entry(cmd: RevealCommand, ctx: Context, target: int) -> list[RevealEntry]:
    correctable(ctx.tx, target)
    loaded = ctx.timeline.load(_rows(cmd, ctx, target))
    numbers = [row.number for row, entry, _ in loaded if entry.secret or is_withheld(entry)]
    if not numbers:
        raise Refusal(
            f"#{target} has no secret words.",
            "if it is about a hidden object, use `reveal OBJECT --history`.",
        )
    return [RevealEntry(target=number) for number in numbers]


@frozen(kw_only=True)
class HideCommand(_OnObjectsOrEntry):
    """Keep objects, or an entry's words, from the players.

    It holds in the past too.
    """

    example = "hide lantern"


@command("hide", HideCommand, Hide)
def hide(cmd: HideCommand, ctx: Context) -> Iterator[Hide | HideEntry]:
    if cmd.entry is not None:
        target = _number(ctx, cmd.entry)
        loaded = ctx.timeline.load(_rows(cmd, ctx, target))
        if not (numbers := [row.number for row, entry, _ in loaded if not entry.secret]):
            raise Refusal(f"#{target} is already secret.", "`log` marks the secret entries.")
        yield from (HideEntry(target=number) for number in numbers)
        return
    for obj in _objects(cmd, ctx):
        if obj.hidden:
            ctx.pass_over(obj.id, Refusal(f"{obj.name} is already hidden.", _HINT))
        else:
            yield Hide(object=obj.id, hidden=True)


def _number(ctx: Context, entry: int | Literal["last"]) -> int:
    return latest(ctx.tx) if entry == "last" else entry


def _objects(cmd: _OnObjectsOrEntry, ctx: Context) -> list[AnyObjectState]:
    """A number or `last` that names no object was probably meant for `--entry`."""
    if cmd.object is None:
        cause = f"`{cmd.spec.name}` needs OBJECT or --entry."
        raise BadUsage(cause, cmd.spec.usage, "missing", field="object")
    if cmd.all:
        raise BadUsage("--all goes with --entry.", "name a group, such as `tag:cave`, instead.")
    try:
        return targets.find_group(ctx, cmd.object)
    except Refusal as refusal:
        entry = cmd.object.removeprefix("#")
        if refusal.code == "not-found" and (entry.isdigit() or entry == "last"):
            refusal.hint = f"for an entry, use `{cmd.spec.name} --entry {entry}`."
            refusal.candidates = []
        raise


def _rows(cmd: _OnObjectsOrEntry, ctx: Context, number: int) -> list[EntryRow]:
    """The entry that `--entry` names or, with `--all`, those of its command."""
    for name in ("object", "after", "history"):
        if cmd.given.get(name):
            spelling = cmd.spec.option(name).spelling
            raise BadUsage(f"{spelling} does not go with --entry.", "leave one of them out.")
    row = ctx.tx.row(moments.check_entry(ctx.tx, number))
    if number == 1:
        raise Refusal("Players always see a campaign's name and game.", "name a later entry.")
    if row.type in {HideEntry.type, RevealEntry.type}:
        raise Refusal(f"Players never see #{number}.", f"name #{row.about}, which it is about.")
    batch = standing.batch(ctx.tx, row)
    if not cmd.all:
        warn_of_company(ctx, row, batch, cmd.spec.name)
    return batch if cmd.all else [row]
