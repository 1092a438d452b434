"""The projections' things and scenes as public answers."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import attrs

from events import codec
from events.model import Attack, Roll
from projections.read_model import ReadModel, Scene
from projections.ruleset import AnyObjectState, Condition, PassageState, Status
from projections.work import Rule, Trace, fill
from tracker.answers import Change, Entry, Object, Passage, Step
from tracker.games import registry
from tracker.inputs import options
from tracker.reports.narration import Narrator

_WEAR = {"intact": 0.0, "damaged": 0.4, "breached": 0.6, "disabled": 1.0, "destroyed": 1.0}


def _wear(look: Condition, status: Status) -> float:
    if not (look.damage and look.limit):
        return _WEAR[status]
    return max(look.damage / look.limit, float(status in {"disabled", "destroyed"}))


def fields_of(answer: Any) -> dict[str, Any]:
    """An answer's fields, to build a fuller answer on."""
    return attrs.asdict(answer, recurse=False)


class Presenter:
    def __init__(self, moment: ReadModel) -> None:
        self.moment = moment
        self.game = registry.load(moment.game.name)
        self.narrator = Narrator(moment)

    def object(self, obj: AnyObjectState) -> Object:
        look = self.game.look(obj)
        return Object(
            id=obj.id,
            name=obj.name,
            status=obj.status,
            damage=look.damage,
            limit=look.limit,
            wear=_wear(look, obj.status),
            holder=obj.holder,
            part_of=obj.part_of,
            value=obj.value,
            hidden=obj.hidden,
            summary=look.words,
            conditions=look.conditions,
            passages=[self._passage(obj, way) for way in look.passages],
            details=look.details,
        )

    def if_present(self, obj: AnyObjectState | None) -> Object | None:
        return None if obj is None or obj.removed else self.object(obj)

    def _passage(self, obj: AnyObjectState, way: PassageState) -> Passage:
        words = "unrestricted" if way.unrestricted else "size unknown"
        if way.size is not None:
            words = f"size {codec.plain(Decimal(way.size))} {self.game.passage_unit}".strip()
        return Passage(
            id=way.id,
            object=obj.name,
            size=way.size,
            count=way.count,
            unrestricted=way.unrestricted,
            summary=words if way.count == 1 else f"{way.count} of {words}",
        )

    def change(self, before: AnyObjectState | None, after: AnyObjectState | None) -> Change:
        old, new = self.if_present(before), self.if_present(after)
        return Change(before=old, after=new, summary=_difference(old, new))

    def changes(
        self, pairs: Iterable[tuple[AnyObjectState | None, AnyObjectState | None]]
    ) -> list[Change]:
        """The changes that show."""
        found = (self.change(before, after) for before, after in pairs if before != after)
        return [each for each in found if each.before != each.after]

    def between(
        self, old: Mapping[int, AnyObjectState], new: Mapping[int, AnyObjectState]
    ) -> list[Change]:
        return self.changes((old.get(key), new.get(key)) for key in sorted({*old, *new}))

    def entry(self, scene: Scene) -> Entry:
        entry = scene.entry
        traces = [] if scene.object else [each.trace for each in scene.outcomes]
        traces += [scene.trace] if scene.trace else []
        return Entry(
            entry=entry.number,
            type=scene.event.command,
            time=entry.time,
            author=entry.author,
            session=scene.session,
            summary=self.narrator.summary(scene),
            standing=scene.standing,
            effective=scene.effective,
            amended=bool(scene.amendments),
            object=scene.object,
            after=entry.after,
            settles=entry.settles,
            note=entry.note,
            secret=entry.secret,
            dice=_dice(scene, traces),
            steps=[step for trace in traces for step in steps(trace)],
            result=_result(scene),
        )


def _result(scene: Scene) -> dict[str, Any]:
    """Replay gives a story entry's result. An amendment's is its entry's, as it then came out."""
    if scene.trace:
        return scene.trace.result
    return codec.read_result(scene.entry.result) if scene.standing else {}


def _dice(scene: Scene, traces: Iterable[Trace[Any]]) -> list[str]:
    """The dice that counted, led by the damage even if the table rolled that itself."""
    event, damage = scene.event, dict[str, Roll]()
    if isinstance(event, Attack) and event.damage:
        damage["damage"] = event.damage
    if scene.move and scene.move.options:
        damage.update(options.damage_rolls(scene.move.options))
    numbers = (n for trace in traces for _, used in trace.steps for n in used.values())
    others = (n for n in numbers if isinstance(n, Roll) and n.dice and n not in damage.values())
    if getattr(event, "miss", False):
        damage = {}
    return [*(f"{roll} {name}" for name, roll in damage.items()), *dict.fromkeys(map(str, others))]


def steps(trace: Trace[Any]) -> list[Step]:
    return [
        Step(
            rule=rule.id,
            text=fill(rule.template, numbers),
            gist=rule.gist,
            source="house-rule" if _is_house_ruled(rule, trace.house) else rule.source,
        )
        for rule, numbers in trace.steps
    ]


def _is_house_ruled(rule: Rule, house: Any) -> bool:
    name = rule.house_rule
    return name is not None and getattr(house, name) != getattr(type(house)(), name)


def _condition(shown: Object) -> str:
    return f"{shown.status} ({shown.summary})"


def _difference(old: Object | None, new: Object | None) -> str:
    if new is None:
        return "gone"
    if old is None:
        return f"new, {_condition(new)}"
    told = [
        f"{label} {was or 'none'} -> {now or 'none'}"
        for label, was, now in (
            ("name", old.name, new.name),
            ("holder", old.holder, new.holder),
            ("part of", old.part_of, new.part_of),
            ("value", *(None if v is None else codec.plain(v) for v in (old.value, new.value))),
        )
        if was != now
    ]
    if old.hidden != new.hidden:
        told.append("now hidden" if new.hidden else "now revealed")
    if old.status != new.status:
        told.append(f"{_condition(old)} -> {_condition(new)}")
    elif old.summary != new.summary:
        told.append(f"{old.summary} -> {new.summary}")
    return "; ".join(told) or ("no change" if old == new else "its stats changed")
