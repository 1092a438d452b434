"""The base classes of questions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from tracker.commands.shared_options import seat_option
from tracker.commands.spec import Kind
from tracker.inputs.options import option
from tracker.inputs.value_types import REF
from tracker.request import Request
from tracker.view import View

if TYPE_CHECKING:
    from tracker.campaign import Campaign


@frozen(kw_only=True)
class Question(ABC):
    kind: ClassVar[Kind] = "question"
    example: ClassVar[str]

    given: Mapping[str, object]
    """Every value as it was given, the game's too."""

    seat: str | None = seat_option()

    @abstractmethod
    def answer(self, campaign: "Campaign", /) -> object: ...

    def answer_request(self, campaign: "Campaign", _request: Request, /) -> object:
        """As `answer`. Upkeep also heeds the request's `key` and `based_on`."""
        return self.answer(campaign)


@frozen(kw_only=True)
class ViewQuestion(Question):
    """A question about one moment, as the GM or the players know it."""

    at: str | None = option("As it was after an entry, session:N or a date.", REF)
    corrected: bool = option("With --at: apply the corrections made since.", default=False)
    players: bool = option("Leave out all that is hidden or secret.", default=False)

    def answer(self, campaign: "Campaign", /) -> object:
        return self.ask(campaign.view(self.at, corrected=self.corrected, players=self.players))

    @abstractmethod
    def ask(self, view: View, /) -> object: ...
