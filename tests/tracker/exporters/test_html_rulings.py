"""What the HTML page holds, as far as that needs no browser: rulings, links and stops."""

import json
import re
from collections import Counter
from html.parser import HTMLParser

import pytest

from tests.test_secrecy import TwinPlay
from tracker.html.card import card_of


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.ids, self.links, self.unlinked, self.words = [], set(), [], []
        self._open = Counter()
        self.feed(text)
        self.data = json.loads(re.search(r'id="data">(.*?)</script>', text)[1])

    def handle_starttag(self, tag, attrs):
        self._open[tag] += 1
        attrs = dict(attrs)
        self.ids += [attrs["id"]] if "id" in attrs else []
        if attrs.get("href", "").startswith("#entry-"):
            self.links.add(attrs["href"][1:])

    def handle_endtag(self, tag):
        self._open[tag] -= 1

    def handle_data(self, data):
        if not (self._open["script"] or self._open["style"]):
            self.words.append(data)
            self.unlinked += [] if self._open["a"] else re.findall(r"#[0-9]+", data)

    @property
    def text(self):
        return " ".join("".join(self.words).split())

    def statuses(self, position):
        """The status of each object that is there at a position of the slider, by id."""
        found = {}
        for key, (positions, cards) in self.data["cards"].items():
            shown = [card for at, card in zip(positions, cards, strict=True) if at <= position]
            found[int(key)] = shown[-1][0], shown[-1][2]
        return {key: each for key, each in found.items() if each[0] not in {"unseen", "gone"}}


CASES = """
session Boarders
add Bulkhead --kind wall --critical 30
add Rifle --weight 8
attack bulkhead 95 --hole-roll 7
attack bulkhead 30 --hole-roll 5 --enlarge
attack rifle 20
session Landfall
dispute 5 "It was a half load" --by Smith
amend 5 --damage 59 --dispute 9 --note "Half loads deal half"
dispute 7 "It was in my pack"
void 7 --dispute 11 --note "Stowed gear is safe"
attack rifle 1 --after 4
attack rifle 2
undo
"""


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("session", [None, 1, 2])
def test_every_number_is_a_link_to_an_entry_on_the_page(play, exported, players, session):
    page = Page(exported(play(CASES), "html", players=players, session=session))
    assert page.unlinked == []
    assert page.links <= set(page.ids)
    assert len(page.ids) == len(set(page.ids))
    for words in ("size 28", "half load", "Half loads deal half", "20 damage", "Stowed gear"):
        assert words in page.text


def test_a_typed_number_does_not_bring_players_a_cancelled_entry(play, exported):
    campaign = play("add Oar --weight 2", "attack oar 1 --by Zztraitor", "undo", "note 'See #3'")
    assert "Zztraitor" in exported(campaign, "html")
    page = Page(exported(campaign, "html", players=True))
    assert ("Zztraitor" in page.text, page.unlinked) == (False, ["#3"])


@pytest.mark.parametrize(("game", "seed"), [("lur-asko", 0), ("pokemon", 1)])
def test_in_random_play_each_stop_equals_the_status_and_each_link_has_a_target(
    exported, game, seed
):
    with TwinPlay.played(game, Counter(), seed) as play:
        for players in (False, True):
            page = Page(exported(play.campaign, "html", players=players))
            assert page.links <= set(page.ids)
            assert players or page.unlinked == []
            stops = page.data["stops"]
            for index, (number, _) in enumerate(stops):
                if not any(after for _, after in stops[index:][:2]):
                    objects = play.campaign.view(number, corrected=True, players=players).objects()
                    expected = {each.id: (each.status, card_of(each).summary) for each in objects}
                    assert page.statuses(index + 1) == expected, (game, number)
