"""The routes of forms. They answer with a part of a page, which `forms.js` puts in place."""

import secrets
from collections.abc import Sequence
from http import HTTPStatus

from attrs import evolve
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import tracker
from cli.output.reply import Reply, error_reply
from cli.web.api import key_of
from cli.web.pages.fields import form_for, values_of
from cli.web.pages.rendering import Context, render
from cli.web.refusals import status_of
from cli.web.site import Site
from tracker import Command, Option, Refusal, Written

_SUBJECTS = ("object", "entry", "dispute", "ref", "who")
"""The options that the button which opens a form may fix."""


def routes(site: Site) -> list[Route]:
    def blank(request: Request) -> Response:
        try:
            context = _form_context(site, request.path_params["command"], request.query_params)
        except Refusal as refusal:
            return _answer(site, error_reply(refusal))
        return render(site, "parts/form.html", context)

    def submit(request: Request, filled: QueryParams) -> Response:
        try:
            command = _command(site, request.path_params["command"], filled)
        except Refusal as refusal:
            return _answer(site, error_reply(refusal))
        asked = tracker.Request(command.name, values_of(command, filled), seed=filled.get("seed"))
        if command.kind == "correction" and "expect" not in asked.values:
            return _preview(site, command, asked)
        reply = site.run(asked, key=key_of(request))
        if command.kind == "correction" and reply.refusal and reply.refusal.field == "expect":
            return _preview(site, command, asked)
        return _answer(site, reply, command.options)

    async def read_and_submit(request: Request) -> Response:
        return await run_in_threadpool(submit, request, QueryParams(await request.body()))

    return [
        Route("/forms/{command}", blank),
        Route("/forms/{command}", read_and_submit, methods=["POST"]),
    ]


def odds_route(site: Site) -> Route:
    """The odds of the attack form as it is filled in so far."""

    def odds(request: Request) -> Response:
        values = values_of(site.campaign.command("odds"), request.query_params)
        return render(site, "parts/odds.html", {"reply": site.run(tracker.Request("odds", values))})

    return Route("/odds", odds)


def _command(site: Site, name: str, given: QueryParams) -> Command:
    return site.campaign.command(name, entry=given.get("entry"), after=given.get("after") or None)


def _form_context(site: Site, name: str, query: QueryParams) -> Context:
    view, command = site.campaign.view(), _command(site, name, query)
    taken = {each.name for each in command.options}
    fixed = {each: query[each] for each in _SUBJECTS if query.get(each) and each in taken}
    number = fixed.get("entry") or fixed.get("ref")
    entry = view.explain(number) if number else None
    changed = {"amend": entry.type if entry else None, "set": "add"}.get(name)
    like = site.campaign.game().command(changed) if changed else None
    is_previewed = command.kind == "correction"
    form = form_for(command, fixed, like)
    return {
        "form": form,
        "objects": view.objects(fixed["object"]) if "object" in fixed else [],
        "repairs": view.repairs(fixed["object"]).needed if name == "repair" and fixed else [],
        "entry": entry,
        "dispute": view.explain(fixed["dispute"]) if "dispute" in fixed else None,
        "is_previewed": is_previewed,
        "previews_at_once": is_previewed
        and not like
        and not any(each.option.required for each in form.common),
    }


def _answer(site: Site, reply: Reply, options: Sequence[Option] = ()) -> Response:
    if isinstance(reply.data, Written):
        return render(site, "parts/written.html", {"written": reply.data})
    return render(site, "parts/reply.html", {"reply": reply, "options": options}, status_of(reply))


def _preview(site: Site, command: Command, asked: tracker.Request) -> Response:
    """What a correction would do, with a button to write just that unless someone writes first."""
    last, seed = site.campaign.view().overview().entries, secrets.token_hex(16)
    reply = site.run(
        evolve(asked, values={**asked.values, "dry_run": True, "expect": None}, seed=seed)
    )
    if reply.refusal:
        return _answer(site, reply, command.options)
    context = {
        "written": reply.data,
        "options": command.options,
        "expect": last,
        "seed": seed,
        "is_repeated": "expect" in asked.values,
    }
    return render(site, "parts/preview.html", context, HTTPStatus.ACCEPTED)
