"""Sorts a note's lines into headings, tables, items and text.

Notes are typed more loosely than Markdown allows: a table may lack its rule or have a gap, a
bullet may lack its space, and all of it may be indented, quoted or in a code fence.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from tracker.importers.grid import INVISIBLE, too_much
from tracker.importers.secrets import SPOILER

MAX_CHARACTERS = 2_000_000
MAX_LINES = 30_000
MAX_MARKUP = 150_000
"""The most characters that may begin inline markup, which take the parser the longest."""

_FRONT_MATTER = re.compile(
    r"\A\n*---[ \t]*\n(?=[\w\"' -]+:|#).*?\n(---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|%%.*?%%", re.DOTALL)
_PLAIN_SPOILER = re.compile(r"(?<!\S)\|\|([^|\s][^|]*)\|\|")
_AFTER_BULLET = re.compile(r"^([-*+•#0-9.)> ]*)(.+)", re.MULTILINE)
_WAS_COMMENT = "\0"
"""Stands for a comment, so that a line of nothing else is no empty line."""
_FENCE = re.compile(r"(?:```+|~~~+) *([^`~]*)")
_HEADING = re.compile(r"(#{1,6}) +((?:[^| ]|\|\|[^|]+\|\|).*)")
_BULLET = re.compile(
    rf"(?:[-*+•◦▪‣–]|[0-9]{{1,9}}[.)])(?: +(?![| ]|-( |$))| +(?={SPOILER.pattern})|$)"
    r"|[-•](?=[^\W\d_])"
)
RULE = re.compile(r"[|+: ]*[-=][-=|+: ]*|[*_ ]{3,}")
"""A line of only dashes and corners. `| - | - |` is one, though it may be a row."""
_UNDERLINE = re.compile(r"=+|--+")
_PLAIN = str.maketrans(
    {"\xa0": " ", **dict.fromkeys("│┃║", "|"), **dict.fromkeys("─━═", "-")}
    | dict.fromkeys("┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "+")
)
_TEXT_LANGUAGES = {"", "text", "txt", "plain", "plaintext", "md", "markdown"}


class Heading(NamedTuple):
    level: int
    text: str


class Line(NamedTuple):
    """An item's first line or a further one, a line outside any list, or the start of some code."""

    number: int
    indent: int
    text: str
    kind: Literal["item", "detail", "text", "code"]
    is_first: bool = False
    """Of its paragraph."""


PipeTable: TypeAlias = dict[int, str]
"""A table's rows and rule lines, by the number of each line."""


def parse_blocks(source: str, text: str) -> tuple[list[Heading | Line | PipeTable], list[Line]]:
    """The note's blocks in order, without its front matter; and, apart from them, its comments."""
    text = text.rstrip()
    if len(text) > MAX_CHARACTERS:
        raise too_much(source, f"{MAX_CHARACTERS:,} characters")
    if text.count("\n") > MAX_LINES:
        raise too_much(source, f"{MAX_LINES:,} lines")
    if sum(map(text.count, "*_~[<`&\\")) > MAX_MARKUP:
        raise too_much(source, f"{MAX_MARKUP:,} marks such as * and [")
    text = text.translate(INVISIBLE | _PLAIN).expandtabs(4)
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    comments, number, end = [], 1, 0
    for found in _COMMENT.finditer(text):
        number, end = number + text.count("\n", end, found.start()), found.start()
        words = " ".join(found[0].strip("%").removeprefix("<!--").removesuffix("-->").split())
        comments.append(Line(number, 0, words, "detail" if text[end - 1] == " " else "text"))
    text = _COMMENT.sub(lambda found: "\n".join(_WAS_COMMENT * (found[0].count("\n") + 1)), text)
    text = _PLAIN_SPOILER.sub(_as_spoiler_per_line, text)
    return list(_blocks(text.split("\n"))), comments


def _as_spoiler_per_line(found: re.Match[str]) -> str:
    return _AFTER_BULLET.sub(r"\1||\2||", found[1]) if "\n" in found[1] else found[0]


def _blocks(raw_lines: list[str]) -> Iterator[Heading | Line | PipeTable]:
    """A table is yielded at its first line, and then gains the others."""
    lines = ["", *(each.replace(_WAS_COMMENT, "").lstrip("> ").rstrip() for each in raw_lines), ""]
    table: PipeTable = {}
    language, list_indent, after_gap = None, None, True
    for number, raw in enumerate(raw_lines, 1):
        if not (line := lines[number]):
            after_gap = after_gap or _WAS_COMMENT not in raw
            continue
        indent, below = len(raw) - len(raw.lstrip("> ")), lines[number + 1]
        is_rule = RULE.fullmatch(line)
        heading, bullet = _HEADING.fullmatch(line), not is_rule and _BULLET.match(line)
        is_row = "|" in line and not (heading or bullet)
        is_header = is_row and RULE.fullmatch(below) and ("|" in below or "+" in below)
        goes_on = line.startswith("|") and not is_header if after_gap else is_row or is_rule
        is_detail = list_indent is not None and (not after_gap or indent >= list_indent + 2)
        table = table if goes_on else {}
        list_indent = list_indent if is_detail else None
        is_first, after_gap = after_gap, False
        if table or is_header or (line.startswith("|") and not SPOILER.match(line)):
            table[number] = line
            if len(table) == 1:
                yield table
        elif fence := _FENCE.fullmatch(line):
            language, list_indent = fence[1].lower() if language is None else None, None
            if language and language not in _TEXT_LANGUAGES:
                yield Line(number, indent, language, "code")
        elif is_rule or (language or "") not in _TEXT_LANGUAGES:
            list_indent = None
        elif bullet:
            list_indent = indent if list_indent is None else list_indent
            yield Line(number, indent, line[bullet.end() :], "item")
        elif heading:
            list_indent = None
            yield Heading(len(heading[1]), heading[2].rstrip("# "))
        elif not is_detail and _UNDERLINE.fullmatch(below):
            yield Heading(2 if "-" in below else 1, line)
        else:
            yield Line(number, indent, line, "detail" if is_detail else "text", is_first)
