"""Renders the chronicle as one self-contained HTML page."""

import base64
import hashlib
import tempfile
from collections.abc import Iterator
from importlib.resources import files

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.html_log import Log
from tracker.html import html_part, html_templates

_TEMPLATES = html_templates("tracker.exporters")

_STYLES = "layout toolbar print"
_SCRIPTS = "deferred data cards search filters slider scrolling address main"
"""They are joined in this order, and share one scope."""

_BUILT_AT_ONCE = 500
"""The entries after this many are left for `deferred.js` to build."""


def render(chronicle: Chronicle) -> Iterator[str]:
    """The cards come before the log on the page, so the entries wait in a temporary file."""
    style = f"{html_part('style.css')}\n{_joined('styles/{}.css', _STYLES)}"
    script = _joined("scripts/{}.js", _SCRIPTS)
    policy = f"default-src 'none'; style-src {_csp_hash(style)}; script-src {_csp_hash(script)}"
    with tempfile.TemporaryFile() as file:
        yield from _TEMPLATES.get_template("chronicle.html").generate(
            chronicle=chronicle,
            log=Log(chronicle, file),
            built_at_once=_BUILT_AT_ONCE,
            style=style,
            script=script,
            policy=f"{policy}; base-uri 'none'; form-action 'none'",
        )


def _joined(path: str, names: str) -> str:
    folder = files("tracker.exporters") / "templates"
    return "\n".join((folder / path.format(each)).read_text("utf-8") for each in names.split())


def _csp_hash(source: str) -> str:
    """The hash by which a content security policy allows an inline style sheet or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
