"""A real server on loopback, for tests: in a thread, or as `wreck serve` in a process."""

import html
import json
import os
import pickle
import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import httpx
from anyio import to_process, to_thread

from cli.web import network
from cli.web.home import Home
from cli.web.keys import Keys, digest
from cli.web.server import Server
from tracker import Campaign, Shelf


async def _in_a_thread(function, *arguments, **_options):
    """Stands in for a worker process, which takes most of a second to start."""

    def sent(value):
        return pickle.loads(pickle.dumps(value))  # noqa: S301 - our own

    return sent(await to_thread.run_sync(function, *sent(arguments), abandon_on_cancel=True))


@contextmanager
def running(server, *, processes=False):
    """Run a `Server` in a thread. Its workers are threads, unless it is to have `processes`."""
    with (
        nullcontext() if processes else patch.object(to_process, "run_sync", _in_a_thread),
        closing(server),
    ):
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server
        finally:
            server.stop()
            thread.join()


@contextmanager
def serving(location, *, port=0, processes=False, **campaign_options):
    """A `ServedCampaign` with `gm_url`, `players_url` and `seat_url(WHO)`, which end in a slash.

    To start it again at the same links, give the same `port`.
    """
    with Campaign(location) as campaign:
        settings = {"author": "gm", "expected_id": campaign.id} | campaign_options
    with network.listen(port) as listener:
        server = Server(listener)
        keys = Keys(Path(os.environ["XDG_CONFIG_HOME"], digest(str(location))))
        served = server.add(partial(Campaign, location, **settings), keys)
        served.check()
        served.gm_url, served.players_url = map(served.links.url, ("gm", "players"))
        served.seat_url = lambda who: served.check() or served.links.seat_urls()[who]
        with running(server, processes=processes):
            yield served


class Served(NamedTuple):
    process: subprocess.Popen
    gm_url: str
    players_url: str
    seats: dict


@contextmanager
def _started(settings, *words):
    """A server in a process, with its keys under the folder `settings`, and what it printed."""
    folders = dict.fromkeys(["XDG_CONFIG_HOME", "APPDATA", "HOME"], str(settings))
    with subprocess.Popen(
        [sys.executable, "-Pc", "from cli.main import main; main()", *map(str, words), "--json"],
        env=os.environ | folders | {"WRECK_AUTHOR": "gm"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process, json.loads(process.stdout.readline() or process.stderr.read())
        finally:
            process.kill()


@contextmanager
def serving_process(location, settings, *, port=0):
    """`wreck serve` in a process."""
    with _started(settings, "-c", location, "serve", "--port", port) as (process, links):
        yield Served(process, links["gm"], links["players"], links["seats"])


@contextmanager
def shelf_process(location, settings):
    """`wreck shelf` in a process, and its home link."""
    with _started(settings, "shelf", location, "--port", 0, "--no-browser") as (process, links):
        yield process, links["home"]


@contextmanager
def serving_shelf(location, public_url=None):
    """The home link of a shelf in a thread, with its backups in `Backups` here."""
    with network.listen(0) as listener:
        server = Server(listener, public_url)
        folders = {"keys": Path(".config").absolute(), "backups": Path("Backups").absolute()}
        home = Home(Shelf(location), server, partial(Campaign, author="gm"), **folders)
        server.others["home/KEY"] = home.router
        with running(server):
            yield f"{server.address.local}home/KEY/"


class Client(httpx.Client):
    """One link, as a program uses it."""

    def __init__(self, url):
        # It is plain HTTP on loopback, and loading the certificates takes a while.
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=20)
        self._streams = ExitStack()

    def run(self, line, **body):
        return self.post("api/command", json={"line": line, **body})

    def ask(self, command, values, key=None):
        """Send a command by its name and values. httpx's own JSON fails on a lone surrogate."""
        body = json.dumps({"command": command, "values": values})
        return self.post("api/command", content=body, headers={"Idempotency-Key": key or ""})

    def answer(self, line, **body):
        response = self.run(line, **body)
        assert response.status_code == 200, response.text
        return response.json()

    def read(self, address="", status=200):
        """The words of a page, or of a part of one."""
        return words(self.get(address), status)

    def submit(self, command, key=None, **fields):
        """Send a form. `key` is what a page makes up to tell one form from another."""
        headers = {"Idempotency-Key": key} if key else {}
        return self.post(f"forms/{command}", data=fields, headers=headers)

    def upload(self, address, file=None, name="file", **fields):
        """Send a form of the home page, the import or the backups, and follow where it leads."""
        files = {"file": (name if file is not None else "", file or b"")}
        return self.post(address, data=fields, files=files, follow_redirects=True)

    def events(self):
        """Open a stream, which gives the version of each `change` event."""
        response = self._streams.enter_context(self.stream("GET", "api/events"))
        assert response.headers["content-type"].startswith("text/event-stream")
        lines = response.iter_lines()
        return (json.loads(next(lines)[5:])["version"] for x in lines if x == "event: change")

    def close(self):
        self._streams.close()
        super().close()


def words(response, status=200):
    """The text of an HTML response, which must have that status."""
    assert response.status_code == status, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def send(url, request, *, buffer=None):
    """A connection on which the start of a request is sent, such as `GET api/events`."""
    url, (method, path, *headers) = httpx.URL(url), request.split(" ")
    connection = socket.socket()
    connection.settimeout(20)
    if buffer:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, buffer)
    connection.connect((url.host, url.port))
    lines = [f"{method} {url.path}{path} HTTP/1.1", "Host:table", *headers, "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return connection


def status(connection):
    return int(connection.recv(12)[9:])
