"""Stand-ins for open pages, light enough to share a machine with the server."""

import gzip
import json
import queue
import re
import secrets
import threading
import time
import zlib
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlencode, urljoin, urlsplit

ASSET = re.compile(r'(?:<script[^>]* src=|<link[^>]* href=|^import [^"]*)"([^"]+)"', re.MULTILINE)


class Browser:
    """Requests to one link, one at a time. As in a browser, the connection is kept between them."""

    def __init__(self, url):
        host, self._root = urlsplit(url)[1:3]
        self._connection = HTTPConnection(host)

    def close(self):
        self._connection.close()

    def open(self, path="", body=None, *, status=200, **headers):
        """A response whose body is still to be read."""
        headers |= {"Accept-Encoding": "gzip"}
        headers |= {"Idempotency-Key": secrets.token_hex()} if body else {}
        request = "POST" if body else "GET", urljoin(self._root, path), body, headers
        try:
            response = self._send(*request)
        except ConnectionError:  # the server closes a connection that is idle
            self._connection.close()
            response = self._send(*request)
        assert response.status in {200, status}, response.read()
        return response

    def _send(self, *request):
        self._connection.request(*request)
        return self._connection.getresponse()

    def get(self, path="", **headers):
        with closing(self.open(path, **headers)) as response:
            return response.read()

    def text(self, path=""):
        return gzip.decompress(self.get(path)).decode()

    def ask(self, line):
        """Ask a question. It may be refused, but only for being past a limit."""
        with closing(self.open("api/command", json.dumps({"line": line}), status=400)) as response:
            assert response.status == 200 or json.load(response)["code"] == "limit"

    def submit(self, command, **fields):
        """Send a form, as a page does."""
        with closing(self.open(f"forms/{command}", urlencode(fields))) as response:
            response.read()

    def weight(self):
        """The bytes of the board with its styles and scripts: as they are sent, and unpacked."""
        paths, sent, unpacked = [""], 0, 0
        for path in paths:
            with closing(self.open(path)) as response:
                body = response.read()
            text = gzip.decompress(body) if response.getheader("content-encoding") else body
            sent, unpacked = sent + len(body), unpacked + len(text)
            paths += {urljoin(path, each) for each in ASSET.findall(text.decode())} - {*paths}
        return sent, unpacked


class Phone:
    """A stream, and a fetch of the board after each event. `shown` gets the time of each arrival.

    As in a browser, the events that come during a fetch are answered by one more.
    """

    def __init__(self, url):
        self.shown = queue.SimpleQueue()
        self._browser, self._events, self._is_behind = Browser(url), Browser(url), threading.Event()
        for job in (self._listen, self._fetch):
            threading.Thread(target=job, daemon=True).start()

    def _listen(self):
        with suppress(OSError, HTTPException), closing(self._events.open("api/events")) as stream:
            for line in stream:
                if line.startswith(b"event: change"):
                    self._is_behind.set()

    def _fetch(self):
        based_on = {}
        with suppress(OSError, HTTPException):  # the server has stopped
            while self._is_behind.wait():
                self._is_behind.clear()
                page = self._browser.get(**based_on)
                self.shown.put(time.perf_counter())
                start = zlib.decompressobj(wbits=31).decompress(page, 20_000)
                based_on = {"Based-On": re.search(b'data-stamp="(.*?)"', start)[1]}
