"""The manual says what the product does. With WRECK_REWRITE_DOCS=1, these tests update it.

A page's `console` and `pycon` blocks run in order, in one empty folder. `$ cat FILE` writes FILE.
Before they run, each block that opens with `toml FILE` is added to FILE.
"""

import doctest
import os
import re
from pathlib import Path

import attrs
import pytest

import tracker
from cli.app import TERMINAL_COMMANDS
from events import log
from projections import tables
from tracker import Game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"(?<=```console\n).*?(?=^```)", re.DOTALL | re.MULTILINE)
FILE_PART = re.compile(r"^```toml (\S+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^(\$ .*|wreck> .*)\n", re.MULTILINE)
GENERATED = re.compile(r"(<!-- (rules|commands)(?:: (\S+))? -->\n).*?(<!-- /\2 -->)", re.DOTALL)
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


def rules(_wreck, game):
    for topic in Game.named(game).rules():
        yield f"\n### {topic.title}\n\n"
        rows = [topic.columns, ["---"] * len(topic.columns), *topic.rows] if topic.rows else []
        yield from (
            "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |\n" for row in rows
        )
        yield "" if rows else "None.\n"
    yield "\n"


def commands(wreck, game):
    """Without a game, every command; with one, those that it adds to or changes."""
    names = [*tracker.Campaign("absent.wreck").commands(), *TERMINAL_COMMANDS]
    if game:
        wreck(f"-c {game}.wreck init Reference --game {game}")
        common = Game.common_commands()
        own = Game.named(game).commands.values()
        names = [
            c.name
            for c in own
            if c.name not in common or len(c.options) > len(common[c.name].options)
        ]
        names = [each for each in names if each not in {"set", "again"}]  # as `add` and `attack`
    for name in names:
        text = wreck(f"-c {game}.wreck {name} --help")["help"]
        yield f"\n## {name}\n\n```text\n{text}\n```\n"
    yield "\n"


@each_page
def test_examples_and_generated_parts_are_up_to_date(wreck, page):
    def generate(found):
        opening, kind, game, closing = found.groups()
        return "".join(
            [opening, *{"rules": rules, "commands": commands}[kind](wreck, game), closing]
        )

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
    """Each public name is promised for good, so none may appear or vanish unnoticed."""
    text = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [name for name in tracker.__all__ if not re.search(rf"`{name}\b", text)] == []
    for cls in (tracker.Campaign, tracker.View, tracker.Game, tracker.Command, tracker.Option):
        section = text.partition(f"## `{cls.__name__}`\n")[2].partition("\n## ")[0]
        documented = set(
            re.findall(r"`(\w+)", "".join(re.findall(r"^\| `[^|]*", section, re.MULTILINE)))
        )
        assert documented == {name for name in dir(cls) if not name.startswith("_")}
    shapes = dict(re.findall(r"^\| `([A-Z]\w+)` \| (.*?) \|", text, re.MULTILINE))
    answers = {name: getattr(tracker, name) for name in tracker.__all__}
    for name, cls in answers.items():
        if getattr(cls, "__module__", None) == "tracker.answers" and attrs.has(cls):
            own = [each.name for each in attrs.fields(cls) if not each.inherited]
            assert re.findall(r"`([a-z_]+)`", shapes[name]) == own, name
