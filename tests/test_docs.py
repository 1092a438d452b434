"""The manual says what the product does. With WRECK_REWRITE_DOCS=1, these tests update it.

A page's `console` and `pycon` blocks run in order, in one empty folder. `$ cat FILE` writes FILE.
Before they run, each block that opens with `toml FILE` is added to FILE.
"""

import doctest
import os
import re
from pathlib import Path
from textwrap import fill

import attrs
import pytest

import tracker
from cli.app import TERMINAL_COMMANDS
from cli.output import usage
from events import log
from projections import tables
from tracker import Game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?<=```console\n).*?(?=^```)", re.DOTALL | re.MULTILINE)
FILE_PART = re.compile(r"^```toml (\S+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^(\$ .*|wreck> .*)\n", re.MULTILINE)
GENERATED = re.compile(r"(<!-- commands(?:: (\S+))? -->\n).*?(<!-- /commands -->)", re.DOTALL)
HASH = re.compile(r"\b[0-9a-f]{64}\b")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def played(wreck, block):
    """A console block, with what its commands really print."""
    _, *parts = COMMAND.split(block)
    for command, shown in zip(parts[::2], parts[1::2], strict=True):
        yield f"{command}\n"
        if command.startswith("$ cat "):
            Path(command.removeprefix("$ cat ")).write_text(shown, encoding="utf-8")
            yield shown
        elif command != "$ wreck play":
            if command.startswith("wreck> "):
                printed = wreck.at_prompt(command.removeprefix("wreck> "))
            else:
                printed = wreck.run(command.removeprefix("$ wreck "))
            yield (printed.out + printed.err).replace("\r\n", "\n") + "\n" * shown.endswith("\n\n")


def described(command, common=None):
    """A command's help and a table of its own options, less what its `common` form has."""
    arguments = [
        e.spelling if e.required else f"[{e.spelling}]" for e in command.options if e.argument
    ]
    text = command.help.removeprefix(common.help if common else "")
    yield f"\n## {' '.join([command.name, *arguments])}\n\n"
    yield (
        fill(
            f"{' '.join(text.split())} As in `{command.example}`.".strip(),
            100,
            break_on_hyphens=False,
        )
        + "\n"
    )
    known = {each.name for each in common.options} if common else ()
    yield from table(e for e in command.options if not (e.shared or e.argument or e.name in known))


def table(options):
    if rows := [(term.replace("|", "\\|"), notes) for term, notes in usage.rows(options)]:
        yield "\n| Option | Means |\n|---|---|\n"
        yield from (f"| `{term}` | {notes} |\n" for term, notes in rows)


def commands(wreck, game):
    """Without a game, every command; with one, what it adds to them."""
    common = tracker.Campaign("absent.wreck").commands()
    if game:
        for name, own in Game.named(game).commands.items():
            is_new = name not in common or len(own.options) > len(common[name].options)
            if is_new and name not in {"set", "again"}:  # they follow `add` and `attack`
                yield from described(own, common.get(name))
    else:
        for title, name in (("commands that write", "attack"), ("questions", "status")):
            yield f"\n## Common options of {title}\n"
            yield from table(each for each in common[name].options if each.shared)
        for command in common.values():
            yield from described(command)
        for name in TERMINAL_COMMANDS:
            yield f"\n## {name}\n\n```text\n{wreck(f'{name} --help')['help']}\n```\n"
    yield "\n"


@each_page
def test_examples_and_generated_parts_are_up_to_date(wreck, page):
    def generate(found):
        opening, game, closing = found.groups()
        return "".join([opening, *commands(wreck, game), closing])

    written = page.read_text(encoding="utf-8")
    for name, part in FILE_PART.findall(written):
        with Path(name).open("a", encoding="utf-8") as file:
            file.write(part)
    true = GENERATED.sub(
        generate, BLOCK.sub(lambda found: "".join(played(wreck, found[0])), written)
    )
    if os.environ.get("WRECK_REWRITE_DOCS") and HASH.sub("", true) != HASH.sub("", written):
        page.write_text(written := true, encoding="utf-8")
    assert HASH.sub("HASH", written) == HASH.sub("HASH", true)


def test_the_python_examples_run():
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 5) == (0, True)


def test_links_lead_somewhere():
    links = [
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert [link for page, link in links if not (page.parent / link).exists()] == []
    assert set(PAGES[1:]) <= {(page.parent / link).resolve() for page, link in links}


def test_every_table_and_column_is_documented():
    text = (ROOT / "docs/format.md").read_text(encoding="utf-8")
    for table in (log.table, *tables.records.sorted_tables, *tables.metadata.sorted_tables):
        (row,) = re.findall(rf"^\| `{table.name}` \|.*", text, re.MULTILINE)
        assert [column.name for column in table.c if f"`{column.name}`" not in row] == []


def test_the_public_api_is_what_the_manual_promises():
    """Each public name is a promise, so none may appear or vanish unnoticed."""
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in tracker.__all__ if not re.search(rf"`{name}\b", text)] == []
    for cls in (
        tracker.Campaign,
        tracker.View,
        tracker.Game,
        tracker.Command,
        tracker.Option,
        tracker.Request,
    ):
        section = text.partition(f"## `{cls.__name__}`\n")[2].partition("\n## ")[0]
        documented = set(
            re.findall(r"`(\w+)", "".join(re.findall(r"^\| `[^|]*", section, re.MULTILINE)))
        )
        assert documented == {name for name in dir(cls) if not name.startswith("_")}
    shapes = dict(re.findall(r"^\| `([A-Z]\w+)` \| (.*?) \|", text, re.MULTILINE))
    answers = {name: getattr(tracker, name) for name in tracker.__all__}
    for name, cls in answers.items():
        if getattr(cls, "__module__", "").startswith("tracker.answers") and attrs.has(cls):
            own = [each.name for each in attrs.fields(cls) if not each.inherited]
            assert re.findall(r"`([a-z_]+)`", shapes[name]) == own, name
