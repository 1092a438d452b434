"""The GM's tools: the links, the exports, and a form for every command."""

import io
import shutil
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import quote

import segno
from attrs import frozen
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.backups import Backups
from cli.web.guards import read_body
from cli.web.links import Links
from cli.web.pages.rendering import Context, render
from cli.web.site import Site
from tracker import EXPORT_FORMATS, Campaign, Refusal


@frozen
class _Download:
    title: str
    file: str
    description: str


_DOWNLOADS = {
    "html": _Download("Web page", "chronicle.html", "The chronicle as one page, with its slider."),
    "markdown": _Download("Markdown", "chronicle.md", "The chronicle as text."),
    "discord": _Download("Discord", "recap.txt", "A recap to paste into a chat."),
    "csv": _Download("Log", "log.csv", "The entries, for a spreadsheet."),
    "inventory": _Download("Inventory", "inventory.csv", "The gear, for a spreadsheet."),
    "obsidian": _Download("Obsidian", "notes.zip", "A folder of linked notes."),
    "foundry": _Download("Foundry VTT", "journal.json", "A journal to import."),
    "jsonl": _Download("History", "history.jsonl", "Every entry. The GM's edition is the backup."),
}
"""By export format."""


def context(
    links: Links, backups: Backups | None, _campaign: Campaign, _query: QueryParams
) -> Context:
    return {
        "links": links,
        "backups": backups,
        "exports": _DOWNLOADS,
    }


def qr_code(request: Request) -> Response:
    out, text = io.BytesIO(), request.query_params.get("text", "")[:1000]
    segno.make_qr(text).save(out, "svg", light="#fff", omitsize=True)
    return Response(out.getvalue(), media_type="image/svg+xml")


def routes(site: Site, links: Links) -> list[Route]:
    async def renew(request: Request) -> Response:
        holder = QueryParams(await read_body(request)).get("holder", "")
        if not (whose := {"players": "the players", **links.seats}.get(holder)):
            raise Refusal("Nobody has that link any more.", "choose one that the page shows.")
        await site.read(links.keys.renew, holder)
        await site.read(site.versions.check)
        text = f"There is a new link for {whose}. The old one no longer works."
        return render(site, "parts/reply.html", {"text": text})

    async def download(name: str, request: Request) -> Response:
        query = request.query_params
        players = True if "players" in query else False if "gm" in query else None
        await site.read(site.versions.check)
        edition, content = await site.work(partial(_export, name, players=players))
        file = f"{edition}-{_DOWNLOADS[name].file}"
        disposition = f'attachment; filename="{file}"'
        with suppress(Refusal):  # a history can be saved of a campaign too damaged to open
            overview = await site.read(site.campaign.view().overview)
            titled = quote(f"{overview.name} {file}", safe="")
            disposition += f"; filename*=UTF-8''{titled}"  # browsers prefer this one
        headers = {"Content-Disposition": disposition}
        return Response(content, headers=headers, media_type="application/octet-stream")

    downloads = (Route(f"/exports/{name}", partial(download, name)) for name in EXPORT_FORMATS)
    return [Route("/qr.svg", qr_code), Route("/renew", renew, methods=["POST"]), *downloads]


def _export(name: str, campaign: Campaign, *, players: bool | None) -> tuple[str, bytes]:
    """An export's edition and its content. A folder is zipped."""
    if name != "obsidian":
        answer = campaign.export(name, out := io.BytesIO(), players=players)
        return answer.edition, out.getvalue()
    with tempfile.TemporaryDirectory() as folder:
        answer = campaign.export(name, notes := Path(folder, "Wreckage"), players=players)
        archive = Path(shutil.make_archive(str(notes), "zip", folder, notes.name))
        return answer.edition, archive.read_bytes()
