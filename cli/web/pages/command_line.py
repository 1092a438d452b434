"""The GM's command line, which takes what the prompt does."""

from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cli.web.api import key_of
from cli.web.pages.rendering import render
from cli.web.refusals import status_of
from cli.web.site import Site
from tracker import Refusal, Suggestion, last_word, quote, to_json


def routes(site: Site) -> list[Route]:
    def blank(_request: Request) -> Response:
        return render(site, "parts/command_line.html", {})

    def run(request: Request, line: str) -> Response:
        reply = site.run(line, key=key_of(request))
        return render(site, "parts/reply.html", {"reply": reply, "options": ()}, status_of(reply))

    async def read_and_run(request: Request) -> Response:
        line = QueryParams(await request.body()).get("line", "")
        return await run_in_threadpool(run, request, line)

    def completions(request: Request) -> Response:
        """Each way to finish a line's last word: its `text`, and the whole `line` with it."""
        line, found = request.query_params.get("line", ""), list[Suggestion]()
        words, typed = last_word(line)
        with suppress(Refusal):
            found = [each for each in site.campaign.complete(words) if each.text]
        start = line.removesuffix(typed)
        return JSONResponse([to_json(e) | {"line": f"{start}{quote(e.text)} "} for e in found])

    def suggestions(request: Request) -> Response:
        """The likely values of a form's field."""
        command, option = request.path_params["command"], request.path_params["option"]
        return JSONResponse(to_json(site.campaign.suggest(command, option)))

    return [
        Route("/command-line", blank),
        Route("/command-line", read_and_run, methods=["POST"]),
        Route("/completions", completions),
        Route("/suggestions/{command}/{option}", suggestions),
    ]
