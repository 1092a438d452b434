"""A site: all that is behind the GM's link, or behind the players'."""

import logging
from collections.abc import Callable
from contextlib import nullcontext

from attrs import evolve, frozen

from cli.output.answers import reply_to
from cli.output.reply import Reply, error_reply
from cli.web.limits import PlayersLimits
from cli.web.refusals import Bug
from cli.web.versions import Versions
from tracker import Campaign, Refusal, Request

logger = logging.getLogger(__name__)


@frozen(kw_only=True, eq=False)
class Site:
    """One role's access to the campaign. Threads may share it.

    Its methods, `version` and `campaign` wait for the database, so use them from a worker thread,
    as Starlette does for an endpoint that is not `async`.
    """

    campaign: Campaign
    """For questions and exports; the players' can give only their own. Write through `run`."""
    versions: Versions
    players_url: str | None = None
    """The players' link, for the GM to hand round. The players' own `Site` has `None`."""
    _open_as: Callable[[str | None], Campaign]
    """Opens another handle like `campaign`, for an author."""
    _limits: PlayersLimits | None = None

    @property
    def is_gm(self) -> bool:
        return not self.campaign.players

    @property
    def version(self) -> str:
        """Changes when what this link may see changes, and differs from one start to the next."""
        return self.versions.check()

    def run(
        self, asked: Request | str, *, key: str | None = None, author: str | None = None
    ) -> Reply:
        """Answer a request or a typed line. What is refused gives a `Reply` with a `refusal`."""
        try:
            # A player's command has a handle of its own, so that a long one holds up no page.
            is_shared = self.is_gm and not author
            with nullcontext(self.campaign) if is_shared else self._open_as(author) as campaign:
                request = campaign.read(asked) if isinstance(asked, str) else asked
                with self._limits.on(request.name) if self._limits else nullcontext():
                    return reply_to(campaign, evolve(request, key=key))
        except Refusal as refusal:
            return error_reply(refusal)
        except Exception:  # its words could hold a secret, so they go to the terminal alone
            logger.exception("A command failed, which is a bug.")
            hint = "please report it, with what `wreck serve` printed."
            return error_reply(Bug("Wreckage failed, which is a bug.", hint))
        finally:
            self.versions.check_soon()
