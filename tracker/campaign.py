"""The entry point of the library: a campaign, to write to and to ask.

What a writing command does not need is imported where it is used.
"""

from __future__ import annotations

import getpass
import io
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from copy import copy
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, BinaryIO, Self, cast

from attrs import evolve

from events import codec
from events.amendments import without
from events.errors import Refusal
from projections.game_files import has_file
from projections.players.store import PlayersStore
from projections.store import Store
from tracker import policy
from tracker.answers.written import Written
from tracker.commands import catalog
from tracker.commands.catalog import COMMON
from tracker.commands.spec import Command
from tracker.games import registry
from tracker.games.kit import as_game
from tracker.inputs import moments
from tracker.inputs.options import checked
from tracker.inputs.value_types import DAMAGE, LABEL, WHOLE
from tracker.inputs.words import split_line
from tracker.lines import reading
from tracker.lookup import Lookup, command_name, listing, question
from tracker.request import Actor, Request
from tracker.writer import Writer

if TYPE_CHECKING:
    from tracker.answers.asked import (
        Backup,
        Exported,
        Merged,
        News,
        Overview,
        Proposal,
        Restored,
        Suggestion,
        Throw,
        Verdict,
    )
    from tracker.answers.imports import Imported, ImportPlan
    from tracker.commands.context import Context
    from tracker.game import Game
    from tracker.inputs.import_options import ImportOptions
    from tracker.view import Ref, View
    from tracker.watcher import Watcher


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):  # a user id without a name, as in some containers
        return "GM"


def _now() -> datetime:
    return datetime.now(UTC)


class Campaign:
    """The campaign at a file's path or a `postgresql://` URL. Nothing is opened until it is used.

    Entries are signed by `author` (by default the login name) and timed by `clock`. A `seed` makes
    the dice repeatable. `progress(done, total)` is called during long jobs, and `waiting(location)`
    once another program has held things up for a second. Threads may share one campaign, and take
    turns. Whatever is refused raises `Refusal` and writes nothing.

    With `players`, it is a handle to give to players. It answers with only what they may see, and
    records only a `dispute`, which is signed as a player's. With a `seat`, it is such a handle for
    one member of the party, who can also act and propose. With `expected_id`, it refuses any
    campaign that has another `id`.
    """

    def __init__(  # noqa: PLR0913 - all but one are optional keywords
        self,
        location: str | os.PathLike[str],
        *,
        author: str | None = None,
        seed: int | str | None = None,
        clock: Callable[[], datetime] = _now,
        progress: Callable[[int, int], None] | None = None,
        waiting: Callable[[str], None] | None = None,
        players: bool = False,
        seat: str | None = None,
        expected_id: str | None = None,
    ) -> None:
        if not (where := os.fspath(location)) or "\0" in where:
            raise Refusal(
                "That is no place for a campaign.", "give a file's path or a URL.", "invalid"
            )
        players = players or seat is not None
        store = PlayersStore if players else Store
        self._store = store(where, registry.of_campaign, progress, waiting, expected_id)
        if seat is not None:
            self._actor = Actor(checked("SEAT", LABEL, seat), is_gm=False, has_seat=True)
        elif players:
            self._actor = Actor("a player", is_gm=False)
        else:
            self._actor = Actor(checked("AUTHOR", LABEL, author or _login()), is_gm=True)
        self._seed = None if seed is None else str(seed)
        self._clock = clock

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the database. The next use opens it again."""
        self._store.close()

    @property
    def location(self) -> str:
        """Where the campaign is, with any password left out."""
        return self._store.label

    @property
    def id(self) -> str:
        """Tells the campaign from any other. Its copies and backups have the same."""
        with self._store.connect("read") as connection:
            return self._store.open(connection).init.id

    @property
    def players(self) -> bool:
        """Whether this is a players' handle."""
        return not self._actor.is_gm

    @property
    def actor(self) -> Actor:
        """Who asks through this handle."""
        return self._actor

    def game(self, *, after: int | str | None = None) -> Game:
        """The game whose rules it follows: now, or for an entry that is recorded with `after`.

        Only a game file can differ from place to place, since `house-rule` can replace it.
        Players get the last that they were told of.
        """
        from tracker.game import public_game

        if not has_file(rules := self._store.rules()):
            return public_game(as_game(rules))
        with self._lookup() as lookup:
            return public_game(lookup.game(after))

    def answer(self, request: Request, /) -> Any:
        """Carry out any command or question, if this handle's actor may. Front ends call this."""
        name = command_name(request.name)
        if name == reading.HELP:
            with self._lookup() as lookup:
                return reading.help_on(reading.help_words(request.values), lookup)
        if seated := self._seated(name, request.values):
            return seated.answer(evolve(request, values=without(request.values, ["seat"])))
        if not (spec := question(name) or listing(name, request.values)):
            return self._writer().write(request)
        from tracker.questions import catalog as questions

        with self._lookup() as lookup:
            spec = lookup.command(name, request.values) if name == "odds" else spec
            if self._actor.has_seat:
                lookup.at_seat(self._actor.name)  # refused once they have left the party
        given = spec.named((), {} if name in COMMON else request.values)
        policy.check(self._actor, spec, given)
        return questions.question(spec, given).answer_request(self, request)

    def record(self, command: str, /, *arguments: object, **given: object) -> Written:
        """Carry out a writing command: `record("attack", "door", "2d6+3", by="Ranger")`.

        Arguments and options are those of `wreck COMMAND --help`, with `_` for `-` and after a
        Python keyword (`with_`). Values are text or numbers, lists for repeated options, and
        `True` or `False` for flags. `record("init", NAME, game=GAME)` starts the campaign.
        """
        if seated := self._seated(command, given):
            return seated.record(command, *arguments, **without(given, ["seat"]))
        request = Request(command, given)
        return self._writer().write(request, arguments, paths=self._actor.is_gm)

    def _seated(self, name: str, given: Mapping[str, object]) -> Self | None:
        """A handle for the seat that a request names, unless `seat` is an option of the game's."""
        if given.get("seat") is None:
            return None
        with self._lookup() as lookup:
            own = catalog.commands(lookup.game()).get(command_name(name))
            if own and not own.option("seat").shared:
                return None
            seated = copy(self)
            seated._actor = lookup.at_seat(given["seat"]).actor  # noqa: SLF001 - of this class
        return seated

    def proposals(self) -> list[Proposal]:
        """The proposals that wait for the GM. A seat gets its own."""
        from tracker.seats.answers import open_proposals

        with self._store.read() as tx:
            model = Lookup(self._actor, lambda: tx).model
            return open_proposals(model, self._writer().context(tx))

    def find_seat(self, who: str) -> str:
        """The name of a seat that this actor may take, as the party spells it."""
        with self._lookup() as lookup:
            return lookup.at_seat(who).actor.name

    def absences(self) -> dict[str, int]:
        """For each seat, the last entry that left it out of the party, or 0."""
        from tracker.seats.answers import absences

        with self._store.read() as tx:
            return absences(tx)

    def news(self, since: int) -> list[News]:
        """For a seat: the hits on its gear after an entry, and the GM's answers to its own."""
        from tracker.seats.answers import news

        with self._store.read() as tx:
            return list(news(tx, self._actor, checked("SINCE", WHOLE, since)))

    def read(self, line: str | Sequence[str], /, *, paths: bool = False) -> Request:
        """The request that a typed line means, or its words as a shell has split them.

        Only with `paths` can the line name a file on this computer.
        """
        words = split_line(line) if isinstance(line, str) else line
        with self._lookup() as lookup:
            request = reading.read(words, lookup, paths=paths)
        return evolve(request, line=line) if isinstance(line, str) else request

    def recall(self, line: str, key: str) -> Written | None:
        """The answer of the `Request` with this `line` and `key`, if it has been written.

        Ask before you `read` a line that may be a repeat, since its names may mean otherwise now.
        """
        from tracker.repeats import recall

        with self._store.read() as tx:
            return recall(tx, self._actor, key, line, Written)

    def commands(self) -> Mapping[str, Command]:
        """Every command and question that this handle's actor may use, by name."""
        with self._lookup() as lookup:
            return lookup.commands()

    def command(self, name: str, /, **given: object) -> Command:
        """One of those, with the options that the actor may give it.

        They depend on the `entry` of `amend` and, where a game file was replaced, on `after`.
        """
        with self._lookup() as lookup:
            return lookup.described(name, given)

    def amendment(self, entry: int | str) -> Command:
        """`amend` as it applies to one entry, with the options that can be corrected."""
        return self.command("amend", entry=entry)

    def suggest(self, command: str, option: str, prefix: str = "") -> list[Suggestion]:
        """The values of a command's option that fit what has been typed of it."""
        from tracker.completion import suggest

        with self._lookup() as lookup:
            spec = lookup.described(command, {})
            return suggest(lookup, spec, spec.option(option), prefix)

    def complete(self, words: Sequence[str], /) -> list[Suggestion]:
        """The words that could take the place of an unfinished line's last."""
        from tracker.lines.completion import complete

        with self._lookup() as lookup:
            return complete(words, lookup)

    @contextmanager
    def _lookup(self) -> Iterator[Lookup]:
        with ExitStack() as stack, codec.exact():
            yield Lookup(self._actor, lambda: stack.enter_context(self._store.read()))

    def _writer(self) -> Writer:
        return Writer(self._store, self._actor, self._seed, self._clock)

    def _require_gm(self, command: str) -> None:
        if self.players:
            raise policy.only_for_the_gm(self._actor, f"`{command}`")

    @contextmanager
    def snapshot(self, *, based_on: str | None = None) -> Iterator[None]:
        """Answer all questions in a `with` block from one state, whatever is written meanwhile.

        `based_on` is as in a `Request`.
        """
        with self._store.snapshot(), self._store.read() as tx:
            if based_on is not None:
                moments.check_stamp(tx, based_on, players=self.players)
            yield

    def transaction(self) -> AbstractContextManager[None]:
        """Make all that is recorded in a `with` block one transaction: all of it or none.

        A refusal that is caught inside the block takes back only its own command. Other writers
        wait until the block ends, so keep it short. An export to a path is written at the commit.
        """
        return self._store.transaction()

    def view(
        self,
        at: Ref | None = None,
        *,
        corrected: bool = False,
        by_place: bool = False,
        players: bool = False,
    ) -> View:
        """The campaign now, or after `at`: an entry's number, `"session:3"` or a date.

        The past is what the table saw then or, `corrected`, what today's story says of then.
        `by_place` stops today's story where that entry stands in it, which `--after` may have set.
        With `players`, all that is hidden or secret is left out.
        """
        from tracker.players import PlayersView
        from tracker.view import View

        if self.players:
            seat = self._actor.seat
            return PlayersView(
                self._store, at, corrected, players=True, seat=seat, by_place=by_place
            )
        return View(self._store, at, corrected, players, by_place=by_place)

    def watch(self) -> Watcher:
        """Start to watch for changes that this handle may see, whoever writes them."""
        from tracker.watcher import Watcher

        return Watcher(self._store, players=self.players)

    def roll(self, notation: int | str, /) -> Throw:
        """Roll dice without logging them. The campaign need not exist."""
        from tracker.reports.throw import throw

        return throw(checked("DICE", DAMAGE, notation), self._seed)

    def export(
        self,
        form: str,
        /,
        to: str | os.PathLike[str] | BinaryIO,
        *,
        session: int | None = None,
        players: bool | None = None,
        force: bool = False,
    ) -> Exported:
        """Write the history, in one of `EXPORT_FORMATS`, to a path or a binary stream.

        `obsidian` takes a folder's path. Every format but `jsonl` is the players' edition, unless
        `players` is false. Only `force` replaces anything, and never a campaign or a backup.
        """
        from tracker.exporters import export

        players = self.players or players
        return export(self._store, form, to, session=session, players=players, force=force)

    def import_file(
        self,
        source: str | os.PathLike[str] | BinaryIO,
        /,
        *,
        key: str | None = None,
        based_on: str | None = None,
        seed: str | None = None,
        **given: object,
    ) -> Imported:
        """Start this campaign from a `jsonl` history, or add the objects that a file lists.

        The import is all or nothing. `key`, `based_on` and `seed` are as in a `Request`. The other
        keywords are the options of `wreck import`, and `columns` maps headers to options of `add`.
        """
        from tracker.answers.imports import Imported
        from tracker.importers import import_file
        from tracker.repeats import once

        options = self._import_options(given)

        def in_transaction(data: bytes, write: Callable[[Context], Imported]) -> Imported:
            with self._store.write(dry_run=options.dry_run) as tx:

                def carry_out() -> Imported:
                    if based_on is not None:
                        moments.check_stamp(tx, based_on, players=False)
                    return write(self._writer().context(tx, seed))

                if key is None or options.dry_run:
                    return carry_out()
                request = Request("import", {**given, "file": io.BytesIO(data)}, key=key)
                return once(tx, self._actor, request, carry_out, Imported)

        is_guarded = (key, based_on) != (None, None)
        with codec.exact():
            return import_file(self._store, source, options, in_transaction, is_guarded=is_guarded)

    def plan_import(
        self, source: str | os.PathLike[str] | BinaryIO, /, **given: object
    ) -> ImportPlan:
        """What `import_file` would do, and what it has to ask. Nothing is written."""
        from tracker.importers import plan_import

        options = self._import_options(given)
        with codec.exact(), self._store.read() as tx:
            return plan_import(self._writer().context(tx), source, options)

    def _import_options(self, given: Mapping[str, Any]) -> ImportOptions:
        from tracker.questions import catalog as questions

        self._require_gm("import")
        values = {**given, "file": ""}
        if columns := values.pop("columns", None):
            values["column"] = [f"{header}={name}" for header, name in columns.items()]
        return cast("ImportOptions", questions.question(questions.QUESTIONS["import"], values))

    def backup(self, to: str | os.PathLike[str] | None = None) -> Backup:
        """Make a verified copy, as a new campaign file. Others may write meanwhile.

        It gets a dated name in the folder `to`, or beside the campaign if `to` is not given.
        """
        from tracker.history.backups import backup

        self._require_gm("backup")
        path = os.fspath(to) if isinstance(to, os.PathLike) else to
        return backup(self._store, path, self._clock().astimezone().date())

    def restore(
        self,
        backup: str | os.PathLike[str] | BinaryIO,
        /,
        *,
        dry_run: bool = False,
        set_aside: bool = False,
    ) -> Restored:
        """Verify a copy or a history, and put it in the campaign's place.

        A file that is there is set aside. On PostgreSQL the schema must be empty, unless
        `set_aside` lets its tables be moved to a new one. A `dry_run` only verifies.
        """
        from tracker.history.backups import restore

        self._require_gm("restore")
        source = os.fspath(backup) if isinstance(backup, os.PathLike) else backup
        today = self._clock().astimezone().date()
        return restore(self._store, source, today, dry_run=dry_run, set_aside=set_aside)

    def merge(
        self,
        other: str | os.PathLike[str] | BinaryIO,
        /,
        *,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> Merged:
        """Append the entries that only another copy of this campaign has, all of them or none.

        `other` is a campaign or a `jsonl` history, as a path, a URL or a stream. It is only read.
        """
        from tracker.history.merge import merge

        self._require_gm("merge")
        other = os.fspath(other) if isinstance(other, os.PathLike) else other
        return merge(self._store, other, author=self._actor.name, dry_run=dry_run, expect=expect)

    def verify(self, head: str | None = None) -> Verdict:
        """Check the hash chain, that `head` is in it, and the tables against a fresh replay.

        Tables that are missing or outdated are rebuilt.
        """
        from tracker.history.verdict import verdict

        self._require_gm("verify")
        return verdict(self._store, None if head is None else checked("HEAD", LABEL, head).lower())

    def rebuild(self) -> Overview:
        """Drop the projection tables and make them again from the log."""
        self._require_gm("rebuild")
        self._store.rebuild()
        return self.view().overview()
