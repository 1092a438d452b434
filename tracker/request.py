"""What a front end hands to the library, and who is asking."""

import os
from collections.abc import Mapping

from attrs import field, frozen


@frozen
class Request:
    """A command's or a question's name, and the values of its arguments and options by name.

    A value is text, a number, `True` or `False` for a flag, or a list for a repeated option. It is
    never split or joined again. `dry_run` and `expect` are options like any other.

    A `key` is kept with what the request wrote: sent again, it writes nothing and gets the same
    answer. With `based_on`, the `stamp` of an `Overview`, it is refused if a restore has since
    taken that moment away. Requests with the same `seed` roll the same dice, so that a dry run can
    be confirmed. With the `line` that it was read from, `Campaign.recall` can find its answer.
    """

    name: str
    values: Mapping[str, object] = field(factory=dict)
    key: str | None = field(default=None, kw_only=True)
    based_on: str | None = field(default=None, kw_only=True)
    seed: str | None = field(default=None, kw_only=True)
    line: str | None = field(default=None, kw_only=True)


@frozen
class Actor:
    """Who asks: the GM, a player at a seat, or one who only watches. `name` signs their entries."""

    name: str
    is_gm: bool
    has_seat: bool = False

    @property
    def seat(self) -> str | None:
        return self.name if self.has_seat else None


@frozen
class LocalPath:
    """A path as it was typed on this computer. Unlike `pathlib.Path`, it leaves a URL as it is."""

    text: str

    def __fspath__(self) -> str:
        return os.path.expanduser(self.text)  # noqa: PTH111 - as above
