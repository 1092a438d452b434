"""Turns the bytes of an import, a script or a game file into text."""

import json
import re

from events.errors import BadFile, BadUsage
from tracker.inputs.values import quoted

_LINE_END = re.compile(r"\r{0,2}\n|\r")
"""CR CR LF is what Windows makes of a CR LF that a program writes to a text file."""


class NotText(BadFile):
    """Bytes that are not text in the encoding that they were read in."""

    def __init__(self, name: str, line: int, encoding: str, why: str = "") -> None:
        self.line = line
        self.cause = f"This is not {encoding.upper().removesuffix('-SIG')} text{why}."
        super().__init__(f"{name}, line {line}: {self.cause}", "save it as UTF-8.")


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    """A file's text, with LF line ends and no byte order mark. `name` names it in a refusal.

    It must be UTF-8, UTF-16 or UTF-32, unless `encoding` names another. Older encodings cannot be
    told apart: the same bytes are Łuk in one and £uk in the next.
    """
    encoding = json.detect_encoding(data) if encoding is None else encoding
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        raise NotText(name, len(_LINE_END.split(before)), encoding) from None
    except (LookupError, ValueError):
        raise BadUsage(
            f"{quoted(encoding)} is not an encoding.",
            "give a name such as utf-8, utf-16, windows-1251, shift-jis or mac-roman.",
            field="encoding",
        ) from None
    if "\0" in text:
        line = len(_LINE_END.split(text.partition("\0")[0]))
        raise NotText(name, line, encoding, ": it has a NUL character")
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))
