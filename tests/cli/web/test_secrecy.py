"""Two campaigns that differ only in secret words answer alike on every route of a player's link.

The routes come from the app, and more addresses from the links and forms in its pages. So a new
page is covered without being listed here, and one that nothing leads to fails the test.
"""

import re
import secrets
from collections import Counter, deque
from contextlib import closing
from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest

from cli.web.keys import digest
from tests.conftest import evening
from tests.test_secrecy import TwinPlay
from tests.web_server import Client, serving
from tracker.questions import catalog

QUESTIONS = {name for name, each in catalog.QUESTIONS.items() if each.kind == "question"}

ADDRESSES = ("href", "src", "data-opens")
CASES = {"secret change", "hidden object", "slip and undo", "precedent", "withheld words"}


class Page(HTMLParser):
    """The addresses that a page has, and its forms as (method, address, fields)."""

    def __init__(self, text):
        super().__init__()
        self.addresses, self.forms = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        if tag == "form":
            method = attributes.get("method", "get").upper()
            self.forms.append((method, attributes.get("action", ""), {}))
        elif tag in {"input", "textarea", "select"} and self.forms and "name" in attributes:
            self.forms[-1][2][attributes["name"]] = attributes.get("value") or "item"
        self.addresses += (attributes[name] for name in ADDRESSES if name in attributes)


class Twins:
    """Sends each request to the same link of both campaigns, and compares the responses."""

    def __init__(self, play, servers, seat):
        self.play, self.servers, self.holder = play, servers, digest(seat) if seat else "players"
        self.clients = [
            Client(each.seat_url(seat) if seat else each.players_url) for each in servers
        ]
        self.streams = [each.events() for each in self.clients]
        self.versions = [next(each) for each in self.streams]
        self.root = self.clients[0].base_url.path
        self.answered = {("GET", "/api/events")}

    def close(self):
        for each in self.clients:
            each.close()

    def compare_events(self):
        versions = [each.players.versions.check() for each in self.servers]
        assert versions[0] == versions[1]
        if versions != self.versions:
            assert all(new in stream for new, stream in zip(versions, self.streams, strict=True))
            self.play.reached["event"] += 1
        self.versions = versions

    def request(self, method, address, **content):
        """`address` is a path below the link, with its query."""
        one, other = (
            each.request(method, address, headers={"Host": "table"}, **content)
            for each in self.clients
        )
        asked = f"{method} {address} {content}"
        assert one.status_code < 500, asked
        assert seen(one) == seen(other), asked
        assert "zz" in asked or not re.search(r"\bzz", one.text), asked
        if one.is_success:
            self.answered.add((method, "/" + address.partition("?")[0]))
        return one

    def ask_every_question(self, held):
        play = self.play
        name = f"id:{play.open_objects[0]}"
        entry = play.random.choice(play.campaign.view(players=True).log()).entry
        needed = {"explain": entry, "ruling": entry, "diff": entry, "roll": 6}
        needed["odds"] = f"{held} 9"
        lines = [f"{each} {needed.get(each, '')}" for each in sorted(QUESTIONS)]
        lines += (f"{each} {text}" for each in ("status", "log") for text in (name, "zz", "item"))
        lines += [f"status --at {entry}", "log --all", "log --search zz", "ledger --holder zz"]
        for number in [entry, *play.sample(range(1, play.last + 3), 4)]:
            lines += [f"explain {number}", f"dispute {number} Unfair --by z"]
        for line in lines:
            answer = self.request("POST", "api/command", json={"line": line})
            play.reached[line.split()[0]] += answer.is_success

    def crawl(self):
        """Request each route, and follow what it offers: as it is, and with secrets' numbers.

        A seat's pages are mostly the players', so it tries only one such number on each.
        """
        play = self.play
        hidden = {each.id for each in play.campaign.view().objects() if each.hidden}
        numbers = [*sorted(hidden)[:1], *play.sample(sorted(play.fixed), 1), play.last]
        waiting = deque(
            (method, route.path_format[1:].format(command="give", option="object", name="1"), {})
            for method, route in self.routes()
            if not route.path.startswith("/api/")
        )
        shapes = set()  # of the addresses that differ only in their numbers, one is followed
        while waiting:
            asked = waiting.popleft()
            if (shape := repr(with_number("N", *asked))) in shapes:
                continue
            shapes.add(shape)
            tried = numbers if self.holder == "players" else play.sample(numbers, 1)
            others = [with_number(str(n), *asked) for n in tried]
            for method, address, fields in [asked, *(each for each in others if each != asked)]:
                content = {"params": fields or None} if method == "GET" else {"data": fields}
                waiting += self.offered(self.request(method, address, **content))

    def offered(self, response):
        """The requests that a response leads to, in a random order."""
        page = Page(response.text if "html" in response.headers.get("content-type", "") else "")
        targets = [*page.addresses, response.headers.get("location", "")]
        found = [*(("GET", each, {}) for each in targets if each), *page.forms]
        for method, target, fields in self.play.sample(found, len(found)):
            path = urljoin(self.root, target).partition("#")[0]
            if path.startswith(self.root) and not path.endswith("api/events"):
                yield method, path.removeprefix(self.root), fields

    def routes(self):
        for route in self.servers[0].router(self.holder).routes:
            for method in sorted((getattr(route, "methods", None) or {"GET"}) - {"HEAD"}):
                yield method, route

    def routes_not_answered(self):
        return [
            (method, route.path)
            for method, route in self.routes()
            if not any(m == method and route.path_regex.match(p) for m, p in self.answered)
        ]


def with_number(number, method, address, fields):
    """A request with another number in place of each in its query and its fields."""
    fields = {name: number if value.isdigit() else value for name, value in fields.items()}
    return method, re.sub(r"(?<==)[0-9]+", number, address), fields


def seen(response):
    headers = {name: value for name, value in response.headers.items() if name != "date"}
    return response.status_code, headers, response.text.splitlines()


@pytest.mark.parametrize(("game", "seed"), [("lur-asko", 1)])
def test_secret_words_make_no_difference_on_a_players_link(game, seed, monkeypatch):
    for name in ("token_hex", "token_urlsafe"):  # as in a version, which would differ anyway
        monkeypatch.setattr(secrets, name, lambda *_: "random" * 4)
    play = TwinPlay(game, Counter(), reached := Counter(), seed)
    places = play.campaign.location, play.twin.location
    options = {"clock": evening, "seed": 1}
    try:
        with (
            serving(places[0], **options) as one,
            serving(places[1], **options) as other,
            closing(Twins(play, (one, other), None)) as twins,
        ):
            actions = [*dict.fromkeys(play.actions())]
            for action in [play.start, *play.sample(actions, len(actions))]:
                with play.campaign.transaction(), play.twin.transaction():
                    action()
                twins.compare_events()
            play.record("party", "Ranger")
            play.record("set", held := play.new_object(), holder="Ranger", value=7)
            with closing(Twins(play, (one, other), "Ranger")) as seats:
                for link in (twins, seats):
                    link.ask_every_question(held)
                    link.crawl()
                    assert link.routes_not_answered() == []
    finally:
        play.twin.close()
        play.teardown()
    assert set(+reached) >= {*QUESTIONS, "dispute", "event", *CASES}
