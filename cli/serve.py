"""`wreck serve`: the campaign in a browser."""

import gc
import io
import os
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import click

from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.terminal.running import command
from cli.terminal.state import CliState, settings_path
from tracker import escape_controls

DEFAULT_PORT = 8741
KEYS_FOLDER = "links"

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"0 takes any free port. Default: {DEFAULT_PORT}.",
)
lan_option = click.option(
    "--lan", is_flag=True, help="Let in the local network, and show a QR code."
)


def _public_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url is not None and not re.fullmatch(r"https?://[^\s/?#{}@]+(/[^\s?#{}]*)?", url):
        raise click.BadParameter("write it as https://club.example.org/wreckage.")
    return url and url.rstrip("/") + "/"


public_url_option = click.option(
    "--public-url",
    metavar="URL",
    callback=_public_url,
    help="Behind a proxy, the address that links and QR codes begin with.",
)


@command("serve --lan")
@port_option
@public_url_option
@lan_option
@click.option("--new-links", is_flag=True, help="Make new links. The old ones stop working.")
def serve(
    state: CliState, port: int, public_url: str | None, *, lan: bool, new_links: bool
) -> Reply:
    """Show the campaign live in a browser, to the GM and the players.

    It prints a link for each, and runs until Ctrl-C. Other commands keep working beside it.
    --lan is plain HTTP, for a network that you trust.
    """
    state.require_mode("serve", "shell")
    return serve_campaign(state, port, public_url, lan=lan, new_links=new_links)


def serve_campaign(
    state: CliState,
    port: int,
    public_url: str | None = None,
    *,
    lan: bool,
    new_links: bool = False,
    **answer: object,
) -> Reply:
    """Print the links, in JSON with the rest of `answer`, and serve until Ctrl-C or SIGTERM."""
    from cli.web import network
    from cli.web.keys import Keys
    from cli.web.server import Server

    name = state.campaign.view().overview().name
    host, *other_hosts = network.lan_addresses() if lan else [network.LOOPBACK]
    open_campaign = state.opener()
    with network.listen(port, network.EVERY_INTERFACE if lan else network.LOOPBACK) as listener:
        # The first entry holds a random id, so its hash stays with a campaign that is moved.
        keys = Keys(settings_path(KEYS_FOLDER) / state.campaign.view(at=1).overview().head)
        state.close()
        if new_links:
            keys.renew()
        server = Server(listener, public_url)
        server.address.lan = f"http://{host}:{server.port}/" if lan else None
        served = server.add(open_campaign, keys)
        served.check()
        served.close()
        gm, players = served.links.url("gm"), served.links.url("players")
        seats = served.links.seat_urls()
        text = partial(_welcome, name, gm, players, seats, other_hosts, lan=lan)
        links = {"gm": gm, "players": players, "seats": seats}
        welcome = Reply(answer | links, text, as_json=state.as_json)
        run_until_stopped(server.run, server.stop, partial(state.show, welcome))
    return Reply()


def run_until_stopped(
    run: Callable[[], None], stop: Callable[[], None], announce: Callable[[], None]
) -> None:
    """Run a server until Ctrl-C or SIGTERM."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker process would import from this folder
    gc.freeze()
    gc.set_threshold(2_000)  # pages leave cycles, and a rare collection would hold up a hit
    # Its threads are then daemons too, so one that waits for a lock does not delay the exit.
    serving = threading.Thread(target=run, daemon=True)
    serving.start()
    announce()
    while serving.is_alive():
        serving.join(0.2)  # on Windows, a signal does not interrupt the wait


def _welcome(
    name: str,
    gm: str,
    players: str,
    seats: Mapping[str, str],
    other_hosts: Sequence[str],
    screen: Screen,
    *,
    lan: bool,
) -> Iterator[str]:
    yield from screen.wrap(f"Serving {name}. Ctrl-C stops it.", "bold")
    yield f"GM:       {gm}"
    yield f"Players:  {players}"
    yield from (f"{f'{escape_controls(who)}:':9} {link}" for who, link in seats.items())
    if not lan:
        if gm.startswith("http://127."):
            yield from screen.wrap("Only this computer can open them. For phones, add --lan.")
        return
    yield from _qr_code(players)
    yield from screen.wrap("The code is the players' link. Keep the GM's to yourself.")
    if other_hosts:
        yield from screen.wrap(f"If a phone cannot open it, try {' or '.join(other_hosts)} in it.")
    yield from screen.wrap("This is plain HTTP: use it on a network that you trust.", "warning")


def _qr_code(text: str) -> list[str]:
    """In block characters or, where the terminal has none, in coloured spaces."""
    import segno

    out = io.StringIO()
    has_blocks = "utf" in getattr(sys.stdout, "encoding", "").lower()
    segno.make_qr(text).terminal(out, border=2, compact=has_blocks)
    return out.getvalue().splitlines()
