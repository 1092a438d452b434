"""`wreck discord` up to the point where it would connect. Here it never does."""

import getpass
import subprocess
import sys
from pathlib import Path

import click
import discord
import pytest

from cli.discord.bot import Bot
from cli.output.screen import Screen
from tests.permissions import is_private

TOKEN = "MTIz.not-a-real_token"  # noqa: S105


@pytest.fixture(autouse=True)
def logins(monkeypatch, start):
    """The tokens that the bot has logged in with. One that ends in `old` is not accepted."""
    tokens = []

    def run(bot, token, **_):
        bot._feed.close()  # noqa: SLF001
        if token.endswith("old"):
            raise discord.LoginFailure
        tokens.append(token)
        bot._logged_in("LINK")  # noqa: SLF001

    start()
    monkeypatch.setattr(Bot, "run", run)
    monkeypatch.delenv("WRECK_DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("PYTHONSAFEPATH", "")  # so that it is put back
    return tokens


def test_without_the_extra_it_says_what_to_install(wreck, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert "pip install discord.py" in wreck.refused("discord")


@pytest.mark.parametrize("token", ["", "Bot two words", f"{TOKEN}-old"])
def test_without_a_good_token_it_says_where_to_get_one(wreck, monkeypatch, logins, token):
    monkeypatch.setenv("WRECK_DISCORD_TOKEN", token)
    said = wreck.refused("discord")
    assert "WRECK_DISCORD_TOKEN" in said
    assert not token or token not in said
    assert (logins, list(Path().rglob("token"))) == ([], [])


def test_the_token_is_asked_for_once_and_kept_for_this_user_alone(wreck, monkeypatch, logins):
    typed = [f"{TOKEN}2", f" {TOKEN}\n"]
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    assert "no token" in wreck.refused("discord")  # on Windows, NUL passes for a terminal
    monkeypatch.setattr(Screen, "of", lambda _stream: Screen(terminal=True))
    monkeypatch.setattr(getpass, "getpass", lambda _prompt: typed.pop())
    printed = "".join(map(wreck.text, ["discord", "discord", "discord --new-token"]))
    assert logins == [TOKEN, TOKEN, f"{TOKEN}2"]
    assert "Invite it:  LINK" in printed
    assert TOKEN not in printed
    kept = Path(click.get_app_dir("wreckage"), "discord", "token")
    assert is_private(kept)


def test_no_other_command_loads_discord():
    code = "import sys, cli.app; cli.app.run(['help']); sys.exit('discord' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
