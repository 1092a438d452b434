"""Dividing a line's words among a command's arguments.

Every way to divide them is a reading. One fits if each part is a value of its argument's type, and
each object exists. The only one that fits is taken. If several do, the line is refused with them
all. If none does, the nearest is passed on, so that the command can say what is wrong with it.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from attrs import frozen

from events.errors import BadUsage
from events.model import Roll
from projections.names import name_key
from tracker.commands.spec import Spec
from tracker.inputs import names, values
from tracker.inputs.options import OptionSpec
from tracker.inputs.scanning import MAX_WORDS, Scanned, is_readable
from tracker.lines.options import line_of
from tracker.lookup import Lookup

_MOST_OFFERS = 3

_Line: TypeAlias = tuple[dict[str, object], list[list[str]]]
"""The values of a line's options, and the runs of words that are left for its arguments."""


class _Reading(NamedTuple):
    faults: int
    """How many of its words are in values that do not fit."""
    novelty: int
    """How many are in the name of a holder who is new."""
    lacking: int
    """How many of the arguments that are needed it does not give."""
    values: dict[str, object]
    meaning: dict[str, object]
    """The values, with ids in place of the names of objects."""

    @property
    def rank(self) -> tuple[int, int]:
        """The lower, the better it fits."""
        return self.faults, self.novelty


@frozen
class Arguments:
    """Reads the arguments of one line."""

    _spec: Spec
    _scanned: Scanned
    _lookup: Lookup

    @cached_property
    def _arguments(self) -> list[OptionSpec]:
        """Those that were not given by name."""
        return [each for each in self._spec.arguments if each.name not in self._scanned.values]

    def values(self) -> dict[str, object]:
        """The values of the whole line, by option name."""
        given, runs, _ = self._scanned
        if runs and self._arguments and self._arguments[0].many:
            words = [word for run in runs for word in run]
            return {self._arguments[0].name: self._members(words), **given}
        ways = list(self._ways(given, runs)) if runs else [given, *self._ways_within_values()]
        if len(ways) == 1 and self._is_plain(ways[0]):
            return self._checked_for_missing(ways[0])
        readings = sorted(map(self._judged, ways), key=lambda each: each.rank)
        best = [each for each in readings if not each.faults and each.rank == readings[0].rank]
        fitting = list({repr(each.meaning): each.values for each in reversed(best)}.values())
        if not runs:  # an object that stands after an option is taken only if it exists
            fitting = [each for each in fitting if each is not given] or [given]
        offers = self._whole(self._slips(is_stray=not fitting))
        others = [each.values for each in offers if not (fitting and each.novelty)]
        if others or fitting[1:]:
            raise self._undecided([*others, *fitting])
        if not readings:
            stray = values.quoted(" ".join(runs[len(self._arguments)]))
            raise BadUsage(f"`{self._spec.name}` has no place for {stray}.", self._spec.usage)
        nearest = min(readings, key=lambda each: (each.rank, each.lacking))
        return self._checked_for_missing(fitting[0]) if fitting else nearest.values

    def _lacking(self, given: dict[str, object]) -> list[OptionSpec]:
        """The arguments that a reading needs and does not give."""
        is_hit = self._spec.name == "attack" and not given.get("miss")
        return [e for e in self._arguments if (e.required or is_hit) and e.name not in given]

    def _checked_for_missing(self, reading: dict[str, object]) -> dict[str, object]:
        """Refuse, with the line to type, if an option's value may hold a missing argument."""
        if not (lacking := self._lacking(reading)):
            return reading
        lines = [line_of(self._spec, e.values) for e in self._whole(self._values_cut_short())]
        if not (lines := list(dict.fromkeys(lines))[:_MOST_OFFERS]):
            return reading
        raise BadUsage(
            f"`{self._spec.name}` needs {lacking[0].spelling}.",
            f"an option takes all the words up to the next. Did you mean {_either(lines)}?",
            "missing",
            field=lacking[0].name,
            candidates=lines,
        )

    def _is_plain(self, given: dict[str, object]) -> bool:
        """Whether no word of a line's only reading can have been meant for an option."""
        own = (each for each in self._arguments if each.name in given)
        is_read = all(is_readable(each, str(given[each.name])) for each in own)
        return is_read and not any(each.may_end_line for each in self._spec.options)

    def _ways(self, given: dict[str, object], runs: list[list[str]]) -> Iterator[dict[str, object]]:
        """Each way to give the words to the arguments, the longest first argument first."""
        for parts in _divisions(runs, len(self._arguments)):
            if parts[:1] and len(parts) < len(self._arguments) and _runs_past_its_end(parts[0]):
                continue
            found = dict(given)
            for option, words in zip(self._arguments, parts, strict=False):
                if words[0].casefold() == option.preposition:
                    yield found | ({option.name: " ".join(words[1:])} if words[1:] else {})
                found[option.name] = " ".join(words)
            yield found

    def _ways_within_values(self) -> Iterator[dict[str, object]]:
        """The readings in which an object follows an option's value: `attack --by Kit door 5`."""
        first = self._arguments[0] if self._arguments else None
        if first and first.required and first.refers == "object":
            for given, runs in self._values_cut_short():
                yield from self._ways(given, runs)

    def _values_cut_short(self) -> Iterator[_Line]:
        """The line as it would be if an option's value ended sooner."""
        given, runs, long_values = self._scanned
        for name, words in long_values.items():
            for size in range(1, min(len(words), MAX_WORDS)):
                yield given | {name: " ".join(words[:size])}, [*runs, words[size:]]

    def _judged(self, given: dict[str, object]) -> _Reading:
        faults, novelty, meaning = 0, 0, dict(given)
        for option in (each for each in self._arguments if each.name in given):
            text = str(given[option.name])
            if option.refers == "object":
                is_past = "after" in given or "at" in given
                meaning[option.name] = self._lookup.find(text, past=is_past)
                fits = bool(meaning[option.name])
            elif option.choices:
                fits = values.slug(text) in option.choices
            else:
                fits = is_readable(option, text)
            if not fits:
                is_dice = option.value_type.compound is Roll and re.match(r"[0-9]*d[0-9]", text)
                faults += 1 if is_dice else max(len(text.split()), 1)
            if option.refers == "holder" and name_key(text) not in self._holders:
                novelty += len(text.split())
        return _Reading(faults, novelty, len(self._lacking(given)), given, meaning)

    @cached_property
    def _holders(self) -> set[str]:
        ships = self._lookup.labels("ship") if self._spec.name in {"party", "rest"} else []
        return set(map(name_key, (*self._lookup.labels("holder"), *ships)))

    def _whole(self, lines: Iterable[_Line]) -> list[_Reading]:
        """Those readings of some lines that fit, lack nothing and have the fewest new names."""
        ways = (way for given, runs in lines for way in self._ways(given, list(filter(None, runs))))
        whole = [each for each in map(self._judged, ways) if not (each.faults or each.lacking)]
        fewest = min((each.novelty for each in whole), default=0)
        return [each for each in whole if each.novelty == fewest]

    def _slips(self, *, is_stray: bool) -> Iterator[_Line]:
        """The line as it would be if some words were meant for an option. These are never taken.

        They are the last word (`rest 8`, `earn 5 to Kara`), a count or a holder that comes first
        (`sell 2 rubies`, `earn Kara 5`), or the rest of a file's name (`-o my chronicle.html`).
        """
        given, runs, _ = self._scanned
        if not runs:
            return
        *earlier, last = runs
        for option in self._spec.options:
            name, word = option.name, last[-1]
            if name in given:
                is_cut = is_stray and option.refers == "file" and not option.argument
                for size in range(1, min(len(last), MAX_WORDS) + 1) if is_cut else ():
                    path = " ".join([str(given[name]), *last[:size]])
                    yield given | {name: path}, [*earlier, last[size:]]
                continue
            if is_stray and name == "qty" and is_readable(option, runs[0][0]):
                yield given | {name: runs[0][0]}, [runs[0][1:], *runs[1:]]
            if option.argument or not (is_stray or option.may_end_line):
                continue
            if option.flag:
                if f"--{word.lower()}" in option.flags:
                    yield given | {name: True}, [*earlier, last[:-1]]
            elif self._suits(option, word):
                is_named = bool(last[1:]) and last[-2].casefold() in option.aliases
                yield given | {name: word}, [*earlier, last[: -2 if is_named else -1]]
            elif is_stray and self._suits(option, runs[0][0]) and option.refers == "holder":
                yield given | {name: runs[0][0]}, [runs[0][1:], *runs[1:]]

    def _suits(self, option: OptionSpec, word: str) -> bool:
        """Whether a bare word is a likely value. A game's numbers are too many to tell apart."""
        is_likely = option.prominent and (option.scope != "game" or option.choices)
        if not (option.may_end_line or is_likely):
            return False
        if option.value_type.is_text:
            is_owner = option.refers == "holder" and option.name != "by"
            return is_owner and name_key(word) in self._holders
        return is_readable(option, word)

    def _undecided(self, readings: Sequence[dict[str, object]]) -> BadUsage:
        lines = [line_of(self._spec, each) for each in readings]
        typed = values.quoted(" ".join(word for run in self._scanned.runs for word in run))
        return BadUsage(
            f"`{self._spec.name}` cannot tell what {typed} means.",
            f"write {_either(lines)}.",
            "ambiguous" if lines[1:] else "invalid",
            field=self._arguments[0].name if self._arguments else None,
            candidates=lines,
        )

    def _members(self, words: list[str]) -> list[str]:
        """The names between commas if there are any; else each known holder, or single word."""
        if any("," in word and name_key(word) not in self._holders for word in words):
            return list(names.in_lists([" ".join(words)], self._holders))
        members = []
        while words:
            sizes = range(min(len(words), MAX_WORDS), 1, -1)
            size = next((n for n in sizes if name_key(" ".join(words[:n])) in self._holders), 1)
            members.append(" ".join(words[:size]))
            words = words[size:]
        return [each for each in members if each != "and"] or members


def _either(lines: Iterable[str]) -> str:
    return values.listed((f"`{line}`" for line in lines), "or")


def _runs_past_its_end(name: list[str]) -> bool:
    """Whether a name goes on with a number, although quotes or a wildcard have ended it."""
    return any(
        (" " in word or word[-1:] == "*") and after[:1].isdigit() for word, after in pairwise(name)
    )


def _divisions(runs: list[list[str]], most: int) -> Iterator[list[list[str]]]:
    """Each way to cut some runs of words into at most so many parts."""
    if not runs:
        yield []
    elif len(runs) <= most:
        first, *others = runs
        yield from ([first, *rest] for rest in _divisions(others, most - 1))
        for size in range(min(len(first) - 1, MAX_WORDS), 0, -1):
            later = _divisions([first[size:], *others], most - 1)
            yield from ([first[:size], *rest] for rest in later)
