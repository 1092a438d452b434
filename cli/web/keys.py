"""The secret part of each link. Keys are with the user's settings, as a campaign may be shared."""

import re
import secrets
import tempfile
from pathlib import Path
from typing import Self

from attrs import field, frozen

from tracker import Campaign, Refusal

_KEY_BYTES = 18
_KEY_FILE = re.compile(r"gm ([\w-]{24,})\nplayers ([\w-]{24,})\n", re.ASCII)


@frozen
class Keys:
    gm: str = field(repr=False)
    players: str = field(repr=False)

    @classmethod
    def random(cls) -> Self:
        return cls(secrets.token_urlsafe(_KEY_BYTES), secrets.token_urlsafe(_KEY_BYTES))


def keys_for(campaign: Campaign, folder: Path, *, renew: bool) -> Keys:
    """A campaign's saved keys. New ones are saved if it has none, or with `renew`."""
    # The first entry holds a random id, so its hash stays with a campaign that is moved.
    path = folder / campaign.view(at=1).overview().head
    try:
        if renew or not path.exists():
            _save(Keys.random(), path)
        found = _KEY_FILE.fullmatch(path.read_text(encoding="ascii", errors="replace"))
    except OSError as error:
        raise Refusal(
            f"Cannot keep the links' keys in {path.parent}: {error.strerror}.",
            "check that you may write to that folder.",
        ) from None
    if found is None:
        raise Refusal(f"The keys in {path} are damaged.", "make new ones with --new-links.")
    return Keys(*found.groups())


def _save(keys: Keys, path: Path) -> None:
    """Replace the file whole. A temporary file is readable by its owner alone from the start."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="ascii", dir=path.parent, delete=False) as file:
        file.write(f"gm {keys.gm}\nplayers {keys.players}\n")
    Path(file.name).replace(path)
