"""Checking the types, ranges and references of each entry of a log that comes from elsewhere.

Anyone can compute a hash chain, so a valid chain says nothing of what the entries hold. Replay and
the database drivers trust the log, and foreign entries get in only through here.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from math import isfinite

from attrs import evolve

from events import codec, log, model
from events.amendments import amend, without
from events.errors import Refusal, Unreadable
from events.model import Event, Fields, LogEntry
from events.references import ReferenceChecker
from projections.coins import rounded
from projections.game_fields import read_options
from projections.game_files import FileRules, NotInFile, has_file
from tracker.commands import catalog
from tracker.commands.spec import CommandSpec
from tracker.games import registry
from tracker.games.kit import as_game
from tracker.inputs import moments, values

_DEPTH = 10
_NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class _Invalid(Exception):
    """Its text finishes the sentence "Entry #N cannot be read: ..."."""


def validated(entries: Iterable[log.StoredEntry]) -> Iterator[log.StoredEntry]:
    """A log's entries in order. Raises `Unreadable` at the first that is invalid."""
    validator = None
    for stored in entries:
        validator = validator or _Validator(log.decode_init(stored.text))
        validator.validate(stored)
        yield stored


class _Validator:
    def __init__(self, init: model.Init) -> None:
        self._game = registry.of_campaign(init)
        self._files = _EarlierFiles(self._game) if has_file(self._game) else None
        self._commands = catalog.commands(self._game)
        self._references = ReferenceChecker()
        self._shapes: list[str] = []
        """For each entry, its key in `_samples`."""
        self._samples: dict[str, Event] = {}
        """The last event of each command, and the last that put a game file in force."""
        self._batch = 1
        scopes = {"event"} if self._files else {"event", "game"}  # `_files` has a file's options
        self._stored_options = {
            name: {each.name: each for each in spec.options if each.scope in scopes}
            for name, spec in self._commands.items()
        }

    def validate(self, stored: log.StoredEntry) -> None:
        entry = codec.decode(stored.number, stored.text)
        try:
            data = codec.parse(stored.number, stored.text)
            _check_data(data.pop("result", None), 2**63 - 1)
            _check_data(_without_game_file(entry.event, data), values.LIMIT)
            _check_time(entry.time)
            spec = self._spec(entry.event)
            self._references.check(entry)
            self._check_position(entry)
            if isinstance(entry.event, model.Amend):
                self._check_amendment(entry.number, entry.event)
            elif isinstance(entry.event, model.Story):
                self._check_story(entry.number, entry.event, data["event"])
        except _Invalid as invalid:
            raise codec.unreadable(entry.number, str(invalid)) from None
        shape = f"{type(entry.event).__name__} {spec.name}"
        self._shapes.append(shape)
        self._samples[shape], self._batch = entry.event, entry.batch

    def _spec(self, event: Event) -> CommandSpec:
        if isinstance(event, model.Visibility):
            return self._commands[event.type.removesuffix("-entry")]
        spec = self._commands.get(event.name if isinstance(event, model.Propose) else event.command)
        if spec is None or not isinstance(event, spec.event | model.Propose):
            raise _Invalid(f"this game has no such command as {values.quoted(event.command)}.")
        return spec

    def _check_position(self, entry: LogEntry) -> None:
        event = entry.event
        if entry.batch not in {entry.number, self._batch}:
            raise _Invalid(f"it cannot belong to the batch of #{entry.batch}.")
        if isinstance(event, model.Session) and (event.number < 1 or entry.after is not None):
            raise _Invalid("no session has a number below 1, or is backdated.")

    def _check_amendment(self, number: int, event: model.Amend) -> None:
        """Apply it to the latest event of its target's command: replay skips it if cancelled."""
        if not isinstance(event.fields.get("game", {}), dict) or "verb" in event.fields:
            raise _Invalid("its fields are not those of an amendment.")
        sample = self._samples[self._shapes[event.target - 1]]
        self._check_unset(sample.command, event.unset)
        try:
            changed = amend(sample, event)
        except Unreadable as error:
            raise _Invalid(error.error) from None
        self._check_story(number, changed, event.fields)

    def _check_story(self, number: int, event: Event, data: Fields) -> None:
        """Read the game's fields, and check each number against the range of its option."""
        if self._files:
            self._files.check(number, event)
        else:
            read_options(self._game, number, event)
        if isinstance(event, model.Attack) and event.amount < 0:
            raise _Invalid("its damage is negative.")
        if isinstance(event, model.Set):
            self._check_unset(event.command, event.unset)
        options = self._stored_options[event.command]
        for key, value in (data if self._files else data | data.get("game", {})).items():
            if key in options and not options[key].refers and _is_number(value):
                try:
                    is_of_a_piece = key == "value" and isinstance(event, model.Add | model.Set)
                    options[key].read(rounded(Decimal(value)) if is_of_a_piece else value)
                except Refusal as refusal:
                    raise _Invalid(refusal.error) from None
        if isinstance(name := data.get("name"), str) and not name.strip():
            raise _Invalid("its name is empty.")

    def _check_unset(self, command: str, names: tuple[str, ...]) -> None:
        """A `give` or a `put` may clear what a `set` may, such as a container or a holder."""
        source = "set" if command in {"give", "put"} else command
        for name in names:
            is_of_a_file = self._files and self._files.has_option(source, name)
            if name not in self._stored_options[source] and not is_of_a_file:
                raise _Invalid(f"it unsets {values.quoted(name)}, which `{command}` does not have.")


class _EarlierFiles:
    """The game files of a log so far.

    Corrections decide which file is in force at an entry. But each of its options was written
    under one of these, or else the history was altered.
    """

    def __init__(self, first: FileRules) -> None:
        self._files = {first.digest: first}
        self._first = first

    def check(self, number: int, event: Event) -> None:
        """Raise `Unreadable` unless each of the event's options fits a file. Note a new file."""
        refusal = self._refusal(number, event)
        if isinstance(event, model.FileChange):
            new = self._first.replacement(event)
            self._files[new.digest] = new
        if refusal is None:
            return
        options: Fields = getattr(event, "game", {})
        singly = [evolve(event, game={name: value}) for name, value in options.items()]  # type: ignore[call-arg]
        for each in singly or [event]:  # amendments under different files may have mixed them
            if refusal := self._refusal(number, each):
                raise codec.unreadable(number, refusal.error)

    def _refusal(self, number: int, event: Event) -> NotInFile | None:
        """`None` if some file takes an event, and else the refusal of the oldest."""
        refusal = None
        for rules in reversed(self._files.values()):
            try:
                read_options(rules, number, event)
            except NotInFile as error:
                refusal = error
            else:
                return None
        return refusal

    def has_option(self, command: str, name: str) -> bool:
        specs = (catalog.commands(as_game(rules))[command] for rules in self._files.values())
        return any(each.name == name and each.scope == "game" for s in specs for each in s.options)


def _without_game_file(event: Event, data: Fields) -> Fields:
    """An entry less the text of any game file, which is checked as one and has its own limits."""
    stored: Fields = data["event"]
    if isinstance(event, model.Amend):
        return data | {"event": stored | {"fields": without(event.fields, ["file"])}}
    return data | {"event": without(stored, ["file"])}


def _is_number(value: object) -> bool:
    return type(value) is int or (type(value) is str and bool(_NUMERAL.fullmatch(value)))


def _check_data(value: object, largest: int, depth: int = 0) -> None:
    """Refuse what a database or a terminal could not take, wherever in the entry it is."""
    if type(value) is str:
        if NOT_TEXT.search(value):
            raise _Invalid(f"{values.quoted(value)} holds something that is not text.")
        if len(value) > 2 * values.TEXT_LENGTH:
            raise _Invalid(f"it holds a text of {len(value):,} characters.")
    elif isinstance(value, int | float):
        if abs(value) > largest or not isfinite(value):
            raise _Invalid(f"it holds a number beyond {largest:,}.")
    elif isinstance(value, dict | list):
        if depth > _DEPTH:
            raise _Invalid("it is nested too deeply.")
        for each in ("".join(value), *value.values()) if isinstance(value, dict) else value:
            _check_data(each, largest, depth + 1)


def _check_time(text: str) -> None:
    """Require a UTC time in the years 2 to 9998: outside them, local time can overflow."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        if 1 < moment.year < 9999 and moments.timestamp(moment) == text:
            return
    raise _Invalid(f"{values.quoted(text)} is not a time such as 2026-03-14T19:30:00Z.")
