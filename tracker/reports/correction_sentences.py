"""The sentences of corrections."""

from events import codec, model
from events.amendments import amend
from projections.replay import AnyApplied, AnyOutcome
from tracker.commands.catalog import commands
from tracker.games.kit import as_game, plural
from tracker.inputs.values import numbered
from tracker.reports.phrases import Phrases, flat, with_detail

_MAX_OBJECTS = 4


def cancellation(phrases: Phrases, applied: AnyApplied, event: model.Cancel) -> str:
    """The sentence of an entry that cancels others."""
    number, targets = applied.entry.number, event.targets
    if isinstance(event, model.Rewind):
        opening = f"Rewound to #{event.to}, cancelling {numbered(targets)}"
        return with_detail(opening, _outcomes(phrases, applied))
    undone = (
        phrases.model.as_it_stood(targets[0], number) if isinstance(event, model.Redo) else None
    )
    if undone and isinstance(undone.event, model.Cancel):
        targets = undone.event.targets
    verb = {"undo": "Undid", "redo": "Redid"}.get(event.type, "Voided")
    what = _outcomes(phrases, applied) or _cancelled(phrases, targets, number)
    return with_detail(f"{verb} {numbered(targets)}", what)


def _outcomes(phrases: Phrases, applied: AnyApplied) -> str:
    """What a correction did to objects. Players get this in place of what it corrected."""
    told = [_outcome(phrases, each) for each in applied.outcomes[:_MAX_OBJECTS]]
    if more := len(applied.outcomes) - len(told):
        told.append(f"and {plural(more, 'more object')}")
    return "; ".join(told)


def _outcome(phrases: Phrases, outcome: AnyOutcome) -> str:
    name, old, new = phrases.name_in(outcome), outcome.before, outcome.after
    if new is None or new.removed:
        return f"{name} is gone"
    if old is None or old.removed:
        return f"{name} is {'back' if old else 'there'}"
    if old.quantity != new.quantity:
        return f"{name} now counts {new.quantity:,}"
    if (old.status, old.harm, old.stats) == (new.status, new.harm, new.stats):
        return f"{name} is as it was before"
    words = phrases.condition(new).words
    return f"{name} is now {new.status}" + (f" ({words})" if words else "")


def _cancelled(phrases: Phrases, targets: tuple[int, ...], before: int) -> str | None:
    """A description of some entries of one command, going by the first and the last of them."""
    first = phrases.model.as_it_stood(min(targets), before)
    last = phrases.model.as_it_stood(max(targets), before) if targets[1:] else first
    if first is None or last is None:
        return None
    if first.entry.batch != last.entry.batch:
        return "a merge"
    if isinstance(first.event, model.Use):  # pieces were split off, and the last says what for
        if isinstance(last.event, model.Add | model.Gain) and last.event.source:
            return f"giving of {last.event.qty:,} of {phrases.name(last.event.source)}"
        return phrases.description(last)
    if first is last:
        return phrases.description(first)
    if first.event.command != last.event.command or isinstance(first.event, model.Visibility):
        return f"{phrases.description(first)}, and more"
    if isinstance(first.event, model.Amend):
        amendments = filter(None, (phrases.model.as_it_stood(each, before) for each in targets))
        amended = [each.event.target for each in amendments if isinstance(each.event, model.Amend)]
        return f"amendment of {numbered(amended)}"
    return phrases.description(first, plural(len(targets), "object"))


def amendment(phrases: Phrases, applied: AnyApplied, event: model.Amend) -> str:
    """The sentence of an entry that amends another."""
    what = _outcomes(phrases, applied) or changes(phrases, applied.entry.number, event)
    return with_detail(f"Amended #{event.target}", what)


def changes(phrases: Phrases, number: int, event: model.Amend) -> str:
    """What the amendment that is entry `number` changes: "damage 95 -> 59"."""
    if (applied := phrases.model.as_it_stood(event.target, number)) is None:
        return ""
    target = applied.event
    if isinstance(target, model.FileChange):
        other = amend(target, event)
        old_title, new_title = phrases.title(target), phrases.title(other)
        return f"game {old_title} -> {new_title}" if old_title != new_title else "another file"
    game = as_game(phrases.model.rules_in_force(applied.place))
    defaults = {
        each.name: bool(each.default) if each.flag else each.default
        for each in commands(game)[target.command].options
    }
    old = defaults | flat(codec.unstructure(target))
    new = flat(event.fields) | {key: defaults.get(key) for key in event.unset}
    was, now = phrases.shown(target, {key: old.get(key) for key in new}), phrases.shown(target, new)
    flags = {
        key.replace("_", "-"): bool(value)
        for key, value in new.items()
        if isinstance(value, bool) or (value is None and old.get(key) is True)
    }
    return ", ".join(
        _flag_change(key, is_on=flags[key]) if key in flags else _value_change(key, a, b)
        for (key, a), (_, b) in zip(was, now, strict=True)
    )


def _value_change(name: str, old: str, new: str) -> str:
    """An option's new value: "damage 95 -> 59", "spot is now weak", "no longer by Kit"."""
    if (old == "none") == (new == "none"):
        return f"{name} {old} -> {new}"
    when, value = ("now", new) if old == "none" else ("no longer", old)
    return f"{when} {name} {value}" if name in {"by", "with", "in"} else f"{name} is {when} {value}"


def _flag_change(name: str, *, is_on: bool) -> str:
    """A flag's new setting: "now a miss", "no longer ranged", "now with heat"."""
    is_adjective = name.endswith(("ed", "hidden", "unseen"))
    state = (
        "a miss" if name == "miss" else name if is_adjective else f"with {name.replace('-', ' ')}"
    )
    return f"{'now' if is_on else 'no longer'} {state}"
