"""Parses a note into the blocks that an import cares about, with markdown-it-py."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from tracker.importers.plan import too_many_objects
from tracker.importers.tables.grid import INVISIBLE, too_much

MAX_CHARACTERS = 2_000_000
MAX_LINES = 30_000
MAX_MARKUP = 150_000
"""The most characters that may begin inline markup, which take the parser the longest."""
MAX_TOKENS = 100_000
"""Of blocks. A list's item makes five to seven."""
MAX_DEPTH = 12
"""Of lists and quotations inside each other."""

_FRONT_MATTER = re.compile(
    r"\A\n*---[ \t]*\n(?=[\w\"' -]+:|#).*?\n(---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->|%%.*?%%", re.DOTALL)
_COMMENT_LINE = "<!---->"
_BULLET = re.compile(r"^([> \t]*)(?:[•◦▪‣–][ \t]+|[-•](?=[^\W\d_]))", re.MULTILINE)
_RULE = re.compile(r"[|+: \t]*[-=][-=|+: \t]*")
_OTHER_BLOCK = re.compile(r"[-*+] +[^-| ]|#+ +[^| ]|>")
"""The start of a list's item, a heading or a quotation, though the line may have a pipe in it."""
_PLAIN = str.maketrans(
    {"\xa0": " ", **dict.fromkeys("│┃║", "|"), **dict.fromkeys("─━═", "-")}
    | dict.fromkeys("┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "+")
)
_TEXT_LANGUAGES = {"", "text", "txt", "plain", "plaintext", "md", "markdown"}


class Heading(NamedTuple):
    level: int
    text: str


class Paragraph(NamedTuple):
    """Text outside any list, by the number of each line.

    If it `touches_item`, it is not indented and no empty line parts it from the item above.
    """

    lines: dict[int, str]
    touches_item: bool = False


class ListItem(NamedTuple):
    """The first line of a list's item."""

    line: int
    indent: int
    text: str


class PipeTable(NamedTuple):
    """A table's rows and rule lines, by the number of each line."""

    lines: dict[int, str]


class CodeBlock(NamedTuple):
    """A fence of some program's language, such as a Dataview query."""

    line: int
    language: str


Block: TypeAlias = Heading | Paragraph | ListItem | PipeTable | CodeBlock


def is_rule(line: str) -> bool:
    """Whether a table's line is only dashes and corners. `| - | - |` is, though it may be a row."""
    return bool(_RULE.fullmatch(line))


def parse_blocks(source: str, text: str) -> list[Block]:
    """The note's blocks in order, without its front matter and comments."""
    text = text.rstrip()
    if len(text) > MAX_CHARACTERS:
        raise too_much(source, f"{MAX_CHARACTERS:,} characters")
    if text.count("\n") > MAX_LINES:
        raise too_much(source, f"{MAX_LINES:,} lines")
    if sum(map(text.count, "*_~[<`&\\")) > MAX_MARKUP:
        raise too_much(source, f"{MAX_MARKUP:,} marks such as * and [")
    text = _BULLET.sub(r"\1- ", text.translate(INVISIBLE | _PLAIN))
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = _COMMENT.sub(lambda found: "\n".join([_COMMENT_LINE] * (found[0].count("\n") + 1)), text)
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 2 * MAX_DEPTH + 3})
    parser.disable(["code", "inline", "reference"])  # pasted text is often indented as a whole
    parser.block.ruler.before("blockquote", "table", _table_rule, {"alt": ["paragraph"]})
    parser.block.ruler.before("code", "limits", partial(_limits_rule, source))
    return list(_blocks(source, parser, text))


def _blocks(
    source: str, parser: MarkdownIt, text: str, offset: int = 0, fences: int = 0
) -> Iterator[Block]:
    """The blocks of `text`, which has `offset` lines before it and `fences` fences around it."""
    lines = text.split("\n")
    tokens = parser.parse(text)
    open_items = 0
    for index, token in enumerate(tokens):
        start = token.map[0] if token.map else 0
        number = offset + start + 1
        match token.type:
            case "list_item_open" | "list_item_close":
                open_items += token.nesting
            case "table":
                yield PipeTable({offset + n + 1: line for n, line in token.meta["lines"].items()})
            case "fence" if fences < 2:
                inside = list(_blocks(source, parser, token.content, number, fences + 1))
                if (language := token.info.strip()).lower() in _TEXT_LANGUAGES:
                    yield from inside
                else:
                    tables: list[Block] = [each for each in inside if isinstance(each, PipeTable)]
                    yield from tables or [CodeBlock(number, language)]
            case "fence":
                yield CodeBlock(number, token.info.strip())
            case "inline" if tokens[index - 2].type == "list_item_open":
                first, *rest = token.content.split("\n")
                yield ListItem(number, indent := _indent(lines[start]), first)
                below = enumerate(rest, start + 1)
                if flush := {offset + n + 1: s for n, s in below if _indent(lines[n]) <= indent}:
                    yield Paragraph(flush, touches_item=True)
            case "inline" if not open_items and tokens[index - 1].type == "heading_open":
                yield Heading(int(tokens[index - 1].tag[1]), token.content.split("\n")[-1])
            case "inline" if not open_items:
                yield Paragraph(dict(enumerate(token.content.split("\n"), number)))


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip("> "))


def _limits_rule(source: str, state: StateBlock, *_: int) -> bool:
    """A block rule that matches nothing. It refuses a note that the parser would be slow on."""
    if state.level > 2 * MAX_DEPTH:
        raise too_much(source, f"{MAX_DEPTH} lists or quotations inside each other")
    if len(state.tokens) > MAX_TOKENS:
        raise too_many_objects(source)
    return False


def _table_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:  # noqa: FBT001
    """A block rule for tables as they are typed. The library's own is for tables as specified.

    That one needs a rule line of just the header's width, and ends at a comment or an empty line.
    """

    def line(number: int) -> str:
        if number >= end:
            return ""
        begin = state.bMarks[number] + state.tShift[number]
        return state.src[begin : state.eMarks[number]].strip()

    def has_rule_below(number: int) -> bool:
        below = line(number + 1)
        return is_rule(below) and ("|" in below or "+" in below)

    first = line(start)
    if "|" not in first or _OTHER_BLOCK.match(first):
        return False
    if not first.startswith("|") and not has_rule_below(start):
        return False
    if silent:
        return True
    lines, last = {}, start
    for number in range(start, end):
        text = line(number)
        if text.replace(_COMMENT_LINE, "").strip():
            after_gap = number > start and not line(number - 1)
            if after_gap and (not text.startswith("|") or has_rule_below(number)):
                break
            if ("|" not in text and not is_rule(text)) or _OTHER_BLOCK.match(text):
                break
            lines[number], last = text, number
    token = state.push("table", "table", 0)
    token.meta["lines"] = lines
    state.line = last + 1
    return True
