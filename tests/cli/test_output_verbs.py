"""A game's own command on a group is announced in a whole sentence."""


def test_a_games_own_verb_on_a_group_makes_a_sentence(wreck):
    wreck("init Test --game deadstar", "add Scout --condition 30 --dt 5 --drone --count 2")
    assert "The fall rule is applied to 2 objects." in wreck.text("fall scout* 5 --damage 9")
