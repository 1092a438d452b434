"""The answer to a merge: what came in, and what is not as it was in its own copy."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from events import codec
from events.model import Amend, Fields, Session, Undo, Use
from projections.append import Changes
from projections.gm import GmReadModel
from projections.payments import payments
from projections.replay import AnyApplied
from projections.tables import entries
from projections.transaction import Transaction
from tracker.answers.asked import Merged, MergedEntry
from tracker.answers.written import Affected
from tracker.games.kit import plural
from tracker.history.renumbering import OtherCopy, Renumbering
from tracker.inputs.values import numbered
from tracker.reports import consequences, effects, secrets
from tracker.reports.effects import Differing
from tracker.reports.money_notices import of_changed_past
from tracker.reports.presenter import Presenter


def _amount(applied: AnyApplied) -> str:
    return next((codec.plain(abs(each.amount)) for each in payments(applied)), "0")


class MergeReport:
    """Make it before the merge's entries are appended, and ask for its `answer` afterwards."""

    def __init__(self, tx: Transaction, other: OtherCopy, renumbering: Renumbering) -> None:
        self._tx, self._other, self._renumbering = tx, other, renumbering
        self._last_before, self._objects_before = tx.head.number, tx.objects()
        self._there = Presenter(GmReadModel(other.tx))
        self._was = {here: there for there, here in renumbering.numbers.items()}

    def answer(self, changes: Changes) -> Merged:
        tx, last = self._tx, self._last_before
        now = Presenter(GmReadModel(tx))
        then, numbers = now.at(last), range(last + 1, tx.head.number + 1)
        new = list(now.model.select(numbers))
        clashes = [] if self._renumbering.is_verbatim else self._unlike_there(new)
        warnings = [
            *self._other.warnings,
            *consequences.on_changed_past(tx, changes),
            *self._on_splits(clashes),
            *self._on_corrections_in_both(new),
            *([] if self._renumbering.is_verbatim else secrets.on_withheld(tx, new)),
            *self._on_different_orders(),
        ]
        notices = [
            *self._on_sessions(new),
            *self._on_prices(clashes),
            *(of_changed_past(then.model, now.model, None, changes.since) if new else ()),
            *self._on_undone(new),
            *self._on_made_secret(),
            *self._on_what_it_lacks(),
        ]
        return Merged(
            entry=numbers[0] if numbers else None,
            entries=list(numbers),
            summary=self._summary(len(new)),
            result={"entries": tx.head.number, "head": tx.head.hash},
            told=list(map(now.entry, new)),
            changes=now.between(self._objects_before, now.model.objects()),
            affected=[
                *self._earlier_affected(then, now, changes),
                *effects.affected(self._there, now, clashes),
            ],
            warnings=list(dict.fromkeys(warnings)),
            notices=notices,
            merged=[MergedEntry(was=self._was[number], entry=number) for number in numbers],
        )

    def _summary(self, count: int) -> str:
        name = self._other.name
        if not count:
            return f"{name} has nothing new, so nothing was written."
        if self._renumbering.is_verbatim:
            return f"Copied {plural(count, 'entry')} from {name}. The two copies are now the same."
        return f"Merged {plural(count, 'entry')} from {name}."

    # Entries that come out differently

    def _pairs(self, here: Iterable[AnyApplied]) -> Iterator[tuple[AnyApplied, AnyApplied]]:
        """Those of some story entries that stand in both copies: each as it is there, and here."""
        by_number_there = {
            self._was[each.entry.number]: each
            for each in here
            if each.trace and each.entry.number in self._was
        }
        for old in self._there.model.select(by_number_there):
            if old.standing:
                yield old, by_number_there[old.entry.number]

    def _unlike_there(self, here: Sequence[AnyApplied]) -> Differing:
        return [(old, new) for old, new in self._pairs(here) if not self._agree(old, new)]

    def _agree(self, there: AnyApplied, here: AnyApplied) -> bool:
        def result(applied: AnyApplied) -> Fields:
            return applied.trace.result if applied.trace else {}

        return (
            there.effective == here.effective
            and self._renumbering.result(result(there), there.event) == result(here)
            and _paid(there) == _paid(here)
        )

    def _earlier_affected(
        self, then: Presenter, now: Presenter, changes: Changes
    ) -> list[Affected]:
        """The entries that we had, and that now come out as they did in neither copy."""
        earlier = (number for number in changes.entries if number <= self._last_before)
        changed = effects.differing(then.model, now.model, earlier)
        unlike = {new.entry.number for _, new in self._unlike_there([new for _, new in changed])}
        unlike |= self._renumbering.only_ours
        return effects.affected(then, now, [p for p in changed if p[1].entry.number in unlike])

    # Warnings

    def _on_splits(self, clashes: Differing) -> Iterator[str]:
        for _, new in clashes:
            if isinstance(new.event, Use) and new.event.split and not new.effective:
                number = new.entry.number
                yield (
                    f"#{number} takes no pieces from its stack here, yet #{number + 1} still adds"
                    f" them elsewhere. `void {number} --all` cancels both."
                )

    def _on_corrections_in_both(self, new: Sequence[AnyApplied]) -> Iterator[str]:
        """A warning for each entry that both copies amended, and each dispute that both settled."""
        ours = list(self._tx.rows_in("number", self._renumbering.only_ours, entries.c.standing))
        amended = {row.about: row.number for row in ours if row.type == Amend.type}
        settled = {row.settles: row.number for row in ours if row.settles}
        for each in (each for each in new if each.standing):
            number, dispute = each.entry.number, each.entry.settles
            if isinstance(each.event, Amend) and (own := amended.get(each.event.target)):
                yield (
                    f"Both copies amended #{each.event.target}. Where #{own} and #{number} change"
                    f" the same thing, #{number} holds."
                )
            if dispute and (own := settled.get(dispute)):
                yield f"Both copies settled dispute #{dispute}, by #{own} and #{number}."

    def _on_different_orders(self) -> Iterator[str]:
        if not self._renumbering.only_ours and self._tx.head.hash != self._other.tx.head.hash:
            yield (
                "The two copies now hold the same entries in different orders, so their numbers"
                " differ, and their results may. Keep one, and replace the other with it."
            )

    # Notices

    def _on_sessions(self, new: Sequence[AnyApplied]) -> Iterator[str]:
        there = dict(self._there.model.sessions())
        for each in new:
            old = there.get(self._was[each.entry.number])
            if old and isinstance(each.event, Session) and old.number != each.event.number:
                yield f"Session {old.number} there is session {each.event.number} here."

    def _on_prices(self, clashes: Differing) -> Iterator[str]:
        for old, new in clashes:
            if (was := _amount(old)) != (now := _amount(new)):
                yield f"#{new.entry.number} came to {was} there. The ledger here has it at {now}."

    def _on_undone(self, new: Sequence[AnyApplied]) -> Iterator[str]:
        """A sentence for each `undo` that one copy alone had, of entries that both have.

        The undo of an earlier merge is such a one, and may cancel a whole night's play.
        """
        standing_undos = entries.c.standing, entries.c.type == Undo.type
        numbers = [*sorted(self._renumbering.only_ours), *(each.entry.number for each in new)]
        for row in self._tx.rows_in("number", numbers, *standing_undos):
            if isinstance(undo := self._tx.entry(row.number).event, Undo):
                shared = [n for n in undo.targets if n <= self._last_before and n in self._was]
                if shared:
                    where = "here" if row.number <= self._last_before else "there"
                    yield (
                        f"An undo {where} cancelled {numbered(shared)}, which both copies have."
                        f" `void {row.number}` takes that undo back."
                    )

    def _on_made_secret(self) -> Iterator[str]:
        if numbers := sorted(self._renumbering.made_secret):
            yield (
                f"Kept secret, as the object was still concealed there: {numbered(numbers)}."
                f" To show one to the players, use `reveal --entry {numbers[0]}`."
            )

    def _on_what_it_lacks(self) -> Iterator[str]:
        if count := len(self._renumbering.only_ours):
            other = self._other.name
            yield f"Go on with this campaign. The other, {other}, lacks {plural(count, 'entry')}."


def _paid(applied: AnyApplied) -> list[tuple[str | None, Decimal]]:
    """Who pays how much in an entry."""
    return [(each.who, each.amount) for each in payments(applied) if each.amount]
