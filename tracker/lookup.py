"""Finding a command, an object or a holder by its name, among what one actor may know."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property

from attrs import evolve, frozen

from events.errors import NoCampaign, Refusal, StorageFault, Unreadable
from projections.game_files import has_file
from projections.gm import GmReadModel
from projections.listing import Listing
from projections.read_model import ReadModel
from projections.transaction import Transaction
from tracker import policy
from tracker.commands import catalog
from tracker.commands.spec import Spec, keyword
from tracker.games import registry
from tracker.games.kit import AnyGame, as_game
from tracker.inputs import groups
from tracker.inputs.names import Candidates, matching_objects, ship_named
from tracker.inputs.options import checked
from tracker.inputs.value_types import LABEL
from tracker.request import Actor

_NUMBERED_END = re.compile(r"\w* [0-9]+$|\w*[0-9]$")
"""The part of a typed name that must be in the object's own, whichever holder it begins with."""
_ALIASES = {"hit": "attack"}


def command_name(typed: str) -> str:
    return _ALIASES.get(typed, typed)


def _questions() -> Mapping[str, Spec]:
    """They are loaded only when one is asked, since logging a hit is what a table waits for."""
    from tracker.questions.catalog import QUESTIONS

    return QUESTIONS


def listing(name: str, given: Mapping[str, object]) -> Spec | None:
    """The question that a command with nothing to write stands for, as `party` does."""
    named = {keyword(key) for key, value in given.items() if value is not None}
    is_bare = named <= {"dry_run", "seat"}
    if not (is_bare and name in catalog.COMMON and catalog.COMMON[name].arguments):
        return None
    from tracker.questions.catalog import LISTINGS

    return LISTINGS.get(name)


def question(name: str) -> Spec | None:
    """The question or upkeep of this name, without a game's options."""
    return None if name in catalog.COMMON else _questions().get(name)


@frozen  # its cached properties then take no lock, which could deadlock with the store's
class Lookup:
    """`begin` gives the transaction to read. It is called only if the campaign is needed."""

    actor: Actor
    _begin: Callable[[], Transaction]

    @cached_property
    def _tx(self) -> Transaction:
        return self._begin()

    @cached_property
    def model(self) -> ReadModel:
        if self.actor.is_gm:
            return GmReadModel.now(self._tx)
        from projections.players.read_model import PlayersReadModel

        return PlayersReadModel.now(self._tx)

    def game(self, after: object = None) -> AnyGame:
        """The game in force: now, or for the GM's entry with this `--after`."""
        if after is not None and self.actor.is_gm:
            return catalog.game_after(self._tx, after)
        return as_game(self.model.rules_in_force() if has_file(self._tx.rules) else self._tx.rules)

    @cached_property
    def _has_game(self) -> bool:
        try:
            self.game()
        except (NoCampaign, StorageFault, Unreadable):
            return False
        return True

    def at_seat(self, who: object) -> "Lookup":
        """The look-up of the seat that `--seat` names."""
        seat = Lookup(
            Actor(checked("--seat", LABEL, who), is_gm=False, has_seat=True), lambda: self._tx
        )
        return evolve(seat, actor=policy.seated(self.actor, seat.actor.name, seat.model))

    def commands(self) -> dict[str, Spec]:
        """All that the actor may ask for. Without a campaign to read, what every game has."""
        writing = catalog.commands(self.game()) if self._has_game else catalog.COMMON
        specs = (*writing.values(), *_questions().values())
        return {each.name: each for each in specs if policy.may_use(self.actor, each)}

    def command(self, name: str, given: Mapping[str, object]) -> Spec:
        """A command, with the options that it has for the `entry` and the `after` that are given.

        One that the actor may not use is refused before anything is said of those.
        """
        name, after = command_name(name), given.get("after")
        spec = catalog.COMMON[name] if name == "init" else question(name)
        if not (spec or self._has_game):
            self._in_any_game(name)  # a slip in the name is said before the campaign's fault
        if (spec := spec or catalog.commands(self.game()).get(name)) is None:
            raise catalog.not_in_game(self.game(), name, self.commands())
        policy.check(self.actor, spec, {})
        if name == "odds":
            from tracker.questions.catalog import odds

            return odds(self.game())
        if name == "amend" and given.get("entry") is not None:
            return catalog.amending_entry(self._tx, given["entry"])
        if name == "approve" and given.get("entry") is not None:
            from tracker.commands.proposals import approving

            return approving(self.model, given["entry"])
        if spec.kind == "story" and after is not None:
            return catalog.find(self.game(after), name)
        return spec

    def described(self, name: str, given: Mapping[str, object]) -> Spec:
        """A command as help and forms show it. Without a campaign, it is as some game has it."""
        if self._has_game:
            spec = self.command(name, given)
        elif (spec := self._in_any_game(name)).kind == "story" and spec.name in catalog.COMMON:
            note = "In a campaign, it has its game's own options too."
            spec = evolve(spec, help=f"{spec.help}\n\n{note}")
        return policy.offered(self.actor, spec)

    def _in_any_game(self, name: str) -> Spec:
        name, games = command_name(name), map(registry.load, registry.FOLDERS)
        own = (catalog.commands(game).get(name) for game in games)
        if found := catalog.COMMON.get(name) or question(name) or next(filter(None, own), None):
            return found
        raise catalog.no_command(name, self.commands())

    @cached_property
    def objects(self) -> list[Listing]:
        """Every object as it is now, removed ones included."""
        if self.actor.is_gm:
            return self._tx.listings()
        return [Listing.of(obj) for obj in self.model.current_objects()]

    def candidates(self, *, past: bool = False) -> Candidates:
        """What an object's name can mean: now, or at any time."""
        return Candidates(
            self.objects, self.model.past_names if past else None, own=self.actor.seat
        )

    def find(self, text: str, *, past: bool) -> list[int]:
        """The objects that a name or a group means; none if it would be refused."""
        if groups.is_group(text) or ":" in text:
            with suppress(Refusal):
                return list(groups.find_group(text, self.candidates(past=past), self.model.party))
            return []
        if self.actor.is_gm and not past:  # most lines are settled without reading every name
            if len(exact := self._tx.objects_named(text)) == 1:
                return [exact[0].id]
            if (end := _NUMBERED_END.search(text)) and not self._tx.has_name_with(end[0]):
                return []
        candidates = self.candidates(past=past)
        if ship := ship_named(text, candidates):
            return [part.id for part in ship.parts]
        found = matching_objects(text, candidates)
        return [] if len(found) > 1 else list(found)

    def labels(self, kind: str) -> list[str]:
        """The holders with the party, the ships, the rooms or the tags, each once."""
        labels: list[str | None] = [*self.model.party()] if kind == "holder" else []
        for obj in (each for each in self.objects if not each.removed):
            labels += groups.labels_of(obj, kind)
        return [each for each in dict.fromkeys(labels) if each]
