"""`add --like` does not copy the stats that a newly given basis, such as a preset, replaces."""

import attrs
import pytest

from tracker.games import registry
from tracker.games.kit import outdated

DEVICE = "--kind device --armor 2/2 --rating 30 --wound-threshold 6"
WALL = "--substance wood --thickness 1 --hp 7 --dr 3 --class special --break-dc 4"
SWORD = "--equipment weapon --tier 2 --hp 7 --dr 3"

# The original's options, the copy's own options, and options that add the same object directly.
COPIES = {
    "eclipse-phase": [
        (DEVICE, "--preset tree", "--preset tree"),
        (f"{DEVICE} --flammable", "--preset tree", "--preset tree --flammable"),
        (DEVICE, "--preset tree --rating 9", "--preset tree --rating 9"),
        ("--preset furniture --rating 9", "--preset hull-light", "--preset hull-light"),
        ("--preset furniture --rating 9", "", "--preset furniture --rating 9"),
        (DEVICE, "--rating 9", "--kind device --armor 2/2 --rating 9 --wound-threshold 6"),
    ],
    "deadstar": [
        ("--condition 50 --dt 3", "--material solid", "--condition 50 --material solid"),
        ("--condition 50 --dt 3", "--thickness 2", "--thickness 2 --dt 3"),
        ("--condition 50 --dt 3", "--material solid --dt 1", "--condition 50 --dt 1"),
        (
            "--condition 50 --dt 3 --durable",
            "--material plastic --thickness 2",
            "--material plastic --thickness 2 --durable",
        ),
    ],
    "pokemon": [
        (WALL, "--preset window", "--preset window"),
        (WALL, "--substance steel", "--substance steel --thickness 1"),
        (
            WALL,
            "--substance steel --class special",
            "--substance steel --thickness 1 --class special",
        ),
        (
            WALL,
            "--thickness 2",
            "--substance wood --thickness 2 --dr 3 --class special --break-dc 4",
        ),
        (WALL, "--equipment shield --tier 1", "--equipment shield --tier 1"),
        (SWORD, "--tier 3", "--equipment weapon --tier 3"),
        (SWORD, "--equipment heavy-armor", "--equipment heavy-armor --tier 2"),
        (SWORD, "--substance ice --thickness 1", "--substance ice --thickness 1"),
        (SWORD, "--preset chains", "--preset chains"),
        ("--preset window --hardened", "--preset chains", "--preset chains --hardened"),
        ("--preset window", "--substance ice --thickness 1", "--substance ice --thickness 1"),
        ("--hp 9 --type fire", "--substance ice --thickness 1", "--substance ice --thickness 1"),
        ("--hp 9 --type fire", "--equipment weapon --tier 1", "--equipment weapon --tier 1"),
        ("--hp 9 --type fire --terrain rough", "--preset brick-wall", "--preset brick-wall"),
        ("--hp 9 --type fire", "--preset window --type ice", "--preset window --type ice"),
    ],
    # These two have no basis. A critical damage that is given holds whatever the weight.
    "lur-asko": [
        ("--weight 5 --armor 3", "--weight 50", "--weight 50 --armor 3"),
        ("--critical 7", "--weight 50", "--critical 7 --weight 50"),
    ],
    "gaft": [("--toughness fragile --tl 6", "--toughness hardened", "--toughness hardened --tl 6")],
}


@pytest.mark.parametrize(
    ("game", "original", "own", "direct"),
    [(game, *case) for game, cases in COPIES.items() for case in cases],
)
def test_a_copy_takes_its_stats_from_its_own_basis(wreck, game, original, own, direct):
    wreck(f"init Test --game {game}", f"add original {original}")
    copy = wreck(f"add copy --like original {own}")["object"]
    expected = wreck(f"add direct {direct}")["object"]
    assert (copy["limit"], copy["details"]) == (expected["limit"], expected["details"])


def test_a_crafted_copy_takes_its_stats_from_its_own_preset(wreck):
    wreck("init Test --game eclipse-phase", f"add original {DEVICE}")
    assert wreck("craft copy --like original --preset tree --hours 1")["object"]["limit"] == 80


@pytest.mark.parametrize("name", registry.FOLDERS)
def test_every_basis_replaces_real_stats_and_is_tested_above(name):
    game = registry.load(name)
    stats = attrs.fields_dict(game.stats)
    for basis, replaced in game.replaces.items():
        assert {basis, *replaced} <= stats.keys()
        assert any(f"--{basis}" in own for _, own, _ in COPIES[name])


def test_outdated_gives_stored_names_and_spares_what_is_named():
    replaces = {"preset": ("hp", "class_", "type_"), "tier": ("dr",)}
    assert outdated(replaces, {"preset", "type", "holder"}) == {"hp", "class"}
    assert outdated(replaces, {"hp"}) == set()
