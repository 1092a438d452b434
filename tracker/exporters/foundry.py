"""Renders the chronicle as a Foundry VTT journal: a page per session, and one for the state."""

import json
import re
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.text import URL
from tracker.html import html_templates

CORE_VERSION = "11.315"
"""Foundry migrates a journal with no version as pre-v10, and refuses one newer than itself."""

_TEMPLATES = html_templates("tracker.exporters")
_FORMAT_HTML = 1
_INLINE_COMMAND = re.compile(r"(?<=\S)(?=[\[{])")
"""Foundry turns `[[1d6]]` into a roll and `@UUID[...]` into a link, even if HTML-escaped."""
_URL = re.compile(URL)
_BRACKETS_IN_URL = str.maketrans({"[": "%5B", "]": "%5D", "{": "%7B", "}": "%7D"})


def render(chronicle: Chronicle) -> Iterator[str]:
    yield f'{{"name": {_json_string(chronicle.name)}, "pages": [\n'
    for session in chronicle.sessions():
        content = _TEMPLATES.get_template("foundry-session.html").generate(session=session)
        yield from _page(session.heading, content)
        yield ",\n"
    content = _TEMPLATES.get_template("foundry-final-state.html").generate(chronicle=chronicle)
    yield from _page("State and repairs", content)
    yield f'\n], "_stats": {{"coreVersion": "{CORE_VERSION}"}}}}\n'


def _page(name: str, content: Iterable[str]) -> Iterator[str]:
    """A page's JSON, streamed, since one session may hold the whole log."""
    yield f'{{"name": {_json_string(name)}, "type": "text", '
    yield f'"text": {{"format": {_FORMAT_HTML}, "content": "'
    for piece in content:
        yield _json_string(_without_commands(piece))[1:-1]
    yield '"}}'


def _without_commands(html: str) -> str:
    """A zero-width space would break a web address, so its brackets are percent-encoded."""
    html = _URL.sub(lambda url: url[0].translate(_BRACKETS_IN_URL), html)
    return _INLINE_COMMAND.sub("\N{ZERO WIDTH SPACE}", html)


def _json_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
