"""The campaigns that the browser tests share. Each is made once."""

import shlex
import uuid
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from cli.app import run
from tests import browsers
from tests.chronicle_page import ChroniclePage
from tracker import Campaign

# Each line's entry number is in the comment after it.
STORY = """
init Voyage --game lur-asko                                          # 1
session Boarders                                                     # 2
add Sword --weight 8 --value 240 --holder Kara                       # 3
add "Crate 1" --weight 20 --holder "Old Tom" --part-of Meridian      # 4
add "Crate 12" --weight 20 --holder Smith                            # 5
add Bulkhead --kind wall --critical 30 --ship Meridian               # 6
attack sword 5 --by Pirate --note "from the crow’s   nest (aloft)"   # 7
attack bulkhead 95 --by Zoë --hole-roll 7                            # 8
dispute 8 "It wasn't a full load" --by Smith                         # 9
session Landfall                                                     # 10
amend 8 --damage 59 --dispute 9 --note "Smith is right"              # 11
set sword --name Widowmaker                                          # 12
give widowmaker Smith                                                # 13
attack widowmaker 12 --by Gremlin                                    # 14
attack id:4 3 --by Gremlin                                           # 15
attack id:5 4 --by Gremlin --secret                                  # 16
attack id:4 9 --by Rat --after 7                                     # 17
session "In port"                                                    # 18
rest                                                                 # 19
remove id:5                                                          # 20
"""


class Exported(NamedTuple):
    campaign: Campaign
    path: Path


def _export(campaign, folder):
    campaign.export("html", path := folder / "page.html", players=False)
    return Exported(campaign, path)


@pytest.fixture(scope="session")
def story(tmp_path_factory):
    """A short campaign with a rename, a gift, a dispute and a backdated entry."""
    folder = tmp_path_factory.mktemp("story")
    lines = (shlex.join(shlex.split(line, comments=True)) for line in STORY.splitlines())
    (script := folder / "script.txt").write_text("\n".join(lines), encoding="utf-8")
    location = str(folder / "campaign.wreck")
    assert run(["-c", location, "run", str(script)]) == 0
    with closing(Campaign(location)) as campaign:
        yield _export(campaign, folder)


@pytest.fixture(scope="session")
def long_story(tmp_path_factory):
    """Built and laid out lazily. Session N starts at #70N, and some entries are tall."""
    folder = tmp_path_factory.mktemp("long")
    with closing(Campaign(str(folder / "campaign.wreck"), author="gm", seed=1)) as campaign:
        with campaign.transaction():
            campaign.record("init", "Long", game="lur-asko")
            for number in range(2, 10):
                campaign.record("add", f"Crate {number}", weight=9000, holder="Kara")
            for number in range(10, 230):
                if number % 70 == 0:
                    campaign.record("session")
                else:
                    note = "The mast sways. " * 9 if number % 5 == 0 else None
                    campaign.record("attack", f"id:{2 + number % 8}", 1, note=note)
        with patch("tracker.exporters.html._BUILT_AT_ONCE", 60):
            exported = _export(campaign, folder)
        yield exported


@pytest.fixture
def visit(browser):
    """Open a shared page, or export a campaign and open that. Chromium must log no error."""
    pages = []

    def visit(source, screen=browsers.DESKTOP, address="", **options):
        if isinstance(source, Campaign):
            path = Path("page.html").absolute()
            source.export("html", path, **{"players": False, "force": True} | options)
        else:
            path = source.path
        url = f"{path.as_uri()}?{uuid.uuid4().hex}{address}"  # the query forces a fresh load
        pages.append(stack.enter_context(browser.open(url, screen, ChroniclePage)))
        return pages[-1]

    with ExitStack() as stack:
        yield visit
        if browser.name == "chromium":
            assert [message for page in pages for message in page.console()] == []
