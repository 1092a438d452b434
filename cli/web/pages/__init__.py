"""The HTML pages of one link.

Each page is directly below its link and refers to the others by relative addresses. So no page
holds its own key, and a proxy may serve them under any path.
"""

from starlette.routing import BaseRoute

from cli.web.pages import assets, board, command_line, forms, money, objects, rulings, story, tools
from cli.web.pages.live import LivePages
from cli.web.site import Site


def routes(site: Site) -> list[BaseRoute]:
    """The players' link has none of the GM's routes."""
    pages = LivePages(site)
    shared: list[BaseRoute] = [
        pages.route("/", "board.html", board.context),
        pages.route("/object", "object.html", objects.context),
        pages.route("/story", "story.html", story.context),
        pages.route("/entry", "entry.html", story.entry_context),
        pages.route("/rulings", "rulings.html", rulings.context),
        pages.route("/money", "money.html", money.context),
        *forms.routes(site),
        assets.route(),
    ]
    if not site.is_gm:
        return shared
    return [
        *shared,
        pages.route("/tools", "tools.html", tools.context),
        *tools.routes(site),
        *command_line.routes(site),
        forms.odds_route(site),
    ]
