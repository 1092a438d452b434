"""An object's stats and grade, and the rules for `add`, `set` and `override`."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from attrs import evolve, frozen

from events.errors import Refusal
from events.model import Fields, Override
from projections.game_fields import stored_names
from projections.ruleset import Condition, MissingStats, ObjectState, Status, Trace
from tracker.games.kit import WEIGHT_HELP, NoOptions, Rulebook
from tracker.inputs.options import option
from tracker.inputs.value_types import WEIGHT, WHOLE

RULES = Rulebook()
PROP = RULES.reading(
    "props",
    "Whatever is worth adding usually matters to the story, so an object is a Prop unless it is"
    " added as Stuff.",
    "It is a Prop{bonus}.",
)
STUFF = RULES.book(
    "stuff",
    "Nobody rolls for Stuff. Its fate is up to whoever rolled highest, else the player who"
    " owns it, else the XP.",
    "It is Stuff, so nobody rolls for it.",
)
TOUGHNESS_MODIFIER = RULES.book(
    "toughness",
    "The modifiers for fragile and sturdy things run from -2 to +2. All that apply add up.",
    "It is {toughness}: {modifier:+}.",
)
QUALITY = RULES.book(
    "quality", "Superior quality adds its bonus to a Breakage roll.", "Its quality adds {quality}."
)
TECH_LEVEL = RULES.reading(
    "tech-level",
    "A third of the Tech Level is added to a Breakage roll. We round it down.",
    "Tech Level {tl} adds {modifier}.",
)

Toughness: TypeAlias = Literal[
    "extremely-fragile", "fragile", "normal", "impact-resistant", "hardened"
]
TOUGHNESS: Mapping[Toughness, int] = {
    "extremely-fragile": -2,
    "fragile": -1,
    "normal": 0,
    "impact-resistant": 1,
    "hardened": 2,
}

Grade: TypeAlias = Literal["fine", "cosmetic", "less-damaged", "damaged", "broken", "destroyed"]


class Effect(NamedTuple):
    """A row of the Breakage table.

    `dice_penalty` is `None` if the object cannot be used. `repair_dd`, the Difficulty Dice added to
    a repair, is `None` if it cannot be repaired.
    """

    total: int
    status: Status
    dice_penalty: int | None
    repair_dd: int | None
    words: str


GRADES: Mapping[Grade, Effect] = {
    "fine": Effect(5, "intact", 0, 0, "fine"),
    "cosmetic": Effect(4, "damaged", 0, 0, "cosmetic damage"),
    "less-damaged": Effect(3, "damaged", 1, 0, "less damaged, -1 die"),
    "damaged": Effect(2, "damaged", 2, 1, "damaged, -2 dice"),
    "broken": Effect(1, "disabled", None, 2, "broken"),
    "destroyed": Effect(0, "destroyed", None, None, "past repair"),
}


@frozen(kw_only=True)
class Stats:
    """An object is a Prop unless you say --stuff. Props are what the story needs: armor, Artifacts,
    things gained by Fate, the cast's vehicles, what a player marks as one on their sheet,
    and anything that the plot depends on.
    """  # noqa: D205

    stuff: bool = option("It is mere Stuff, which nobody rolls for.", default=False, prominent=True)
    toughness: tuple[Toughness, ...] = option(
        "How well it stands a knock, from -2 to +2; several add up.", default=(), prominent=True
    )
    quality: int = option("Its bonus for superior quality.", WHOLE, 0, prominent=True)
    tl: int = option("Its Tech Level, of which a third is added.", WHOLE, 0, prominent=True)
    weight: Decimal | None = option(WEIGHT_HELP, WEIGHT)

    @property
    def tech_bonus(self) -> int:
        return self.tl // 3

    @property
    def modifier(self) -> int:
        """What it adds to a Breakage roll."""
        toughness = sum(TOUGHNESS[each] for each in self.toughness)
        return toughness + self.quality + self.tech_bonus


def upcast_stats(stored: Fields) -> Fields:
    """Stored stats in today's shape. `toughness` was once a single word, and is now a list."""
    if isinstance(word := stored.get("toughness"), str):
        return stored | {"toughness": [word]}
    return stored


@frozen
class Harm:
    grade: Grade = "fine"

    @property
    def effect(self) -> Effect:
        return GRADES[self.grade]


House: TypeAlias = NoOptions
State: TypeAlias = ObjectState[Stats, Harm]


def status(_stats: Stats, harm: Harm) -> Status:
    return harm.effect.status


def condition(obj: State) -> Condition:
    stats, effect = obj.stats, obj.harm.effect
    return Condition(
        damage=None,
        limit=None,
        words=f"Stuff, {effect.words}" if stats.stuff else effect.words,
        details={
            "stuff": stats.stuff,
            "modifier": None if stats.stuff else stats.modifier,
            "grade": obj.harm.grade,
            "dice_penalty": effect.dice_penalty,
            "repair_dd": effect.repair_dd,
        },
    )


def validate(old: State | None, new: State, named: frozenset[str], trace: Trace[House]) -> State:
    if new.unrated and not named & stored_names(Stats) - {"weight"}:  # any other stat rates it
        raise MissingStats(
            f"{new.name} has no stats.", "give any one.", "--toughness normal", field="toughness"
        )
    # Each counts once, and `normal` is the same as none, so that like objects have equal stats.
    counted = tuple(each for each in TOUGHNESS if each in new.stats.toughness and each != "normal")
    stats = evolve(new.stats, toughness=counted)
    new = evolve(new, stats=stats)
    if old and old.stats == stats:
        return new
    if stats.stuff:
        trace.step(STUFF)
        return new
    is_sum = len(stats.toughness) + bool(stats.quality) + bool(stats.tl) > 1
    for each in stats.toughness:
        words, modifier = each.replace("-", " "), TOUGHNESS[each]
        trace.step(TOUGHNESS_MODIFIER.told_if(is_sum), toughness=words, modifier=modifier)
    if stats.quality:
        trace.step(QUALITY.told_if(is_sum), quality=stats.quality)
    if stats.tl:
        trace.step(TECH_LEVEL.told_if(is_sum), tl=stats.tl, modifier=stats.tech_bonus)
    trace.step(PROP, bonus=f", with {stats.modifier:+} on Breakage rolls" if stats.modifier else "")
    return new


def override(_obj: State, event: Override, _trace: Trace[House]) -> Harm:
    if event.damage is not None:
        raise Refusal(
            "Go Action Fun Time keeps no running total of damage.",
            "use --status; or, for Stuff, `fate` gives any grade.",
            field="damage",
        )
    return Harm("broken" if event.status == "disabled" else "destroyed")
