"""The Jinja environment. It has the chronicle's macros under `shared/`."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import TypeAlias

from starlette.responses import HTMLResponse

from cli.output import ledger, phrases, status, tables
from cli.web import backups
from cli.web.pages import assets, fields, wording
from cli.web.site import Site
from tracker import format_money, group_objects, html_templates, qualified_name

Context: TypeAlias = Mapping[str, object]

_TEMPLATES = html_templates("cli.web.pages")
_TEMPLATES.globals["assets"] = assets.FOLDER
_TEMPLATES.filters |= {
    "backup_title": backups.title,
    "balance": ledger.balance,
    "bill_totals": tables.bill_totals,
    "entry_ranges": phrases.entry_ranges,
    "for_players": wording.for_players,
    "full_name": qualified_name,
    "group_objects": group_objects,
    "label": fields.label,
    "money": format_money,
    "name_ranges": phrases.name_ranges,
    "percent": tables.percent,
    "purse": ledger.purse,
    "refusing": fields.refusing,
    "full_repair": status.full_repair,
    "spoken_names": phrases.spoken_names,
    "with_code": wording.with_code,
}


def render(
    site: Site | None, template: str, context: Context, status: HTTPStatus = HTTPStatus.OK
) -> HTMLResponse:
    """The home page has no `site`."""
    who = {"is_gm": site.is_gm, "seat": site.seat, "cached": site.markup.call} if site else {}
    text = _TEMPLATES.get_template(template).render(context, **who)
    return HTMLResponse(text, status)
