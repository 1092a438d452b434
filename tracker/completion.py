"""The values that an actor might give an option, among the names that they may know."""

import re
from collections.abc import Iterable, Iterator

from projections.names import folded
from tracker.answers.asked import Suggestion
from tracker.commands.proposals import open_ones
from tracker.commands.spec import Spec
from tracker.game import public_game
from tracker.inputs.names import distinct_names
from tracker.inputs.options import OptionSpec
from tracker.lookup import Lookup
from tracker.reports.narration import Narrator
from tracker.view import attackers_and_weapons

_LAST = Suggestion("last", "the newest entry")


def starting_with(prefix: str, found: Iterable[Suggestion]) -> list[Suggestion]:
    """Those that start with a prefix or, failing any, those with a word that does."""
    typed, found = folded(prefix), list(found)
    starts = [each for each in found if not each.text or folded(each.text).startswith(typed)]
    within = re.compile(rf"(?<!\w){re.escape(typed)}")
    return starts or [each for each in found if within.search(folded(each.text))]


def suggest(lookup: Lookup, spec: Spec, option: OptionSpec, prefix: str) -> list[Suggestion]:
    return starting_with(prefix, _values(lookup, spec, option, folded(prefix)))


def _values(lookup: Lookup, spec: Spec, option: OptionSpec, typed: str) -> Iterable[Suggestion]:
    texts: Iterable[str] = option.choices
    match option.refers:
        case "entry" if spec.name in {"approve", "decline"}:
            summary, found = Narrator(lookup.model).summary, open_ones(lookup.model)
            return [*(Suggestion(str(each.entry.number), summary(each)) for each in found), _LAST]
        case "entry":
            return [_LAST]
        case "object":
            objects = _objects(lookup, typed)
            return [*objects, _LAST] if spec.name == "explain" else objects
        case "topic":
            return (
                Suggestion(each.name, each.title) for each in public_game(lookup.game()).rules()
            )
        case "file":
            texts = [each for each in option.choices if each.startswith(typed)] or [""]
        case "weapon":
            texts = attackers_and_weapons(lookup.model)[1]
        case "holder" | "ship" | "room" | "tag" as kind:
            attackers = attackers_and_weapons(lookup.model)[0] if option.name == "by" else []
            texts = dict.fromkeys([*attackers, *lookup.labels(kind)])
        case None if option.name == "unset":
            texts = (each.flags[0][2:] for each in spec.options if not each.argument)
    return map(Suggestion, texts)


def _objects(lookup: Lookup, typed: str) -> Iterator[Suggestion]:
    """The objects, and groups such as `tag:cave` once the word can be nothing else."""
    present = lookup.candidates().present
    names = distinct_names(present, present.values())
    for name, obj in zip(names, present.values(), strict=True):
        yield Suggestion(name, obj.status if obj.name in name else f"{obj.name}, {obj.status}")
    if not typed or (":" not in typed and any(typed in folded(name) for name in names)):
        return
    containers = (
        present[obj.container].name for obj in present.values() if obj.container in present
    )
    labels = {kind: lookup.labels(kind) for kind in ("holder", "ship", "room", "tag")}
    if lookup.model.party():
        labels["holder"].append("party")
    for kind, own in (*labels.items(), ("in", dict.fromkeys(containers))):
        if f"{kind}:".startswith(typed[: len(kind) + 1]):
            yield from (Suggestion(f"{kind}:{label}") for label in own)
