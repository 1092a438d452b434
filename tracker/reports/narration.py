"""Entries as sentences to read aloud."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import cast

from attrs import evolve

from events import codec, model
from events.amendments import amended, without
from events.model import Event, Fields, object_id
from projections import money, places
from projections.listing import qualified_name
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState
from tracker.commands.catalog import commands
from tracker.commands.money import PURSE
from tracker.games import registry
from tracker.games.kit import plural
from tracker.inputs.values import counted, listed, numbered
from tracker.reports.templates import sentence, using

_NOUNS = {
    "add": "adding",
    "set": "change",
    "give": "giving",
    "remove": "removal",
    "reveal": "revealing",
    "hide": "hiding",
    "sell": "sale",
    "party": "naming of the party",
    "settle": "settling of refunds",
}
"""What to call an entry, where its command's name is not a noun."""


def _flat(stored: Fields) -> Fields:
    """An event's stored fields, with the game's among the others."""
    own: Fields = stored.get("game", {})
    return {key: value for key, value in stored.items() if key != "game"} | own


def _bought(event: model.Add | model.Gain) -> str:
    """The end of a sentence that says what was paid, if anything."""
    if event.paid is None:
        return ""
    payer = f" by {event.paid_by}" if event.paid_by else ""
    return f", bought for {codec.plain(event.paid)}{payer}"


def _refund(total: tuple[str | None, Decimal]) -> str:
    who, amount = total[0] or PURSE, codec.plain(abs(total[1]))
    return f"{who} gets {amount} back" if total[1] > 0 else f"{who} pays {amount}"


def _flag_change(name: str, *, is_on: bool) -> str:
    """A flag's new setting: "now a miss", "no longer ranged", "now with --heat"."""
    is_adjective = name.endswith(("ed", "hidden"))
    state = "a miss" if name == "miss" else name if is_adjective else f"with --{name}"
    return f"{'now' if is_on else 'no longer'} {state}"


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
        return self.label(obj) if obj else self._last_names.get(target, f"id:{target}")

    def label(self, obj: AnyObjectState) -> str:
        """An object's name, with its holder or ship if another object has that name too."""
        is_shared = (obj.holder or obj.part_of) and self._model.has_namesake(obj)
        return qualified_name(obj) if is_shared else obj.name

    def _name_in(self, outcome: AnyOutcome) -> str | None:
        obj = outcome.after or outcome.before
        return self.label(obj) if obj else None

    def _name_at(self, applied: AnyApplied, target: int) -> str:
        """The name of another object that an entry refers to, as it was at the entry's place."""
        obj = self._model.state(target, applied.place)
        return self.label(obj) if obj else f"id:{target}"

    @cached_property
    def _last_names(self) -> dict[int, str]:
        return dict(self._model.past_names())

    def _sentence(self, applied: AnyApplied) -> str:
        event, number = applied.event, applied.entry.number
        if not isinstance(event, model.Story):
            return self._outside_the_story(applied)
        name = self._name_in(applied.outcomes[0]) if applied.outcomes else None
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
                return self._added(applied, event)
            case model.Use() | model.Gain() | model.Sell():
                return self._counted(applied, event, name)
            case model.Party():
                return f"The party is {listed(event.who, most=20)}"
            case model.Set():
                return self._changed(applied, event)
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
        names = [self._name_in(each) or "" for each in applied.outcomes if each.object in mended]
        return f"{listed(names) or 'nothing'} {'are' if len(names) > 1 else 'is'} mended"

    def _added(self, applied: AnyApplied, event: model.Add) -> str:
        parts = [counted(event.name, event.qty)]
        if event.source:
            source = self._name_at(applied, event.source)
            held = self._model.state(event.source, applied.place)
            if held and held.holder != event.holder:
                renamed = "" if event.name == held.name else f", as {event.name}"
                return f"{event.holder} gets {event.qty:,} of {source}{renamed}"
            return f"{parts[0]} is split off {source}"
        if event.holder:
            parts.append(f"held by {event.holder}")
        if event.in_ and (container := self._model.state(event.in_, applied.place)):
            parts.append(f"in {container.name}")
        if event.part_of:
            parts.append(f"part of {event.part_of}")
        return f"Added {', '.join(parts)}{_bought(event)}{' (hidden)' if event.hidden else ''}"

    def _counted(
        self, applied: AnyApplied, event: model.Use | model.Gain | model.Sell, name: str
    ) -> str:
        """The sentence for an entry that changes how many pieces there are."""
        result = applied.outcomes[0].trace.result
        left = f"{result['quantity']:,}" if result.get("quantity") else "none"
        match event:
            case model.Use(split=True):
                return f"{event.qty:,} set apart from {name}, leaving {left}"
            case model.Use():
                return f"{name}: {event.qty:,} used, {left} left"
            case model.Gain(source=int(source)):
                obj = applied.outcomes[0].after
                given = f"{event.qty:,} of {self._name_at(applied, source)}"
                return f"{obj.holder if obj else name} gets {given}, and now has {left}"
            case model.Gain():
                return f"{name}: {event.qty:,} more, making {left}{_bought(event)}"
            case model.Sell():
                price = codec.plain(result["price"]) + (
                    f", paid to {event.paid_to}" if event.paid_to else ""
                )
                if event.qty:
                    return f"{name}: {event.qty:,} sold for {price}, {left} left"
                return f"{counted(name, result['sold'])} is sold for {price}"

    def _changed(self, applied: AnyApplied, event: model.Set) -> str:
        outcome = applied.outcomes[0]
        name = self._name_in(evolve(outcome, after=outcome.before or outcome.after))
        fields = without(_flat(codec.unstructure(event)), {"object", "unset", "verb"})
        unset, new_name = {*event.unset}, f", as {event.name}" if event.name else ""
        if fields.keys() == {"hidden"} and not unset:
            return f"{name} is {'hidden from the players' if event.hidden else 'revealed'}"
        if event.in_ and fields.keys() <= {"in", "holder", "name"} and unset <= {"holder"}:
            return f"{name} goes into {self._name_at(applied, event.in_)}{new_name}"
        if event.holder and fields.keys() <= {"holder", "name"} and unset <= {"in"}:
            return f"{name} goes to {event.holder}{new_name}"
        if not fields and unset == {"in"}:
            return f"{name} is taken out"
        settings = self.settings(event)
        return f"Changed {name}: {settings}" if settings else f"{name} is put away"

    def settings(self, event: model.Set) -> str:
        """What a `set` gives its object: "value 30, no holder"."""
        fields = without(_flat(codec.unstructure(event)), {"object", "unset", "verb"})
        parts = [f"{key} {value}" for key, value in self._shown(event, fields)]
        return ", ".join([*parts, *(f"no {key.replace('_', '-')}" for key in event.unset)])

    def _shown(self, event: Event, fields: Fields) -> Iterator[tuple[str, str]]:
        """Stored fields of an event, each as its option's name and its value in words."""
        described = {each.name: each for each in commands(self._game)[event.command].options}
        for key, value in fields.items():
            if key in {"object", "in"} and value:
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
                blow = "a miss" if event.miss else f"{event.damage or 'no'} damage"
                return f"attack on {name}{by}{using(event)}, {blow}"
            case model.Use(split=True):
                return f"splitting of {name}"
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
                return f"{event.type} of {numbered(event.targets)}"
            case _:
                noun = _NOUNS.get(event.command, event.command)
                return f"{noun} of {name}{by}" if name else noun

    def _outside_the_story(self, applied: AnyApplied) -> str:
        """The sentence for entry 1, a correction or a remark."""
        match event := applied.event:
            case model.Init():
                return f"{event.name} begins, under the rules of {self._game.title}"
            case model.Amend():
                changes = self.amendment_changes(applied.entry.number, event)
                return f"Amended #{event.target}: {changes}"
            case model.Rewind():
                return f"Rewound to #{event.to}, cancelling {numbered(event.targets)}"
            case model.Cancel():
                return self._cancellation(event)
            case model.Dispute():
                return f"{event.by or 'The table'} disputes #{event.target}: {event.text}"
            case model.Resolve():
                return f"Dispute #{applied.entry.settles} is settled: {event.text}"
            case model.Settle():
                return f"Settled: {listed(map(_refund, money.totals(event.refunds).items()))}"
            case _:
                return f"Note: {cast('model.Note', event).text}"

    def _cancellation(self, event: model.Cancel) -> str:
        tx, targets = self._model.tx, event.targets
        first = tx.entry(targets[0])
        if isinstance(event, model.Redo) and isinstance(first.event, model.Cancel):
            targets = first.event.targets
        verb = {"undo": "Undid", "redo": "Redid"}.get(event.type, "Voided")
        rows = sorted(tx.rows_in("number", targets), key=lambda row: row.number)
        is_split = rows[0].type == model.Use.type and rows[0].batch == rows[-1].batch
        if is_split:
            rows = rows[-1:]  # pieces were split off, and the last entry says what for
        count, is_uniform = len(rows), len({(row.type, row.batch) for row in rows}) == 1
        event_then = self._as_it_stood(rows[0].number, self._model.last + 1)
        if is_split and isinstance(event_then, model.Add | model.Gain) and event_then.source:
            description = f"giving of {event_then.qty:,} of {self.name(event_then.source)}"
        elif count > 1 and is_uniform and isinstance(event_then, model.Amend):
            description = f"amendment of {numbered([row.about or 0 for row in rows])}"
        elif count > 1 and is_uniform:
            description = self._description(rows[0].number, event_then, plural(count, "object"))
        else:
            description = self._description(rows[0].number, event_then) + ", and more" * (count > 1)
        return f"{verb} {numbered(targets)}: {description}"

    def _as_it_stood(self, number: int, before: int) -> Event:
        """An entry's event with those of its standing amendments that are older than `before`."""
        _, entry, amendments = next(self._model.timeline.load([self._model.tx.row(number)]))
        return amended(entry, (each for each in amendments if each.number < before))

    def amendment_changes(self, number: int, event: Event) -> str:
        """What the amendment that is entry `number` changes: "damage 95 -> 59"."""
        amendment = cast("model.Amend", event)
        target = self._as_it_stood(amendment.target, number)
        defaults = {
            each.name: bool(each.default) if each.flag else each.default
            for each in commands(self._game)[target.command].options
        }
        old = defaults | _flat(codec.unstructure(target))
        new = _flat(amendment.fields) | {key: defaults.get(key) for key in amendment.unset}
        was, now = self._shown(target, {key: old.get(key) for key in new}), self._shown(target, new)
        flags = {key.replace("_", "-"): on for key, on in new.items() if isinstance(on, bool)}
        return ", ".join(
            _flag_change(key, is_on=flags[key]) if key in flags else f"{key} {a} -> {b}"
            for (key, a), (_, b) in zip(was, now, strict=True)
        )
