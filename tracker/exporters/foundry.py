"""Renders the chronicle as a Foundry VTT journal: a page per session, and one for the state."""

import json
import re
from collections.abc import Iterable, Iterator

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.templating import TEMPLATES

CORE_VERSION = "11.315"
"""Foundry migrates a journal with no version as pre-v10, and refuses one newer than itself."""

_FORMAT_HTML = 1
_INLINE_COMMAND = re.compile(r"(?<=\S)(?=[\[{])")
"""Foundry turns `[[1d6]]` into a roll and `@UUID[...]` into a link, even if HTML-escaped."""


def render(chronicle: Chronicle) -> Iterator[str]:
    yield f'{{"name": {_json_string(chronicle.name)}, "pages": [\n'
    for session in chronicle.sessions():
        content = TEMPLATES.get_template("foundry-session.html").generate(session=session)
        yield from _page(session.heading, content)
        yield ",\n"
    content = TEMPLATES.get_template("foundry-final-state.html").generate(chronicle=chronicle)
    yield from _page("State and repairs", content)
    yield f'\n], "_stats": {{"coreVersion": "{CORE_VERSION}"}}}}\n'


def _page(name: str, content: Iterable[str]) -> Iterator[str]:
    """A page's JSON, streamed, since one session may hold the whole log."""
    yield f'{{"name": {_json_string(name)}, "type": "text", '
    yield f'"text": {{"format": {_FORMAT_HTML}, "content": "'
    for piece in content:
        yield _json_string(_INLINE_COMMAND.sub("\N{ZERO WIDTH SPACE}", piece))[1:-1]
    yield '"}}'


def _json_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
