"""The routes of forms. They answer with a part of a page, which `forms.js` puts in place."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus
from operator import attrgetter

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

import tracker
from cli.output.reply import Reply
from cli.web.api import conditions
from cli.web.guards import read_body
from cli.web.pages.fields import form_for, values_of, writing_commands
from cli.web.pages.rendering import Context, render
from cli.web.refusals import status_of
from cli.web.site import Site
from tracker import Command, Option, Refusal, Sheet, Written, to_json

_SUBJECTS = ("object", "entry", "dispute", "ref", "who", "ship", "all")
"""The options that the button which opens a form may fix."""

_RARE_AT_A_SEAT = {"restore", "cost", "by"}
"""Of a `repair` that has a price. A player's own amount or price makes it a proposal."""

_DATA = attrgetter("data")


def routes(site: Site) -> list[Route]:
    def form(name: str, query: QueryParams) -> Response:
        with site.campaign.snapshot():
            context = _form_context(site, name, query)
        return render(site, "parts/form.html", context)

    async def blank(request: Request) -> Response:
        try:
            return await site.read(form, request.path_params["command"], request.query_params)
        except Refusal as refusal:
            return refused(site, refusal)

    async def submit(request: Request) -> Response:
        filled, options = QueryParams(await read_body(request)), tuple[Option, ...]()
        try:
            command = await site.describe(request.path_params["command"], **_deciding(filled))
            options = command.options
            return await _submit(site, request, command, filled)
        except Refusal as refusal:
            return refused(site, refusal, options, await _commands(site) if options else None)

    return [Route("/forms/{command}", blank), Route("/forms/{command}", submit, methods=["POST"])]


def help_routes(site: Site) -> list[Route]:
    """The odds of the attack form as it is filled in so far, and the likely values of a field."""

    async def suggestions(request: Request) -> Response:
        command, option = request.path_params["command"], request.path_params["option"]
        return JSONResponse(to_json(await site.read(site.campaign.suggest, command, option)))

    async def odds(request: Request) -> Response:
        try:
            values = values_of(await site.describe("odds"), request.query_params)
            context = {"odds": await site.run(tracker.Request("odds", values), _DATA)}
        except Refusal as refusal:
            context = {"refusal": refusal}
        return render(site, "parts/odds.html", context)

    return [Route("/odds", odds), Route("/suggestions/{command}/{option}", suggestions)]


def refused(
    site: Site,
    refusal: Refusal,
    options: Sequence[Option] = (),
    commands: Mapping[str, Command] | None = None,
) -> Response:
    context = {"refusal": refusal, "options": options, "commands": commands}
    return render(site, "parts/reply.html", context, status_of(refusal))


async def _commands(site: Site) -> Mapping[str, Command] | None:
    """The link's commands, for the controls that a hint or a warning leads to."""
    with suppress(Refusal):  # the fault that is being reported may be the database's
        return await site.read(writing_commands, site.campaign)
    return None


def _deciding(given: QueryParams) -> dict[str, str | None]:
    """The values that decide which options a command has."""
    return {"entry": given.get("entry"), "after": given.get("after") or None}


def _form_context(site: Site, name: str, query: QueryParams) -> Context:
    view, command = site.campaign.view(), site.campaign.command(name, **_deciding(query))
    taken = {each.name for each in command.options}
    fixed = {each: query[each] for each in _SUBJECTS if query.get(each) and each in taken}
    number = fixed.get("entry") or fixed.get("ref")
    entry = view.explain(number) if number else None
    changed = {"amend": entry.type if entry else None, "set": "add"}.get(name)
    like = site.campaign.game().command(changed) if changed else None
    is_previewed = _is_previewed(site, command)
    if site.seat and name == "dispute":
        fixed["by"] = site.seat
    repairs = view.repairs(fixed["object"]).needed if name == "repair" and fixed else []
    rare = _RARE_AT_A_SEAT if site.seat and name == "repair" else set()
    form = form_for(command, fixed, like, rare if any(e.cost for e in repairs) else rare - {"cost"})
    objects = view.objects(fixed["object"]) if "object" in fixed else []
    is_change = "unset" in taken and len(objects) == 1
    return {
        "form": form,
        "commands": writing_commands(site.campaign),
        "objects": objects,
        "members": view.party() if name == "party" else [],
        "present": _present(view.object(f"id:{objects[0].id}", last=1)) if is_change else {},
        "repairs": repairs,
        "ships": view.ships(fixed["ship"]) if "ship" in fixed else [],
        "unit": site.campaign.game().unit,
        "entry": entry,
        "dispute": view.explain(fixed["dispute"]) if "dispute" in fixed else None,
        "is_previewed": is_previewed,
        "previews_at_once": is_previewed
        and not like
        and not any(each.option.required for each in form.common),
    }


def _is_previewed(site: Site, command: Command) -> bool:
    """A seat's only correction is an `undo` on which nothing else rests."""
    return command.kind == "correction" and site.is_gm


def _present(sheet: Sheet) -> dict[str, object]:
    """An object's values, by the options of `set` that change them."""
    others = {"qty": sheet.quantity, "in": sheet.inside, "tag": ", ".join(sheet.tags)}
    return {**to_json(sheet), **others, **sheet.stats}


def _written_or_text(reply: Reply) -> Written | str:
    """A form with nothing to write, such as `party`, is a question."""
    return reply.data if isinstance(reply.data, Written) else reply.text


async def _answer(site: Site, command: Command, answer: Written | str) -> Response:
    if isinstance(answer, Written):
        commands = await _commands(site) if answer.warnings or answer.notices else None
        context = {"written": answer, "command": command, "commands": commands}
        return render(site, "parts/written.html", context)
    return render(site, "parts/reply.html", {"text": answer})


async def _submit(site: Site, request: Request, command: Command, filled: QueryParams) -> Response:
    """A correction is previewed, with a button to write just that unless someone writes first."""
    values, is_correction = values_of(command, filled), _is_previewed(site, command)
    if not is_correction or "expect" in values:
        asked = tracker.Request(command.name, values, seed=filled.get("preview-seed"))
        try:
            answer = await site.run(asked, _written_or_text, command=command, **conditions(request))
            return await _answer(site, command, answer)
        except Refusal as refusal:
            if not (is_correction and refusal.field == "expect"):
                raise
    last = await site.read(lambda: site.campaign.view().overview().entries)
    dry_run, seed = values | {"dry_run": True, "expect": None}, secrets.token_hex(16)
    asked = tracker.Request(command.name, dry_run, seed=seed)
    context = {
        "written": await site.run(asked, _DATA, **conditions(request)),
        "options": command.options,
        "commands": await _commands(site),
        "expect": last,
        "seed": seed,
        "is_repeated": "expect" in values,
    }
    return render(site, "parts/preview.html", context, HTTPStatus.ACCEPTED)
