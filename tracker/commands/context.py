"""What every writing command needs: entry numbers, dice, look-ups, and a rehearsal of the rule."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from random import Random, SystemRandom
from typing import Any, cast

from attrs import evolve, frozen

from events import codec
from events.errors import Refusal
from events.model import Entry, Event, Fields, Story
from projections import places
from projections.append import Draft, rehearse
from projections.moves import Move, prepare
from projections.places import Place
from projections.read_model import ReadModel
from projections.replay import Outcome, overall
from projections.ruleset import AnyObjectState, name_key
from projections.timeline import Timeline
from projections.transaction import Transaction
from projections.work import Trace
from tracker.commands.catalog import Command
from tracker.games import registry
from tracker.inputs import dice, names, values
from tracker.inputs.options import describe, kind_of, scope_of


@frozen
class Hand:
    """Who is writing, with which clock and which dice."""

    author: str
    seed: str | None
    clock: Callable[[], datetime]

    def dice(self, number: int) -> Random:
        if self.seed is None:
            return SystemRandom()
        return Random(f"{self.seed}:{number}".encode(errors="replace"))

    def entry(self, number: int, batch: int, event: Event, given: Mapping[str, Any]) -> Entry:
        return Entry(
            number=number,
            time=names.timestamp(self.clock()),
            author=self.author,
            batch=batch,
            event=event,
            after=given.get("after"),
            settles=given.get("dispute"),
            note=given.get("note"),
            secret=given.get("secret", False),
        )


def roll_all(given: Mapping[str, Any], random: Random) -> dict[str, Any]:
    return {key: v.roll(random) if isinstance(v, dice.Dice) else v for key, v in given.items()}


def own_dice(
    command: Command, given: Mapping[str, Any], obj: AnyObjectState | None
) -> dict[str, dice.Dice]:
    """The dice that the game rolls for a command, where the table gave no total."""
    needed = {}
    for each in command.options:
        if (die := kind_of(each).die) and given.get(each.name) is None:
            complete = {
                other.name: given.get(other.name, other.default) for other in command.options
            }
            if notation := die.notation(complete, obj):
                needed[each.name] = dice.parse(notation)
    return needed


def stored(command: Command, given: Mapping[str, Any]) -> Fields:
    """The values that belong in the event, in their stored form, with the game's under its key."""
    fields: Fields = {}
    for name, value in given.items():
        if (scope := scope_of(command.option(name))) != "command":
            into = fields.setdefault("game", {}) if scope == "game" else fields
            into[name] = codec.unstructure(value)
    return fields


def to_unset(command: Command, given: Mapping[str, Any], needed: Collection[str]) -> list[str]:
    """The options that `--unset` names, checked."""
    cleared = []
    for text in given.get("unset", ()):
        each = command.option(values.slug(text))
        if scope_of(each) == "command" or each.name in needed:
            raise Refusal(f"{each.spelling} cannot be unset.", "give it another value instead.")
        if each.name in given:
            raise Refusal(f"{each.spelling} is both given and unset.", "do one or the other.")
        cleared.append(each.name)
    return sorted(set(cleared))


class Desk:
    """One command's view of the campaign, from the place where its entries will go."""

    def __init__(self, tx: Transaction, hand: Hand) -> None:
        self.tx = tx
        self.hand = hand
        self.game = registry.load(tx.game.name)
        self.first = tx.head.number + 1
        self.warnings: list[str] = []
        self._claimed: set[str] = set()
        self._spellings: dict[str, dict[str, str]] = {}

    def find(self, text: str, before: Place | None) -> AnyObjectState:
        """The object that `text` means: now, or as it was just before a place."""
        if before is None:
            exact = [obj for obj in self.tx.named(text) if not obj.removed]
            if len(exact) == 1:
                return exact[0]
            return cast("AnyObjectState", self.tx.obj(names.find_object(text, self.tx.names())))
        things = {obj.id: obj for obj in self.present(before)}
        past = ReadModel(self.tx).names
        return things[names.find_object(text, self.tx.names(), past, things)]

    def present(self, before: Place | None) -> Iterable[AnyObjectState]:
        return (obj for obj in self.tx.things(before).values() if not obj.removed)

    def claim(self, name: str, owner: int | None = None) -> None:
        """Check that a name is free, for a new object or for `owner`."""
        names.check_name(name)
        rivals = (obj for obj in self.tx.named(name) if not obj.removed)
        if name_key(name) in self._claimed or any(obj.id != owner for obj in rivals):
            raise Refusal(
                f"There is already an object called {values.quoted(name)}.",
                "choose another name, or `remove` the old one first.",
            )
        self._claimed.add(name_key(name))

    def settle_labels(
        self, command: str, given: Mapping[str, Any], before: Place | None, owner: int | None
    ) -> dict[str, Any]:
        """Check what looks across objects, and spell holders and ships as the campaign does."""
        settled = dict(given)
        if command == "rest" and "holder" in given:
            known = [obj.holder for obj in self.present(before)]
            found = (
                names.find_label(each, known, "Nothing is held by") for each in given["holder"]
            )
            settled["holder"] = tuple(dict.fromkeys(found))
        elif command == "ship-repair" and "ship" in given:
            known = [obj.part_of for obj in self.present(before)]
            settled["ship"] = names.find_label(given["ship"], known, "No object is part of")
        elif command == "house-rule":
            settled |= self._house_rule(given["name"], given["value"])
        else:
            for key in given.keys() & {"holder", "part_of"}:
                if key not in self._spellings:
                    labels = reversed(self.tx.labels(key, but=owner))
                    self._spellings[key] = {name_key(label): label for label in labels}
                settled[key] = self._spellings[key].setdefault(name_key(given[key]), given[key])
        return settled

    def _house_rule(self, name: str, value: str) -> dict[str, str]:
        rules = {each.name.replace("_", "-"): each for each in describe(self.game.house)}
        if not rules:
            raise Refusal(f"{self.game.title} has no house rules.", "use `override` for a ruling.")
        name = values.choice(name, tuple(rules))
        return {"name": name, "value": values.choice(value, rules[name].choices)}

    def anchor(self, after: int | None) -> Place | None:
        """The place of the entry that `--after` names."""
        if after is None:
            return None
        row = self.tx.row(names.check_entry(self.tx, after))
        if row.kind not in {"story", "opening"}:
            raise Refusal(
                f"#{after} is a {row.kind} ({row.type}), which has no place in the story.",
                "name the attack, rest or other story entry that came just before; 1 is the start.",
            )
        if places.depth(row.place) >= places.MAX_DEPTH:
            raise Refusal(
                f"#{after} ends a chain of {places.MAX_DEPTH} entries, each put after the last.",
                f"use --after {places.root(row.place)}, which puts it behind all of them.",
            )
        return places.as_anchor(row.place)

    def rehearse(
        self, number: int, place: Place, event: Story, obj: AnyObjectState | None = None
    ) -> tuple[Move, list[Outcome], Trace[Any]]:
        """Put an event through its rule, and raise the rule's refusal if it says no."""
        move = prepare(self.game, number, place, event)
        outcomes = rehearse(self.tx, move, obj)
        if outcomes and outcomes[0].refusal:
            raise outcomes[0].refusal
        house = Timeline(self.tx).house(place)
        return move, outcomes, overall(self.game, move, house, outcomes)

    def draft(
        self, entry: Entry, anchor: Place | None = None, obj: AnyObjectState | None = None
    ) -> Draft:
        place = places.behind(anchor, entry) if anchor else places.of(entry.number)
        if not isinstance(entry.event, Story):
            return Draft(entry, place)
        move, outcomes, trace = self.rehearse(entry.number, place, entry.event, obj)
        return Draft(evolve(entry, result=trace.result), place, move, outcomes, trace)
