"""Objects and events as noun phrases, from which sentences are built."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import cast

from events import codec, model
from events.amendments import without
from events.model import Event, Fields
from projections.coins import Coins
from projections.game_fields import stored_names
from projections.game_files import has_file
from projections.listing import owner_of, qualified_name
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState, Condition, PassageState
from projections.unrated import condition_of
from tracker.commands.catalog import commands
from tracker.games.kit import as_game
from tracker.inputs import options
from tracker.inputs.values import listed, numbered
from tracker.reports.templates import using

_NOUNS = {
    "add": "adding",
    "set": "change",
    "give": "giving",
    "put": "stowing",
    "earn": "earning",
    "pay": "payment",
    "share": "sharing",
    "remove": "removal",
    "propose": "proposal",
    "approve": "approval",
    "decline": "declining",
    "reveal": "revealing",
    "hide": "hiding",
    "reveal-entry": "revealing",
    "hide-entry": "hiding",
    "sell": "sale",
    "open": "opening",
    "close": "closing",
    "party": "naming of the party",
    "settle": "settling of refunds",
}
"""What to call an entry, where its command's name is not a noun."""


_SPOKEN = {"name": "", "money": "", "ship": "", "qty": "pieces", "paid_to": "to"}
"""What to say before an option's value, where that is not its name."""
_SUMS = {"money", "cost", "paid", "price", "value"}


def flat(stored: Fields) -> Fields:
    """An event's stored fields, with the game's among the others."""
    own: Fields = stored.get("game", {})
    return without(stored, ["game"]) | own


def with_detail(opening: str, detail: str | None) -> str:
    return f"{opening}: {detail}" if detail else opening


def set_fields(event: model.Set) -> Fields:
    """The values that a `set` gives its object."""
    return without(
        flat(codec.unstructure(event)), {"object", "unset", "verb", "as_known", "at_a_glance"}
    )


class Phrases:
    """Names and descriptions, in the words of one read model."""

    def __init__(self, read_model: ReadModel) -> None:
        self.model = read_model
        self.game = as_game(read_model.rules)

    def name(self, target: int) -> str:
        """An object's name, even if its `add` no longer stands."""
        obj = self.model.current(target) or self.model.state(target)
        return self.label(obj) if obj else self._last_names.get(target, f"id:{target}")

    @cached_property
    def _last_names(self) -> dict[int, str]:
        return dict(self.model.past_names())

    def label(self, obj: AnyObjectState) -> str:
        """An object's name, with its holder or ship if another object has that name too."""
        return qualified_name(obj) if self.distinguishing_owner(obj) else obj.name

    def distinguishing_owner(self, obj: AnyObjectState) -> str | None:
        """An object's owner, but only if another object has the same name."""
        owner = owner_of(obj)
        return owner if owner and self.model.has_namesake(obj) else None

    def name_in(self, outcome: AnyOutcome) -> str | None:
        obj = outcome.after or outcome.before
        return self.label(obj) if obj else None

    def name_at(self, applied: AnyApplied, target: int) -> str:
        """The name of another object that an entry refers to, as it was at the entry's place."""
        obj = self.model.state(target, applied.place)
        return self.label(obj) if obj else f"id:{target}"

    def condition(self, obj: AnyObjectState) -> Condition:
        """An object's condition. If its stats are secret to players, that is all that it has."""
        return condition_of(self.game, obj) if obj.has_numbers else cast("Condition", obj.harm)

    def money(self, amount: Decimal | int) -> str:
        return self._coins.show(amount)

    @cached_property
    def _coins(self) -> Coins:
        return self.model.coins()

    def passage(self, way: PassageState) -> str:
        """A passage's size, and how many there are of it: "3 of size 0.5 m"."""
        words = "wide open" if way.unrestricted else "size unknown"
        if way.size is not None:
            words = f"size {codec.plain(Decimal(way.size))} {self.game.passage_unit}".strip()
        return words if way.count == 1 else f"{way.count} of {words}"

    def settings(self, event: model.Set) -> str:
        """What a `set` gives its object: "value 30, no holder"."""
        parts = [f"{key} {value}" for key, value in self.shown(event, set_fields(event))]
        return ", ".join([*parts, *(f"no {key.replace('_', '-')}" for key in event.unset)])

    def shown(self, event: Event, fields: Fields) -> Iterator[tuple[str, str]]:
        """Stored fields of an event, each as its option's name and its value in words."""
        described = {each.name: each for each in commands(self.game)[event.command].options}
        for key, value in fields.items():
            if key in {"object", "in"} and value:
                yield key, self.name(value)
            elif key in described:
                yield key.replace("_", "-"), described[key].show(value)
            elif self.game.file and key not in stored_names(type(event)):  # a later file's option
                yield key.replace("_", "-"), options.show(value)

    def title(self, event: model.FileChange) -> str:
        """The title of the game file that an event puts in force."""
        return self.game.replacement(event).title if has_file(self.game) else event.id

    def proposed(self, event: model.Propose) -> str:
        """A proposed command: "attack Door, damage 2d6 [3, 4] = 7, by Kara"."""
        rolls = {each.labelled or each.dice: str(each) for each in event.rolls}
        named = {"in": event.in_, "like": event.like}
        parts, values, objects = [], dict(event.values), listed(map(self.name, event.objects))
        if event.objects and "qty" in values:
            objects = f"{values.pop('qty')} of {objects}"
        spoken = _SPOKEN | ({"holder": "to"} if event.name == model.Give.type else {})
        for key, value in values.items():
            words, text = key.replace("_", " "), options.show(value)
            if key in _SUMS and text.replace(".", "", 1).isdecimal():  # else it names its coins
                text = self.money(Decimal(text))
            if isinstance(value, bool):
                parts.append(words if value else f"not {words}")
            else:
                parts.append(f"{spoken.get(key, words)} {rolls.pop(text, text)}".lstrip())
        parts += (f"{key} {self.name(target)}" for key, target in named.items() if target)
        parts += (f"rolling {each}" for each in rolls.values())
        opening = f"{event.name} {objects}"
        return (
            ", ".join([opening, *parts]) if event.objects else (opening + ", ".join(parts)).strip()
        )

    def subject(self, applied: AnyApplied) -> str:
        """The name of the one object that an entry is about, or nothing."""
        if applied.object is None:
            return ""
        if applied.outcomes and (name := self.name_in(applied.outcomes[0])):
            return name
        event = applied.event
        return event.name if isinstance(event, model.Add) else self.name(applied.object)

    def description(self, applied: AnyApplied, name: str | None = None) -> str:
        """An entry as a noun phrase, such as "attack on Door", without its result."""
        event, name = applied.event, name or self.subject(applied)
        by = f" by {who}" if (who := getattr(event, "by", None)) else ""
        match event:
            case model.Attack():
                blow = ", a miss" if event.miss else f", {event.damage or 'no'} damage"
                return f"attack on {name}{by}{using(event)}{blow if applied.has_numbers else ''}"
            case model.Use(split=True):
                return f"splitting of {name}"
            case model.Rest():
                return f"{codec.plain(event.hours)}-hour rest"
            case model.ShipRepair():
                return f"ship repair of {event.ship}"
            case model.Transfer():
                return f"{_NOUNS[event.type]} of {self.money(event.money)}"
            case model.HouseRule():
                return f"house rule {event.name} {event.value}"
            case model.FileChange():
                return f"change to the rules of {self.title(event)}"
            case model.Session():
                return f"start of session {event.number}"
            case model.Amend():
                return f"amendment of #{event.target}"
            case model.Visibility() | model.Decision():
                return f"{_NOUNS[event.type]} of #{event.target}"
            case model.Cancel():
                return f"{event.type} of {numbered(event.targets)}"
            case _:
                noun = _NOUNS.get(event.command, event.command)
                return f"{noun} of {name}{by}" if name else noun
