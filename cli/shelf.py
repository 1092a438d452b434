"""`wreck shelf`: every campaign in a browser."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.serve import KEYS_FOLDER, port_option, public_url_option, run_until_stopped
from cli.terminal.running import command
from cli.terminal.state import CliState, settings_path
from tracker import Campaign


@command("shelf")
@click.argument("location", metavar="[FOLDER_OR_URL]", required=False)
@port_option
@public_url_option
@click.option("--lan", is_flag=True, help="Start with Phones on, for the local network.")
@click.option("--no-browser", is_flag=True, help="Only print the home page's link.")
def shelf(
    state: CliState,
    location: str | None,
    port: int,
    public_url: str | None,
    *,
    lan: bool,
    no_browser: bool,
) -> Reply:
    """Start, play and back up all your campaigns in a browser.

    It serves those in a folder, by default Wreckage in your documents, or in a PostgreSQL
    database, until Ctrl-C. If it is running already, this only opens its home page.
    """
    import webbrowser

    from cli.web import network
    from cli.web.keys import digest
    from cli.web.running import PROOF_LINK, HomeKey
    from tracker import Shelf

    def announce(port: int, status: str) -> None:
        local = f"http://{network.LOOPBACK}:{port}/{key.link}/"
        home = f"{public_url}{key.link}/" if public_url else local
        state.show(Reply({"home": home}, partial(_welcome, status, home), as_json=state.as_json))
        if not no_browser:
            webbrowser.open(local)

    state.require_mode("shelf", "shell")
    campaigns, keys = Shelf(location or _default_folder()), settings_path(KEYS_FOLDER)
    key = HomeKey(keys / f"home-{digest(os.path.normcase(campaigns.label))}")
    if key.is_served():
        announce(key.port, f"{campaigns.label} is served already, as it was started.")
        return Reply()

    from cli.web.home import Home
    from cli.web.server import Server

    with network.listen(port) as listener:
        server = Server(listener, public_url)
        key.save(server.port)
        open_at = partial(Campaign, author=state.author, seed=state.seed)
        backups = (campaigns.folder or _default_folder()) / "Backups"
        home = Home(campaigns, server, open_at, keys=keys, backups=backups)
        home.campaigns()
        server.others.update({key.link: home.router, PROOF_LINK: key.prove})
        run = partial(server.run, network.listen_on_lan(server.port) if lan else [])
        status = f"Serving {campaigns.label}. Ctrl-C stops it."
        run_until_stopped(run, server.stop, partial(announce, server.port, status))
    return Reply()


def _default_folder() -> Path:
    if sys.platform == "win32":  # where OneDrive often moves the documents
        import ctypes

        documents, path = 5, ctypes.create_unicode_buffer(260)
        if ctypes.windll.shell32.SHGetFolderPathW(None, documents, None, 0, path) == 0:
            return Path(path.value, "Wreckage")
    return Path.home() / "Documents" / "Wreckage"


def _welcome(status: str, home: str, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(status, "bold")
    yield f"Home:  {home}"
    yield from screen.wrap("That link opens every campaign as its GM. Keep it to yourself.")
