"""The ways to finish the last word of a line."""

import re
from collections.abc import Sequence

from attrs import evolve

from projections.listing import owner_of
from projections.names import folded
from tracker.answers.asked import Suggestion
from tracker.commands.spec import Spec
from tracker.completion import starting_with, suggest
from tracker.lines.options import HELP_FLAGS, scan_options
from tracker.lines.reading import HELP, command_words, deciding_values
from tracker.lookup import Lookup

_ATTACHED_FLAG = re.compile(r"--[a-z][a-z0-9-]*=")


def complete(words: Sequence[str], lookup: Lookup) -> list[Suggestion]:
    """The words that could take the place of the last, which is still being typed."""
    *done, partial = words
    if (done := command_words(done)) in ([], [HELP]):
        commands = sorted(lookup.commands().values(), key=lambda each: each.kind == "opening")
        return starting_with(partial, (Suggestion(each.name) for each in commands))
    name, *rest = done
    spec = lookup.described(name, deciding_values(name, rest, lookup))
    flag = _ATTACHED_FLAG.match(partial)
    attached = flag[0] if flag else ""
    option = spec.by_flag.get(attached.removesuffix("=") or done[-1])
    if option and not option.flag:
        found = suggest(lookup, spec, option, partial.removeprefix(attached))
        return [evolve(each, text=each.text and attached + each.text) for each in found]
    names = None if partial.startswith("-") else _arguments(spec, rest, partial, lookup)
    if names is not None:
        return names
    unused = (each for each in spec.options if each.many or not set(each.flags) & set(rest))
    flags = [
        Suggestion(each.flags[0], each.help.partition(". ")[0])
        for each in unused
        if not each.argument
    ]
    return starting_with(partial, [*flags, Suggestion(HELP_FLAGS[0])])


def _arguments(
    spec: Spec, words: Sequence[str], partial: str, lookup: Lookup
) -> list[Suggestion] | None:
    """The rest of a name of several words, or the next argument. `None` if all are given."""
    runs = scan_options(spec, words).runs
    given = [word for run in runs for word in run]
    if not (arguments := spec.arguments):
        return None
    if partial and given and given[-1] == words[-1] and arguments[0].refers == "object":
        start = folded(f"{' '.join(given)} ")
        endings = [
            Suggestion(name[len(start) :], obj.status)
            for obj in lookup.candidates().present.values()
            for name in (obj.name, f"{owner_of(obj)} {obj.name}")
            if folded(name).startswith(start + folded(partial))
        ]
        if endings:
            return endings
    if len(given) < len(arguments):
        return suggest(lookup, spec, arguments[len(given)], partial)
    if arguments[-1].many or (partial and arguments[-1].refers == "holder"):
        return suggest(lookup, spec, arguments[-1], partial)
    return None
