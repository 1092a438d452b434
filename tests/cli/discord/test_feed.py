"""The channel has one post for each command that players see, whatever goes wrong."""

import re

import discord
import pytest

from cli.discord.feed import RETRY_SECONDS
from tests.discord_server import labels

pytestmark = pytest.mark.anyio


def notes(server):
    return [each.split()[-1].rstrip(".") for each in server.feed]


async def test_a_post_follows_what_players_know(server, wreck):
    async def feed_after(*lines):
        wreck(*lines)
        await server.wait()
        return "\n".join(server.feed)

    assert await feed_after("attack mimic 1", "note Plot --secret") == ""
    assert "Ghost" in await feed_after("attack door 1 --by Ghost")
    assert "Ghost" not in await feed_after("amend 8 --unseen --secret")
    assert "Plot" in await feed_after("reveal --entry 7")
    assert "Door" not in await feed_after("hide door")
    assert "Door is hit" in await feed_after("undo")
    assert "Plot" not in await feed_after("hide --entry 7")


async def test_a_command_on_many_objects_is_one_post(server, wreck):
    wreck("add Crate --weight 9 --count 40", "attack crate* 2 --by Orc")
    await server.wait()
    added, hit = server.messages()
    assert added.content == "**#6** Added 40 objects.\n- Crate 1-40"
    assert hit.content.startswith("**#46** Orc hits 40 objects")
    assert (hit.content.count("\n- "), labels(hit)) == (1, ["Dispute"])
    await server.press(server.kara, 46, "Dispute", "Not that one", which="48")
    assert "Kara disputes #48" in server.feed[-1]


async def test_a_proposal_shows_what_it_would_do_and_then_what_became_of_it(server):
    await server.line(server.kara, "hit arrow 1")  # her own, so it is done
    await server.line(server.kara, "undo")
    await server.line(server.kara, "give arrow Smiht --qty 3")
    assert (
        server.post(8).content.splitlines()[0] == "**#8** Kara proposes: give 3 of Arrow, to Smiht."
    )
    await server.line(server.kara, "gain arrow 2")
    assert "If approved: Arrow: 2 more, making 22" in server.post(9).content
    await server.line(server.gm, "use arrow")
    assert "making 21" in server.post(9).content
    await server.press(server.gm, 8, "Decline")
    await server.press(server.gm, 9, "Approve")
    assert [server.post(n).content.splitlines()[1:] for n in (8, 9)] == [
        ["The GM declined it."],
        ["The GM approved it."],
    ]
    await server.line(server.gm, "rewind 11")
    assert "approves" not in "".join(server.feed)


async def test_what_comes_back_is_marked_as_earlier(server):
    for line in ("hit door 1", "undo", "redo", "hit mimic 1", "reveal mimic --history", "note A"):
        await server.line(server.gm, line)
    await server.restart()
    marked = {each.split()[0]: "(Earlier)" in each for each in server.feed}
    assert [number for number in marked if marked[number]] == ["**#6**", "**#5**", "**#9**"]
    assert len(marked) == 5


async def test_a_post_has_the_number_and_the_lines_of_the_answer(server, campaign, wreck):
    def words(text):
        return sorted(re.findall(r"\w+", text))

    wreck("add Hull --kind door --critical 30 --part-of Meridian --vital")
    said = []
    for line in ("give arrow Smith --qty 3", *["hit id:4 1"] * 2, "hit hull 40", "hit door 1"):
        said.append(await server.line(server.gm, line))
        assert words(server.feed[-1]) == words(said[-1])
    assert "Meridian is now disabled." in "".join(server.feed)
    assert any(each.reminded for each in campaign.view().batches())


async def test_a_recap_loses_what_is_taken_back_later(server, wreck):
    wreck("session", "add Traitor --weight 9", "session")
    await server.wait()
    assert "Traitor" in server.post(8).content
    await server.restart(meanwhile=lambda: wreck("hide traitor"))
    assert "Traitor" not in "".join(server.feed)


async def test_a_feed_that_is_off_posts_nothing_but_still_takes_back(server, wreck):
    await server.line(server.gm, "note One")
    await server.ask(server.gm, "table feed", state="off")
    await server.line(server.gm, "note Two")
    wreck("void 6")
    await server.wait()
    assert server.feed == []
    await server.ask(server.gm, "table feed", state="on")
    await server.line(server.gm, "note Three")
    await server.restart()
    assert notes(server) == ["Three"]


async def test_a_table_that_moves_takes_back_what_it_left_behind(server):
    await server.line(server.gm, "note One")
    await server.ask(server.gm, "table here", channel=server.elsewhere)
    await server.line(server.gm, "void 6", channel=server.elsewhere)
    await server.line(server.gm, "note Two", channel=server.elsewhere)
    assert (server.feed, len(server.messages(server.elsewhere))) == ([], 1)


@pytest.mark.parametrize("status", [429, 403, 503])
async def test_a_failure_loses_no_entry_and_keeps_the_order(server, wreck, status):
    server.env.inject_error("POST", "/channels/*/messages", status=status)
    server.env.inject_error("DELETE", "/channels/*/messages/*", status=status)
    wreck("note One", "note Two", "note Three")
    await server.wait()
    assert server.feed == []
    await server.wait(RETRY_SECONDS + 1)
    wreck("void 7")
    await server.wait(RETRY_SECONDS + 2)
    assert notes(server) == ["One", "Three"]


async def test_a_post_that_arrived_unconfirmed_is_not_doubled(server, wreck, monkeypatch):
    send = discord.PartialMessageable.send

    async def lose_the_answer(*arguments, **options):
        await send(*arguments, **options)
        raise ConnectionResetError

    await server.line(server.gm, "note One")
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", lose_the_answer)
        await server.line(server.gm, "note Two")
    await server.restart(meanwhile=lambda: wreck("note Three"))
    assert notes(server) == ["One", "Two", "Three"]


async def test_a_post_that_a_moderator_removed_holds_nothing_up(server):
    await server.ask(server.gm, "hit", object="door", damage="1")
    server.env.backend.delete_message(server.channel.id, server.post(6).id)
    for line in ("amend 6 --damage 2", "void 6", "note Two"):
        await server.line(server.gm, line)
    assert notes(server)[-1] == "Two"


async def test_a_button_from_other_settings_does_nothing(server, campaign, tmp_path):
    await server.ask(server.kara, "hit", object="door", damage="1")
    await server.restart(meanwhile=(tmp_path / "campaign.json").unlink)
    await server.set_up()
    assert "not of this campaign" in await server.press(server.gm, 6, "Approve")
    assert len(campaign.proposals()) == 1
