"""Whether a history's entries are ones that a command could have written.

Anyone can compute a hash chain, so a sound chain says nothing of what it carries. Replay and the
database drivers trust the log, and this is the door to it. Which entries a correction may point
to is checked by every rebuild, and not again here.
"""

import re
from contextlib import suppress
from datetime import datetime
from functools import cache
from math import isfinite
from typing import Any

from events import codec, log, model
from events.errors import Refusal, Unreadable
from events.model import Entry, Event, Fields
from projections import moves, places
from tracker.commands import catalog
from tracker.commands.catalog import Command
from tracker.games import registry
from tracker.inputs import names, options, values
from tracker.inputs.options import Option

_DEPTH = 10
_NUMERAL = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class _Nonsense(Exception):
    """Its text finishes the sentence "Entry #N cannot be read: ..."."""


class HistoryValidator:
    """Takes a log's links in order, and raises `Unreadable` at the first that makes no sense."""

    def __init__(self, game: str) -> None:
        self._game = registry.load(game)
        self._commands = catalog.commands(self._game)
        self._written_by: list[Command] = []
        self._samples: dict[str, Event] = {}
        self._batch = 1

    def validate(self, link: log.StoredEntry) -> None:
        entry = codec.decode(link.number, link.text)
        try:
            stored = codec.parse(link.number, link.text)
            _check_data(stored.pop("result", None), 2**63 - 1)
            _check_data(stored, values.LIMIT)
            _check_time(entry.time)
            command = self._command(entry.event)
            self._check_references(entry)
            if isinstance(entry.event, model.Amend):
                self._check_amendment(entry.number, entry.event)
            elif isinstance(entry.event, model.Story):
                self._check_story(entry.number, entry.event, stored["event"])
        except _Nonsense as nonsense:
            raise codec.unreadable(entry.number, str(nonsense)) from None
        self._written_by.append(command)
        self._samples[command.name], self._batch = entry.event, entry.batch

    def _command(self, event: Event) -> Command:
        command = self._commands.get(event.command)
        if command is None or catalog.event_of(command) is not type(event):
            raise _Nonsense(f"this game has no such command as {values.quoted(event.command)}.")
        return command

    def _require(self, number: object, cls: type[Event], role: str) -> Command:
        """The command that wrote an earlier entry, which must be of this class."""
        if type(number) is int and 0 < number <= len(self._written_by):
            command = self._written_by[number - 1]
            if issubclass(catalog.event_of(command), cls):
                return command
        raise _Nonsense(f"it refers to #{number}, which is not an earlier {role}.")

    def _check_references(self, entry: Entry) -> None:
        event = entry.event
        if entry.batch not in {entry.number, self._batch}:
            raise _Nonsense(f"it cannot belong to the batch of #{entry.batch}.")
        if entry.settles is not None or isinstance(event, model.Resolve):
            self._require(entry.settles or 0, model.Dispute, "dispute")
        if isinstance(event, model.ObjectEvent):
            self._require(event.object, model.Add, "`add`")
        if isinstance(event, model.Rewind):
            self._require(event.to, Event, "entry")
        if isinstance(event, model.Cancel) and len(set(event.targets)) < len(event.targets):
            raise _Nonsense("it cancels an entry twice.")
        if isinstance(event, model.Session) and (event.number < 1 or entry.after is not None):
            raise _Nonsense("no session can start so.")

    def _check_amendment(self, number: int, event: model.Amend) -> None:
        """Try it on an entry like its target, since replay passes over one that was cancelled."""
        command = self._require(event.target, model.Story, "story entry")
        sample: Any = self._samples[command.name]
        if not isinstance(event.fields.get("game", {}), dict) or "verb" in event.fields:
            raise _Nonsense("its fields are not those of an amendment.")
        try:
            changed = moves.amended(sample, [event])
        except Unreadable as error:
            raise _Nonsense(error.error) from None
        if "object" in event.fields:
            self._require(event.fields["object"], model.Add, "`add`")
        self._check_story(number, changed, event.fields)

    def _check_story(self, number: int, event: model.Story, stored: Fields) -> None:
        """Read what is the game's, and hold each number to the range of its option."""
        moves.prepare(self._game, number, places.of(number), event)
        if isinstance(event, model.Attack) and event.amount < 0:
            raise _Nonsense("its damage is negative.")
        described = _options(event.command, self._game.name)
        for key, value in (stored | stored.get("game", {})).items():
            if key in described and _is_number(value):
                try:
                    options.read(described[key], value)
                except Refusal as refusal:
                    raise _Nonsense(refusal.error) from None
        if isinstance(name := stored.get("name"), str) and not name.strip():
            raise _Nonsense("its name is empty.")


@cache
def _options(command: str, game: str) -> dict[str, Option]:
    described = catalog.commands(registry.load(game))[command].options
    stored = (each for each in described if options.scope_of(each) != "command")
    return {each.name: each for each in stored if not each.refers}


def _is_number(value: object) -> bool:
    return type(value) is int or (type(value) is str and bool(_NUMERAL.fullmatch(value)))


def _check_data(value: object, largest: int, depth: int = 0) -> None:
    """Refuse what a database or a terminal would choke on, wherever in the entry it is."""
    if type(value) is str:
        if _NOT_TEXT.search(value):
            raise _Nonsense(f"{values.quoted(value)} holds something that is not text.")
        if len(value) > 2 * values.TEXT_LENGTH:
            raise _Nonsense(f"it holds a text of {len(value):,} characters.")
    elif isinstance(value, int | float):
        if abs(value) > largest or not isfinite(value):
            raise _Nonsense(f"it holds a number beyond {largest:,}.")
    elif isinstance(value, dict | list):
        if depth > _DEPTH:
            raise _Nonsense("it is nested too deeply.")
        for each in ("".join(value), *value.values()) if isinstance(value, dict) else value:
            _check_data(each, largest, depth + 1)


def _check_time(text: str) -> None:
    """The first and last years are left out, since no local time can be made of their ends."""
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        if 1 < moment.year < 9999 and names.timestamp(moment) == text:
            return
    raise _Nonsense(f"{values.quoted(text)} is not a time such as 2026-03-14T19:30:00Z.")
