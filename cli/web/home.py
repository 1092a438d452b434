"""A shelf's home page: its campaigns, new ones, and the switch for phones."""

import re
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from pathlib import Path

from anyio import CapacityLimiter
from attrs import evolve
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route, Router

from cli.web import network
from cli.web.backups import Backups
from cli.web.keys import Keys, digest
from cli.web.pages import assets, tools, uploads
from cli.web.pages.rendering import render
from cli.web.pages.uploads import Upload
from cli.web.served import ServedCampaign
from cli.web.server import Server
from cli.web.threads import in_thread
from tracker import Campaign, Game, Refusal, Shelf, Shelved

Made = tuple[str, Sequence[str]]
"""A new campaign's location, and any warnings."""


class Home:
    """Has a server serve each campaign of a shelf. `open_at` gives a handle for a location."""

    def __init__(
        self,
        shelf: Shelf,
        server: Server,
        open_at: Callable[..., Campaign],
        *,
        keys: Path,
        backups: Path,
    ) -> None:
        self._shelf, self._server, self._open_at = shelf, server, open_at
        self._keys, self._backups = keys, backups
        self._served: dict[str, ServedCampaign] = {}
        self._listing, self._making = CapacityLimiter(1), CapacityLimiter(1)
        self._games = [Game.named(name) for name in Game.names()]
        self.router = Router(
            [
                Route("/", self._page),
                Route("/qr.svg", tools.qr_code),
                assets.route(),
                uploads.route("/new", partial(self._make, self._new)),
                uploads.route("/demo", partial(self._make, self._demo)),
                uploads.route("/bring-in", partial(self._make, self._bring_in)),
                uploads.route("/phones", self._switch_phones),
                uploads.route("/renew", self._renew),
            ],
            redirect_slashes=False,
        )

    def campaigns(self) -> list[tuple[Shelved, ServedCampaign | None]]:
        """What is on the shelf now. From here on, each that can be read is served."""
        return list(map(self._serve, self._shelf.campaigns()))

    def _serve(self, each: Shelved) -> tuple[Shelved, ServedCampaign | None]:
        """A copy has its original's id, so the keys and the backups go by the name too."""
        if each.error:
            return each, None
        if (unique := digest(f"{each.name} {each.id}")) not in self._served:
            handles = partial(self._open_at, each.location, expected_id=each.id)
            folder = self._backups / re.sub(r"[^\w.-]", "-", f"{each.name}.{unique[:6]}")
            try:
                keys, backups = Keys(self._keys / unique), Backups(handles, folder)
                self._served[unique] = self._server.add(handles, keys, backups)
            except Refusal as refusal:
                return evolve(each, error=refusal), None
        return each, self._served[unique]

    async def _page(self, _request: Request) -> Response:
        def page() -> Response:
            context = {"shelf": self._shelf, "games": self._games, "address": self._server.address}
            try:
                return render(None, "home.html", context | {"campaigns": self.campaigns()})
            except Refusal as refusal:
                status = HTTPStatus.SERVICE_UNAVAILABLE
                return render(None, "home.html", context | {"refusal": refusal}, status)

        return await in_thread(self._listing, page)

    async def _make(self, make: Callable[[Upload], Made], upload: Upload) -> Response:
        location, warnings = await in_thread(self._making, partial(make, upload))
        found = await in_thread(self._listing, self.campaigns)
        served = next(served for each, served in found if each.location == location)
        address = f"../../{served.links.path('gm')}" if served else "./"
        if warnings:
            return render(None, "parts/brought_in.html", {"warnings": warnings, "address": address})
        return RedirectResponse(address, HTTPStatus.SEE_OTHER)

    def _new(self, upload: Upload) -> Made:
        name, game = upload.fields.get("name", ""), upload.fields.get("game")
        if game and upload.name:
            raise Refusal("There is both a game and a game file.", "choose only one of them.")
        if not (game or upload.name):
            raise Refusal("No game was chosen.", "choose one, or a game file.", "missing")
        chosen = Game.named(game).name if game else upload.open()  # so that it is never a path
        party = [line for line in upload.fields.get("party", "").splitlines() if line.strip(", ")]
        location = self._shelf.new_location(name)
        with self._open_at(location) as campaign, campaign.transaction():
            campaign.record("init", name=name, game=chosen)
            if party:
                campaign.record("party", who=party)
        return location, ()

    def _demo(self, upload: Upload) -> Made:
        game = Game.named(upload.fields.get("game", ""))
        location = self._shelf.new_location(f"demo {game.name}")
        with self._open_at(location, seed="demo") as campaign, campaign.transaction():
            for line in game.demo().splitlines():
                if not line.startswith("#"):
                    campaign.answer(campaign.read(line))
        return location, ()

    def _bring_in(self, upload: Upload) -> Made:
        """It is read in private first, to be named after the campaign that it holds."""
        with tempfile.TemporaryDirectory() as folder, Campaign(Path(folder, "copy")) as copy:
            warnings = copy.restore(upload.open()).warnings
            location = self._shelf.new_location(copy.view().overview().name)
            with self._open_at(location) as campaign:
                campaign.restore(copy.location)
        return location, warnings

    async def _switch_phones(self, upload: Upload) -> Response:
        await self._server.close_lan()
        if upload.fields.get("on"):
            self._server.open_lan(network.listen_on_lan(self._server.port))
        return RedirectResponse("./", HTTPStatus.SEE_OTHER)

    async def _renew(self, upload: Upload) -> Response:
        for each, served in await in_thread(self._listing, self.campaigns):
            if served and each.name == upload.fields.get("name"):
                await in_thread(self._listing, served.renew_links)
        return RedirectResponse("./", HTTPStatus.SEE_OTHER)
