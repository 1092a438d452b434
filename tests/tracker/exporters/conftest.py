import io
import shlex
import tempfile
from pathlib import Path

import pytest

VOYAGE = """
session Boarders
add Rifle --weight 8 --value 240 --holder Ranger
add Bulkhead --kind wall --critical 30 --ship Meridian
attack rifle 2d6+14 --by Pirate --with cutlass --note "from the rigging"
attack bulkhead 95 --by Ranger --hole-roll 7
dispute 6 "Only a half load" --by Smith
session Landfall
amend 6 --damage 59 --dispute 7 --note "Smith is right"
repair rifle --by Gunsmith
ship-repair Meridian --cost 50
attack rifle 3 --by Gremlin
void 12
add Lantern --weight 3 --after 4
"""


@pytest.fixture
def play(wreck, connect):
    """Run lines as a script, and give the campaign. Without an `init`, it is of Lur-Asko."""

    def play(*lines):
        if not Path("campaign.wreck").exists() and not lines[0].startswith("init"):
            lines = ("init Voyage --game lur-asko", *lines)
        Path("script.txt").write_text("\n".join(lines), encoding="utf-8")
        wreck.text(shlex.join(["run", "script.txt"]))
        Path("script.txt").unlink()
        return connect()

    return play


@pytest.fixture
def voyage(play):
    """Two sessions, with a dispute that outlasts the first, and each kind of correction."""
    return play(VOYAGE)


@pytest.fixture
def party(connect):
    """Four holders with namesakes, stacks and bags, and a refund from the first of two sessions."""
    campaign = connect()
    record = campaign.record
    with campaign.transaction():
        record("init", "Voyage", game="lur-asko")
        record("session", "Boarders")
        for who in ("Kara", "Smith", "Ranger", "Old Tom"):
            record("add", "Rifle", weight=8, value=240, holder=who)
        record("party", ["Kara", "Smith", "Ranger", "Old Tom"])
        record("add", "Quiver", weight=1, holder="Kara")
        record("add", "Arrow", weight=1, value=1, qty=20, in_="quiver", tag=["ammo"], paid=15)
        record("add", "Sack", weight=2, holder="Smith")
        record("add", "Gem", weight=1, value=50, qty=3, in_="sack", tag=["loot", "cave"])
        for ship in ("Gull", "Tern"):
            record("add", "Hull", kind="wall", critical=30, part_of=ship)
        record("attack", "gull hull", 40, hole_roll=7)
        record("attack", "kara rifle", 9)
        repair = record("repair", "kara rifle", cost=30).entry
        record("use", "arrow", 3)
        record("session", "Landfall")
        record("amend", repair, cost=6)
        record("set", "quiver", name="Case")
        record("attack", "*rifle", 9, by="Pirate", with_="grenade", note="from the rigging")
        record("override", "case", status="destroyed")
        record("override", "case", status="intact")
        record("give", "arrow", "Ranger", qty=5)
        record("sell", "gem", qty=1)
        record("gain", "kara arrow", 2)
        record("give", "sack", "Old Tom")
        record("remove", "sack")
    return campaign


@pytest.fixture
def exported(tmp_path):
    """An export as one text, by default the GM's. A folder's is its notes, each after its name."""

    def exported(campaign, form, **options):
        options = {"players": False} | options
        if form == "obsidian":
            folder = Path(tempfile.mkdtemp(dir=tmp_path))
            campaign.export(form, folder, **options)
            notes = sorted(folder.iterdir())
            return "".join(f"{note.name}\n{note.read_text('utf-8')}\n" for note in notes)
        campaign.export(form, out := io.BytesIO(), **options)
        return out.getvalue().decode()

    return exported
