"""How a rule shows its work: which rule, with which numbers. Words are made only when shown."""

from decimal import Decimal
from typing import Any, Generic, Literal, TypeAlias, TypeVar

from attrs import define, field, frozen

from events.codec import plain

House = TypeVar("House")
Source: TypeAlias = Literal["book", "reading", "reminder", "table"]
Numbers: TypeAlias = dict[str, Any]


def fill(template: str, numbers: Numbers) -> str:
    shown = {key: plain(n) if isinstance(n, Decimal) else n for key, n in numbers.items()}
    return template.format_map(shown)


@frozen
class Rule:
    """`gist` is the rule in our own words, and `template` one use of it, with its numbers."""

    id: str
    source: Source
    gist: str
    template: str
    house_rule: str | None = None
    """The field of the game's house rules that can change this rule."""


@define
class Rulebook:
    """Collects a game's rules as its modules declare them, for `wreck rules` and the manual."""

    rules: list[Rule] = field(factory=list)

    def _add(self, rule: Rule) -> Rule:
        self.rules.append(rule)
        return rule

    def book(self, name: str, gist: str, template: str, house_rule: str | None = None) -> Rule:
        """A rule that the game's text states."""
        return self._add(Rule(name, "book", gist, template, house_rule))

    def reading(self, name: str, gist: str, template: str, house_rule: str | None = None) -> Rule:
        """A choice of ours, where the text is silent."""
        return self._add(Rule(name, "reading", gist, template, house_rule))

    def reminder(self, name: str, text: str) -> Rule:
        """A rule of the book that changes no state."""
        return self._add(Rule(name, "reminder", text, text))


@define
class Trace(Generic[House]):
    """The scratch paper of one entry on one object.

    `result` holds numbers, flags, choices and ids, never a user's text. A repair's `cost` counts
    as money spent unless `paid_in` is `materials`.
    """

    entry: int
    house: House
    result: dict[str, Any] = field(factory=dict)
    steps: list[tuple[Rule, Numbers]] = field(factory=list)
    warnings: tuple[str, ...] = ()
    sentence: tuple[str, Numbers] | None = None

    def step(self, rule: Rule, /, **numbers: Any) -> None:
        self.steps.append((rule, numbers))

    def warn(self, text: str) -> None:
        self.warnings += (text,)

    def say(self, template: str, /, **numbers: Any) -> None:
        """Set the sentence to read aloud. It may also use `{who}`, `{name}` and `{using}`."""
        self.sentence = (template, numbers)
