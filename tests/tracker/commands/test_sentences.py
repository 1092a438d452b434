"""What an entry says, where its fields leave room for doubt."""


def test_an_amendment_that_unsets_an_option_says_the_default_that_then_holds(table):
    rest = table("rest", hours=8).entry
    assert table("amend", rest, unset="hours").summary.endswith("hours 8 h -> 4 h.")


def test_a_hit_that_is_left_with_no_damage_says_so(table):
    table("add", "Urn")
    miss = table("attack", "urn", miss=True).entry
    given = table("amend", miss, damage=5).entry
    table("amend", miss, miss=False)
    assert "no damage, without effect" in table("void", given).affected[0].summary


def test_a_restock_says_what_it_cost(table):
    table("add", "Bolt", qty=3)
    assert table("gain", "bolt", 2).summary == "Bolt: 2 more, making 5."
    bought = table("gain", "bolt", paid=4, paid_by="Kara")
    assert bought.summary == "Bolt: 1 more, making 6, bought for 4 by Kara."
