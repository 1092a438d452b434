"""The slash commands keep to the limits in Discord's documentation and its OpenAPI spec."""

import re
from pathlib import Path

import pytest

from cli.discord import slash
from tests.discord_server import discord_server
from tracker import Game

pytestmark = pytest.mark.anyio


def registered(server):
    """The commands that Discord was last given, by name."""
    commands = [each.json for each in server.env.http_requests if each.method == "PUT"][-1]
    assert len(commands) <= 100
    assert all(size(each) <= 8000 for each in commands)
    return {each["name"]: each for each in commands}


def size(part):
    """The characters of a command or an option that count towards the limit, once it is checked."""
    options, choices = part.get("options", []), part.get("choices", [])
    required = [each.get("required", False) for each in options]
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
    assert 1 <= len(part["description"]) <= 100
    assert len({each["name"] for each in options}) == len(options) <= 25
    assert required == sorted(required, reverse=True)
    assert len(choices) <= (0 if part.get("autocomplete") else 25)
    words = [part["name"], part["description"], *(e["name"] + e["value"] for e in choices)]
    return len("".join(words)) + sum(map(size, options))


@pytest.mark.parametrize("game", Game.names())
async def test_every_games_commands_fit(start, game):
    shortcuts = {name for name, each in start(game).game().commands.items() if each.stands_for}
    async with discord_server() as server:
        assert registered(server).keys() == {
            *("hit", "use", "repair", "give", "pay", "status", "ships", "passages", "dispute"),
            *("ruling", "recap", "undo", "wreck", "table", *shortcuts),
        }


async def test_a_game_file_with_a_hundred_options_fits_and_is_playable(start):
    declared = (f'option{n} = {{ default = 0, help = "{"Long words. " * 15}" }}' for n in range(98))
    text = 'format = 1\nname = "Wide"\n[stat]\nhp = { default = 9 }\n[attack.option]\n'
    text += "\n".join([f"{'n' * 33} = {{ default = 0 }}", *declared])
    Path("wide.toml").write_text(text, encoding="utf-8")  # noqa: ASYNC240
    campaign = start("wide.toml")
    campaign.record("add", "Crate", count=30)
    campaign.record("add", "x" * (slash.MAX_TEXT + 1))
    async with discord_server() as server:
        await server.set_up()
        options = [each["name"] for each in registered(server)["hit"]["options"]]
        assert {"object", "damage", "secret", "option0"} <= set(options)
        assert "Error" not in await server.line(server.gm, "hit 'crate 1' 2 --option97 1")
        assert len(await server.suggested(server.gm, "hit", "object")) == 25
        assert await server.suggested(server.gm, "hit", "object", "xx") == []


async def test_the_commands_follow_the_game_file_that_players_know(start):
    campaign = start("5e")
    async with discord_server() as server:
        await server.set_up()
        campaign.record("house-rule", game="pf2e", secret=True)
        await server.restart()
        assert "block" not in registered(server)
        campaign.record("reveal", entry=2)
        campaign.record("add", "Shield", preset="sturdy-major")
        await server.wait()
        assert "Error" not in await server.ask(server.gm, "block", object="shield", damage="3")
        assert "Shield" in server.feed[-1]
