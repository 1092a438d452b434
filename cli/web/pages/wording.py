"""Puts the library's sentences in a page's terms: its fields, its forms and its other pages."""

import re
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from cli.web.pages.fields import label
from tracker import Command, Game, Option

_CODE_OR_OPTION = re.compile(r"(`[^`]+`|(?<![\w-])--[a-z][a-z0-9-]*|\b[A-Z]{3,}\b)")
"""An argument is written in capitals."""

_COMMAND = re.compile(r"`(?:wreck )?(?:help )?([\w-]+)")

_PAGES = {
    "status": ("./", "Board"),
    "passages": ("./", "Board"),
    "log": ("story", "Story"),
    "explain": ("story", "Story"),
    "proposals": ("rulings", "Rulings"),
    "purses": ("money", "Money"),
    "disputes": ("rulings", "Rulings"),
    "repairs": ("money", "Money"),
    "ledger": ("money", "Money"),
    "export": ("tools", "Tools"),
}
"""The page that answers a question."""


def with_code(
    text: str,
    options: Iterable[Option] = (),
    commands: Mapping[str, Command] | None = None,
    *,
    as_words: bool = False,
) -> Markup:
    """Each of a form's `options` becomes its field's label, and what is in backticks code.

    With the link's `commands`, code becomes the page's control for it, if the page has one, or
    `as_words` that control's name.
    """
    names = {name: each for each in options for name in (each.spelling, *each.flags)}

    def markup(part: str) -> str:
        if option := names.get(part):
            box = "\N{BALLOT BOX WITH CHECK}\xa0" * option.flag
            return Markup('<i data-field="{}">{}</i>').format(option.name, box + label(option.name))
        if not _CODE_OR_OPTION.fullmatch(part) or part.isalpha():
            return part
        if part.startswith("--") and (names or commands):
            return Markup("<i>{}</i>").format(label(part[2:]))
        words = part.strip("`").removeprefix("wreck ").split()
        control = commands and words and _control(words[0], words[1:], commands)
        if control and as_words:
            return Markup("<i>{}</i>").format(control.striptags())
        return control or Markup("<code>{}</code>").format(part.strip("`"))

    return Markup().join(map(markup, _CODE_OR_OPTION.split(text)))


def for_players(text: str, commands: Mapping[str, Command] | None) -> str:
    """A hint or a fact, without the clauses that name a command which their pages do not offer."""
    lacking = {*Game.common_commands(), "rules"} - {*(commands or ())}
    clauses = re.split(r"(?=; |, as with )", text.removesuffix("."))
    kept = [each for each in clauses if lacking.isdisjoint(_COMMAND.findall(each))]
    if kept == clauses:
        return text
    return (re.sub("^; (or,? )?", "", "".join(kept)) or "ask the GM") + "."


def _control(name: str, words: list[str], commands: Mapping[str, Command]) -> Markup | None:
    """A link or a button for a command, followed by what to fill in there."""
    if name in _PAGES:
        return Markup('<a href="{}">{}</a>').format(*_PAGES[name])
    if name == "help" and words and words[0] in commands:
        return Markup("<i>More options</i>")
    if name not in commands:
        return None
    address, options = f"forms/{name}", {each.name: each for each in commands[name].options}
    if "entry" in options and (numbers := [word for word in words if word.isdigit()]):
        address += f"?entry={numbers[0]}"
        words = [f"#{word}" if word == numbers[0] else word for word in words if word != "--entry"]
    elif "entry" in options and options["entry"].required:
        return Markup('<a href="story">{}</a>').format(label(name))
    rest = " ".join(label(word[2:]) if word.startswith("--") else word for word in words)
    button = Markup('<button type="button" data-opens="{}">{}</button>')
    return button.format(address, label(name)) + (f" ({rest})" if rest else "")
