"""Renders the chronicle as one self-contained HTML page."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files

from attrs import evolve

from tracker.exporters.chronicle import Chronicle, ChronicleSession
from tracker.exporters.html_cards import (
    CHART_HEIGHT,
    CHART_WIDTH,
    HOLE_SLOTS,
    ObjectUpdates,
    card_histories,
)
from tracker.exporters.templating import TEMPLATES

_STEP_SOURCE_LABELS = {
    "book": "The book",
    "reading": "Our reading",
    "house-rule": "House rule",
    "reminder": "The book",
    "table": "The table",
}

_TYPES_WITH_SIGNS = frozenset({"use", "gain", "sell", "settle", "reveal", "hide", "party"})
"""The entry types that the style sheet marks with a sign, by a class of the same name."""


def render(chronicle: Chronicle) -> Iterator[str]:
    """The cards come before the log on the page, so every entry is read into memory first."""
    initial = chronicle.initial_objects()
    sessions: list[tuple[ChronicleSession, int]] = []  # each with its first slider position
    updates: list[ObjectUpdates] = []
    for session in chronicle.sessions():
        entries = list(session.entries)
        sessions.append((evolve(session, entries=iter(entries)), len(updates) + 1))
        updates += ({change.id: change.labelled for change in item.changes} for item in entries)
    histories = card_histories(initial, updates, chronicle.final_state.objects)
    style, script = _read_asset("chronicle.css"), _read_asset("chronicle.js")
    return TEMPLATES.get_template("chronicle.html").generate(
        chronicle=chronicle,
        sessions=sessions,
        last_position=len(updates),
        histories=histories,
        script_data=[(history.positions, history.cards) for history in histories],
        hole_slots=HOLE_SLOTS,
        chart_width=CHART_WIDTH,
        chart_height=CHART_HEIGHT,
        step_source_labels=_STEP_SOURCE_LABELS,
        types_with_signs=_TYPES_WITH_SIGNS,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_csp_hash(style)}; script-src {_csp_hash(script)}; "
        "base-uri 'none'; form-action 'none'",
    )


def _read_asset(name: str) -> str:
    return files("tracker.exporters").joinpath("templates", name).read_text(encoding="utf-8")


def _csp_hash(source: str) -> str:
    """The hash by which a content security policy allows an inline style sheet or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
