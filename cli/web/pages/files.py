"""What the GM does with a file: import, restore, merge, or change the game. Each is previewed."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path

from anyio import to_thread
from attrs import evolve
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from cli.web.backups import Backups
from cli.web.pages import import_grid, uploads
from cli.web.pages.rendering import Context, render
from cli.web.pages.uploads import Upload
from cli.web.refusals import status_of
from cli.web.site import Site
from tracker import Campaign, Refusal

_LOST_ENTRIES = 20


def routes(site: Site, backups: Backups | None) -> list[Route]:
    """Only a shelf keeps `backups`."""

    def stored(name: str) -> Path:
        if backups and (path := backups.files().get(name)):
            return path
        raise HTTPException(HTTPStatus.NOT_FOUND)

    async def page(template: str, _request: Request) -> Response:
        overview = await site.read(site.campaign.view().overview)
        game = await site.read(site.campaign.game)
        return render(site, template, {"overview": overview, "game": game, "backups": backups})

    async def game_file(_request: Request) -> Response:
        return Response((await site.read(site.campaign.game)).text, media_type="application/toml")

    async def download(request: Request) -> Response:
        path = stored(request.path_params["name"])
        return FileResponse(path, filename=f"{path.parent.name}.{path.name}")

    async def back_up(_upload: Upload) -> Response:
        if backups is None:
            raise HTTPException(HTTPStatus.NOT_FOUND)
        return render(site, "parts/backup.html", {"made": await to_thread.run_sync(backups.make)})

    async def review(name: str, upload: Upload) -> Response:
        """Write what was previewed, unless someone has written since. Otherwise preview it."""
        if chosen := upload.fields.get("backup"):
            if upload.name:
                raise Refusal("There is both a backup and a file.", "choose only one of them.")
            content = await to_thread.run_sync(stored(chosen).read_bytes)
            upload = evolve(upload, name=chosen, content=content)
        last = (await site.read(site.campaign.view().overview)).entries
        is_confirmed = upload.fields.get("expect") == str(last)
        kept = None
        if is_confirmed and name == "restore" and backups:
            with suppress(Refusal):  # it may be damaged, and is set aside in any case
                made = await to_thread.run_sync(partial(backups.make, before_restore=True))
                kept = Path(made.path).name
        job = partial(_ACTIONS[name], upload, expect=last, dry_run=not is_confirmed)
        options = (await site.describe(name)).options if name == "import" else ()
        try:
            result = await (site.write(job) if is_confirmed else site.work(job))
        except Refusal as refusal:  # shown with its options as the form's fields
            refused = {"refusal": refusal, "options": options}
            return render(None, "parts/refusal.html", refused, status_of(refusal))
        context = {
            **result,
            "fields": upload.fields,
            "options": options,
            "last": last,
            "kept": kept,
            "is_done": is_confirmed,
        }
        status = HTTPStatus.OK if is_confirmed else HTTPStatus.ACCEPTED
        return render(site, f"parts/review/{name}.html", context, status)

    return [
        Route("/import", partial(page, "import.html")),
        Route("/backups", partial(page, "backups.html")),
        Route("/backups/{name}", download),
        Route("/game.toml", game_file),
        uploads.route("/files/backup", back_up),
        *(uploads.route(f"/files/{name}", partial(review, name)) for name in _ACTIONS),
    ]


def _restore(upload: Upload, campaign: Campaign, *, expect: int, dry_run: bool) -> Context:
    del expect  # nothing is lost by a later write, which is set aside with the rest
    restored = campaign.restore(upload.open(), dry_run=dry_run, set_aside=True)
    newest = []
    if dry_run:
        with suppress(Refusal):  # it may be damaged
            newest = campaign.view().log(last=_LOST_ENTRIES)
    return {"restored": restored, "later": [e for e in newest if e.entry > restored.entries]}


def _merge(upload: Upload, campaign: Campaign, *, expect: int, dry_run: bool) -> Context:
    return {"written": campaign.merge(upload.open(), expect=expect, dry_run=dry_run)}


def _change_game(upload: Upload, campaign: Campaign, *, expect: int, dry_run: bool) -> Context:
    written = campaign.record("house-rule", game=upload.open(), expect=expect, dry_run=dry_run)
    return {"written": written}


_ACTIONS: dict[str, Callable[..., Context]] = {
    "import": import_grid.review,
    "restore": _restore,
    "merge": _merge,
    "game": _change_game,
}
