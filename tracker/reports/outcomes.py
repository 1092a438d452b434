"""What happened to many objects, with one `Outcome` for those that fared alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from attrs import evolve

from events import model
from events.errors import Refusal
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from projections.transitions import PRICE
from tracker.answers.written import Member, Outcome, Step
from tracker.reports.presenter import Presenter, steps
from tracker.reports.templates import fill, with_subject


class _Words(NamedTuple):
    """A sentence that leaves its object unnamed, as said of one object and of several.

    `end` is its full stop, if the words lack one.
    """

    one: str
    several: str
    end: str = ""

    @classmethod
    def same(cls, text: str, end: str = "") -> Self:
        return cls(text, text, end)

    @classmethod
    def of(cls, template: str, numbers: Mapping[str, object]) -> Self:
        one, several = (fill(template, {**numbers, "name": name}) for name in ("it", "each"))
        return cls(one, several, ".")

    @classmethod
    def about(cls, obj: AnyObjectState, text: str, opening: str = "") -> Self:
        """A refusal or a warning, less the object's name if it begins with that."""
        one, several = (opening + with_subject(text, obj.name, word) for word in ("It", "Each"))
        return cls(one, several)

    def sentence(self, count: int, aside: str = "") -> str:
        return _capitalized(self.one if count == 1 else self.several) + aside + self.end


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _subject(applied: AnyApplied) -> AnyObjectState | None:
    """The one object that an entry is about, as it was beforehand if it existed."""
    if not (applied.object and applied.outcomes):
        return None
    return applied.outcomes[0].before or applied.outcomes[0].after


def _members(presenter: Presenter, found: Iterable[AnyApplied]) -> list[Member]:
    return [_member(presenter, obj) for obj in map(_subject, found) if obj]


def _member(presenter: Presenter, obj: AnyObjectState) -> Member:
    """An object as it was before its entry, but hidden only if it is so now."""
    return Member(
        id=obj.id,
        name=obj.name,
        owner=presenter.narrator.distinguishing_owner(obj),
        quantity=obj.quantity,
        hidden=(presenter.model.state(obj.id) or obj).hidden,
    )


def _words(presenter: Presenter, applied: AnyApplied) -> _Words:
    event, obj = applied.event, _subject(applied)
    if obj and applied.refusal:
        return _Words.about(obj, applied.refusal.error, "No effect. ")
    if obj is None or applied.trace is None:
        return _Words.same(presenter.narrator.summary(applied))
    if not (said := applied.trace.sentence):
        if isinstance(event, model.Sell):
            price = presenter.model.coins().show(applied.outcomes[0].trace.result.get("price"))
            return _Words.of("{name} is sold for {price}", {"price": price})
        return _Words.same(_plain_words(presenter, applied), ".")
    if isinstance(event, model.Attack | model.RepairEvent | model.Act) and event.by:
        # The rule has another form of its sentence, about the object, for an event with no actor.
        again = presenter.model.what_if(evolve(event, by=None), {obj.id: obj}, applied.trace.house)
        said = (again.trace and again.trace.sentence) or said
    blanks = {"who": getattr(event, "by", None), "using": "", "source": ""}
    return _Words.of(said[0], {**blanks, **said[1]})


def _plain_words(presenter: Presenter, applied: AnyApplied) -> str:
    """What an entry did, where the game has no sentence for it."""
    outcome = applied.outcomes[0]
    match event := applied.event:
        case model.Add():
            return "new"
        case model.Give():
            return f"to {event.holder}" + (f", as {event.name}" if event.name else "")
        case _:
            return presenter.change(outcome.before, outcome.after).summary


def _steps(applied: AnyApplied) -> Iterator[tuple[Step, bool]]:
    """Each step that is told, less the object's name, and whether it is only arithmetic."""
    if trace := applied.trace:
        for step, (rule, numbers) in zip(steps(trace), trace.steps, strict=True):
            words = any(isinstance(each, str) for key, each in numbers.items() if key != "name")
            if not step.told:
                continue
            if rule is PRICE and isinstance(applied.event, model.RepairEvent):
                yield evolve(step, text=fill("Paid {cost} each.", numbers)), not words
            elif "{name}" in rule.template:
                text = fill(rule.template.removeprefix("{name}: "), {**numbers, "name": "it"})
                yield evolve(step, text=_capitalized(text)), not words
            else:
                yield step, isinstance(applied.event, model.Add) or (bool(numbers) and not words)


def of_entries(presenter: Presenter, batch: Sequence[AnyApplied]) -> Iterator[Outcome]:
    """A batch's outcomes. Arithmetic is left out, unless every entry has the same."""
    told = [list(_steps(applied)) for applied in batch]
    shared = set(told[0]).intersection(*told[1:])
    groups: dict[tuple[_Words, str, tuple[Step, ...]], list[AnyApplied]] = {}
    for applied, own in zip(batch, told, strict=True):
        kept = [
            step
            for step, is_sum in own
            if not is_sum or step.source == "reminder" or (step, is_sum) in shared
        ]
        reminders_last = tuple(sorted(kept, key=lambda step: step.source == "reminder"))
        key = (_words(presenter, applied), _result_key(applied), reminders_last)
        groups.setdefault(key, []).append(applied)
    rows_saying = Counter(words for words, _, _ in groups)
    for (words, _, own_steps), members in groups.items():
        state = _state(presenter, members) if rows_saying[words] > 1 else ""
        yield Outcome(
            kind="entry",
            entries=[each.entry.number for each in members],
            members=_members(presenter, members),
            summary=words.sentence(len(members), state),
            steps=list(own_steps),
        )


def _result_key(applied: AnyApplied) -> str:
    """Equal for entries with the same result. A bearer suffers each hit, so each stands alone."""
    result = applied.trace.result if applied.trace else {}
    if result.get("bearer_damage"):
        return str(applied.entry.number)
    return repr({key: value for key, value in result.items() if key != "passage"})


def _state(presenter: Presenter, members: Sequence[AnyApplied]) -> str:
    """An aside that tells like rows apart: the objects' harm, if they have the same."""
    ruled = (each.outcomes[0].after for each in members if each.trace and each.trace.sentence)
    harmed = [obj for obj in ruled if obj and obj.status == "damaged"]
    words = {presenter.game.condition(obj).words for obj in harmed}
    return f" ({words.pop()})" if len(words) == 1 and len(harmed) == len(members) else ""


def of_affected(
    now: Presenter, then: Presenter, pairs: Iterable[tuple[AnyApplied, AnyApplied]]
) -> Iterator[Outcome]:
    """The outcomes of later entries, each given as it was and as it is after a correction."""
    groups: dict[tuple[_Words, _Words, str], list[AnyApplied]] = {}
    for old, new in pairs:
        groups.setdefault((_words(then, old), _words(now, new), _result_key(new)), []).append(new)
    for (was, words, _), members in groups.items():
        yield Outcome(
            kind="affected",
            entries=[each.entry.number for each in members],
            members=_members(now, members),
            summary=words.sentence(len(members)),
            was=was.sentence(len(members)),
        )


def of_passed_over(
    presenter: Presenter, passed_over: Iterable[tuple[AnyObjectState, Refusal]]
) -> Iterator[Outcome]:
    return _of_remarks(presenter, "passed-over", ((obj, why.error) for obj, why in passed_over))


def of_warnings(
    presenter: Presenter, batch: Sequence[AnyApplied], warnings: Iterable[str]
) -> Iterator[Outcome]:
    """All the warnings: first the rules' own about the batch's objects, then the others."""
    own = [
        (obj, text)
        for applied in batch
        if applied.trace and (obj := _subject(applied))
        for text in applied.trace.warnings
    ]
    yield from _of_remarks(presenter, "warning", own)
    covered = {text for _, text in own}
    yield from (Outcome(kind="warning", summary=text) for text in warnings if text not in covered)


def _of_remarks(
    presenter: Presenter,
    kind: Literal["passed-over", "warning"],
    remarks: Iterable[tuple[AnyObjectState, str]],
) -> Iterator[Outcome]:
    groups: dict[_Words, list[Member]] = {}
    for obj, text in remarks:
        groups.setdefault(_Words.about(obj, text), []).append(_member(presenter, obj))
    for words, members in groups.items():
        yield Outcome(kind=kind, members=members, summary=words.sentence(len(members)))
