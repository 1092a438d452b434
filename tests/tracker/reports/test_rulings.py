"""A ruling tells the whole case of an entry, to the GM and to the players."""

import pytest

from tracker import Refusal


@pytest.fixture(autouse=True)
def _a_wall_and_a_rifle(wreck):
    wreck(
        "init Test --game lur-asko",
        "add Wall --kind wall --critical 30",
        "add Rifle --weight 8 --value 240 --holder Kara",
    )


@pytest.mark.parametrize("view", ["", "--players"])
def test_a_ruling_has_the_announcement_the_objection_and_what_the_decision_changed(wreck, view):
    wreck("attack wall 95 --hole-roll 7", "attack wall 30 --hole-roll 5 --enlarge")
    wreck("dispute 4 'A half load' --by Smith")
    said = wreck("amend 4 --damage 59 --dispute 6 --note 'So it was'")
    wreck("repair wall", "amend 5 --hole-roll 2")

    ruling = wreck(f"ruling 6 {view}")

    assert ruling == wreck(f"ruling 4 {view}")
    assert [ruling[key]["result"]["passage_size"] for key in ("announced", "now")] == [28, 7]
    assert "reaches critical (30) 3 times" in ruling["announced"]["steps"][0]["text"]
    (dispute,), (correction,) = ruling["disputes"], ruling["corrections"]
    assert (dispute["announced"], dispute["decision"]) == (
        ruling["announced"]["summary"],
        "So it was",
    )
    assert (correction["changes"], correction["affected"]) == (said["changes"], said["affected"])
    assert correction["summary"] == said["summary"]


def test_a_dispute_quotes_the_sentence_as_it_stood_when_it_was_raised(wreck):
    wreck("attack rifle 3", "amend 4 --damage 5", "dispute 4 No", "amend 4 --damage 7")
    (dispute,) = wreck("disputes --players")
    assert ("5 damage" in dispute["announced"], "7 damage" in dispute["ruling"]) == (True, True)
    text = wreck.text("disputes --players")
    assert text.index("5 damage") < text.index("7 damage")


@pytest.mark.parametrize("cancel", ["void 4", "rewind 3"])
def test_a_dispute_that_is_won_by_a_cancellation_stays_as_precedent(wreck, cancel):
    wreck("attack rifle 20", "dispute 4 'In my pack'", f"{cancel} --dispute 5 --note Stowed")
    assert [(d["cancelled"], d["decision"]) for d in wreck("disputes --players")] == [
        (True, "Stowed")
    ]
    ruling = wreck("ruling 5 --players")
    assert (ruling["now"], ruling["announced"]["result"]["dealt"]) == (None, 20)
    assert ruling["corrections"][0]["changes"][0]["after"]["status"] == "intact"
    assert [each["entry"] for each in wreck("log --players")] == [1, 2, 3, 5, 6]


def test_a_dispute_of_an_entry_that_players_never_saw_stays_unseen_when_that_is_cancelled(wreck):
    wreck("attack rifle 20 --secret", "dispute 4 Why", "void 4 --dispute 5")
    assert wreck("disputes --players") == []
    assert "not part of this view" in wreck.refused("ruling 5 --players")


def test_a_void_of_an_amendment_can_settle_a_dispute_in_the_open(wreck):
    wreck("attack rifle 3", "amend 4 --damage 9", "dispute 4 No", "void 5 --dispute 6 --note Right")
    corrections = wreck("ruling 4 --players")["corrections"]
    assert [(each["summary"], each["reversed"]) for each in corrections] == [
        ("Amended #4: damage 3 -> 9.", True),
        ("Voided #5: Rifle is now damaged (3/16 damage). Dispute #6 is settled.", False),
    ]


def test_a_forgotten_rest_settles_a_dispute_and_the_ruling_names_the_money(wreck):
    wreck("attack rifle 9", "attack rifle 10", "repair rifle", "dispute 5 'We had rested'")
    wreck("rest --after 4 --dispute 7")
    (correction,) = wreck("ruling 5 --players")["corrections"]
    assert [each["entry"] for each in correction["affected"]] == [5, 6]
    assert correction["notices"] == ["Kara is 24 better off (see #6)."]


def test_the_players_ruling_is_cut_to_the_objects_that_they_see(wreck):
    wreck("add Zzidol --weight 2 --hidden", "attack rifle 3 --also zzidol", "attack zzidol 1")
    wreck("amend 5 --all --damage 1")
    assert len(wreck("ruling 5")["corrections"][0]["changes"]) == 2
    (correction,) = wreck("ruling 5 --players")["corrections"]
    assert [each["after"]["name"] for each in correction["changes"]] == ["Rifle"]
    assert correction["affected"] == []


@pytest.mark.parametrize(
    ("correction", "notice"),
    [
        ("amend 5 --cost 4", "Kara is 6 better off (see #5)."),
        ("amend 5 --paid-by Smith", "Smith is 10 worse off (see #5)."),
        ("void 5", "Kara is 10 better off (see #5)."),
    ],
)
def test_a_correction_that_changes_only_a_price_says_so(wreck, correction, notice):
    wreck("attack rifle 3", "repair rifle --cost 10", "override rifle --status intact")
    text = wreck.text(correction)
    assert notice in text
    assert "No object" not in text


def test_a_sessions_log_ends_with_what_changed_it_later_and_what_it_changed_earlier(wreck, connect):
    wreck("session", "attack rifle 9", "attack wall 1")  # 4-6
    wreck("session", "attack rifle 10", "attack wall 2 --after 6")  # 7-9
    wreck("session", "amend 5 --damage 1", "void 6", "attack rifle 1", "undo")  # 10-14

    def late(session, **view):
        return [each.entry for each in connect().view(**view).late_entries(session)]

    assert [late(1), late(2), late(3)] == [[9, 11, 12], [9, 11], []]
    assert late(1, players=True) == [9, 11, 12]
    assert wreck.text("log --session 2").splitlines()[-1].startswith("#11  Amended #5")


@pytest.mark.parametrize(
    ("decision", "ending"),
    [
        ("note Hm", "#4 stands as it was announced so far."),
        ("resolve 5 No", "#4 stands as it was announced."),
        ("override rifle --status intact --dispute 5", "-> intact (0/16 damage)"),
    ],
)
def test_a_ruling_says_that_an_entry_stands_only_if_nothing_overruled_it(wreck, decision, ending):
    wreck("attack rifle 3", "dispute 4 Why", decision)
    assert wreck.text("ruling 4").rstrip().endswith(ending)


def test_a_dispute_that_is_won_in_secret_does_not_say_that_the_entry_stands(wreck):
    wreck("attack rifle 3", "dispute 4 Why", "override rifle --status intact --dispute 5 --secret")
    assert "stands" not in wreck.text("ruling 4 --players")
    assert [each["upheld"] for each in wreck("disputes --players")] == [False]


@pytest.mark.parametrize(
    ("lines", "listed"),
    [
        ("amend 4 --damage 5", "Amended #4: damage 3 -> 5."),
        ("void 4", "Voided #4: Rifle is now intact (0/16 damage)."),
        ("rewind 3", "Rewound to #3, cancelling #4: Rifle is now intact (0/16 damage)."),
        ("give rifle Zzed; void 5", "Voided #5: Rifle is as it was before."),
        ("void 4; void 5", "Voided #5: Rifle is now damaged (3/16 damage)."),
        ("amend 4 --damage 3", None),
        ("amend 4 --damage 5 --secret", None),
        ("void 4 --secret", None),
        ("undo", None),
        ("undo; redo", None),
        ("void 3", None),
        ("note Zzplot; void 5", None),
        ("hide wall; attack wall 1; amend 6 --damage 40", None),
    ],
)
def test_players_see_a_ruling_that_changed_something_that_they_know(wreck, lines, listed):
    entry = wreck("attack rifle 3", *f"{lines} --note Because".split("; "))["entry"]
    log = {each["entry"]: (each["summary"], each["note"]) for each in wreck("log --players")}
    assert log.get(entry) == (listed and (listed, "Because"))


def test_a_correction_of_a_secret_entry_tells_players_only_what_changed(wreck):
    wreck("attack rifle 3 --by Zzimp --secret", "amend 4 --damage 5 --by Zzorc --note zzslip")
    (told,) = wreck("log --players --last 1")
    assert (told["summary"], told["note"]) == (
        "Amended #4: Rifle is now damaged (5/16 damage).",
        None,
    )


def test_a_player_disputes_an_amendment_and_wins(wreck, connect):
    wreck("attack rifle 3", "amend 4 --damage 9 --note zzaside")
    connect(players=True).record("dispute", 5, "No critical hits")
    wreck("void 5 --dispute 6 --note 'Page 212'")
    case = wreck("ruling 6 --players")
    assert (case["announced"]["summary"], case["now"]) == ("Amended #4: damage 3 -> 9.", None)
    assert [each["decision"] for each in case["disputes"]] == ["Page 212"]
    assert "zz" not in str(case) + str(wreck("ruling 4 --players"))


@pytest.mark.parametrize("view", ["", "--players"])
def test_a_void_that_was_reversed_stays_in_the_case(wreck, view):
    case = wreck("attack rifle 3", "void 4", "void 5", f"ruling 4 {view}")
    assert [(e["entry"], e["reversed"]) for e in case["corrections"]] == [(5, True), (6, False)]
    assert "[reversed]" in wreck.text(f"ruling 4 {view}")


def test_nothing_was_announced_to_players_of_a_hit_on_a_hidden_object(wreck):
    wreck(
        "add Zzidol --weight 2 --hidden",
        "attack zzidol 1",
        "dispute 5 No",
        "amend 5 --object rifle",
    )
    case = wreck("ruling 5 --players")
    assert (case["announced"], case["disputes"][0]["announced"]) == (None, None)
    assert wreck("explain 5 --players")["original_result"] == {}
    assert "announced" not in wreck.text("ruling 5 --players")


def test_a_refund_for_a_voided_repair_is_in_the_players_ledger_unless_it_names_its_payer(wreck):
    wreck("attack rifle 3", "repair rifle --cost 10", "attack rifle 3")
    wreck("repair rifle --cost 7 --paid-by Zzpatron", "session", "void 7", "void 5")
    assert [(e["who"], e["refund"]) for e in wreck("ledger --players")["balances"]] == [
        ("Kara", 10)
    ]


@pytest.mark.parametrize(
    ("game", "stats", "hits", "amended"),
    [
        ("5e", "--hp 20", (12, 9), 2),
        ("pf2e", "--hp 20 --hardness 0", (6, 5), 2),
        ("pf2e", "--hp 20 --hardness 0", (6, 5), 11),
    ],
)
def test_a_hit_that_no_longer_breaks_or_destroys_is_affected(
    wreck, monkeypatch, game, stats, hits, amended
):
    monkeypatch.setenv("WRECK_CAMPAIGN", "other.wreck")
    wreck(f"init Test --game {game}", f"add Gate {stats}", *(f"attack gate {n}" for n in hits))
    answers = [wreck(f"amend 3 --damage {amended} {how}") for how in ("--dry-run", "")]
    answers += (wreck(f"ruling 3 {view}")["corrections"][0] for view in ("", "--players"))
    assert [[each["entry"] for each in answer["affected"]] for answer in answers] == [[4]] * 4


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ("dispute 5 No; void 5", "Orc deals 1 damage to Oar"),
        ("dispute 5 No; rewind 3", "Orc deals 1 damage to Oar"),
        ("dispute 4 No; void 4", "Added Oar"),
        ("dispute 5 No; void 5 --secret", None),
        ("dispute 5 No; void 5; hide --entry 5", None),
        ("dispute 5 No; void 5; hide oar", None),
        ("dispute 5 No; void 5; void 4", None),
        ("dispute 5 No --secret; void 5", None),
        ("void 5; dispute 5 No", None),
    ],
)
def test_precedent_keeps_the_sentence_of_an_entry_disputed_in_time(wreck, connect, lines, said):
    wreck("add Oar --weight 2", "attack oar 1 --by Orc", *lines.split("; "))
    announced = [each["announced"][: len(said)] for each in wreck("disputes --players")]
    assert announced == ([said] if said else [])
    entry = 4 if said == "Added Oar" else 5
    assert entry not in [each["entry"] for each in wreck("log --players --at 5")]
    assert wreck.run(f"ruling {entry} --players").code == (0 if said else 1)
    with pytest.raises(Refusal, match="no entry"):
        connect(players=True).record("dispute", entry, "Again")


@pytest.mark.parametrize("view", ["", "--players"])
def test_a_ruling_has_the_disputes_of_its_amendments_and_their_decisions(wreck, view):
    wreck("attack rifle 3", "amend 4 --damage 9", "dispute 5 'It was 3' --by Kara")
    assert "#6 Kara disputes #5: It was 3\n  Still open." in wreck.text(f"ruling 4 {view}")
    wreck("void 5 --dispute 6 --note 'So it was'")
    ruling = wreck(f"ruling 4 {view}")
    assert [(each["about"], each["decision"]) for each in ruling["disputes"]] == [(5, "So it was")]
    assert [each["entry"] for each in ruling["corrections"]] == [5, 7]
