"""Two campaigns that differ only in secret words look the same to a channel and to its players."""

from collections import Counter
from contextlib import closing

import pytest

from tests.discord_server import discord_server, text_of
from tests.test_secrecy import TwinPlay

pytestmark = pytest.mark.anyio

LINES = ["log --all", "ledger", "disputes", "proposals", "status zz", "use zz", "help attack"]


async def all_they_get(location, hit):
    """The channel, with its files and buttons, and what a seat and a watcher are told."""
    async with discord_server(location) as server:
        await server.set_up(kara="Ranger")
        await server.restart(meanwhile=lambda: forget_the_past(server))
        kara, stranger = server.kara, server.stranger
        found = [await server.line(kara, line) for line in LINES]
        for user in (kara, stranger):
            found += [await server.ask(user, name) for name in ("status", "ships", "recap")]
            found.append(await server.suggested(user, "wreck", "line", "status "))
        for name, option in [("hit", "object"), ("hit", "by"), ("hit", "with"), ("give", "holder")]:
            found.append(await server.suggested(kara, name, option))
        found.append(await server.ask(server.gm, "status", show=True))
        found.append(await server.ask(kara, "hit", object=f"id:{hit.object.id}", damage="1"))
        found.append(await server.press(stranger, hit.entry, "Dispute", "Not so"))
        for each in server.messages():
            found += [await text_of(each), [row.to_dict() for row in each.components]]
        return found, [each.json for each in server.env.http_requests if each.method == "PUT"]


def forget_the_past(server):
    """So that the feed posts all of it."""
    file = server.env.bot.file
    file.table.skipped = {1}
    file.save()


async def test_secret_words_make_no_difference_in_discord():
    play = TwinPlay("lur-asko", Counter(), Counter(), 1)
    with closing(play.twin):
        with play.campaign.transaction(), play.twin.transaction():
            play.start()
            for action in (
                *(play.add_hidden, play.add_disguised, play.change_in_secret, play.attack_unseen),
                *(play.name_what_is_hidden, play.hide_too_late, play.overrule_after_a_dispute),
                *(play.move_money_in_secret, play.amend_in_secret, play.reveal_a_room),
            ):
                action()
            play.take_back_slips("undo")
            play.record("session")
            play.record("session")
            hit = play.record("attack", play.new_object(), 1)
        one, other = [await all_they_get(e.location, hit) for e in (play.campaign, play.twin)]
    play.teardown()
    assert one == other
    assert "Session 1" in str(one)
    assert "zz" not in str(one).replace('"zz"', "")
