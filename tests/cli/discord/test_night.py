"""A table plays in a simulated Discord."""

import re

import pytest

from tests.discord_server import labels, text_of

pytestmark = pytest.mark.anyio

DEFERRED, MODAL = 5, 9


def numbers(server):
    return [int(re.match(r"\*\*#(\d+)", each)[1]) for each in server.feed]


async def test_a_night(server, campaign, wreck):
    gm, kara = server.gm, server.kara
    assert server.feed == []  # what came before the table is not posted

    await server.line(gm, "session Boarders")
    assert "#7" in await server.ask(gm, "hit", object="door", damage="12", by="Orc")
    assert server.post(7).content.startswith("**#7** Orc hits Door for 12")
    assert "19" in await server.ask(kara, "use", object="arrow")
    assert "From Kara." in server.post(8).content

    assert "once the GM approves" in await server.ask(kara, "hit", object="door", damage="3")
    assert labels(server.post(9)) == ["Approve", "Decline"]

    await server.restart(meanwhile=lambda: wreck("attack door 1 --by Goblin"))
    assert "Goblin" in server.post(10).content
    await server.press(gm, 9, "Approve")
    assert (labels(server.post(9)), labels(server.post(11))) == ([], ["Dispute"])

    await server.press(kara, 7, "Dispute", "It was a graze")
    assert "Kara disputes #7: It was a graze" in server.post(13).content
    await server.line(gm, "amend 7 --damage 2 --dispute 13 --note 'So it was'")
    assert "Orc hits Door for 2 " in server.post(7).content
    assert "So it was" in await server.ask(kara, "ruling", entry="7")

    wreck("attack door 1 --by 'The Traitor'")
    await server.wait()
    assert "Traitor" in server.post(15).content
    await server.ask(gm, "undo")
    await server.line(gm, "session")
    assert "Session 1: Boarders" in server.post(17).content
    assert "Traitor" not in "".join(server.feed)
    assert numbers(server) == [6, 7, 8, 9, 10, 11, 13, 14, 17]
    authors = [each.author for each in campaign.view().log()]
    assert authors[6:9] == ["gm", "Kara", "Kara"]

    assert "Mimic" in await server.ask(gm, "status")
    await server.ask(gm, "status", show=True)
    assert "Door" in server.feed[-1]
    assert "Mimic" not in server.feed[-1]
    long = await server.line(gm, "help")
    assert all(each in long for each in ("The file has all of it", "/table", "`show`", "rebuild"))
    sent = server.env.http_requests
    first_responses = {each.json["type"] for each in sent if each.path.endswith("/callback")}
    assert first_responses == {DEFERRED, MODAL}  # so no work counts towards the three seconds


async def test_nobody_writes_what_they_may_not(server, campaign):
    gm, kara, stranger = server.gm, server.kara, server.stranger
    await server.ask(kara, "hit", object="door", damage="3")
    before = campaign.view().overview()
    for refused in (
        await server.press(kara, 6, "Approve"),
        await server.press(stranger, 6, "Decline"),
        await server.ask(kara, "use", object="arrow", secret=True),
        await server.line(stranger, "status --seat Kara"),
        await server.line(kara, "export jsonl"),
        await server.ask(kara, "table gm", user=kara),
        await server.ask(stranger, "table seat", user=stranger, who="Smith"),
        await server.ask(stranger, "table here", channel=server.elsewhere),
    ):
        assert refused.startswith("Error: Only the GM")
    for line in ("use arrow", "undo", "use arrow --seat Kara"):
        assert "You need a seat" in await server.line(stranger, line)
    for line in ("dispute 3 No", "hit door 1"):
        assert "`show` is for questions" in await server.line(gm, line, show=True)
    assert "name Kara or Smith" in await server.ask(gm, "table seat", user=stranger, who="Nobody")
    for command, options in {"status": {}, "undo": {}, "table feed": {"state": "off"}}.items():
        assert "No campaign" in await server.ask(gm, command, channel=server.elsewhere, **options)
    assert await server.suggested(gm, "hit", "object", channel=server.elsewhere) == []
    assert campaign.view().overview() == before


async def test_a_dispute_is_signed_by_whoever_typed_it(server):
    for user, name in ((server.stranger, "stranger"), (server.kara, "Kara"), (server.gm, "gm")):
        await server.line(user, "dispute 3 No --by Smith")
        assert server.feed[-1].endswith(f" {name} disputes #3: No.")


async def test_a_seat_lapses_when_its_member_leaves_the_party(server, wreck):
    async def seat():
        return await server.ask(server.gm, "table seat", user=server.kara, who="kara")

    wreck("party Smith")
    assert "kara disputes" in await server.line(server.kara, "dispute 3 No")
    wreck("party Kara Smith")
    assert "You need a seat" in await server.line(server.kara, "use arrow")
    assert "plays" not in await server.ask(server.gm, "table here")
    assert (await seat()).endswith("plays Kara")
    assert "19 left" in await server.line(server.kara, "use arrow")
    wreck("void 8", "void 6", "void 2")
    assert "`party Kara Smith`" in await seat()


async def test_an_export_comes_as_its_own_file(server):
    result = await server.gm.slash(server.channel, "wreck", line="export html")
    assert "players' edition" in await server.answer(result)
    (file,) = result.response.attachments
    assert file.filename == "wreckage.html"
    assert (await file.read()).lower().startswith(b"<!doctype html>")


async def test_a_hint_shows_its_commands_as_code_and_a_users_words_as_text(server):
    assert (await server.line(server.gm, "hide 3")).splitlines()[1:] == [
        "Hint: for an entry, use `hide --entry 3`.",
        "-# `/wreck` takes any such command or option, as a typed line.",
    ]
    assert "`hide --entry last`" in await server.line(server.gm, "hide last")
    assert r"\`\[a\](b)\`" in await server.ask(server.gm, "use", object="`[a](b)`")


async def test_what_is_offered(server):
    await server.ask(server.kara, "hit", object="door", damage="3")
    assert await server.suggested(server.gm, "wreck", "line", "approve ") == [
        "approve 6",
        "approve last",
    ]
    assert "init" not in await server.suggested(server.gm, "wreck", "line")
    command = server.env.bot.tree.get_command
    hit = {each.display_name: each.description for each in command("hit").parameters}
    assert not hit.keys() & {"aloud", "seat", "after", "expect", "dispute"}
    assert hit["secret"].startswith("GM only.")
    assert "by" not in [each.display_name for each in command("dispute").parameters]


async def test_the_gm_adds_and_removes_gms_and_seats(server):
    gm, kara, smith = server.gm, server.kara, server.smith
    assert await server.suggested(gm, "table seat", "who", "sm") == ["Smith"]
    assert await server.suggested(smith, "hit", "object") == []
    await server.ask(gm, "table gm", user=smith)
    assert await server.suggested(smith, "hit", "object") == ["Door", "Arrow", "Mimic"]
    assert await server.suggested(kara, "hit", "object") == ["Door", "Arrow"]
    assert await server.suggested(kara, "wreck", "line", "use ar") == ["use Arrow"]
    await server.ask(gm, "table gm", user=smith, remove=True)
    await server.ask(gm, "table seat", user=kara)
    for user in (smith, kara):
        assert "You need a seat" in await server.ask(user, "use", object="arrow")


async def test_the_table_cannot_be_where_the_bot_may_not_post(server):
    bot = server.env.backend.bot_user
    await server.env.bot.get_channel(server.elsewhere.id).set_permissions(
        server.env.bot.guilds[0].get_member(bot.id), send_messages=False
    )
    answer = await server.ask(server.gm, "table here", channel=server.elsewhere)
    assert "the bot may not: send messages" in answer


async def test_a_watcher_cannot_flood_the_log(server):
    answers = [await server.line(server.stranger, "dispute 3 No") for _ in range(11)]
    assert ["in the last minute" in each for each in answers] == [False] * 10 + [True]
    assert "Error" not in await server.line(server.smith, "dispute 3 No")


async def test_text_stays_text_and_pings_nobody(server, campaign):
    text = f"@everyone <@{server.gm.id}> **bold** ``` ````x\n# big"
    answer = await server.ask(server.kara, "dispute", entry="3", text=text)
    assert answer.count("```") == 2
    assert "@everyone" not in answer
    assert not re.search(
        r"@\w|[<`*]|^#", re.sub(r"\\.|^\*\*#6\*\*", "", server.feed[0]), re.MULTILINE
    )
    campaign.record("note", long := "🪵*" * 3000)
    await server.wait()
    assert long in await text_of(server.post(7))
    sent = [e.json for e in server.env.http_requests if isinstance(e.json, dict)]
    assert {str(each["allowed_mentions"]) for each in sent if "content" in each} == {
        "{'parse': []}"
    }
