"""How names are compared."""

import unicodedata


def name_key(name: str) -> str:
    """A name, holder or ship without its case or extra spaces."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())
