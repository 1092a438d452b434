"""The HTML pages of one link.

Each page is directly below its link and refers to the others by relative addresses. So no page
holds its own key, and a proxy may serve them under any path.
"""

from starlette.routing import BaseRoute

from cli.web.pages import assets, board, command_line, forms, money, objects, rulings, story, tools
from cli.web.pages.live import route
from cli.web.site import Site


def routes(site: Site) -> list[BaseRoute]:
    """The players' link has none of the GM's routes."""
    shared: list[BaseRoute] = [
        route(site, "/", "board.html", board.context),
        route(site, "/object", "object.html", objects.context),
        route(site, "/story", "story.html", story.context),
        route(site, "/entry", "entry.html", story.entry_context),
        route(site, "/rulings", "rulings.html", rulings.context),
        route(site, "/money", "money.html", money.context),
        *forms.routes(site),
        assets.route(),
    ]
    if not site.is_gm:
        return shared
    return [
        *shared,
        route(site, "/tools", "tools.html", tools.context),
        *tools.routes(site),
        *command_line.routes(site),
        forms.odds_route(site),
    ]
