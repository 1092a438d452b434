"""Taking checked values out of one TOML table.

A value that is wrong is recorded as a fault, and a harmless one takes its place, so that reading
goes on to the end of the file.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from tracker.games.from_file.faults import Faults, suggestion
from tracker.games.from_file.formulas import numbers, parser
from tracker.games.from_file.formulas.syntax import Constant, Formula, FormulaValue, Unparsed
from tracker.games.from_file.toml_text import CONTROL
from tracker.inputs.values import NAME_LENGTH, quoted

WordT = TypeVar("WordT", bound=str)

MAX_NAME = 60
MAX_TEXT = 2000

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_WORD = re.compile(r"[a-z0-9]+([-_][a-z0-9]+)*")
_BARE_KEY = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_NAME}}}")


class TomlTable:
    """A TOML table, and the key under which it stands in its file."""

    def __init__(self, key: str, items: Mapping[str, object], faults: Faults) -> None:
        self.key = key
        self.items = items
        self.faults = faults

    def __contains__(self, name: str) -> bool:
        return name in self.items

    def key_of(self, name: str) -> str:
        shown = name if _BARE_KEY.fullmatch(name) else quoted(name)
        return f"{self.key}.{shown}" if self.key else shown

    def fault(self, name: str, message: str) -> None:
        self.faults.add(self.key_of(name), message)

    def allow_only(self, *known: str) -> None:
        for name in self.items:
            if name not in known:
                self.fault(name, f"This key is not known here. {suggestion(name, known)}")

    def require(self, name: str, example: str) -> None:
        if name not in self:
            self.fault(name, f"It is missing. Add a line such as {name} = {example}.")

    def names(self) -> Iterator[str]:
        """The keys that are fit to be names in formulas. Any other is a fault."""
        for name in self.items:
            if len(name) <= MAX_NAME and _NAME.fullmatch(name):
                yield name
            else:
                self.fault(
                    name,
                    f"This cannot be a name. Use up to {MAX_NAME} lower-case letters and digits,"
                    " with a letter first and one _ between words, as in armor_class.",
                )

    def word_keys(self) -> dict[str, str]:
        """The keys that are fit to be words, by their spelling on the command line."""
        return self._by_word((name, name) for name in self.items)

    def words(self, name: str) -> tuple[str, ...]:
        """A list of different words, spelled as on the command line."""
        return tuple(self._by_word((name, text) for text in self.texts(name)))

    def _by_word(self, texts: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Texts by their spelling on the command line. Each comes after the key for its faults."""
        found: dict[str, str] = {}
        for name, text in texts:
            if len(text) > MAX_NAME or not _WORD.fullmatch(text):
                self.fault(
                    name,
                    f"{quoted(text)} cannot be a choice. Use up to {MAX_NAME} lower-case letters"
                    " and digits, with one - or _ between words, as in cold-iron.",
                )
                continue
            if (word := text.replace("_", "-")) in found:
                self.fault(name, f"{quoted(text)} is there twice. Take one out.")
            found[word] = text
        return found

    def texts(self, name: str) -> tuple[str, ...]:
        found = self.items.get(name, [])
        if not isinstance(found, list) or not all(isinstance(each, str) for each in found):
            self.fault(name, 'It must be a list of texts. Write it as in ["one", "two"].')
            return ()
        return tuple(each for each in found if self._is_plain(name, each, MAX_TEXT))

    def text(self, name: str, limit: int = MAX_TEXT) -> str:
        """Text as one line, which is empty if the key is left out."""
        if not isinstance(found := self.items.get(name, ""), str):
            self.fault(name, "It must be text. Put it between quotes.")
            return ""
        return " ".join(found.split()) if self._is_plain(name, found, limit) else ""

    def required_text(self, name: str, example: str, limit: int = NAME_LENGTH) -> str:
        found = self.items.get(name, "")
        if isinstance(found, str) and not found.strip():
            self.fault(name, f'It is missing or empty. Write it as in {name} = "{example}".')
        return self.text(name, limit)

    def _is_plain(self, name: str, text: str, limit: int) -> bool:
        if CONTROL.search(text):
            self.fault(name, "It holds a control character. Take that out.")
        elif len(text) > limit:
            self.fault(name, f"It has {len(text):,} characters. Shorten it to {limit:,}.")
        else:
            return True
        return False

    def one_of(self, name: str, choices: Sequence[WordT]) -> WordT | None:
        if name not in self:
            return None
        found = self.items[name]
        chosen = next((each for each in choices if each == found), None)
        if chosen is None:
            text = found if isinstance(found, str) else ""
            self.fault(name, f"It is not one of the choices. {suggestion(text, choices)}")
        return chosen

    def flag(self, name: str) -> bool:
        if not isinstance(found := self.items.get(name, False), bool):
            self.fault(name, "It must be true or false. Write that without quotes.")
        return found is True

    def number(self, name: str) -> Fraction | None:
        if name not in self:
            return None
        found = self.items[name]
        if isinstance(found, bool) or not isinstance(found, int | Decimal):
            mend = "Write it without quotes, as in 12 or 0.5."
            if isinstance(found, str) and "/" in found:
                mend = "For a third, write 3 here, and divide by it in a formula."
            self.fault(name, f"It must be a number. {mend}")
            return None
        # A fraction is made only of a short decimal: one of 1e999999999 would fill the memory.
        is_short = isinstance(found, int) or (found.is_finite() and abs(found.adjusted()) < 40)
        if not is_short or numbers.is_too_large(Fraction(found)):
            self.fault(name, "The number has too many digits. Keep it to 18.")
            return None
        return Fraction(found)

    def value(self, name: str) -> FormulaValue | None:
        """A number, a flag, a text or a list of texts."""
        match self.items[name]:
            case bool(flag):
                return flag
            case int() | Decimal():
                return self.number(name)
            case str():
                return self.text(name)
            case list():
                return self.texts(name)
            case _:
                self.fault(name, "It is no plain value. Give a number, a word, true or false.")
                return None

    def formula(self, name: str) -> Formula:
        """A formula, which may be written as a bare number or flag. It is `Unparsed` if absent."""
        key, found = self.key_of(name), self.items.get(name)
        if isinstance(found, bool):
            return Formula(key, str(found).lower(), Constant(found))
        if isinstance(found, int | Decimal):
            if (number := self.number(name)) is not None:
                return Formula(key, numbers.to_text(number), Constant(number))
        elif isinstance(found, str):
            try:
                if self._is_plain(name, found, len(found)):
                    return Formula(key, " ".join(found.split()), parser.parse(found))
            except parser.BadFormula as error:
                self.fault(name, str(error))
        elif found is not None:
            self.fault(name, 'It must be a formula. Write it between quotes, as in "hp / 2".')
        return Formula(key, "", Unparsed())

    def optional_formula(self, name: str) -> Formula | None:
        return self.formula(name) if name in self else None

    def section(self, name: str, example: str) -> "TomlTable":
        """The table under a key, which is empty if the key is left out."""
        if not isinstance(found := self.items.get(name, {}), dict):
            self.fault(name, f"It must be a table of keys and values. Write it as in {example}.")
            found = {}
        return TomlTable(self.key_of(name), found, self.faults)

    def sections(self, name: str) -> list["TomlTable"]:
        """The tables under a `[[heading]]`. Their keys count from 1."""
        key, found = self.key_of(name), self.items.get(name, [])
        if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
            self.fault(name, f"It must be a list of tables. Begin each with the line [[{key}]].")
            return []
        return [TomlTable(f"{key}[{n}]", each, self.faults) for n, each in enumerate(found, 1)]
