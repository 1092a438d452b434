"""One game session in a screenful."""

from collections.abc import Iterator, Sequence

from cli.output.ledger import balance
from cli.output.phrases import NOBODY, counted, full_name, name_ranges, owner
from cli.output.screen import Screen
from tracker import Change, Object, Recap

_ROOM = 50
"""The letters for one list of names. The names that do not fit are counted."""


def _news(old: Object | None, new: Object) -> Iterator[tuple[str, str]]:
    """What there is to say about an object: each heading, with the name to list under it."""
    if old is None:
        yield "new", counted(new)
    elif owner(old) != owner(new):
        yield f"from {owner(old)}" if owner(old) else "picked up", counted(new)
    if old and old.quantity != new.quantity:
        yield "count", f"{new.name} {old.quantity:,} -> {new.quantity:,}"
    if old and old.name != new.name:
        yield "renamed", f"{old.name} to {new.name}"
    if old and old.hidden != new.hidden:
        yield "hidden" if new.hidden else "revealed", new.name
    if new.status == "intact":
        if old and old.status != "intact":
            yield "mended", new.name
    elif old is None or (old.status, old.summary) != (new.status, new.summary):
        yield new.status, new.name


def _by_owner(found: Sequence[Change]) -> dict[str, list[str]]:
    """Each different line of news, with the holders and ships that it is true of."""
    news: dict[str, dict[str, list[str]]] = {}
    for change in found:
        if shown := change.after or change.before:
            told = _news(change.before, shown) if change.after else [("gone", counted(shown))]
            for heading, name in list(told) or [("changed", shown.name)]:
                news.setdefault(owner(shown) or NOBODY, {}).setdefault(heading, []).append(name)
    lines: dict[str, list[str]] = {}
    for who in sorted(news, key=lambda who: who == NOBODY):
        parts = (
            f"{heading.capitalize()[0]}{heading[1:]}: {name_ranges(names, _ROOM)}."
            for heading, names in news[who].items()
        )
        lines.setdefault(" ".join(parts), []).append(who)
    return lines


def _passages(answer: Recap) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for shown in filter(None, (change.after for change in answer.changes)):
        for way in shown.passages:
            if way in answer.passages:
                names.setdefault(way.summary, []).append(full_name(shown))
    return (f"{name_ranges(through)} ({size})" for size, through in names.items())


def recap(answer: Recap, screen: Screen) -> Iterator[str]:
    title = f"Session {answer.session}" if answer.session else "Before the first session"
    yield from screen.wrap(f"{title}: {answer.title}" if answer.title else title, "bold")
    rows = [(name_ranges(who), line) for line, who in _by_owner(answer.changes).items()]
    if not rows:
        yield "No object ended up any different."
    if ways := "; ".join(_passages(answer)):
        rows.append(("Passages", f"{ways}."))
    for each in answer.rulings:
        fate = "Still open." if each.open else f"Settled by #{each.settled_by}"
        decision = "" if each.open else f": {each.decision}" if each.decision else "."
        text = each.text if each.text.endswith((".", "!", "?")) else f"{each.text}."
        rows.append((f"Dispute #{each.entry}", f"About #{each.about}: {text} {fate}{decision}"))
    if answer.balances:
        rows.append(("Money", " ".join(map(balance, answer.balances))))
    yield from screen.table(("", ""), rows)
