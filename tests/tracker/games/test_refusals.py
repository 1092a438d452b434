"""A game's refusal says what kind it is and which option is at fault, and names no front end."""

import re
from pathlib import Path

import pytest

from tracker import Refusal, games

WALL = "add Box --kind wall --critical 10"


@pytest.mark.parametrize(
    ("game", "lines", "code", "field"),
    [
        ("lur-asko", "add Box", "missing", "weight"),
        ("lur-asko", "add Box --weight 1 --thickness 1", "invalid", "thickness"),
        ("lur-asko", "add Box --weight 1 --armor 9-5", "invalid", "armor"),
        ("lur-asko", f"{WALL}; attack box 10 --passage 2", "not-found", "passage"),
        ("lur-asko", f"{WALL}; attack box 10; repair box --points 1", "missing", "goal"),
        ("lur-asko", f"{WALL}; override box --damage 1", "rule", "damage"),
        ("lur-asko", f"{WALL}; attack box 1001d6", "limit", "damage"),
        ("lur-asko", f"{WALL}; attack box 0d6", "invalid", "damage"),
        ("deadstar", "add Box --material solid", "missing", "thickness"),
        ("deadstar", "add Box --condition 5; bust box", "missing", "damage"),
        ("deadstar", "add Box --condition 5; fall box 5000", "limit", "units"),
        ("deadstar", "add Box --condition 5; treat box", "rule", None),
        ("eclipse-phase", "add Box --rating 5", "missing", "kind"),
        ("eclipse-phase", "craft Box --preset tree --hours 1 --roll 5", "missing", "skill"),
        ("gaft", "add Box --holder Kit; attack box 5", "missing", "dice"),
        ("pokemon", "add Box --equipment weapon", "missing", "tier"),
        ("pokemon", "add Box --hp 5; attack box 1 --type ice --section top", "rule", "section"),
        ("5e", "add Box", "missing", "hp"),
        ("5e", "add Box --hp 0", "invalid", "hp"),
        ("pf2e", "add Box --hp 9; attack box 1 --block", "rule", None),
    ],
)
def test_a_refusal_has_its_code_and_field(start, game, lines, code, field):
    campaign = start(game)
    *earlier, last = lines.split("; ")
    for line in earlier:
        campaign.answer(campaign.read(line))
    with pytest.raises(Refusal) as raised:
        campaign.answer(campaign.read(last))
    assert (raised.value.code, raised.value.field) == (code, field)


def test_no_game_names_the_command_line():
    folder = Path(games.__file__).parent
    files = [*folder.rglob("*.py"), *folder.rglob("*.toml")]
    lines = (line for each in files for line in each.read_text(encoding="utf-8").splitlines())
    assert [line for line in lines if re.match(r"(?!#).*(\bwreck |--help)", line)] == []
