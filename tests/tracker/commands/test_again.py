"""`again` repeats the newest standing attack command."""

from tests.table import Table


def test_there_must_be_an_attack_to_repeat(table):
    assert "no attack to repeat" in table.refused("again")


def test_it_hits_the_same_objects_with_one_fresh_roll(any_table):
    any_table("add", "Drone", count=2)
    first = any_table("attack", "drone*", "4d100", miss=True, by="Kara", with_="maul").told
    missed = any_table("again", miss=True).told
    assert [each.summary for each in missed] == [each.summary for each in first]
    hit = any_table("again", "1d2").told
    assert [each.object for each in hit] == [2, 3]
    assert hit[0].dice[0] == hit[1].dice[0]
    assert "Kara" in hit[0].summary


def test_dice_are_rolled_afresh_and_a_number_is_kept(table):
    table("add", "Anvil", weight=9000)
    assert table("hit", "anvil", "9d20").told[0].dice != table("again").told[0].dice
    table("again", 7)
    assert table("again").result["dealt"] == 7


def test_the_games_own_roll_is_made_afresh(start):
    table = Table(start("gaft"))
    table("add", "Urn")
    table("attack", "urn", 1, roll=1)
    assert any("d" in each and "[" in each for each in table("again").told[0].dice)


def test_it_repeats_the_attack_as_corrected(table):
    table("add", "Drone", count=3)
    table("attack", "drone*", 1)
    table("amend", "last", all=True, damage=2)
    table("void", 6)
    table("attack", "drone 1", 9)
    table("undo")
    table("again")
    assert table.column("damage") == [4, 0, 4]


def test_after_a_split_it_hits_the_pieces(any_table):
    any_table("add", "Arrow", qty=5)
    any_table("attack", "arrow", 0, qty=1)
    assert [each.object for each in any_table("again").told] == [4]


def test_it_goes_on_without_members_that_are_gone(any_table):
    any_table("add", "Drone", count=3)
    any_table("attack", "drone*", miss=True)
    any_table("remove", "drone 1")
    any_table("void", 3)
    answer = any_table("again", 1)
    assert [each.object for each in answer.told] == [4]
    assert [each.id for each in answer.passed_over] == [2]


def test_a_secret_attack_is_repeated_in_secret(table):
    table("add", "Anvil")
    table("attack", "anvil", 1, secret=True)
    assert table("again").told[0].secret
