"""Words that players never get, or no longer: withheld, hidden or cancelled ones."""

import json

import pytest

from tracker import to_json


def told(table):
    """All that players are told, at every moment."""
    moments = range(1, table.view().overview().entries + 1)
    views = [table.view(at, players=True) for at in moments]
    return json.dumps(
        to_json([[v.log(last=None), v.objects(), v.disputes()] for v in views])
    ).lower()


@pytest.fixture
def golem(table):
    table("add", "Rifle")
    table("add", "Zzgolem", hidden=True)
    table("attack", "rifle", 1, by="Orc")  # 4
    table("dispute", 4, "Not so")
    return table


NAMING = [
    ("attack", ["rifle", 1], {"by": "the ZZGOLEM"}),
    ("attack", ["rifle", 1], {"with_": "Zzgolem's fist"}),
    ("attack", ["rifle", "1d1[zzgolem]"], {}),
    ("repair", ["rifle"], {"by": "Zzgolem", "cost": 1}),
    ("rest", [], {"note": "A zzgolem looks on"}),
    ("note", ["\u3042zzgolem\u3042"], {}),
    ("session", ["Night of the Zzgolem"], {}),
    ("dispute", [4, "Was it the Zzgolem?"], {}),
    ("resolve", [5, "The Zzgolem did it"], {}),
    ("amend", [4], {"by": "Zzgolem"}),
    ("amend", [4], {"damage": "2 [zzgolem]"}),
    ("void", [4], {"dispute": 5, "note": "It was the Zzgolem"}),
]


@pytest.mark.parametrize(("command", "arguments", "options"), NAMING)
def test_words_that_name_a_hidden_object_wait_until_they_are_shown(
    golem, command, arguments, options
):
    def is_shown():
        return "zz" in str(golem.view(players=True).log(before=7)).lower()

    (warning,) = golem(command, *arguments, **options).warnings
    assert "Withheld" in warning
    assert "zz" not in told(golem)
    for way in ({"entry": 6}, {"object": "zzgolem"}):
        golem("reveal", **way)
        assert is_shown()
        golem("undo")
        assert not is_shown()


def test_only_the_field_with_the_name_is_withheld_and_aloud_shows_it(golem):
    golem("attack", "rifle", 2, by="Imp", note="for the Zzgolem")
    golem("note", "The Zzgolem wakes")
    golem("note", "They guess at a Zzgolem", aloud=True)
    hit, guess = golem.view(players=True).log(last=2)
    assert (hit.entry, hit.note, "Imp deals 2" in hit.summary) == (6, None, True)
    assert "Zzgolem" in guess.summary
    assert "contradict" in golem.refused("note", "Hm", aloud=True, secret=True)


@pytest.mark.parametrize(
    ("lines", "is_withheld"),
    [
        ("add Door --weight 1 --hidden", True),
        ("add Door --weight 1 --appears-as Wall", True),
        ("add Mimic --weight 1 --appears-as Door --hidden", True),
        ("add Wall --weight 1; set wall --name Door --secret", True),
        ("add Door --weight 1; hide door", True),
        ("add Door --weight 1; undo", True),
        ("add Doo --weight 1 --hidden", False),
        ("add 'Trap Door' --weight 1 --hidden", False),
        ("add Door --weight 1 --hidden; add 'Iron Door' --weight 1", False),
        ("add 'Iron Door' --weight 1; set iron --name Gate; add Door --weight 1 --hidden", False),
        ("add Key --weight 1 --appears-as Door; reveal key; add Door --weight 1 --hidden", False),
    ],
)
def test_a_name_counts_in_full_and_unless_it_is_part_of_a_known_one(wreck, lines, is_withheld):
    written = wreck("init Test --game lur-asko", *lines.split("; "), "note 'The door creaks'")
    assert bool(written["warnings"]) == is_withheld
    assert ("creaks" not in wreck.text("log --players")) == is_withheld


def test_an_entry_that_disguises_an_object_does_not_tell_its_name(table):
    table("add", "Zzdawn", appears_as="Sword", note="It is Zzdawn")
    table("add", "Zzdusk")
    table("set", "zzdusk", appears_as="Axe", note="It is Zzdusk")
    assert "zz" not in told(table)


def test_it_is_decided_when_written_and_hide_lists_what_stays_open(table):
    table("add", "Idol")
    table("note", "The IDOL hums")
    table("note", "Idolatry")
    table("note", "An idol", secret=True)
    (warning,) = table("hide", "idol").warnings
    assert "of Idol in #3." in warning
    assert "hums" in told(table)


@pytest.mark.parametrize(
    "take_back", [("hide", {"entry": 6}), ("undo", {}), ("void", {"entry": 6})]
)
@pytest.mark.parametrize(
    ("command", "arguments", "options"),
    [
        ("note", ["zzplot"], {}),
        ("session", ["zztwist"], {}),
        ("dispute", [4, "zzguess"], {}),
        ("resolve", [5, "zzverdict"], {}),
        ("add", ["Zzidol"], {}),
        ("give", ["rifle", "Zzthief"], {}),
        ("set", ["rifle"], {"name": "Zzgun"}),
        ("attack", ["rifle", "1 [zzvenom]"], {"by": "Zzimp", "note": "zzplot"}),
        ("amend", [4], {"by": "Zzimp", "note": "zzplot"}),
        ("amend", [2], {"name": "Zzgun"}),
    ],
)
def test_any_entrys_words_can_be_taken_back_and_given_again(
    golem, command, arguments, options, take_back
):
    golem(command, *arguments, **options)
    before = golem.view(players=True).log()
    taken = golem(take_back[0], **take_back[1]).entry
    assert "zz" not in told(golem)
    assert golem.campaign.verify().ok
    golem("void", taken, secret=True)
    assert golem.view(players=True).log() == before


def test_a_reveal_or_a_false_name_that_is_undone_is_gone_from_the_past(golem):
    golem("set", "rifle", appears_as="Zzslip")
    golem("undo")
    golem("reveal", "zzgolem", history=True)
    golem("undo")
    golem("set", "zzgolem", name="Statue")
    golem("reveal", "statue")
    assert "zz" not in told(golem)


def test_a_rewind_leaves_an_entry_hidden(golem):
    golem("note", "zzplot")
    golem("rest")
    golem("hide", entry=6)
    golem("rewind", 6)
    assert "zz" not in told(golem)


def test_reveal_shows_a_secret_entry_with_its_effect_and_an_unseen_attacker(golem):
    golem("give", "rifle", "Thief", secret=True)
    golem("attack", "rifle", 1, by="Ghost", unseen=True)
    for entry in (6, 7):
        golem("reveal", entry=entry)
    assert golem.column("holder", players=True) == ["Thief"]
    assert "Ghost" in golem.view(players=True).explain(7).summary


def test_hide_takes_one_entry_of_a_group_or_all_of_them(table):
    table("add", "Drone", count=2)
    table("attack", "drone*", 1, by="Zzbaron")
    assert "#5" in table("hide", entry=4).warnings[0]
    table("undo")
    assert table("hide", entry=4, all=True).summary == "#4 and #5 are hidden from the players."
    assert "zz" not in told(table)


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("hide", {}, "needs OBJECT or --entry"),
        ("hide", {"object": "rifle", "entry": 4}, "does not go with"),
        ("hide", {"entry": 1}, "always see"),
        ("hide", {"entry": 99}, "no entry #99"),
        ("reveal", {"entry": 4}, "no secret words"),
    ],
)
def test_a_hide_or_reveal_that_means_nothing_is_refused(golem, command, options, cause):
    assert cause in golem.refused(command, **options)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("add Golem --weight 1 --hidden", "Two golems"),
        ("add Golem --weight 1 --hidden", "The golems’ feet"),
        ("add Golem --weight 1 --hidden", "The golem’s feet"),
        ("add 'Knife of Ruby' --weight 1 --hidden", "Knives of rubies"),
        ("add Watchman --weight 1 --hidden", "Watchmen"),
        ('add "Kara\'s Doom" --weight 1 --hidden', "Kara’s doom"),
        ("add 'Kara’s Doom' --weight 1 --hidden", "Kara's doom"),
        ("add Golem --weight 1 --hidden --count 2", "The golems"),
        ("add Golem --weight 1 --hidden; set golem --name Statue", "A golem"),
        ("add Imp --weight 1 --hidden; amend 2 --name Golem; amend 2 --name Statue", "A golem"),
        ("add Golem --weight 1 --appears-as Rock; set golem --name Statue", "A golem"),
        ("add Axe --weight 1 --hidden --holder Baron", "The baron's men"),
        ("add Mast --weight 1 --hidden --part-of Nemesis", "The Nemesis"),
        ("add Altar --weight 1 --hidden --room Crypt", "A crypt"),
    ],
)
def test_any_form_of_a_concealed_name_waits_until_its_object_is_revealed(wreck, lines, words):
    written = wreck("init Test --game lur-asko", *lines.split("; "), f'note "{words}"')
    assert "Withheld" in written["warnings"][0]
    assert words not in wreck.text("log --players")
    wreck("reveal id:2")
    assert words in wreck.text("log --players")


def test_a_name_that_came_and_went_in_secret_stays_withheld(table):
    table("add", "Lamp")
    table("set", "lamp", name="Zzdjinn", secret=True)
    table("set", "zzdjinn", name="Efreet", secret=True)
    table("note", "A zzdjinn")
    assert "zz" not in told(table)


def test_a_holder_is_known_from_any_of_their_objects_and_stays_known(table):
    table("add", "Axe", hidden=True, holder="Baron")
    table("add", "Cloak", hidden=True, holder="Baron")
    assert "do not know of Baron" in table("note", "The Baron laughs").warnings[0]
    table("reveal", "cloak")
    assert "laughs" in table.view(players=True).explain(4).summary
    table("give", "cloak", "Kara")
    assert not table("note", "The Baron flees").warnings


def test_hide_lists_the_plurals_and_holders_that_stay_open(table):
    table("add", "Ruby", holder="Baron")
    table("note", "Rubies")
    table("note", "The Baron")
    assert "of Baron and Ruby in #3 and #4." in table("hide", "ruby").warnings[0]


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        ("amend 3 --by Imp; again", "of Imp in #5."),
        ("amend 2 --name Gun; copy gun --to Kara", "of Gun in #5."),
        ("amend 2 --appears-as Stick", "still know it as Stick."),
    ],
)
def test_hiding_an_amendment_says_where_its_words_have_gone(wreck, lines, warning):
    wreck("init Test --game lur-asko", "add Rifle --weight 8", "hit rifle 1", *lines.split("; "))
    assert warning in wreck("hide --entry 4")["warnings"][0]


def test_curly_and_straight_apostrophes_make_one_name(table):
    table("add", "Kara's Pride", holder="D’Arc")
    assert table("attack", "kara’s pride", 1).object.id == 2
    assert table("add", "Cup", holder="d'arc").object.holder == "D’Arc"
    assert [each.text for each in table.campaign.suggest("attack", "object", "Kara’s")] == [
        "Kara's Pride"
    ]


@pytest.mark.parametrize("command", ["void last", "hide --entry last"])
@pytest.mark.parametrize(
    ("lines", "number"),
    [("note Plot", 4), ("amend 3 --by Imp", 4), ("note Plot; undo", 3), ("dispute 3 No", 4)],
)
def test_last_is_the_newest_entry_with_words_or_effect(wreck, command, lines, number):
    wreck("init Test --game lur-asko", "add Rifle --weight 8", "hit rifle 1", *lines.split("; "))
    by_number = wreck(f"{command.replace('last', str(number))} --dry-run")
    assert wreck(command)["summary"] == by_number["summary"]


def test_last_passes_over_a_players_dispute_and_for_void_over_a_void(golem, connect):
    golem("note", "Plot")
    connect(golem.campaign.location, players=True).record("dispute", 4, "No")
    golem("void", "last", note="A slip")
    assert "#8" in golem("hide", entry="last").summary
    assert "#5" in golem("void", "last").summary
