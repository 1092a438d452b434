"""The way in: a campaign, to write to and to ask."""

import getpass
import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any, BinaryIO, Self

from events import codec, log
from events.errors import BadUsage, Refusal
from projections.store import Store
from tracker.answers import Exported, Imported, Overview, Throw, Verdict, Written
from tracker.commands import amend, catalog, execute
from tracker.commands.catalog import Command
from tracker.commands.context import Hand
from tracker.game import Game
from tracker.games import registry
from tracker.inputs import options
from tracker.view import Ref, View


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
    the dice repeatable. `progress(done, total)` is called during long jobs. Threads may share one
    campaign, and take turns. Whatever is refused raises `Refusal` and writes nothing.
    """

    def __init__(
        self,
        location: str | os.PathLike[str],
        *,
        author: str | None = None,
        seed: int | str | None = None,
        clock: Callable[[], datetime] = _now,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        if not (where := os.fspath(location)) or "\0" in where:
            raise Refusal("That is no place for a campaign.", "give a file's path or a URL.")
        self._store = Store(where, registry.load, progress)
        signature = options.checked("author", options.LABEL, author or _login())
        self._hand = Hand(signature, None if seed is None else str(seed), clock)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the database. The next use opens it again."""
        self._store.close()

    @property
    def location(self) -> str:
        """Where the campaign is, with any password left out."""
        return self._store.label

    def game(self) -> Game:
        """The game whose rules it follows."""
        return Game.named(self._store.game().name)

    def record(self, command: str, /, *arguments: Any, **given: Any) -> Written:
        """Carry out a writing command: `record("attack", "door", "2d6+3", by="Ranger")`.

        Arguments and options are those of `wreck COMMAND --help`, with `_` for `-` and after a
        Python keyword (`with_`). Values are text or numbers, lists for repeated options, and
        `True` or `False` for flags. `record("init", NAME, game=GAME)` starts the campaign.
        """
        if command == "init":
            bound = catalog.bind(catalog.INIT, arguments, given)
            return execute.begin(self._store, self._hand, bound)
        dry_run = any(catalog.keyword(key) == "dry_run" and v is True for key, v in given.items())
        with self._store.writing(dry_run=dry_run) as tx:
            game = registry.load(tx.game.name)
            described = catalog.find(game, command)
            if command == "amend":
                number = arguments[0] if arguments else given.get("entry")
                if number is None:
                    raise BadUsage("`amend` needs ENTRY.", f"write it as in `{described.example}`.")
                row = amend.amendable(tx, options.checked("entry", catalog.ENTRY, number))
                described = catalog.amending(game, row.type)
            bound = catalog.bind(described, arguments, given)
            written = execute.record(tx, self._hand, described, bound)
        return execute.unnumbered(written) if dry_run else written

    def amendment(self, entry: int) -> Command:
        """`amend` as it applies to one entry, with the options that can be corrected."""
        with self._store.reading() as tx:
            row = amend.amendable(tx, options.checked("entry", catalog.ENTRY, entry))
            return catalog.amending(registry.load(tx.game.name), row.type)

    def transaction(self) -> AbstractContextManager[None]:
        """Make all that is recorded in a `with` block land together, or not at all.

        A refusal that is caught inside the block takes back only its own command. Other writers
        wait until the block ends, so keep it short.
        """
        return self._store.together()

    def view(
        self, at: Ref | None = None, *, corrected: bool = False, players: bool = False
    ) -> View:
        """The campaign now, or after `at`: an entry's number, `"session:3"` or a date.

        The past is what the table saw then or, `corrected`, what today's story says of then.
        With `players`, all that is hidden or secret is left out.
        """
        return View(self._store, at, corrected, players)

    def roll(self, notation: int | str, /) -> Throw:
        """Roll dice without logging them. The campaign need not exist."""
        from tracker.reports.chances import mean

        parsed = options.checked("dice", options.DAMAGE, notation)
        rolled, average = parsed.roll(self._hand.dice(0)), mean(parsed)
        low, high = (max(bound, 0) for bound in parsed.bounds())
        return Throw(
            dice=parsed.text,
            total=rolled.total,
            faces=rolled.faces,
            min=low,
            max=high,
            mean=None if average is None else float(average),
        )

    def export(
        self,
        form: str,
        /,
        to: str | os.PathLike[str] | BinaryIO,
        *,
        session: int | None = None,
        players: bool | None = None,
    ) -> Exported:
        """Write the history, in one of `EXPORT_FORMATS`, to a path or a binary stream.

        `obsidian` takes a folder's path. Unless `players` is given, `discord` is for the players
        and the others are for the GM.
        """
        from tracker.exporters import export

        return export(self._store, form, to, session=session, players=players)

    def import_file(
        self,
        source: str | os.PathLike[str] | BinaryIO,
        /,
        *,
        note: str | None = None,
        secret: bool = False,
        dry_run: bool = False,
        expect: int | None = None,
    ) -> Imported:
        """Start this campaign from a `jsonl` history, or add a spreadsheet's or Foundry's objects.

        The format is told from the content. All of the file lands, or none of it.
        """
        from tracker.importers import import_file

        steering = {"note": note, "secret": secret, "dry_run": dry_run, "expect": expect}
        with codec.exact():
            return import_file(self._store, self._hand, source, steering)

    def verify(self, head: str | None = None) -> Verdict:
        """Check the hash chain, that `head` is in it, and the tables against a fresh replay."""
        from projections import tables, verify

        known = None if head is None else options.checked("head", options.LABEL, head).lower()
        with self._store.connect("read") as connection:
            log.require(connection, self.location)
            last, reached = log.head(connection), tables.reached(connection)
            fault = verify.check_chain(connection, known, reached or 0)
            faults = [fault] if fault else []
            if not fault and reached is not None:
                game = self._store.tx(connection).game
                faults = verify.check_tables(connection, game, self._store.progress)
        if not fault and reached is None:  # tables that are missing or outdated are made afresh
            self.view().overview()
        return Verdict(
            ok=not faults,
            entries=last.number,
            head=last.hash,
            entry=faults[0].entry if faults else None,
            faults=[each.text for each in faults],
            hint=faults[0].hint if faults else None,
        )

    def rebuild(self) -> Overview:
        """Drop the projection tables and make them again from the log."""
        self._store.rebuild()
        return self.view().overview()
