"""Finds the unit that a workbook shows beside a number, as the format `0.0 "kg"` does."""

import re

BUILT_IN = {"9": "0%", "10": "0.00%"}
"""The format codes that an xlsx file uses by number, and that show more than the number."""

_TOKEN = re.compile(
    r"""
      "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^]-]*)[^]]*\]
    | (?P<test>\[[<>=]) | \[[^]]*\] | [_*]. | @     # a color, padding, or the place of a text
    | (?P<digits>General|[.,]?[0#?](?:[0#?.,/]|E[-+]|/[0-9]+)*)
    | (?P<end>;) | (?P<plain>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
PUNCTUATION = " \xa0()+-–.,:'"


def unit_of_format(code: str) -> str | None:
    """The unit of an xlsx format; `None` if it scales, splits or tests a number to show one."""
    pieces, is_changed = [""], False  # the text before, between and after the runs of digits
    for token in _TOKEN.finditer(code[:255]):
        if token["end"]:
            break
        if token["digits"]:
            pieces.append("")
        is_changed |= bool(token["test"]) or (token["digits"] or "").endswith(",")
        pieces[-1] += "".join(filter(None, token.group("quoted", "escaped", "currency", "plain")))
    texts = [each.strip(PUNCTUATION) for each in pieces]
    unit = " ".join(filter(None, texts)) if texts[1:] else ""
    return None if any(texts[1:-1]) or (is_changed and unit) else unit
