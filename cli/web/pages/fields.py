"""Makes a form's fields from a command's options, and the command's values from a filled form."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, TypeAlias

from attrs import frozen
from starlette.datastructures import QueryParams

from tracker import Command, Game, Option

Control: TypeAlias = Literal["text", "checkbox", "yes-no", "select", "checkboxes"]

_NOT_ON_FORMS = {"dry_run", "expect", "seat"}
_NOT_WITH_ENTRY = {"object", "after", "history"}
"""What `hide` and `reveal` take only for an object."""
_LABELS = {"qty": "Quantity", "ref": "Moment", "in": "Inside", "all": "Its whole batch"}
_ABBREVIATION = re.compile(r"\b(?!as|at|by|in|is|no|of|on|or|to|up)[a-z]{2}\b", re.IGNORECASE)
"""Two letters that are not a word, such as HP."""


def label(name: str) -> str:
    """A command's or an option's name, as a heading or on a button."""
    words = _LABELS.get(name) or name.replace("_", " ").replace("-", " ").capitalize()
    return _ABBREVIATION.sub(lambda found: found[0].upper(), words)


@frozen
class Field:
    command: Command
    option: Option
    control: Control
    suggestions: str | None
    """The address of its likely values."""


@frozen
class Form:
    """`fixed` has the values that came with the button that opened it, which are not fields."""

    command: Command
    fixed: Mapping[str, str]
    common: Sequence[Field]
    others: Sequence[Field]


def form_for(command: Command, fixed: Mapping[str, str], like: Command | None = None) -> Form:
    """It leads with the `prominent` options. One that changes what another gave is `like` that.

    A change or a ruling on an entry leads with its reason too, and not with which object it is.
    """
    left_out = {*_NOT_ON_FORMS, *fixed}
    if command.kind == "story" and "entry" in fixed:
        left_out |= _NOT_WITH_ENTRY
    shown = [each for each in command.options if each.name not in left_out]
    leading = {each.name for each in command.options if each.prominent}
    if like or (command.kind == "correction" and "entry" in leading):
        leading = (leading - {"object"} if command.kind == "correction" else leading) | {"note"}
    of_any_game = Game.common_commands().get((like or command).name, command)
    general = {each.name for each in of_any_game.options}
    fields = [_field(command, each, like) for each in shown]
    rest = (each for each in fields if each.option.name not in leading)
    return Form(
        command,
        fixed,
        common=[each for each in fields if each.option.name in leading],
        others=sorted(rest, key=lambda each: each.option.name in general),
    )


def _field(command: Command, option: Option, like: Command | None) -> Field:
    has_names = option.refers in {"object", "holder", "ship", "room", "tag", "weapon"}
    source = like if like and command.name == "amend" else command
    address = f"suggestions/{source.name}/{option.name}" if has_names else None
    return Field(command, option, _control(command, option), address)


def _control(command: Command, option: Option) -> Control:
    if option.flag:
        changes_flags = any(each.name == "unset" for each in command.options)
        is_stored = not option.shared and option.name != "all"
        return "yes-no" if option.default or (changes_flags and is_stored) else "checkbox"
    may_be_number = (command.name, option.name) == ("house-rule", "value")
    if option.choices and not may_be_number:
        return "checkboxes" if option.many else "select"
    return "text"


def values_of(command: Command, filled: QueryParams) -> dict[str, object]:
    """The values in a filled form. A blank field is left out."""
    values: dict[str, object] = {}
    for each in command.options:
        if texts := [text.strip() for text in filled.getlist(each.name) if text.strip()]:
            values[each.name] = texts[0] != "no" if each.flag else texts if each.many else texts[0]
    return values


@frozen
class Actions:
    """A game's commands, sorted by where the pages offer them."""

    attack: Form
    on_objects: Sequence[Command]
    """Those that take an object first, apart from `attack`."""
    on_campaign: Sequence[Command]
    """Those that need neither an object nor an entry."""
    commands: Mapping[str, Command]
    """By name, which is also the type of their entries."""
    disputable: Collection[str]
    """The commands that can decide a dispute, apart from remarks, can be disputed too."""

    def kind_of(self, entry_type: str) -> str:
        return self.commands[entry_type].kind if entry_type in self.commands else "remark"


def actions(game: Game) -> Actions:
    commands = [each for each in game.commands.values() if each.name not in {"init", "attack"}]
    subjects = {each.name: each.options[0].name for each in commands}
    return Actions(
        attack=form_for(game.command("attack"), {"object": ""}),
        on_objects=[each for each in commands if subjects[each.name] == "object"],
        on_campaign=[e for e in commands if subjects[e.name] not in {"object", "entry", "dispute"}],
        commands=game.commands,
        disputable={
            each.name
            for each in game.commands.values()
            if each.kind != "remark" and any(option.name == "dispute" for option in each.options)
        },
    )
