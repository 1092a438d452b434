"""Makes a form's fields from a command's options, and the command's values from a filled form."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from attrs import frozen
from starlette.datastructures import QueryParams

from tracker import Campaign, Command, Game, Offer, Option

Control: TypeAlias = Literal["text", "checkbox", "yes-no", "select", "checkboxes"]

_NOT_ON_FORMS = {"dry_run", "expect", "seat"}
_NOT_WITH_ENTRY = {"object", "after", "history"}
"""What `hide` and `reveal` take only for an object."""
_LABELS = {"qty": "Quantity", "ref": "Moment", "in": "Inside", "all": "Its whole batch"}
_OF_THE_MENDER = {"rank", "dc", "skill"}
"""The options of a repair that are likely to be the same the next time."""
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

    @property
    def is_remembered(self) -> bool:
        is_repair = (self.command.stands_for or self.command.name) == "repair"
        return is_repair and self.option.name in _OF_THE_MENDER


@frozen
class Form:
    """`fixed` has the values that came with the button that opened it, which are not fields."""

    command: Command
    fixed: Mapping[str, str]
    common: Sequence[Field]
    others: Sequence[Field]


def form_for(
    command: Command,
    fixed: Mapping[str, str],
    like: Command | None = None,
    folded: Collection[str] = (),
) -> Form:
    """It leads with the `prominent` options, but for those that are to be `folded` away.

    One that changes what another gave is `like` that.
    A change or a ruling on an entry leads with its reason too, and not with which object it is.
    """
    left_out = {*_NOT_ON_FORMS, *fixed}
    if command.kind == "story" and "entry" in fixed:
        left_out |= _NOT_WITH_ENTRY
    shown = [each for each in command.options if each.name not in left_out]
    leading = {each.name for each in command.options if each.prominent} - {*folded}
    if like or command.name == "decline" or (command.kind == "correction" and "entry" in leading):
        leading = (leading - {"object"} if command.kind == "correction" else leading) | {"note"}
    of_any_game = Game.common_commands().get((like or command).name, command)
    general = {each.name for each in of_any_game.options}
    fields = [_field(command, each, like) for each in shown]
    rest = (each for each in fields if each.option.name not in leading)
    return Form(
        command,
        fixed,
        common=[each for each in fields if each.option.name in leading],
        others=sorted(rest, key=lambda e: (e.control == "checkboxes", e.option.name in general)),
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
    """The commands that a link may write, sorted by where the pages offer them."""

    attack: Form | None
    on_objects: Sequence[Command]
    """Those that take an object first, apart from `attack`."""
    on_campaign: Sequence[Command]
    """Those that need neither an object nor an entry."""
    commands: Mapping[str, Command]
    of_the_game: Mapping[str, Command]
    """Everyone's, by name, which is also the type of their entries."""

    @cached_property
    def disputable(self) -> Collection[str]:
        """The commands that can decide a dispute, apart from remarks, can be disputed too."""
        return {
            name
            for name, each in self.of_the_game.items()
            if each.kind != "remark" and any(option.name == "dispute" for option in each.options)
        }

    def usual(self, offer: Offer) -> list[Command]:
        return [self.commands[name] for name in offer.usual]

    def kind_of(self, entry_type: str) -> str:
        return self.of_the_game[entry_type].kind if entry_type in self.of_the_game else "remark"


def refusing(offers: Mapping[int, Offer], command: str) -> str:
    """The ids of the objects on which a command would be refused, as an attribute lists them."""
    return " ".join(str(key) for key, offer in offers.items() if command in offer.refused)


def writing_commands(campaign: Campaign) -> dict[str, Command]:
    kinds = {"story", "correction", "remark"}
    return {name: each for name, each in campaign.commands().items() if each.kind in kinds}


def actions(campaign: Campaign) -> Actions:
    commands = writing_commands(campaign)
    others = [each for each in commands.values() if each.name != "attack"]
    subjects = {each.name: each.options[0].name for each in others}
    attack = campaign.command("attack") if "attack" in commands else None
    return Actions(
        attack=form_for(attack, {"object": ""}) if attack else None,
        on_objects=[each for each in others if subjects[each.name] == "object"],
        on_campaign=[e for e in others if subjects[e.name] not in {"object", "entry", "dispute"}],
        commands=commands,
        of_the_game=campaign.game().commands,
    )
