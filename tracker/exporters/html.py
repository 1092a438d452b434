"""The chronicle as one page that needs no network."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files

from attrs import evolve

from tracker.exporters import slider
from tracker.exporters.chronicle import Chronicle
from tracker.exporters.pages import TEMPLATES

_SOURCES = {
    "book": "The book",
    "reading": "Our reading",
    "house-rule": "House rule",
    "reminder": "The book",
    "table": "The table",
}


def _asset(name: str) -> str:
    return files("tracker.exporters").joinpath("templates", name).read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    """How a content security policy names one inline style sheet or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def render(chronicle: Chronicle) -> Iterator[str]:
    surveyed, stop, chapters = slider.Survey(chronicle.opening()), 0, []
    for chapter in chronicle.chapters():
        lines = list(chapter.lines)
        chapters.append((evolve(chapter, lines=iter(lines)), stop + 1))
        for line in lines:
            stop += 1
            for touch in line.touches:
                surveyed.mark(stop, touch.id, touch.after)
    tracks = surveyed.close(stop, chronicle.closing.objects)
    style, script = _asset("chronicle.css"), _asset("chronicle.js")
    return TEMPLATES.get_template("chronicle.html").generate(
        chronicle=chronicle,
        chapters=chapters,
        last_stop=stop,
        tracks=tracks,
        states=[(each.stops, each.pictures) for each in tracks],
        survey=slider,
        sources=_SOURCES,
        style=style,
        script=script,
        policy=f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "base-uri 'none'; form-action 'none'",
    )
