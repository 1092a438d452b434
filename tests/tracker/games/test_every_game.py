"""What holds in every game: a step's source, and the warnings that no game writes itself."""

import pytest

from tests.table import GAMES, Table


@pytest.fixture(params=GAMES)
def table(request, start):
    """A campaign with a disabled Axe that Kara holds (#2), and an intact Chest."""
    table = Table(start(request.param))
    table("add", "Axe", holder="Kara")
    table("add", "Chest")
    table("override", "axe", status="disabled")
    return table


BROKEN_AXE = ["The weapon, Kara's Axe, is disabled. The attack stands."]


@pytest.mark.parametrize("weapon", ["axe", "AXE", "Kara's Axe"])
def test_an_attack_with_a_disabled_weapon_stands_with_a_warning(table, weapon):
    assert table("attack", "chest", miss=True, with_=weapon).warnings == BROKEN_AXE
    assert table("again", miss=True).warnings == BROKEN_AXE


def test_only_a_weapons_full_name_counts(table):
    assert table("attack", "chest", miss=True, with_="ax").warnings == []


def test_the_attackers_own_weapon_is_the_one_meant(table):
    table("add", "Axe", holder="Orc")
    assert table("attack", "chest", miss=True, with_="axe", by="Orc").warnings == []
    assert table("attack", "chest", miss=True, with_="axe", by="Kara").warnings == BROKEN_AXE


def test_a_weapon_is_judged_at_the_attacks_place_in_the_story(table):
    assert table("attack", "chest", miss=True, with_="axe", after=3).warnings == []
    late = table("attack", "chest", miss=True).entry
    table("override", "axe", status="intact")
    assert table("amend", late, with_="axe").warnings == BROKEN_AXE
    assert table("attack", "chest", miss=True, with_="axe", after=4).warnings == BROKEN_AXE
    assert table("attack", "chest", miss=True, with_="axe").warnings == []


def test_a_set_that_leaves_an_object_disabled_is_not_remarked_on(table):
    assert table("set", "axe", value=5).warnings == []


RATED = "--kind object --rating 10"


@pytest.mark.parametrize(
    ("game", "stats", "hit", "change", "was"),
    [
        ("lur-asko", "--critical 4", "4", "set urn --critical 10", "disabled"),
        ("lur-asko", "--critical 4", "20", "set urn --critical 10", "destroyed"),
        ("deadstar", "--condition 10", "10", "set urn --condition 30", "disabled"),
        ("pokemon", "--hp 10", "10 --type fire", "set urn --hp 30", "destroyed"),
        ("eclipse-phase", RATED, "10", "set urn --rating 30", "destroyed"),
        ("eclipse-phase", RATED, "10", "modify urn --rating 30 --hours 1", "destroyed"),
        ("eclipse-phase", RATED, "10", "modify urn --rating 30 --hours 1 --failed", None),
        ("lur-asko", "--critical 10", "10", "set urn --critical 2", None),
    ],
)
def test_a_set_that_revives_an_object_warns_and_names_amend(wreck, game, stats, hit, change, was):
    answer = wreck(f"init Test --game {game}", f"add Urn {stats}", f"attack urn {hit}", change)
    warning = (
        f"Urn is no longer {was}, though nothing was repaired or paid for."
        " To correct a wrong figure, `amend` the entry that gave it."
    )
    assert answer["warnings"] == ([warning] if was else [])


@pytest.mark.parametrize(
    ("game", "stats", "rule", "hit"),
    [
        ("eclipse-phase", "--preset door-polymer", "rounding down", "25 --ranged"),
        ("deadstar", "--condition 50 --resist ballistic", "multipliers after-dt", "8"),
        ("lur-asko", "--weight 9 --armor 2-9", "partial-drive half", "8 --drive 5"),
        ("pokemon", "--hp 9 --dr 5", "min-damage 1", "2 --type fire"),
    ],
)
def test_a_step_under_a_house_rule_states_the_setting_in_force(wreck, game, stats, rule, hit):
    wreck(f"init Test --game {game}", f"add Urn {stats}", f"house-rule {rule}")
    (step,) = (s for s in wreck(f"attack urn {hit}")["steps"] if s["source"] == "house-rule")
    assert step["gist"].endswith(": `{}` is set to {}.".format(*rule.split()))
