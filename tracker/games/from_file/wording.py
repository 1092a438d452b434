"""A file's own words: texts with formulas in braces, such as "AC {ac}"."""

import re
from typing import NamedTuple

from tracker.games.from_file.formulas.evaluation import Bindings, Unknown, value_or_unknown
from tracker.games.from_file.formulas.numbers import to_text
from tracker.games.from_file.formulas.syntax import Formula, FormulaValue
from tracker.games.from_file.section import TomlTable

_BRACES = re.compile(r"\{([^{}]*)\}")
_HOLDER = "holder"


class Wording(NamedTuple):
    """`parts` are plain texts and formulas. `{holder}` is `None`, since no formula reads a name."""

    parts: tuple[str | Formula | None, ...]

    @classmethod
    def read(cls, section: TomlTable, key: str, text: str) -> "Wording":
        parts: list[str | Formula | None] = []
        for index, part in enumerate(_BRACES.split(text)):
            if index % 2:
                alone = TomlTable(section.key, {key: part}, section.faults)
                parts.append(None if part.strip() == _HOLDER else alone.formula(key))
            elif {"{", "}"} & {*part}:
                section.fault(key, 'A brace has no partner. Write a value as in "AC {ac}".')
            else:
                parts.append(part)
        return cls(tuple(parts))

    @property
    def formulas(self) -> list[Formula]:
        return [each for each in self.parts if isinstance(each, Formula)]

    def applies(self, scope: Bindings) -> bool:
        """Whether none of its values is unknown, 0, false or empty."""
        return all(is_something(value_or_unknown(each.tree, scope)) for each in self.formulas)

    def fill(self, scope: Bindings, holder: str | None) -> str:
        def text(part: str | Formula | None) -> str:
            if isinstance(part, Formula):
                value = value_or_unknown(part.tree, scope)
                return value.replace("-", " ") if isinstance(value, str) else in_words(value)
            return (holder or "its bearer") if part is None else part

        return "".join(map(text, self.parts))


def is_something(value: FormulaValue | Unknown) -> bool:
    return bool(value) and not isinstance(value, Unknown)


def in_words(value: FormulaValue | Unknown) -> str:
    """A value as a sentence or a table shows it."""
    match value:
        case Unknown():
            return "unknown"
        case bool():
            return "yes" if value else "no"
        case tuple():
            return ", ".join(value).replace(":", " ") or "none"
        case str():
            return value
        case _:
            return to_text(value)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def label(name: str) -> str:
    """A name from the file as a sentence shows it."""
    return name.replace("_", " ")
