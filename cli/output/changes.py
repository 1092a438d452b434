"""Changes to objects as text, with one line for the objects that changed alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter

from attrs import evolve

from cli.output.phrases import marked, name_ranges
from cli.output.screen import Screen
from tracker import Change, qualified_name

_MAX_DETAILED = 4


def _grouped(found: Iterable[Change], words: Callable[[Change], str]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for change in found:
        if shown := change.after or change.before:
            names.setdefault(words(change), []).append(marked(qualified_name(shown), shown))
    return names


def _in_brief(change: Change) -> str:
    """A change without its figures, if it is only to the object's damage."""
    old, new = change.before, change.after
    if not (old and new) or old.wear is None or new.wear is None or old.wear == new.wear:
        return change.summary
    harm = evolve(old, status=new.status, damage=new.damage, wear=new.wear, summary=new.summary)
    if (
        evolve(harm, details=new.details, bar=new.bar, shown=new.shown, shortcuts=new.shortcuts)
        != new
    ):
        return change.summary
    if old.status != new.status:
        return f"{old.status} -> {new.status}"
    return f"{'more' if new.wear > old.wear else 'less'} damage, still {new.status}"


def changes(
    found: Sequence[Change], screen: Screen, indent: str = "", *, brief: bool = False
) -> Iterator[str]:
    """With `brief`, a long list leaves out the figures of damage, so that more lines merge."""
    groups = _grouped(found, attrgetter("summary"))
    if brief and len(groups) > _MAX_DETAILED:
        groups = _grouped(found, _in_brief)
    for words, names in groups.items():
        listed = name_ranges(names) if brief else name_ranges(names, room=10**9)
        yield from screen.wrap(f"{listed}: {words}", prefix=indent)


def diff(found: Sequence[Change], screen: Screen) -> Iterable[str]:
    return changes(found, screen) if found else ["Nothing changed."]
