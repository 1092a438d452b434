"""Carrying objects, house rules and stored options over from one file to another."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias, TypeVar

from attrs import evolve

from events import codec
from events.errors import Refusal
from events.model import Fields, HouseRule, Roll
from projections.game_fields import stored_names
from projections.ruleset import MissingStats
from tracker.games.from_file.classes import Given, fitting_values, setting_text
from tracker.games.from_file.formulas.numbers import to_decimal
from tracker.games.from_file.model import Option
from tracker.games.from_file.objects import checked_sheet
from tracker.games.from_file.state import Harm, Sheet, State
from tracker.games.kit import GameDefinition
from tracker.inputs.values import quoted

GivenT = TypeVar("GivenT", bound=Given)
Game: TypeAlias = GameDefinition[Given, Harm, Given]


def carry_object(obj: State, game: Game, entry: int) -> State:
    """An object under another file, from an entry on. Refused if it could not be added there.

    It keeps the options that it was given, and its harm as far as its new stats allow. An
    unrated one is rated if those options are all that the new file needs.
    """
    try:
        stats = codec.structure(fit_stored(game.stats, codec.unstructure(obj.stats)), game.stats)
        checked_sheet(evolve(obj, stats=stats, harm=Harm()))
    except Refusal as refusal:
        if obj.unrated and isinstance(refusal, MissingStats):
            return evolve(obj, stats=stats)
        raise Refusal(
            f"{obj.name} could not be added under {game.title}. {refusal.error}",
            f"change {obj.name} with `set`, remove it, or make the file allow it.",
        ) from None
    sheet = Sheet.of(evolve(obj, stats=stats)).cut_to_stats()
    harm = sheet.final_harm(entry)
    return evolve(obj, stats=stats, harm=harm, status=sheet.status, unrated=False)


def carry_house(house: Given, game: Game) -> Given:
    """The house rules under another file: its defaults, and those settings that still fit."""
    return _house(game.house, fitting_values(house, game.house.OPTIONS))


def with_setting(house: GivenT, event: HouseRule) -> GivenT:
    """The house rules with one more set. Refused if their file lacks the rule or the setting."""
    if (name := event.name.replace("-", "_")) not in house.OPTIONS:
        raise Refusal(
            f"{house.FILE.name} has no house rule {quoted(event.name)}.",
            "`house-rule` lists them.",
            "not-found",
            field="name",
        )
    settings = {**fitting_values(house, house.OPTIONS), name: house.OPTIONS[name].read(event.value)}
    return _house(type(house), settings)


def _house(cls: type[GivenT], settings: Mapping[str, object]) -> GivenT:
    return codec.structure({name: setting_text(each) for name, each in settings.items()}, cls)


def fit_stored(cls: type[Given], stored: Mapping[str, object]) -> Fields:
    """Stored options, perhaps written under another file, in the form that this class reads.

    An option may have changed its kind, as from dice to a number. Raises `Refusal` if the class
    lacks an option or does not take its value.
    """
    if lacking := sorted(stored.keys() - stored_names(cls)):
        spelling = quoted(f"--{lacking[0].replace('_', '-')}")
        raise Refusal(
            f"{cls.FILE.name} has no option {spelling}.",
            "leave it out.",
            "invalid",
            field=lacking[0],
        )
    return {
        name: _fit(cls.OPTIONS[name], value) if name in cls.OPTIONS else value
        for name, value in stored.items()
    }


def _fit(option: Option, stored: object) -> object:
    given = codec.structure(stored, Roll) if isinstance(stored, dict) else stored
    value = option.read(given)
    if not isinstance(value, Fraction):
        return codec.unstructure(value)
    if option.kind == "dice":
        return codec.unstructure(given if isinstance(given, Roll) else Roll(int(value)))
    return codec.plain(to_decimal(value)) if option.kind == "decimal" else int(value)
