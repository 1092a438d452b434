"""Entries as sentences to read aloud."""

from collections.abc import Iterator
from functools import cached_property
from typing import cast

from events import codec, model
from events.amendments import amended
from events.model import Event, Fields, object_id
from projections import places
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState
from tracker.commands.catalog import commands
from tracker.games import registry
from tracker.games.kit import plural
from tracker.inputs.values import listed
from tracker.reports.templates import sentence, using


def _name(outcome: AnyOutcome) -> str | None:
    obj = outcome.after or outcome.before
    return obj.name if obj else None


def _flat(stored: Fields) -> Fields:
    """An event's stored fields, with the game's among the others."""
    own: Fields = stored.get("game", {})
    return {key: value for key, value in stored.items() if key != "game"} | own


def _numbered(numbers: tuple[int, ...]) -> str:
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"#{numbers[0]} to #{numbers[-1]}"
    return listed(f"#{number}" for number in numbers)


def _with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", '."', '!"', '?"')) else f"{text}."


class Narrator:
    """Words for the entries of one read model."""

    def __init__(self, read_model: ReadModel) -> None:
        self._model = read_model
        self._game = registry.load(read_model.rules.name)

    def summary(self, applied: AnyApplied) -> str:
        text = _with_full_stop(self._sentence(applied))
        if applied.entry.settles and not isinstance(applied.event, model.Resolve):
            text += f" Dispute #{applied.entry.settles} is settled."
        return text

    def name(self, target: int) -> str:
        """An object's name, even if its `add` no longer stands."""
        obj = self._model.tx.object(target)
        return obj.name if obj else self._last_names.get(target, f"id:{target}")

    @cached_property
    def _last_names(self) -> dict[int, str]:
        return dict(self._model.past_names())

    def _sentence(self, applied: AnyApplied) -> str:
        event, number = applied.event, applied.entry.number
        if not isinstance(event, model.Story):
            return self._outside_the_story(applied)
        name = _name(applied.outcomes[0]) if applied.outcomes else None
        if applied.trace is None or not applied.effective:
            description = self._description(number, event, name)
            refusal = applied.refusal
            description = description[0].upper() + description[1:]
            return f"{description}, without effect. {refusal.error}" if refusal else description
        if applied.trace.sentence:
            return sentence(*applied.trace.sentence, event, name or getattr(event, "name", ""))
        return self._story(applied, event, name or "")

    def _story(self, applied: AnyApplied, event: model.Story, name: str) -> str:
        """A story entry for which the game has no sentence of its own."""
        match event:
            case model.Add():
                whose = f", held by {event.holder}" if event.holder else ""
                where = f", part of {event.part_of}" if event.part_of else ""
                return f"Added {name}{whose}{where}{' (hidden)' if event.hidden else ''}"
            case model.Set():
                return self._changed(applied.outcomes[0], event, name)
            case model.Remove():
                return f"{name} is gone from the campaign"
            case model.Override():
                after = cast("AnyObjectState", applied.outcomes[0].after)
                words = self._game.condition(after).words
                return f"The GM rules that {name} is {after.status} ({words})"
            case model.Rest():
                who = listed(event.holder) or "The party"
                rests = "rest" if len(event.holder) > 1 else "rests"
                return f"{who} {rests} for {plural(event.hours, 'hour')}: {self._mended(applied)}"
            case model.ShipRepair():
                cost = applied.trace.result["cost"] if applied.trace else None
                price = f", for {codec.plain(cost)}" if cost else ""
                return f"{event.ship} is repaired{price}: {self._mended(applied)}"
            case model.HouseRule():
                since = "the start" if places.is_from_the_start(applied.place) else "here on"
                return f"House rule: {event.name} is {event.value}, from {since}"
            case model.Session():
                title = f": {event.title}" if event.title else ""
                return f"Session {event.number} begins{title}"
            case _:
                return self._description(applied.entry.number, event, name)

    def _mended(self, applied: AnyApplied) -> str:
        mended = set(applied.trace.result["mended"]) if applied.trace else set()
        names = [_name(each) or "" for each in applied.outcomes if each.object in mended]
        return f"{listed(names) or 'nothing'} {'are' if len(names) > 1 else 'is'} mended"

    def _changed(self, outcome: AnyOutcome, event: model.Set, name: str) -> str:
        fields = _flat(codec.unstructure(event))
        fields = {key: fields[key] for key in fields if key not in {"object", "unset", "verb"}}
        if fields.keys() == {"holder"} and not event.unset:
            return f"{name} goes to {event.holder}"
        if fields.keys() == {"hidden"} and not event.unset:
            return f"{name} is {'hidden from the players' if event.hidden else 'revealed'}"
        parts = [f"{key} {value}" for key, value in self._shown(event, fields)]
        parts += [f"no {key.replace('_', '-')}" for key in event.unset]
        return f"Changed {outcome.before.name if outcome.before else name}: {', '.join(parts)}"

    def _shown(self, event: Event, fields: Fields) -> Iterator[tuple[str, str]]:
        """Stored fields of an event, each as its option's name and its value in words."""
        described = {each.name: each for each in commands(self._game)[event.command].options}
        for key, value in fields.items():
            if key == "object":
                yield key, self.name(value)
            elif key in described:
                yield key.replace("_", "-"), described[key].show(value)

    def _description(self, number: int, event: Event, name: str | None = None) -> str:
        """An event as a noun phrase, such as "attack on Door", without its result."""
        target = object_id(number, event)
        if name is None:
            name = (
                event.name if isinstance(event, model.Add) else self.name(target) if target else ""
            )
        by = f" by {who}" if (who := getattr(event, "by", None)) else ""
        match event:
            case model.Attack():
                blow = "a miss" if event.miss else f"{event.damage} damage"
                return f"attack on {name}{by}{using(event)}, {blow}"
            case model.Rest():
                return f"{codec.plain(event.hours)}-hour rest"
            case model.ShipRepair():
                return f"ship repair of {event.ship}"
            case model.HouseRule():
                return f"house rule {event.name} {event.value}"
            case model.Session():
                return f"start of session {event.number}"
            case model.Amend():
                return f"amendment of #{event.target}"
            case model.Cancel():
                return f"{event.type} of {_numbered(event.targets)}"
            case _:
                nouns = {"add": "adding", "set": "change", "give": "giving", "remove": "removal"}
                noun = nouns.get(event.command, event.command)
                return f"{noun} of {name}{by}" if name else noun

    def _outside_the_story(self, applied: AnyApplied) -> str:
        """The sentence for entry 1, a correction or a remark."""
        match event := applied.event:
            case model.Init():
                return f"{event.name} begins, under the rules of {self._game.title}"
            case model.Amend():
                return self._amendment(applied.entry.number, event)
            case model.Rewind():
                return f"Rewound to #{event.to}, cancelling {_numbered(event.targets)}"
            case model.Cancel():
                return self._cancellation(event)
            case model.Dispute():
                return f"{event.by or 'The table'} disputes #{event.target}: {event.text}"
            case model.Resolve():
                return f"Dispute #{applied.entry.settles} is settled: {event.text}"
            case _:
                return f"Note: {cast('model.Remark', event).text}"

    def _cancellation(self, event: model.Cancel) -> str:
        tx, targets = self._model.tx, event.targets
        first = tx.entry(targets[0])
        if isinstance(event, model.Redo) and isinstance(first.event, model.Cancel):
            targets = first.event.targets
            first = tx.entry(targets[0])
        verb = {"undo": "Undid", "redo": "Redid"}.get(event.type, "Voided")
        description = self._description(
            first.number, self._as_it_stood(first.number, self._model.last + 1)
        )
        return f"{verb} {_numbered(targets)}: {description}{', and more' if targets[1:] else ''}"

    def _as_it_stood(self, number: int, before: int) -> Event:
        """An entry's event with those of its standing amendments that are older than `before`."""
        _, entry, amendments = next(self._model.timeline.load([self._model.tx.row(number)]))
        return amended(entry, (each for each in amendments if each.number < before))

    def _amendment(self, number: int, event: model.Amend) -> str:
        target = self._as_it_stood(event.target, number)
        old = _flat(codec.unstructure(target))
        new = _flat(event.fields) | dict.fromkeys(event.unset)
        defaults = {
            each.name: bool(each.default) if each.flag else each.default
            for each in commands(self._game)[target.command].options
        }
        was = self._shown(target, {key: old.get(key, defaults.get(key)) for key in new})
        now = self._shown(target, new)
        parts = (f"{key} {a} -> {b}" for (key, a), (_, b) in zip(was, now, strict=True))
        return f"Amended #{event.target}: {', '.join(parts)}"
