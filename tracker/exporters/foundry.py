"""A journal for Foundry VTT's "Import Data": a page for each session, and one for the state."""

import json
import re
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.pages import TEMPLATES

CORE_VERSION = "11.315"
"""Foundry migrates a journal with no version as pre-v10, and refuses one newer than itself."""

_HTML = 1
_ENRICHER = re.compile(r"(?<=\S)(?=[\[{])")
"""Foundry turns `[[1d6]]` into a roll and `@UUID[...]` into a link, even if HTML-escaped."""


def render(chronicle: Chronicle) -> Iterator[str]:
    yield f'{{"name": {_string(chronicle.name)}, "pages": [\n'
    for chapter in chronicle.chapters():
        content = TEMPLATES.get_template("foundry-session.html").generate(chapter=chapter)
        yield from _page(chapter.heading, content)
        yield ",\n"
    content = TEMPLATES.get_template("foundry-closing.html").generate(chronicle=chronicle)
    yield from _page("State and repairs", content)
    yield f'\n], "_stats": {{"coreVersion": "{CORE_VERSION}"}}}}\n'


def _page(name: str, content: Iterable[str]) -> Iterator[str]:
    """The JSON is written by the piece, since one session may hold the whole log."""
    yield f'{{"name": {_string(name)}, "type": "text", "text": {{"format": {_HTML}, "content": "'
    for piece in content:
        yield _string(_ENRICHER.sub("\N{ZERO WIDTH SPACE}", piece))[1:-1]
    yield '"}}'


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
