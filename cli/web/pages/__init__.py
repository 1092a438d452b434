"""The HTML pages of one link.

Each page is directly below its link and refers to the others by relative addresses. So no page
holds its own key, and a proxy may serve them under any path.
"""

from functools import partial

from starlette.routing import BaseRoute

from cli.web.backups import Backups
from cli.web.links import Links
from cli.web.pages import (
    assets,
    board,
    command_line,
    files,
    forms,
    money,
    notices,
    objects,
    rulings,
    story,
    tools,
)
from cli.web.pages.live import route
from cli.web.site import Site


def routes(site: Site, links: Links, backups: Backups | None) -> list[BaseRoute]:
    """No other link has any of the GM's routes."""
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
    if site.is_gm or site.seat:
        shared += [notices.route(site), *forms.help_routes(site)]
    if not site.is_gm:
        return shared
    return [
        *shared,
        route(site, "/tools", "tools.html", partial(tools.context, links, backups)),
        *tools.routes(site, links),
        *files.routes(site, backups),
        *command_line.routes(site),
    ]
