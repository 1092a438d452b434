"""Keys, origins, headers and limits."""

import time
from contextlib import ExitStack

import pytest

from cli.limits.rate_limit import RateLimit
from cli.limits.refusals import TooManyRequests
from tests.web_server import send, status


def test_a_wrong_key_is_like_any_unknown_address(served, gm):
    gm_key, players_key = (url.split("/")[-2] for url in (served.gm_url, served.players_url))
    origin = served.gm_url.partition("/gm/")[0]
    unknown = gm.get(f"{origin}/nothing")
    wrong = [
        f"gm/{players_key}",
        f"players/{gm_key}",
        f"gm/{gm_key[:-1]}",
        "gm/é",
        f"seat/{gm_key}",
    ]
    for link in wrong:
        asked = [gm.get(f"{origin}/{link}{path}") for path in ("", "/", "/api/events")]
        asked.append(gm.post(f"{origin}/{link}/api/command", json={"line": "status"}))
        assert {(each.status_code, each.text) for each in asked} == {(404, unknown.text)}
    assert gm.get(served.gm_url[:-1], follow_redirects=True).url == served.gm_url


def test_a_post_from_another_origin_is_refused(served, gm, players, campaign):
    def dispute(link, headers):
        return link.post("api/command", json={"line": "dispute 4 No"}, headers=headers).status_code

    own = served.gm_url.partition("/gm/")[0]
    foreign = [
        *({"Origin": each} for each in ("http://other.test", "null", "http://127.0.0.1:1")),
        *({"Sec-Fetch-Site": each, "Origin": own} for each in ("cross-site", "same-site")),
    ]
    assert {dispute(link, headers) for link in (gm, players) for headers in foreign} == {403}
    assert campaign.view().disputes() == []
    by_proxy = {"Origin": "https://table.test", "X-Forwarded-Host": "table.test"}
    for headers in ({}, {"Origin": own}, {"Sec-Fetch-Site": "same-origin"}, by_proxy):
        assert dispute(gm, headers) == 200


def test_every_response_keeps_the_key_and_the_page_to_this_server(players):
    for response in (players.get(""), players.get("nothing"), players.run("undo")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert response.headers["referrer-policy"] == "strict-origin"  # so never the path
        assert response.headers["cache-control"] == "no-store"


def test_a_body_over_100_kb_is_refused_before_it_is_read(served, gm):
    body = b'{"line": "status"}'.ljust(100_000)
    assert gm.post("api/command", content=body).status_code == 200
    in_chunks = gm.post("api/command", content=iter([body, b" "]))
    assert (in_chunks.status_code, in_chunks.json()["error"]) == (
        413,
        "The request is over 100 KB.",
    )
    with send(served.players_url, "POST api/command Content-Length:100001") as connection:
        assert status(connection) == 413


def test_the_eleventh_dispute_in_a_minute_is_refused(gm, players):
    assert players.run("dispute 99 No").status_code == 400  # which does not count
    assert [players.run("dispute 4 No").status_code for _ in range(11)] == [200] * 10 + [429]
    assert players.run("status").status_code == gm.run("dispute 4 No").status_code == 200


def test_disputes_are_taken_again_as_the_minute_passes():
    now = 0
    limit = RateLimit(10, lambda: now)
    for now in [*range(10), 60]:  # noqa: B007 - the clock reads it
        with limit.counting():
            pass
    with pytest.raises(TooManyRequests) as refused, limit.counting():
        pass
    assert refused.value.hint == "try again in 1 s."


def test_a_links_stream_201_is_refused_until_another_is_closed(served, gm, players):
    with ExitStack() as stack:
        streams = [
            stack.enter_context(send(served.players_url, "GET api/events")) for _ in range(200)
        ]
        assert set(map(status, streams)) == {200}
        assert players.get("api/events").status_code == 503
        assert next(gm.events())
        assert gm.answer("attack door 1")
        streams[0].close()
        for _ in range(500):
            with send(served.players_url, "GET api/events") as connection:
                if status(connection) == 200:
                    return
            time.sleep(0.01)
    pytest.fail("The closed stream still counts.")


@pytest.mark.usefixtures("location")
def test_slow_clients_hold_no_lock_and_no_thread(served, gm, campaign):
    with campaign.transaction():
        for _ in range(20):
            campaign.record("note", "Rain. " * 300)
    body = b'{"line": "export html"}'
    post = f"POST api/command Content-Length:{len(body)}"
    with ExitStack() as stack:
        for _ in range(10):  # none sends its body
            stack.enter_context(send(served.gm_url, post))
        stream = stack.enter_context(send(served.gm_url, "GET api/events", buffer=1))
        reader = stack.enter_context(send(served.gm_url, post, buffer=1))
        reader.sendall(body)
        assert status(stream) == status(reader) == 200
        assert campaign.record("attack", "door", 1).entry + 1 == gm.answer("undo")["entry"]
