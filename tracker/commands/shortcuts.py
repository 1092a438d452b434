"""A game's shortcuts: commands that stand for another, with some of its options filled in."""

from collections.abc import Iterator

from attrs import evolve

from events.errors import Refusal
from events.model import Attack, Event, RepairEvent
from tracker.commands.base import BaseCommand, build
from tracker.commands.context import Context
from tracker.commands.spec import CommandSpec
from tracker.games.kit import AnyGame


def shortcut(game: AnyGame, name: str, base: CommandSpec) -> CommandSpec:
    """The command of a shortcut. It writes the events of `base`, on the objects that it suits."""
    declared = game.shortcuts[name]

    def handler(cmd: BaseCommand, ctx: Context) -> Iterator[Event]:
        filled = {key: base.option(key).read(each) for key, each in declared.options.items()}
        for event in base.handler(build(base, {**filled, **cmd.given}), ctx):
            obj = ctx.objects[event.object] if isinstance(event, Attack | RepairEvent) else None
            if obj and not obj.unrated and name not in game.shortcuts_for(obj):
                hint = f"`help {name}` says what it is for, and `{base.name}` takes any object."
                ctx.pass_over(obj.id, Refusal(f"{obj.name} does not suit `{name}`.", hint))
            else:
                yield event

    return evolve(
        base,
        name=name,
        stands_for=base.name,
        help=f"{declared.help}\n\nIt is logged as `{base.name}`.",
        example=f"{name} crate 12" if base.event is Attack else f"{name} crate",
        options=tuple(each for each in base.options if each.name not in declared.options),
        handler=handler,
    )
