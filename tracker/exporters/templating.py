"""The Jinja environment for `templates/`, used by the `html` and `foundry` formats."""

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tracker.exporters"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
