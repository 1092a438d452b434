"""Entries as sentences to read aloud."""

from collections.abc import Iterator
from decimal import Decimal
from typing import cast

from attrs import evolve

from events import model
from projections import money, places
from projections.money import PURSE
from projections.payments import payer_key
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from tracker.games.kit import plural
from tracker.inputs.values import counted, listed
from tracker.reports import correction_sentences
from tracker.reports.phrases import Phrases, set_fields, with_detail
from tracker.reports.templates import sentence, using


def _since(applied: AnyApplied) -> str:
    return "the start" if places.is_from_the_start(applied.place) else "here on"


def _payer(who: str | None, article: str) -> str:
    return who if who and payer_key(who) else f"{article} party"


def _concealed(event: model.Add) -> str:
    """The end of a sentence that says what players are not to know of a new object."""
    notes = ["concealed"] if event.concealed else ["hidden"] * event.hidden
    notes += ["secret stats"] * event.secret_stats
    notes += [f"appears as {event.appears_as}"] * bool(event.appears_as)
    return f" ({', '.join(notes)})" if notes else ""


def _after(applied: AnyApplied) -> AnyObjectState:
    """The object of an entry that took effect."""
    return cast("AnyObjectState", applied.outcomes[0].after)


def _without_numbers(
    applied: AnyApplied, event: model.Attack | model.RepairEvent | model.Act, name: str
) -> str:
    """The sentence for a rule whose numbers players may not know."""
    match event:
        case model.Attack(miss=True):
            return f"{event.by or 'The attack'} misses {name}{using(event)}"
        case model.Attack():
            done = f"{event.by} hits {name}" if event.by else f"{name} is hit"
        case model.RepairEvent():
            done = f"{event.by} works on {name}" if event.by else f"Work is done on {name}"
        case model.Act():
            done = f"{event.by} applies" if event.by else "The table applies"
            done += f" the {event.verb} rule to {name}"
    before, after = applied.outcomes[0].before, _after(applied)
    still = "still " * bool(before and before.status == after.status)
    return f"{done}{using(event)}: it is {still}{after.status}"


def _with_full_stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", '."', '!"', '?"')) else f"{text}."


class Narrator(Phrases):
    """Sentences for the entries of one read model."""

    def summary(self, applied: AnyApplied) -> str:
        text = _with_full_stop(self._sentence(applied))
        if applied.entry.settles and not isinstance(applied.event, model.Resolve):
            text += f" Dispute #{applied.entry.settles} is settled."
        return text

    def shown(self, event: model.Event, fields: model.Fields) -> Iterator[tuple[str, str]]:
        """As in `Phrases`, with each stat under its label."""
        labels = self.game.labels if isinstance(event, model.Add | model.Set) else {}
        return ((labels.get(key, key), value) for key, value in super().shown(event, fields))

    def _sentence(self, applied: AnyApplied) -> str:
        event = applied.event
        if not isinstance(event, model.Story):
            return self._outside_the_story(applied)
        if applied.trace is None or not applied.effective:
            description, refusal = self._capitalized_description(applied), applied.refusal
            return f"{description}, without effect. {refusal.error}" if refusal else description
        if applied.trace.sentence:
            return sentence(*applied.trace.sentence, event, self.subject(applied))
        return self._story(applied, event, self.subject(applied))

    def _capitalized_description(self, applied: AnyApplied) -> str:
        description = self.description(applied)
        return description[0].upper() + description[1:]

    def _story(self, applied: AnyApplied, event: model.Story, name: str) -> str:
        """A story entry for which the game has no sentence of its own."""
        match event:
            case model.Add() if applied.outcomes[0].after:
                return self._added(applied, event)
            case model.Attack() | model.RepairEvent() | model.Act():
                return _without_numbers(applied, event, name) + self._new_passages(applied)
            case model.Use() | model.Gain() | model.Sell():
                return self._counted(applied, event, name)
            case model.Set():
                return self._changed(applied, event)
            case model.Open() | model.Close():
                verb, done = (
                    ("opens", "opened") if isinstance(event, model.Open) else ("closes", "closed")
                )
                return f"{event.by} {verb} {name}" if event.by else f"{name} is {done}"
            case model.Remove():
                return f"{name} is gone from the campaign"
            case model.Override():
                after = _after(applied)
                words = f" ({self.game.condition(after).words})" if after.has_numbers else ""
                return f"The GM rules that {name} is {after.status}{words}"
            case _:
                return self._on_no_single_object(applied, event)

    def _on_no_single_object(self, applied: AnyApplied, event: model.Story) -> str:
        match event:
            case model.Earn() | model.Pay() | model.Share():
                return self._transfer(event)
            case model.Party():
                return f"The party is {listed(event.who, most=20)}"
            case model.Rest():
                resting = (*event.holder, *event.ship)
                who, rests = listed(resting) or "The party", "rest" if resting[1:] else "rests"
                hours = plural(event.hours, "hour")
                return f"{who} {rests} for {hours}: {self._mended(applied)}{self._price(applied)}"
            case model.ShipRepair():
                return (
                    f"Work is done on {event.ship}{self._price(applied)}: {self._mended(applied)}"
                )
            case model.HouseRule():
                return f"House rule: {event.name} is {event.value}, from {_since(applied)}"
            case model.FileChange():
                return f"The rules of {self.title(event)} hold from {_since(applied)}"
            case model.Session():
                title = f": {event.title}" if event.title else ""
                return f"Session {event.number} begins{title}"
            case _:
                return self._capitalized_description(applied)

    def _bought(self, event: model.Add | model.Gain) -> str:
        """The end of a sentence that says what was paid, if anything."""
        if event.paid is None:
            return ""
        payer = f" by {event.paid_by}" if event.paid_by else ""
        return f", bought for {self.money(event.paid)}{payer}"

    def _price(self, applied: AnyApplied) -> str:
        """What a rest or a ship repair cost, as part of a sentence, if it cost anything."""
        cost = applied.trace.result.get("cost") if applied.trace else None
        return f", for {self.money(cost)}" if cost else ""

    def _refund(self, total: tuple[str | None, Decimal]) -> str:
        who, amount = total[0] or PURSE, self.money(abs(total[1]))
        return f"{who} gets {amount} back" if total[1] > 0 else f"{who} pays {amount}"

    def _transfer(self, event: model.Earn | model.Pay | model.Share) -> str:
        amount = self.money(event.money)
        match event:
            case model.Earn():
                return f"{_payer(event.paid_to, 'The')} gets {amount}"
            case model.Pay():
                to = f" to {_payer(event.paid_to, 'the')}" if event.paid_to else ""
                return f"{_payer(event.paid_by, 'The')} pays {amount}{to}"
            case model.Share():
                left = event.money - event.each * len(event.among)
                each = f"{self.money(event.each)} each for {listed(event.among, most=20)}"
                over = f", and {self.money(left)} left over" if left else ""
                return f"{_payer(event.paid_by, 'The')} shares out {amount}: {each}{over}"

    def _new_passages(self, applied: AnyApplied) -> str:
        """The end of a sentence that gives the passages which an entry opened or widened."""
        before, after = applied.outcomes[0].before, _after(applied)
        old = set(self.condition(before).passages if before else ())
        ways = [self.passage(way) for way in self.condition(after).passages if way not in old]
        return f", with a passage ({', '.join(ways)})" if ways else ""

    def _mended(self, applied: AnyApplied) -> str:
        mended = set(applied.trace.result["mended"]) if applied.trace else set()
        by_extent: dict[str, list[str]] = {}
        for each in applied.outcomes:
            if each.object in mended and each.after:
                extent = "mended" if each.after.status == "intact" else "partly mended"
                by_extent.setdefault(extent, []).append(self.label(each.after))
        clauses = (
            f"{listed(names)} {'are' if names[1:] else 'is'} {extent}"
            for extent, names in by_extent.items()
        )
        return "; ".join(clauses) or "nothing is mended"

    def _added(self, applied: AnyApplied, event: model.Add) -> str:
        parts = [counted(event.name, event.qty)]
        if event.source:
            source = self.name_at(applied, event.source)
            held = self.model.state(event.source, applied.place)
            if held and event.holder and held.holder != event.holder:
                renamed = "" if event.name == held.name else f", as {event.name}"
                return f"{event.holder} gets {event.qty:,} of {source}{renamed}"
            if held and event.in_ and held.container != event.in_:
                return f"{self._stowed(applied, event.qty, source, event.in_)}, as {event.name}"
            return f"{parts[0]} is split off {source}"
        if event.holder:
            parts.append(f"held by {event.holder}")
        if event.in_ and (container := self.model.state(event.in_, applied.place)):
            parts.append(f"in {container.name}")
        if event.part_of and event.part_of != event.name:
            parts.append(f"{'a vital ' * event.vital}part of {event.part_of}")
        if event.room and not event.in_:
            parts.append(f"in {event.room}")
        if _after(applied).unrated and event.qty == 1:
            parts.append("unrated")
        return f"Added {', '.join(parts)}{self._bought(event)}{_concealed(event)}"

    def _stowed(self, applied: AnyApplied, pieces: int, source: str, container: int) -> str:
        verb = "goes" if pieces == 1 else "go"
        return f"{pieces:,} of {source} {verb} into {self.name_at(applied, container)}"

    def _counted(
        self, applied: AnyApplied, event: model.Use | model.Gain | model.Sell, name: str
    ) -> str:
        """The sentence for an entry that changes how many pieces there are."""
        obj = _after(applied)
        left = f"{obj.quantity:,}" if obj.quantity else "none"
        match event:
            case model.Use(split=True):
                return f"{event.qty:,} set apart from {name}, leaving {left}"
            case model.Use():
                return f"{name}: {event.qty:,} used, {left} left"
            case model.Gain(source=int(source)):
                origin, old = self.name_at(applied, source), self.model.state(source, applied.place)
                if old and obj.container and old.holder == obj.holder:
                    return (
                        f"{self._stowed(applied, event.qty, origin, obj.container)}, making {left}"
                    )
                given = f"{event.qty:,} of {origin}"
                return f"{obj.holder or name} gets {given}, and now has {left}"
            case model.Gain():
                return f"{name}: {event.qty:,} more, making {left}{self._bought(event)}"
            case model.Sell():
                price = applied.outcomes[0].trace.result.get("price")
                sold = "sold" if price is None else f"sold for {self.money(price)}"
                sold += f", paid to {event.paid_to}" if event.paid_to else ""
                if event.qty:
                    return f"{name}: {event.qty:,} {sold}, {left} left"
                return f"{counted(name, obj.quantity)} is {sold}"

    def _changed(self, applied: AnyApplied, event: model.Set) -> str:
        outcome, after = applied.outcomes[0], _after(applied)
        name = self.name_in(evolve(outcome, after=outcome.before or after))
        fields, unset = set_fields(event), {*event.unset}
        new_name = f", as {event.name}" if event.name else ""
        if event.hidden and fields.keys() == {"hidden"} and not unset:
            return f"{name} is hidden from the players"
        if isinstance(event, model.Reveal) or (fields.keys() == {"hidden"} and not unset):
            was_disguised = outcome.before and outcome.before.name != after.name
            revealed = f"revealed to be {after.name}" if was_disguised else "revealed"
            return f"{name} is {revealed}" + ", with its history" * ("history" in fields)
        if (
            event.in_
            and fields.keys() <= {"in", "holder", "room", "name"}
            and unset <= {"holder", "room"}
        ):
            return f"{name} goes into {self.name_at(applied, event.in_)}{new_name}"
        if event.holder and fields.keys() <= {"holder", "name"} and unset <= {"in", "room"}:
            return f"{name} goes to {event.holder}{new_name}"
        if event.room and fields.keys() <= {"room", "name"} and unset <= {"in"}:
            return f"{name} is now in {event.room}{new_name}"
        if not fields and unset == {"in"}:
            return f"{name} is taken out"
        if outcome.before and fields.keys() == {"qty"} and not unset:
            return f"{name} is counted: {outcome.before.quantity:,} -> {after.quantity:,}"
        if settings := self.settings(event):
            return f"Changed {name}: {settings}"
        is_put_away = outcome.before and outcome.before.container != after.container
        return f"{name} is put away" if is_put_away else f"{name} is changed"

    def _outside_the_story(self, applied: AnyApplied) -> str:
        """The sentence for entry 1, a correction or a remark."""
        match event := applied.event:
            case model.Init():
                return f"{event.name} begins, under the rules of {self.game.title}"
            case model.Amend():
                return correction_sentences.amendment(self, applied, event)
            case model.Cancel():
                return correction_sentences.cancellation(self, applied, event)
            case model.DisputeEvent():
                return with_detail(
                    f"{event.by or 'The table'} disputes #{event.target}", event.text
                )
            case model.Resolve():
                return with_detail(f"Dispute #{applied.entry.settles} is settled", event.text)
            case model.Propose():
                return f"{applied.entry.author} proposes: {self.proposed(event)}"
            case model.Decision():
                proposal = self.model.as_it_stood(event.target, applied.entry.number)
                whose = f"{proposal.entry.author}'s proposal" if proposal else "proposal"
                return f"The GM {event.type}s {whose} #{event.target}"
            case model.HideEntry():
                return f"#{event.target} is hidden from the players"
            case model.RevealEntry():
                return f"#{event.target} is revealed, with all its words"
            case model.Settle():
                return f"Settled: {listed(map(self._refund, money.totals(event.refunds).items()))}"
            case _:
                return with_detail("Note", cast("model.Note", event).text)
