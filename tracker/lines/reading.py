"""Reading the words of a line into a `Request`."""

from collections.abc import Mapping, Sequence
from itertools import dropwhile, pairwise, takewhile

from attrs import evolve

from events.errors import BadUsage
from tracker.commands import catalog
from tracker.commands.spec import Command, Spec, optional
from tracker.inputs.scanning import JSON_FLAG
from tracker.lines.arguments import Arguments
from tracker.lines.options import HELP_FLAGS, scan_options
from tracker.lookup import Lookup, command_name, listing
from tracker.policy import with_paths
from tracker.request import Request

HELP = "help"
"""The name of the request for help. Its value `line` has the words that it is about, if any."""


def command_words(words: Sequence[str]) -> list[str]:
    """A line's words from its command on."""
    return list(dropwhile(lambda word: word in {"wreck", JSON_FLAG}, words))


def read(words: Sequence[str], lookup: Lookup, *, paths: bool) -> Request:
    if not (words := command_words(words)):
        raise BadUsage("There is no command.", "`help` lists them.", "missing")
    name, *rest = words
    if name in {HELP, *HELP_FLAGS}:
        return Request(HELP, {"line": command_words(rest)})
    if _asks_for_help(name, rest, lookup):
        return Request(HELP, {"line": words})
    if not command_words(rest) and listing(name, {}):
        return Request(name)
    spec = lookup.command(name, deciding_values(name, rest, lookup))
    scanned = scan_options(spec, rest)
    if "seat" in scanned.values and spec.option("seat").shared:
        lookup = lookup.at_seat(scanned.values["seat"])
    found = Arguments(spec, scanned, lookup).values()
    return Request(spec.name, with_paths(spec, found) if paths else found)


def help_words(values: Mapping[str, object]) -> list[str]:
    """The words that a request for help is about."""
    words = values.get("line", [])
    if isinstance(words, list) and set(map(type, words)) <= {str} and values.keys() <= {"line"}:
        return words
    hint = 'give it as in {"line": ["attack"]}.'
    raise BadUsage("`help` takes only `line`, which is a list of words.", hint, field="line")


def help_on(words: Sequence[str], lookup: Lookup) -> Command | Mapping[str, Command]:
    """The command that some words name, or else all of them."""
    if not (words := [word for word in words if word not in HELP_FLAGS]):
        return lookup.commands()
    return lookup.described(words[0], deciding_values(words[0], words[1:], lookup))


def _asks_for_help(name: str, words: Sequence[str], lookup: Lookup) -> bool:
    """Whether a help flag stands where an option may, whatever else is wrong with the line."""
    for before, word in pairwise(takewhile(lambda word: word != "--", [name, *words])):
        if word in HELP_FLAGS:
            option = lookup.described(name, {}).by_flag.get(before)
            return option is None or option.flag
    return False


def deciding_values(name: str, words: Sequence[str], lookup: Lookup) -> dict[str, object]:
    """The values that decide a command's options: `after`, and the entry to amend or approve."""
    found: dict[str, object] = {}
    for word, following in pairwise([*words, "-"]):
        flag, equals, attached = word.partition("=")
        if flag == "--after" and (equals or not following.startswith("-")):
            found["after"] = attached or following
    if command_name(name) in {"amend", "approve"} and words:
        if words[0].startswith("-"):
            given, runs, _ = scan_options(_any_amendment(lookup), words)
            found["entry"] = runs[0][0] if runs else given.get("entry")
        else:
            found["entry"] = words[0]
    return found


def _any_amendment(lookup: Lookup) -> Spec:
    """`amend` with the options of every command, to tell their values from its entry."""
    amend = lookup.command("amend", {})
    others = (each for spec in catalog.commands(lookup.game()).values() for each in spec.options)
    return evolve(amend, options=(*reversed(optional(others)), *amend.options))
