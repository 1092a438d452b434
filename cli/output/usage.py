"""Help as text: the list of commands, and one command's options."""

from collections.abc import Iterable, Iterator, Mapping

from cli.output.reply import Reply
from cli.output.screen import Screen
from tracker import Command, Option

_SECTIONS = {
    "A normal night": (
        *("session", "add", "attack", "again", "repair"),
        *("rest", "status", "log", "undo", "amend"),
    ),
    "Start": ("demo", "init", "play", "serve", "party", "import"),
}
"""The commands that come first. The others follow under the heading of their kind."""
_HEADINGS = {
    "story": "Record",
    "question": "Ask",
    "correction": "Correct",
    "remark": "Put on record",
    "upkeep": "Files and upkeep",
}
_TERM_WIDTH = 28


def as_reply(lines: Iterable[str]) -> Reply:
    text = "\n".join(lines).strip("\n")
    return Reply({"help": text}, lambda _: [text])


def section(title: str, terms: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Terms, each with its description beside it or, after a long term, below it."""
    if terms := list(terms):
        yield from ("", f"{title}:")
    width = max((len(term) for term, _ in terms if len(term) <= _TERM_WIDTH), default=0)
    for term, description in terms:
        if len(term) > width:
            yield f"  {term}"
        prefix = f"  {'' if len(term) > width else term:<{width}}  "
        yield from Screen().wrap(description, prefix=prefix)


def commands(found: Mapping[str, Command], others: Mapping[str, str]) -> Iterator[str]:
    """`others` has a front end's own commands, each with its summary."""
    summaries = {name: each.help.partition("\n")[0] for name, each in found.items()} | {**others}
    sections = {title: list(names) for title, names in _SECTIONS.items()}
    first = {name for names in sections.values() for name in names}
    kinds = {name: found[name].kind if name in found else "upkeep" for name in summaries}
    for kind, title in _HEADINGS.items():
        sections[title] = [name for name in summaries if kinds[name] == kind and name not in first]
    for title, names in sections.items():
        yield from section(title, ((f"{n:<11}", summaries[n]) for n in names if n in summaries))


def command(described: Command) -> Iterator[str]:
    options = described.options
    arguments = [each for each in options if each.argument]
    yield " ".join(["Usage: wreck", described.name, *map(_argument, arguments), "[OPTIONS]"])
    for paragraph in described.help.split("\n\n"):
        yield ""
        yield from Screen().wrap(" ".join(paragraph.split()), prefix="  ")
    yield from section("Arguments", ((each.spelling, _notes(each)) for each in arguments))
    named = [each for each in options if not each.argument]
    yield from section("Options", rows([each for each in named if not each.shared]))
    yield from section("Common options", rows([each for each in named if each.shared]))
    yield from ("", "Example:", f"  wreck {described.example}")


def _argument(option: Option) -> str:
    return (option.spelling if option.required else f"[{option.spelling}]") + "..." * option.many


def rows(options: Iterable[Option]) -> Iterator[tuple[str, str]]:
    for each in options:
        flags = ", ".join(sorted(each.flags, key=lambda flag: flag.startswith("--")))
        negated = f" / --no-{each.spelling[2:]}" if each.flag and each.default else ""
        yield f"{flags}{negated} {each.metavar}".strip(), _notes(each)


def _notes(option: Option) -> str:
    notes, choices = [option.help], ", ".join(option.choices)
    if choices and option.refers == "file":
        notes.append(f"A file's path, or one of: {choices}.")
    elif choices and (option.argument or "|" not in option.metavar):
        notes.append(f"One of: {choices}.")
    if option.many and not option.argument:
        notes.append("Repeatable.")
    if option.default and not option.flag:
        notes.append(f"Default: {option.default}.")
    if option.required and not option.argument:
        notes.append("Required.")
    return " ".join(notes)
