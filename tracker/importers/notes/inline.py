"""Reduces a cell or a line of Markdown to its plain text."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt

from tracker.importers.secrets import LETTER

WIKILINK = re.compile(r"(?P<embed>!?)\[\[(?P<link>[^\[\]]*)\]\](?!\()")

_MAX_LENGTH = 1000
"""Far more than any name or number. The rest of a longer text is not parsed."""
_MARKUP = re.compile(r"[*_~\[<`&\\]")
_FOOTNOTE = re.compile(r"\[\^[^\[\]]*\]")
_TAG = re.compile(r"<(/?)(\w+)")
_STYLE_BY_TAG = {"s": "struck", "del": "struck", "strike": "struck", "strong": "bold", "b": "bold"}


class Span(NamedTuple):
    """A run of text in one style. It is `marked` if it is emphasized or linked in any way."""

    text: str
    marked: bool = False
    bold: bool = False
    struck: bool = False


class Inline(NamedTuple):
    spans: list[Span]

    @property
    def text(self) -> str:
        """The text without what is struck through: "~~5~~ 3" is "3"."""
        kept = " ".join("".join(span.text for span in self.spans if not span.struck).split())
        return kept.strip(",; ") if any(span.struck for span in self.spans) else kept

    @property
    def full_text(self) -> str:
        return " ".join("".join(span.text for span in self.spans).split())

    @property
    def first_word(self) -> Span:
        """The span with the first letter, which tells how a name after a quantity is styled."""
        return next((span for span in self.spans if LETTER.search(span.text)), Span(""))

    @property
    def is_bold(self) -> bool:
        return {span.bold for span in self.spans if LETTER.search(span.text)} == {True}


class InlineParser:
    def __init__(self) -> None:
        self._parser = MarkdownIt("commonmark", {"maxNesting": 4}).enable("strikethrough")

    def parse(self, markdown: str) -> Inline:
        if not _MARKUP.search(markdown):
            return Inline([Span(markdown)])
        markdown, rest = markdown[:_MAX_LENGTH], markdown[_MAX_LENGTH:]
        markdown = WIKILINK.sub(_as_link, _FOOTNOTE.sub("", markdown))
        spans, open_tags = [], list[str]()
        for token in self._parser.parseInline(markdown)[0].children or ():
            tag, nesting = token.tag, int(token.nesting)
            if token.type == "html_inline" and (found := _TAG.match(token.content)):
                tag, nesting = found[2].lower(), -1 if found[1] else 1
            if tag == "br":
                spans.append(Span(" "))
            elif nesting > 0:
                open_tags.append(tag)
            elif nesting < 0 and tag in open_tags:
                open_tags.remove(tag)
            elif token.type in {"text", "code_inline"}:
                styles = {_STYLE_BY_TAG.get(each) for each in open_tags}
                bold, struck = "bold" in styles, "struck" in styles
                spans.append(Span(token.content, bool(styles), bold, struck))
        return Inline([*spans, Span(rest)])


def _as_link(wikilink: re.Match[str]) -> str:
    """A wikilink as a Markdown link: its alias, or else the note's name without its folder."""
    if wikilink["embed"]:
        return ""
    target, _, alias = wikilink["link"].replace("\\|", "|").partition("|")
    return f"[{alias.strip() or target.rpartition('/')[2].rpartition('#')[2].strip()}]()"
