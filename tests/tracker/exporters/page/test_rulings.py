"""A player opens a ruling, and follows its links."""

from tests.chronicle_page import in_chromium, on_every_screen


@on_every_screen
def test_a_player_reads_the_whole_case_and_its_links_land(story, visit, screen):
    page = visit(story.campaign, screen, players=True)
    page.click("#entry-9 .sentence a")
    assert page.has_landed_on("#entry-8")
    announced, objection, decision, now = page.texts("#entry-8 .ruling li")
    assert "passage size 28" in announced
    assert "It wasn't a full load" in objection
    assert "Smith is right" in decision
    assert "passage size 7" in now

    page = visit(story.campaign, screen, "#entry-11", players=True, session=1)  # only in a ruling
    assert page.has_landed_on("#entry-8")
    assert page.texts("#entry-8 #entry-11")


@in_chromium
def test_a_cancelled_entrys_ruling_is_found_and_printed_with_its_session(start, visit):
    campaign = start()
    with campaign.transaction():
        campaign.record("add", "Door", weight=50)
        campaign.record("session")
        campaign.record("attack", "door", 5, by="Ghost")  # entry 4
        campaign.record("attack", "door", 6, by="Ogre")
        campaign.record("dispute", 4, "Too far away")
        campaign.record("session")
        campaign.record("void", 4, dispute=6)
        campaign.record("amend", 5, damage=2)
    page = visit(campaign, players=True)
    page.search("ghost")
    assert "Too far away" in page.texts("#mentioned #entry-4 .ruling")[0]

    for session, wanted in ((1, "Ghost"), (2, "Ogre")):
        page = visit(campaign, address=f"#session={session}", players=True)
        text = " ".join(page.printed())
        assert wanted in text.partition("Announced")[2]
        assert text.index("begins") < text.index("OBJECTS")
        assert page.texts("#log .correction .ruling") == []
