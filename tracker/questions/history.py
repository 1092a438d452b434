"""Questions about what has happened."""

from contextlib import suppress

from attrs import frozen

from events.errors import BadUsage, Refusal
from tracker.answers.asked import Biography, Dispute, Explanation, Recap, Ruling
from tracker.answers.written import Change, Entry
from tracker.commands.shared_options import entry_argument
from tracker.inputs import moments
from tracker.inputs.options import option
from tracker.inputs.value_types import OBJECT, REF, TEXT, WHOLE
from tracker.questions.base import ViewQuestion
from tracker.view import View


@frozen(kw_only=True)
class LogQuestion(ViewQuestion):
    """Show the latest entries, oldest first.

    With --session, it ends with the later entries that changed that session.
    """

    example = "log lantern --session 3"

    object: str | None = option("Only the entries about this object.", OBJECT, argument=True)
    session: int | None = option("Only this game session.", WHOLE)
    search: str | None = option("Only entries with all these words.", TEXT, prominent=True)
    last: int = option("How many to show.", WHOLE, 20)
    all: bool = option("Show them all.", default=False)

    def ask(self, view: View) -> list[Entry]:
        if self.all and "last" in self.given:
            raise BadUsage("--last and --all do not go together.", "give one of them.")
        last = None if self.all else self.last
        return view.log(self.object, session=self.session, search=self.search, last=last)


@frozen(kw_only=True)
class ExplainQuestion(ViewQuestion):
    """Show why an entry came out as it did, or why an object is as it is.

    For an entry: the state before, each step with its rule and that rule's source, the state
    after, its amendments and disputes, and what was announced at the time if that differs.
    """

    example = "explain 41"

    what: str = option(
        "An entry's number, `last`, or an object.", OBJECT, argument=True, required=True
    )

    def ask(self, view: View) -> Explanation | Biography:
        if self.what.lower() == "last":
            with suppress(Refusal):  # an object's name wins
                return view.explain_object(self.what)
        elif moments.as_number(self.what) is None:
            return view.explain_object(self.what)
        return view.explain(self.what)


@frozen(kw_only=True)
class DiffQuestion(ViewQuestion):
    """Show what changed between two moments."""

    example = "diff session:2"

    since: str = option(
        "An entry's number, session:N (its end) or a date.", REF, argument=True, required=True
    )
    until: str | None = option("Likewise; now, unless given.", REF, argument=True)

    def ask(self, view: View) -> list[Change]:
        return view.diff(self.since, self.until)


@frozen(kw_only=True)
class RecapQuestion(ViewQuestion):
    """Show a game session in brief: changes, passages, rulings and money."""

    example = "recap --session 3"

    session: int | None = option("The game session, if not the latest.", WHOLE, prominent=True)

    def ask(self, view: View) -> Recap:
        return view.recap(session=self.session)


@frozen(kw_only=True)
class DisputesQuestion(ViewQuestion):
    """Show the disputes and their decisions, as precedent."""

    example = "disputes --search armor"

    open: bool = option("Only those that are not yet settled.", default=False, prominent=True)
    search: str | None = option("Only disputes with all these words.", TEXT, prominent=True)

    def ask(self, view: View) -> list[Dispute]:
        return view.disputes(only_open=self.open, search=self.search)


@frozen(kw_only=True)
class RulingQuestion(ViewQuestion):
    """Tell the whole case of an entry or a dispute.

    It has what was announced and its arithmetic, who objected and why, the decision, and all that
    changed because of it. With --players it is fit to read aloud or paste into a chat.
    """

    example = "ruling 41 --players"

    entry: int | str = entry_argument()

    def ask(self, view: View) -> Ruling:
        return view.ruling(self.entry)
