"""Renders the chronicle as a recap to paste into Discord, split into messages.

The bot escapes and splits its text with the same two functions.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap

from tracker.exporters.chronicle import Chronicle
from tracker.exporters.items import ChronicleEntry
from tracker.exporters.objects import Labelled
from tracker.exporters.text import URL, nonblank_lines
from tracker.games.kit import plural
from tracker.inputs.values import escape_controls
from tracker.reports.grouping import group_objects

_MAX_MESSAGE = 2000
_MAX_LINE = 900
"""The longest line before escaping, which can double it."""
_WRAPPER = textwrap.TextWrapper(_MAX_LINE, break_on_hyphens=False)

_MARKUP = re.compile(rf"(?P<url>{URL})|[\\*_~|`\[\]<@]|:(?=\S)|^[-#>+]")
_MASS_MENTION = re.compile(r"(?<=@)(?:e(?=veryone)|h(?=ere))")
_LIST_NUMBER = re.compile(r"^[0-9]+(?=\.\s)")


def render(chronicle: Chronicle) -> Iterator[str]:
    for number, message in enumerate(discord_messages(_blocks(chronicle)), 1):
        if number > 1:
            yield f"\n--- message {number} ---\n\n"
        yield message


def discord_lines(text: str, prefix: str = "") -> list[str]:
    """Escape markup and @mentions, wrap long lines, and put `prefix` before each line."""
    pieces = (
        piece
        for line in nonblank_lines(escape_controls(text))
        for piece in (_WRAPPER.wrap(line) if len(line) > _MAX_LINE else [line])
    )
    return [prefix + _LIST_NUMBER.sub(r"\g<0>\\", _MARKUP.sub(_escaped, each)) for each in pieces]


def _escaped(found: re.Match[str]) -> str:
    """A web address goes in angle brackets, where it is a link with no markup and no preview."""
    if url := found["url"]:
        return f"<{_MASS_MENTION.sub(lambda letter: f'%{ord(letter[0]):X}', url)}>"
    # A backslash would only hide a mention: Discord still sends it.
    return "@\N{ZERO WIDTH SPACE}" if found[0] == "@" else f"\\{found[0]}"


def _entry_lines(item: ChronicleEntry) -> list[str]:
    entry = item.entry
    first, *rest = discord_lines(entry.summary)
    subtext = " · ".join((*entry.dice, *item.marks))
    quoted = "\n".join((*item.dispute_lines, entry.note or ""))
    said = [] if entry.type == "session" else [f"**#{entry.entry}** {first}", *rest]  # a heading
    return [*said, *discord_lines(quoted, "> "), *discord_lines(subtext, "-# ")]


def _blocks(chronicle: Chronicle) -> Iterator[list[str]]:
    """Groups of lines that belong in one message. A heading goes with what follows it."""
    yield [*discord_lines(chronicle.name, "# "), *discord_lines(chronicle.subtitle, "-# ")]
    for session in chronicle.sessions():
        heading = [*discord_lines(session.heading, "## "), f"-# {session.date}"]
        for item in session.entries:
            if lines := _entry_lines(item):
                yield heading + lines
                heading = []
        yield heading
    tables = chronicle.tables
    objects = discord_lines("\n".join(_object_lines(chronicle.objects())), "- ")
    yield [f"## {tables['objects'].title}", *objects, tables["repairs"].remark]
    if money := tables.get("money"):
        balances = discord_lines("\n".join(starmap(_balance_line, money.rows)), "- ")
        yield [f"## {money.title}", *balances, *discord_lines(money.remark, "-# ")]
    yield discord_lines(chronicle.game.credit, "-# ")


def _object_lines(objects: Sequence[Labelled]) -> Iterator[str]:
    """A line for each harmed ship and object, and one for all that are intact."""
    for group in group_objects([each.object for each in objects]):
        if group.status not in {None, "intact"}:
            yield f"{group.name} is {group.status}"
    for each in objects:
        if (obj := each.object).status != "intact":
            parts = (f"{each.title}: {obj.status} ({obj.summary})", each.whereabouts)
            yield ", ".join(filter(None, parts))
    if intact := [each for each in objects if each.object.status == "intact"]:
        yield _intact_text(intact)


def _intact_text(intact: Sequence[Labelled]) -> str:
    """How many objects are intact, naming those that have a quantity, a container or tags."""
    named = " · ".join(
        f"{each.title} ({each.whereabouts})" if each.whereabouts else each.title
        for each in intact
        if each.whereabouts or each.object.quantity != 1
    )
    count = f"{plural(len(intact), 'object')} intact"
    return f"{count}, including {named}" if named else count


def _balance_line(who: str, spent: str, earned: str, refund: str, purse: str = "") -> str:
    parts = (f"{who}: spent {spent}", f"earned {earned}", refund, purse and f"has {purse}")
    return ", ".join(filter(None, parts))


def _length(text: str) -> int:
    """The length in UTF-16 units, as Discord's message box counts: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def discord_messages(blocks: Iterable[list[str]]) -> Iterator[str]:
    """Pack blocks into messages. A block is split between lines only if it exceeds the limit."""
    message = ""
    for block in blocks:
        lines = [f"{line}\n" for line in block]
        whole = "".join(lines)
        for part in [whole] if _length(whole) <= _MAX_MESSAGE else lines:
            if _length(message + part) > _MAX_MESSAGE:
                yield message
                message = ""
            message += part
    yield message
