"""How names are compared."""

import re
import unicodedata
from collections.abc import Iterator

_STRAIGHT_QUOTES = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
_PLURALS = [
    (re.compile(rf"(?<=\w\w){plural}$"), singular)
    for plural, singular in [
        *(("s", ""), ("(?<=[hosxz])es", ""), ("ies", "y")),
        *(("ves", "f"), ("ves", "fe"), ("men", "man")),
    ]
]


def folded(text: str) -> str:
    """A text without its case, or the curl that a phone gives to apostrophes and quotes."""
    text = text.casefold()
    return (
        text if text.isascii() else unicodedata.normalize("NFC", text.translate(_STRAIGHT_QUOTES))
    )


def name_key(name: str) -> str:
    """A name, holder or ship that is `folded`, and without extra spaces."""
    return folded(" ".join(name.split()))


def singulars(key: str) -> Iterator[str]:
    """What a `name_key` would be the plural of: "bullets", "torches", "rubies", "knives"."""
    return (plural.sub(singular, key) for plural, singular in _PLURALS if plural.search(key))
