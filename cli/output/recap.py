"""One game session in a screenful."""

from collections.abc import Iterator, Sequence

from cli.output.ledger import balance
from cli.output.phrases import NOBODY, marked, name_ranges, owner
from cli.output.rulings import decision
from cli.output.screen import Screen
from tracker import Change, Dispute, Object, Recap, counted, qualified_name

_ROOM = 50
"""The letters for one list of names. The names that do not fit are counted."""
_MAX_LINES = 20


def _news(change: Change, new: Object, *, has_new_passage: bool) -> Iterator[tuple[str, str]]:
    """What there is to say about an object: sentences with a `{}`, each with the name for it."""
    old, name, pieces = (
        change.before,
        marked(new.name, new),
        marked(counted(new.name, new.quantity), new),
    )
    if old is None:
        yield "New: {}.", pieces
    elif owner(old) != owner(new):
        yield f"From {owner(old)}: {{}}." if owner(old) else "Picked up: {}.", pieces
    if old and old.quantity != new.quantity:
        yield f"{{}}: {new.quantity:,} (was {old.quantity:,}).", name
    if old and old.name != new.name:
        yield "Renamed: {}.", f"{old.name} to {name}"
    if old and old.hidden != new.hidden:
        yield ("Hidden: {}." if new.hidden else "Revealed: {}."), new.name
    if new.status == "intact":
        if old and old.status != "intact":
            yield "Mended: {}.", name
    elif new.status == "breached" and has_new_passage:
        return
    elif old is None or (old.status, old.summary) != (new.status, new.summary):
        yield f"{new.status.capitalize()}: {{}}.", name


def _by_owner(answer: Recap) -> dict[str, list[str]]:
    """Each different line of news, with the holders and ships that it is true of."""
    news = {e.name: {f"It was {e.before}, and is {e.after}.": list[str]()} for e in answer.ships}
    ships = {*news, *(each.after.part_of for each in answer.changes if each.after)}
    for change in answer.changes:
        if not (shown := change.after or change.before):
            continue
        opened = any(way in answer.passages for way in shown.passages)
        told = [("Gone: {}.", marked(counted(shown.name, shown.quantity), shown))]
        if change.after:
            told = list(_news(change, shown, has_new_passage=opened))
        if not (told or opened):
            told = [(f"{{}}: {change.summary}.", marked(shown.name, shown))]
        whose = shown.name if shown.name in ships else owner(shown) or NOBODY
        for sentence, name in told:
            news.setdefault(whose, {}).setdefault(sentence, []).append(name)
    lines: dict[str, list[str]] = {}
    for who in sorted(news, key=lambda who: who == NOBODY):
        parts = (
            sentence.replace("{}", name_ranges(names, _ROOM), 1)
            for sentence, names in news[who].items()
        )
        lines.setdefault(" ".join(parts), []).append(who)
    return lines


def _passages(answer: Recap) -> Iterator[str]:
    names: dict[str, list[str]] = {}
    for shown in filter(None, (change.after for change in answer.changes)):
        for way in shown.passages:
            if way in answer.passages:
                names.setdefault(way.summary, []).append(marked(qualified_name(shown), shown))
    return (f"{name_ranges(through)} ({size})" for size, through in names.items())


def _ruling(dispute: Dispute) -> tuple[str, str]:
    text = f"About #{dispute.about}: {dispute.text}" if dispute.text else f"About #{dispute.about}"
    stop = "" if text.endswith((".", "!", "?")) else "."
    return f"Dispute #{dispute.entry}", f"{text}{stop} {decision(dispute)}"


def _table(rows: Sequence[tuple[str, str]], screen: Screen) -> list[str]:
    """The rows as a table, with all those under Money in one row, and likewise Passages."""
    joined: list[tuple[str, str]] = []
    for label, text in rows:
        if joined and joined[-1][0] == label:
            joined[-1] = (label, f"{joined[-1][1]} {text}")
        else:
            joined.append((label, text))
    return screen.table(("", ""), joined)


def recap(answer: Recap, screen: Screen) -> Iterator[str]:
    """At most `_MAX_LINES` lines. The longest section is cut first, and the rest is counted."""
    number = answer.session
    title = f"Session {number}" if number else "Before the first session"
    head = list(screen.wrap(f"{title}: {answer.title}" if answer.title else title, "bold"))
    if not answer.changes:
        head.append("No object ended up any different.")
    since = f"session:{number - 1}" if number > 1 else "1"
    holders = [(name_ranges(who, 30), line) for line, who in _by_owner(answer).items()]
    sections = {
        ("row", f"diff {since} session:{number}"): holders,
        ("passage", "passages"): [("Passages", f"{way}.") for way in _passages(answer)],
        ("dispute", "disputes"): list(map(_ruling, answer.rulings)),
        ("balance", "ledger"): [("Money", balance(each, answer.unit)) for each in answer.balances],
        ("settlement", f"log --session {number}"): [
            ("Money", each.summary) for each in answer.settlements
        ],
    }
    kept = {key: rows[: 4 * _MAX_LINES] for key, rows in sections.items()}
    while True:
        more = [
            f"{left:,} more {noun}{'s' * (left > 1)} (`{command}`)"
            for (noun, command), rows in sections.items()
            if (left := len(rows) - len(kept[noun, command]))
        ]
        body = _table([row for rows in kept.values() for row in rows], screen)
        foot = screen.wrap(f"And {', '.join(more)}.", "dim") if more else ()
        lines = [*head, *body, *foot]
        if len(lines) <= _MAX_LINES or not body:
            yield from lines
            return
        max(kept.values(), key=lambda rows: sum(len(text) for _, text in rows)).pop()
