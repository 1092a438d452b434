"""`wreck discord`: the campaign in a Discord channel."""

import getpass
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click

from cli.output.reply import Reply
from cli.output.screen import Screen
from cli.terminal.running import command
from cli.terminal.state import CliState, settings_path
from tracker import Refusal

_PORTAL = "https://discord.com/developers/applications"
_GET_A_TOKEN = (
    f"copy one from your application's Bot page at {_PORTAL}. "
    "Then run `wreck discord --new-token` in a terminal, or set WRECK_DISCORD_TOKEN."
)


@command("discord")
@click.option("--new-token", is_flag=True, help="Ask for a token in place of the one that is kept.")
def discord(state: CliState, *, new_token: bool) -> Reply:
    """Run a Discord bot, so that the table can play in a channel.

    It needs the extra `discord`, and asks once for a bot's token. It prints the link that invites
    the bot, and runs until Ctrl-C. Other commands keep working beside it.
    """
    state.require_mode("discord", "shell")
    if find_spec("discord") is None:
        hint = "install Wreckage with the extra `discord`, or add it: `pip install discord.py`."
        raise Refusal("The bot needs discord.py, which is not installed.", hint, "missing")
    from cli.discord.bot import Bot
    from cli.discord.table import TableFile, write_privately

    folder, start = settings_path("discord"), state.campaign.view(at=1)
    name, head = start.overview().name, start.overview().head  # a moved campaign keeps that hash
    token = _token(folder / "token", renew=new_token)
    open_campaign = state.opener()
    state.close()

    def logged_in(link: str) -> None:
        write_privately(folder / "token", token)
        state.show(Reply({"invite": link}, partial(_welcome, name, link), as_json=state.as_json))

    os.environ["PYTHONSAFEPATH"] = "1"  # or a worker process would import from this folder
    if not Bot(open_campaign, TableFile(folder / f"{head}.json"), logged_in).run_with(token):
        raise Refusal("Discord does not accept the token.", _GET_A_TOKEN, "invalid")
    return Reply()


def _token(kept: Path, *, renew: bool) -> str:
    """No refusal quotes it."""
    token = "" if renew else os.environ.get("WRECK_DISCORD_TOKEN", "")
    if not (token or renew) and kept.exists():
        token = kept.read_text(encoding="ascii", errors="replace")
    if not token and sys.stdin and sys.stdin.isatty() and Screen.of(sys.stderr).terminal:
        token = getpass.getpass("The bot's token, which will not be shown: ")
    if not (token := token.strip()):
        raise Refusal("The bot has no token.", _GET_A_TOKEN, "missing")
    if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
        raise Refusal("That is no bot's token.", _GET_A_TOKEN, "invalid")
    return token


def _welcome(name: str, link: str, screen: Screen) -> Iterator[str]:
    yield from screen.wrap(f"The bot is running for {name}. Ctrl-C stops it.", "bold")
    yield f"Invite it:  {link}"
    yield from screen.wrap("Then type `/table here` in the channel where you play.")
