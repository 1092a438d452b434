"""The GM's command line, which takes what the prompt does."""

from contextlib import suppress
from operator import attrgetter

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cli.web.api import conditions
from cli.web.guards import read_body
from cli.web.pages.forms import refused
from cli.web.pages.rendering import render
from cli.web.site import Site
from tracker import Refusal, Suggestion, last_word, quote, to_json


def routes(site: Site) -> list[Route]:
    async def blank(_request: Request) -> Response:
        return render(site, "parts/command_line.html", {})

    async def run(request: Request) -> Response:
        line = QueryParams(await read_body(request)).get("line", "")
        try:
            text = await site.run(line, attrgetter("text"), **conditions(request))
        except Refusal as refusal:
            return refused(site, refusal)
        return render(site, "parts/reply.html", {"text": text})

    async def completions(request: Request) -> Response:
        """Each way to finish a line's last word: its `text`, and the whole `line` with it."""
        line, found = request.query_params.get("line", ""), list[Suggestion]()
        words, typed = last_word(line)
        with suppress(Refusal):
            found = [each for each in await site.read(site.campaign.complete, words) if each.text]
        start = line.removesuffix(typed)
        return JSONResponse([to_json(e) | {"line": f"{start}{quote(e.text)} "} for e in found])

    return [
        Route("/command-line", blank),
        Route("/command-line", run, methods=["POST"]),
        Route("/completions", completions),
    ]
