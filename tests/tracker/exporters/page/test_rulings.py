"""A player opens a ruling, and follows its links."""

from tests.chronicle_page import on_every_screen


@on_every_screen
def test_a_player_reads_the_whole_case_and_its_links_land(story, visit, screen):
    page = visit(story.campaign, screen, players=True)
    page.click("#entry-9 .sentence a")
    assert page.has_landed_on("#entry-8")
    page.click("#entry-8 .ruling > summary")
    announced, objection, decision, now = page.texts("#entry-8 .ruling li")
    assert "passage size 28" in announced
    assert "It wasn't a full load" in objection
    assert "Smith is right" in decision
    assert "passage size 7" in now

    page = visit(story.campaign, screen, "#entry-11", players=True, session=1)  # only in a ruling
    assert page.has_landed_on("#entry-8 #entry-11")
