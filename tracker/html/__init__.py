"""What the HTML chronicle and the live table share: the card, the chart, the entry, their styles.

Each is a module here for what is worked out, and a file of macros in `templates/` for the markup.
"""

from typing import TYPE_CHECKING

from tracker.inputs import values

if TYPE_CHECKING:
    import jinja2

_STYLE_SHEETS = ("theme.css", "entries.css", "cards.css", "tables.css", "picture.css", "slider.css")
_PLAIN_MACROS = ("svg.html", "steps.html", "ruling.html")
"""These need none of the filters of `html_templates`."""


def html_part(name: str) -> str:
    """The text of one of the chronicle's style sheets, or of a file of its Jinja macros."""
    from importlib.resources import files

    name = values.choice(name, ("style.css", *_STYLE_SHEETS, *_PLAIN_MACROS))
    if name == "style.css":
        return "\n".join(map(html_part, _STYLE_SHEETS))
    folder = "styles" if name in _STYLE_SHEETS else "templates"
    return (files(__name__) / folder / name).read_text("utf-8")


def html_templates(package: str) -> "jinja2.Environment":
    """An environment for a package's `templates/`, with the chronicle's macros under `shared/`."""
    import jinja2

    from tracker.html import card, chart, entry

    shared = jinja2.PrefixLoader({"shared": jinja2.PackageLoader(__name__)})
    templates = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), shared]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals |= {"hole_slots": card.HOLE_SLOTS, "arrows": entry.arrows}
    templates.filters |= {
        "arrows": entry.arrows,
        "as_card": card.card_of,
        "as_chart": chart.chart_of,
        "classes": entry.classes,
        "local_time": entry.local_time,
        "marks": entry.marks,
    }
    return templates
