"""Renders the chronicle as one self-contained HTML page."""

import base64
import hashlib
import tempfile
from collections.abc import Iterable, Iterator
from importlib.resources import files

from tracker.exporters import html_slider
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.html_cards import (
    CHART_HEIGHT,
    CHART_WIDTH,
    HOLE_SLOTS,
    card_histories,
)
from tracker.exporters.html_links import Links
from tracker.exporters.html_log import Log
from tracker.exporters.templating import TEMPLATES

_TYPES_WITH_SIGNS = frozenset({"use", "gain", "sell", "settle", "reveal", "hide", "party"})
"""The entry types that the style sheet marks with a sign, by a class of the same name."""

_STYLES = ("theme", "entries", "cards", "tables", "picture", "layout", "toolbar", "slider", "print")
"""The files in `templates/styles/`. The first five do not depend on this page's layout."""

_SCRIPTS = (
    "deferred",
    "data",
    "cards",
    "search",
    "filters",
    "slider",
    "scrolling",
    "address",
    "main",
)
"""The files in `templates/scripts/`. They are joined in this order, and share one scope."""

_LONG_LOG = 200
"""With more entries than this on show, the browser lays out only those near the screen."""

_BUILT_AT_ONCE = 500
"""The entries after this many are left for `deferred.js` to build."""


def render(chronicle: Chronicle) -> Iterator[str]:
    """The cards come before the log on the page, so the entries wait in a temporary file."""
    with tempfile.TemporaryFile() as file:
        log = Log(chronicle, file)
        yield from _page(chronicle, log, Links(chronicle, log, file))


def _page(chronicle: Chronicle, log: Log, links: Links) -> Iterator[str]:
    updates = html_slider.by_position(log.places, chronicle.object_updates())
    histories = card_histories(log.owners.noting(updates))
    end = "Now" if chronicle.session is None else "The end"
    style = _join_files(f"styles/{name}.css" for name in _STYLES)
    script = _join_files(f"scripts/{name}.js" for name in _SCRIPTS)
    return TEMPLATES.get_template("chronicle.html").generate(
        chronicle=chronicle,
        log=log,
        sessions=log.sessions,
        owners=log.owners,
        links=links,
        stops=html_slider.stops(log.story, log.backdated, end=end),
        last_position=len(log.story) + 1,
        histories=histories,
        object_names={history.id: history.last.name for history in histories},
        is_long=len(log.story) > _LONG_LOG,
        long_log=_LONG_LOG,
        built_at_once=_BUILT_AT_ONCE,
        hole_slots=HOLE_SLOTS,
        chart_width=CHART_WIDTH,
        chart_height=CHART_HEIGHT,
        types_with_signs=_TYPES_WITH_SIGNS,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_csp_hash(style)}; script-src {_csp_hash(script)}; "
        "base-uri 'none'; form-action 'none'",
    )


def _join_files(paths: Iterable[str]) -> str:
    folder = files("tracker.exporters") / "templates"
    return "\n".join(folder.joinpath(path).read_text(encoding="utf-8") for path in paths)


def _csp_hash(source: str) -> str:
    """The hash by which a content security policy allows an inline style sheet or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
