"""What replay needs from a game that is written as a file, which the story can replace.

Each file has its own classes for stats, house rules and options, and each class knows its file's
rules. So the rules at a place are those of the house rules there, and an object's are those of its
stats. All files share one class of harm, and their functions follow the file of the object that
they get: any file's `status` or `condition` will do for any object.
"""

from typing import Any, ClassVar, Protocol, TypeGuard, TypeVar

from events.errors import Refusal
from events.model import Fields, FileChange, HouseRule
from projections.ruleset import AnyObjectState, AnyRuleset, Ruleset

T = TypeVar("T")


class NotInFile(Refusal):
    """An entry uses an option, a value or a house rule that a game file lacks."""


class FileRules(Ruleset[Any, Any, Any], Protocol):
    """The rules of one game file."""

    @property
    def title(self) -> str: ...

    @property
    def digest(self) -> str:
        """What tells this file from any other, in the tables."""

    def replacement(self, event: FileChange, /) -> "FileRules":
        """The rules that an event puts in force. Raises `Unreadable` if its file is faulty."""

    def read(self, stored: Fields, cls: type[T], /) -> T:
        """Options, perhaps stored under another file, in one of its classes. Or `NotInFile`."""

    def with_setting(self, house: T, event: HouseRule, /) -> T:
        """Its house rules with one more of them set. Or `NotInFile`."""

    def carry_house(self, house: object, /) -> object:
        """Another file's house rules in this one's class, with the settings that still fit."""

    def carry_object(self, obj: AnyObjectState, entry: int, /) -> AnyObjectState:
        """An object under this file from an entry on. Refused if it could not be added under it."""

    def patched(self, obj: AnyObjectState, damage: int, entry: int, /) -> Any:
        """An object's harm when `repair --restore` leaves it this much damage."""


class FromFile:
    """The base of the classes that are made from a game file."""

    __slots__ = ()

    RULES: ClassVar[FileRules]


def has_file(rules: AnyRuleset) -> TypeGuard[FileRules]:
    """Whether a game is written as a file, and not in code."""
    return issubclass(rules.house, FromFile)


def rules_of(value: object, campaign: AnyRuleset) -> AnyRuleset:
    """The rules that some stats or house rules belong to: in a coded game, the `campaign`'s."""
    return value.RULES if isinstance(value, FromFile) else campaign
