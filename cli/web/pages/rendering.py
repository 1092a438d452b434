"""The Jinja environment. It has the chronicle's macros under `chronicle/`."""

from collections.abc import Mapping
from datetime import datetime
from http import HTTPStatus
from typing import TypeAlias

import jinja2
from starlette.responses import HTMLResponse

from cli.output import ledger, phrases, tables
from cli.web.pages import assets, fields, wording
from cli.web.site import Site
from tracker import Object, format_number, html_part, qualified_name

Context: TypeAlias = Mapping[str, object]


def _local_time(stored: str) -> str:
    return f"{datetime.fromisoformat(stored).astimezone():%d %b %H:%M}"


def _fill(shown: Object) -> float:
    """How much of an object's bar is filled, from 0 to 1. A breach is drawn as a hole instead."""
    if shown.wear is None:
        return float(shown.status in {"disabled", "destroyed"})
    return 0 if shown.status == "breached" and not shown.damage else min(shown.wear, 1)


_TEMPLATES = jinja2.Environment(
    loader=jinja2.ChoiceLoader(
        [
            jinja2.PackageLoader("cli.web.pages"),
            jinja2.PrefixLoader({"chronicle": jinja2.FunctionLoader(html_part)}),
        ]
    ),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals |= {"assets": assets.FOLDER, "arrows": wording.arrows}
_TEMPLATES.filters |= {
    "arrows": wording.arrows,
    "balance": ledger.balance,
    "entry_ranges": phrases.entry_ranges,
    "fill": _fill,
    "full_name": qualified_name,
    "label": fields.label,
    "local_time": _local_time,
    "money": format_number,
    "name_ranges": phrases.name_ranges,
    "percent": tables.percent,
    "spoken_names": phrases.spoken_names,
    "with_code": wording.with_code,
}


def render(
    site: Site, template: str, context: Context, status: HTTPStatus = HTTPStatus.OK
) -> HTMLResponse:
    text = _TEMPLATES.get_template(template).render(context, is_gm=site.is_gm)
    return HTMLResponse(text, status)
