"""Turning object states and applied entries into the public answers."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple, TypeAlias

import attrs

from events import codec
from events.model import Attack, Fields, Roll
from projections.coins import rounded
from projections.game_files import rules_of
from projections.listing import container_of
from projections.read_model import ReadModel
from projections.replay import AnyApplied, AnyOutcome
from projections.ruleset import AnyObjectState, Condition, PassageState, R, Status, Trace
from tracker.answers.written import Bar, Change, Entry, Object, Passage, Step, Threshold
from tracker.games.kit import Gauge, as_game, house_setting
from tracker.inputs import options
from tracker.reports.narration import Narrator
from tracker.reports.templates import fill

Find: TypeAlias = Callable[[int], AnyObjectState | None]
"""Gives an object by its id."""

_WEAR = {"intact": 0.0, "damaged": 0.4, "breached": 0.6, "disabled": 1.0, "destroyed": 1.0}


def _wear(condition: Condition, status: Status, gauge: Gauge | None) -> tuple[float, Bar]:
    """The share of an object that is lost, and its bar."""
    if not (gauge and (limit := condition.limit)):
        return _WEAR[status], Bar(fill=_WEAR[status])

    def along(damage: int) -> float:
        return (limit - damage if gauge.counts_down else damage) / limit

    damage = condition.damage or 0
    return damage / limit, Bar(
        fill=along(min(damage, limit)),
        counts_down=gauge.counts_down,
        thresholds=[Threshold(damage=n, becomes=word, at=along(n)) for n, word in gauge.thresholds],
    )


def _without_numbers(condition: Condition, passages: Iterable[Passage]) -> str:
    """The state of an object whose stats are secret."""
    words = [*condition.conditions, *(f"passage ({way.summary})" for way in passages)]
    return ", ".join(words) or "stats unknown"


def fields_of(answer: attrs.AttrsInstance) -> Fields:
    """An answer's fields, to build a fuller answer on."""
    return attrs.asdict(answer, recurse=False)


class _Described(NamedTuple):
    state: AnyObjectState
    condition: Condition
    passages: list[Passage]


class Presenter:
    """Makes answers from what one read model holds."""

    def __init__(self, model: ReadModel) -> None:
        self.model = model
        self.game = as_game(model.rules)
        self.narrator = Narrator(model)
        self._described: dict[int, _Described] = {}

    def at(self, number: int) -> "Presenter":
        """A presenter of the campaign as it was known after an entry."""
        return Presenter(self.model.at(number))

    def object(self, obj: AnyObjectState, find: Find | None = None) -> Object:
        """An object's answer. `find` gives its container, if not as of the read model's entry."""
        container = container_of(obj, find or self.model.state)
        _, condition, passages = self._describe(obj)
        game, is_rated = (
            as_game(rules_of(obj.stats, self.game)),
            obj.has_numbers and not obj.unrated,
        )
        wear, bar = _wear(condition, obj.status, game.gauge(obj) if is_rated else None)
        is_target = is_rated and obj.status != "destroyed"
        return Object(
            id=obj.id,
            name=obj.name,
            status=obj.status,
            damage=condition.damage,
            limit=condition.limit,
            wear=wear if obj.has_numbers else None,
            bar=bar if is_rated else None,
            shown=list(game.shown(obj)) if is_target else [],
            shortcuts=list(game.shortcuts_for(obj)) if is_target else [],
            holder=obj.holder,
            part_of=obj.part_of,
            value=obj.value,
            hidden=obj.hidden,
            summary=condition.words or _without_numbers(condition, passages),
            conditions=condition.conditions,
            passages=passages,
            details=condition.details,
            quantity=obj.quantity,
            inside=container.name if container else None,
            tags=obj.tags,
            weight=self.game.weight(obj.stats) if obj.has_numbers else None,
            secret_stats=obj.secret_stats or obj.appears_as is not None,
            appears_as=obj.appears_as,
            vital=obj.vital,
            room=obj.room,
            concealed=obj.concealed,
            gm_note=obj.gm_note,
        )

    def if_present(self, obj: AnyObjectState | None, find: Find | None = None) -> Object | None:
        return None if obj is None or obj.removed else self.object(obj, find)

    def _describe(self, obj: AnyObjectState) -> _Described:
        """A wall's passages add up, so those of the state that was last described are reused."""
        last = self._described.get(obj.id)
        if last and last.state is obj:
            return last
        condition = self.narrator.condition(obj)
        ways, kept = condition.passages, []
        if last and last.state.name == obj.name:
            pairs = zip(ways, last.condition.passages, last.passages, strict=False)
            kept = [shown if way == old else self._passage(obj, way) for way, old, shown in pairs]
        passages = kept + [self._passage(obj, way) for way in ways[len(kept) :]]
        described = _Described(obj, condition, passages)
        if passages:
            self._described[obj.id] = described
        return described

    def _passage(self, obj: AnyObjectState, way: PassageState) -> Passage:
        return Passage(
            id=way.id,
            object=obj.name,
            size=way.size,
            count=way.count,
            unrestricted=way.unrestricted,
            summary=self.narrator.passage(way),
        )

    def change(
        self,
        before: AnyObjectState | None,
        after: AnyObjectState | None,
        find_before: Find | None = None,
        find_after: Find | None = None,
    ) -> Change:
        old, new = self.if_present(before, find_before), self.if_present(after, find_after)
        return Change(before=old, after=new, summary=difference(old, new))

    def outcome(self, applied: AnyApplied, outcome: AnyOutcome) -> Change:
        """What an entry did to one object, with containers as they were at the entry's place."""
        find = partial(self.model.state, before=applied.place)
        return self.change(outcome.before, outcome.after, find, find)

    def between(
        self, old: Mapping[int, AnyObjectState], new: Mapping[int, AnyObjectState]
    ) -> list[Change]:
        """The changes that a user can see from one state of all objects to another."""
        pairs = ((old.get(key), new.get(key)) for key in sorted({*old, *new}))
        suspects = ((a, b) for a, b in pairs if a != b or (a and a.container))
        found = (self.change(a, b, old.get, new.get) for a, b in suspects)
        return [each for each in found if each.before != each.after]

    def _named_steps(self, outcome: AnyOutcome) -> list[Step]:
        """One object's steps, naming its holder if another object has the same name."""
        obj = outcome.after or outcome.before
        label = self.narrator.label(obj) if obj and outcome.trace.steps else None
        return steps(outcome.trace, label)

    def entry(self, applied: AnyApplied) -> Entry:
        entry = applied.entry
        outcomes = () if applied.object else applied.outcomes
        traces = [each.trace for each in outcomes]
        told = [step for each in outcomes for step in self._named_steps(each)]
        if applied.trace:
            traces.append(applied.trace)
            told += steps(applied.trace)
        return Entry(
            entry=entry.number,
            type=applied.event.command,
            time=entry.time,
            author=entry.author,
            session=self.model.session_of(applied.place),
            summary=self.narrator.summary(applied),
            standing=applied.standing,
            effective=applied.effective,
            amended=bool(applied.amendments),
            object=applied.object,
            after=entry.after,
            settles=entry.settles,
            note=entry.note,
            secret=entry.secret,
            dice=_dice(applied, traces),
            steps=told,
            result=_result(applied),
            by_player=entry.by_player,
        )

    def unrolled(self, applied: AnyApplied) -> Entry:
        """An entry whose dice are yet to be rolled: what it is, and nothing of how it ends."""
        name = self.narrator.subject(applied)
        summary = f"`{applied.event.command}`{f' on {name}' * bool(name)} can be done."
        return attrs.evolve(self.entry(applied), summary=summary, dice=[], steps=[], result={})


def _result(applied: AnyApplied) -> Fields:
    """A story entry's result today; for an amendment, its target's when it was amended."""
    if applied.trace:
        return applied.trace.result
    return codec.read_result(applied.entry.result) if applied.standing else {}


def _dice(applied: AnyApplied, traces: Iterable[Trace[R]]) -> list[str]:
    """The dice that the rules used. The damage comes first, even if the table rolled it."""
    event = applied.event
    damage = [("damage", event.damage)] if isinstance(event, Attack) and event.damage else []
    if applied.options:
        damage += options.damage_rolls(applied.options)
        parts = (part for _, parts in options.typed_rolls(applied.options) for part in parts)
        damage += ((part.type, part.roll) for part in parts)
    numbers = (n for trace in traces for _, used in trace.steps for n in used.values())
    named = [roll for _, roll in damage]
    others = (n for n in numbers if isinstance(n, Roll) and n.dice and n not in named)
    if getattr(event, "miss", False):
        damage = []
    return [*(f"{roll} {name}" for name, roll in damage), *dict.fromkeys(map(str, others))]


def steps(trace: Trace[R], name: str | None = None) -> list[Step]:
    """A trace's steps. `name`, if given, replaces the object's name in them."""
    return [
        Step(
            rule=rule.id,
            text=fill(rule.template, {**numbers, "name": name} if name else numbers),
            gist=setting or rule.gist,
            source="house-rule" if setting else rule.source,
            told=rule.told,
        )
        for rule, numbers in trace.steps
        for setting in [house_setting(rule, trace.house)]
    ]


def _in_words(shown: Object) -> str:
    return f"{shown.status} ({shown.summary})"


def labels(one: Object, other: Object) -> dict[str, tuple[str | None, str | None]]:
    """Two objects' names, owners, counts and values, side by side and as text."""

    def value(obj: Object) -> str | None:
        return None if obj.value is None else codec.plain(rounded(obj.value))

    return {
        "name": (one.name, other.name),
        "appears as": (one.appears_as, other.appears_as),
        "holder": (one.holder, other.holder),
        "part of": (one.part_of, other.part_of),
        "room": (one.room, other.room),
        "in": (one.inside, other.inside),
        "quantity": (str(one.quantity), str(other.quantity)),
        "tags": (", ".join(one.tags), ", ".join(other.tags)),
        "value": (value(one), value(other)),
    }


def difference(old: Object | None, new: Object | None) -> str:
    """What changed about an object, in a few words."""
    if new is None:
        return "gone"
    if old is None:
        return f"new, {_in_words(new)}"
    parts = [
        f"{label} {was or 'none'} -> {now or 'none'}"
        for label, (was, now) in labels(old, new).items()
        if was != now and label != "in"
    ]
    if old.inside != new.inside:
        parts.append(f"now in {new.inside}" if new.inside else f"out of {old.inside}")
    if old.vital != new.vital:
        parts.append("now vital" if new.vital else "no longer vital")
    if old.hidden != new.hidden:
        parts.append("now hidden" if new.hidden else "now revealed")
    if old.secret_stats != new.secret_stats and old.appears_as == new.appears_as:
        parts.append("stats now secret" if new.secret_stats else "stats now known")
    if old.status != new.status:
        parts.append(f"{_in_words(old)} -> {_in_words(new)}")
    elif old.summary != new.summary:
        parts.append(f"{old.summary} -> {new.summary}")
    return "; ".join(parts) or ("no change" if old == new else "its details changed")
