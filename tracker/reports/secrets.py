"""What the GM is told about how much of a command the players get."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from events import log
from events.model import Add, Amend, Attack, HideEntry, Note, Reveal, RevealEntry, Set, Words
from projections.append import Changes
from projections.gm import GmReadModel
from projections.names import name_key
from projections.payments import payments
from projections.players.disclosure import Concealment, Today
from projections.players.read_model import PlayersReadModel
from projections.replay import AnyApplied
from projections.ruleset import AnyObjectState
from projections.transaction import Transaction
from projections.words import given_fields, mentions, stem, words_of
from tracker.commands.withholding import UnknownNames
from tracker.inputs.values import listed, numbered
from tracker.reports.narration import Narrator

_NOUNS: dict[Words, str] = {
    "by": "--by",
    "with": "--with",
    "labels": "the dice labels",
    "note": "the note",
    "title": "the title",
    "text": "the text",
}


def warnings(tx: Transaction, batch: Sequence[AnyApplied], changes: Changes) -> Iterator[str]:
    yield from on_withheld(tx, batch)
    yield from _on_open_mentions(tx, changes)
    yield from _on_visibility(tx, batch[0])
    yield from _on_outdated_knowledge(tx, batch)
    yield from _on_unseen_history(tx, batch)


def on_withheld(tx: Transaction, batch: Iterable[AnyApplied]) -> Iterator[str]:
    """A warning for the words that players would get, but for the names in them."""
    if not (suspects := {each.entry.number: each for each in batch if each.entry.withheld}):
        return
    today = Today(tx)
    seen = {each.entry.number for each in PlayersReadModel.now(tx).select(suspects)}
    withheld = [
        (number, each)
        for number, applied in suspects.items()
        if number in seen or isinstance(applied.event, Note | Amend)  # which may have nothing left
        for each in applied.entry.withheld
        if today.is_kept_back(each)
        if each.words == "note" or not (isinstance(applied.event, Attack) and applied.event.unseen)
    ]
    if withheld:
        narrator, numbers = Narrator(GmReadModel(tx)), sorted({number for number, _ in withheld})
        words = listed(dict.fromkeys(_NOUNS[each.words] for _, each in withheld))
        names = listed(dict.fromkeys(e.shared or narrator.name(e.object) for _, e in withheld))
        how = f"reveal --entry {numbers[0]}" + " --all" * (len(numbers) > 1)
        yield (
            f"Withheld from the players, who do not know of {names}: {words}."
            f" To show them anyway, use `{how}`, or --aloud as you log it."
        )


def _on_open_mentions(tx: Transaction, changes: Changes) -> Iterator[str]:
    """A warning that lists the open entries which name an object that was just concealed."""
    concealed = {
        new.id
        for old, new in changes.objects.values()
        if old
        and new
        and not old.hidden
        and (new.hidden or (new.appears_as and not old.appears_as))
    }
    if concealed:
        unknown = UnknownNames(tx, {})
        names = {each.name for each in unknown.concealed() if each.object in concealed}
        found = _open_mentions(tx, names, lambda told: words_of(told.entry).values())
        yield from _still_readable(
            {n: each for n, each in found.items() if not unknown.is_known(n)}
        )


def _open_mentions(
    tx: Transaction, names: Iterable[str], texts_of: Callable[[AnyApplied], Iterable[str]]
) -> dict[str, list[int]]:
    """By name, the entries that players see and whose texts have it."""
    stems = {name: stem(name) for name in names}
    wanted = set(stems.values())
    suspects = [
        stored.number
        for stored in log.read(tx.connection)
        if (text := name_key(stored.text)) and any(each in text for each in wanted)
    ]
    found: dict[str, list[int]] = {}
    for told in PlayersReadModel.now(tx).select(suspects, only=()):
        for text in texts_of(told):
            for name in (name for name in stems if mentions(text, name)):
                found.setdefault(name, []).append(told.entry.number)
    return found


def _still_readable(found: Mapping[str, Sequence[int]]) -> Iterator[str]:
    if numbers := sorted({number for each in found.values() for number in each}):
        yield (
            f"Players can still read of {listed(sorted(found))} in {numbered(numbers)}."
            f" To take an entry back, use `hide --entry {numbers[0]}`."
        )


def _on_visibility(tx: Transaction, applied: AnyApplied) -> Iterator[str]:
    """A warning if players get less of a revealed entry, or more of a hidden one, than it says."""
    if not isinstance(event := applied.event, HideEntry | RevealEntry):
        return
    truth = GmReadModel(tx)
    if (target := truth.entry(event.target)) is None:
        return
    if isinstance(event, HideEntry):
        yield from _on_hidden_entry(truth, target)
    elif target.object and not PlayersReadModel(truth).entry(event.target):
        yield f"Players still do not see #{event.target}: use `reveal --history` on its object."


def _on_hidden_entry(truth: GmReadModel, hidden: AnyApplied) -> Iterator[str]:
    """Its stats and a false name stay, and so do its names where `again` or `copy` has put them."""
    given = given_fields(hidden.event)
    subject = truth.entry(hidden.event.target) if isinstance(hidden.event, Amend) else hidden
    obj = truth.state(subject.object) if subject and subject.object else None
    if obj and subject and isinstance(subject.event, Add | Set) and not obj.hidden:
        if given.get("game") and not any(Concealment.of(obj)):
            how = "To hide them, use `set --secret-stats`."
            yield f"Players still see the stats of {obj.name}. {how}"
        if obj.appears_as and obj.appears_as == given.get("appears_as"):
            how = "For another name, use `set --appears-as`."
            yield f"Players still know it as {obj.appears_as}. {how}"
    found = _open_mentions(truth.tx, _names_given(hidden), _names_given)
    yield from _still_readable({n: e for n, e in found.items() if min(e) > hidden.entry.number})


def _names_given(applied: AnyApplied) -> list[str]:
    given = given_fields(applied.event)
    return [given[key] for key in ("by", "with", "name") if isinstance(given.get(key), str)]


def _on_outdated_knowledge(tx: Transaction, batch: Sequence[AnyApplied]) -> Iterator[str]:
    """A warning for each open entry that players get with another price, payer or victim."""
    suspects = {
        each.entry.number: each
        for each in batch
        if each.object and not each.entry.secret and not isinstance(each.event, Set)
        if (obj := each.outcomes[0].before) and obj.known
        if (obj.known.holder, obj.known.value) != (obj.holder, obj.value)
    }
    if not suspects:
        return
    narrator = Narrator(PlayersReadModel.now(tx))
    for told in narrator.model.select(suspects):
        if told.has_numbers and _gist(told) != _gist(suspects[told.entry.number]):
            paid = next(iter(payments(told)), None)
            payer = f" Their ledger has it under {paid.who}." if paid and paid.who else ""
            yield (
                f"Players do not know of a secret change to {narrator.subject(told)}, so they read:"
                f' "{narrator.summary(told)}"{payer}'
                f" To keep that from them, use `hide --entry {told.entry.number}`."
            )


def _gist(applied: AnyApplied) -> object:
    """What an entry says and costs, apart from the name of its object."""
    paid = [each for each in payments(applied) if each.amount]
    return applied.trace and applied.trace.sentence, paid


def _on_unseen_history(tx: Transaction, batch: Sequence[AnyApplied]) -> Iterator[str]:
    """A warning if revealed objects have entries from when they were hidden."""
    revealed = [
        obj
        for each in batch
        if isinstance(each.event, Reveal) and not each.event.history
        if (obj := each.outcomes[0].before) and obj.hidden
    ]
    model = GmReadModel(tx)
    unseen = [
        applied.entry.number
        for obj in revealed
        for applied in model.select(model.about_object(obj.id), only=())
        if _stays_unseen(applied, obj)
    ]
    if unseen:
        yield (
            f"Players do not see {numbered(sorted(unseen))}, from before the reveal."
            " To show them that history too, use `reveal --history`."
        )


def _stays_unseen(applied: AnyApplied, obj: AnyObjectState) -> bool:
    """Whether an entry happened to a hidden object, and `reveal --history` would show it."""
    if applied.entry.secret or not applied.touches(obj.id):
        return False
    states = applied.outcomes[0].before, applied.outcomes[0].after
    return all(s and s.hidden and s.history_reveals == obj.history_reveals for s in states)
