"""Whatever people type comes out as text: read back as each format's own reader would."""

import csv
import html
import io
import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.file_games import game_file
from tracker import EXPORT_FORMATS
from tracker.exporters.markdown import escape

STORY_FORMATS = [form for form in EXPORT_FORMATS if form != "inventory"]
NAMES = [
    "<script>",
    "</script>",
    "=SUM(A1)",
    "@everyone | *x*",
    "../../x",
    "CON",
    "Épée 剣 #2",
    '[[1d6]] `a` \\ &amp; "q" %%',
]
ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"
markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, _attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def _obsidian(text):
    bodies = re.sub(r"(?ms)^[^\n]*\.md\n---\n.*?^---\n", "", text)
    return Page(markdown.render(re.sub(r"\[\[.*?\]\]", "link", bodies)))


def _foundry(text):
    journal = json.loads(text)
    page = Page("".join(each["text"]["content"] for each in journal["pages"]))
    page.text += journal["name"]
    return page


PAGES = {
    "markdown": lambda text: Page(markdown.render(text)),
    "obsidian": _obsidian,
    "html": Page,
    "foundry": _foundry,
}
READERS = {
    **{form: lambda text, read=read: read(text).text for form, read in PAGES.items()},
    "discord": lambda text: re.sub(r"\\(\W|_)", r"\1", text),
    "csv": lambda text: "\n".join(cell for row in csv.reader(io.StringIO(text)) for cell in row),
    "jsonl": lambda text: "\n".join(
        str(value) for line in text.splitlines() for value in json.loads(line).values()
    ),
}


@pytest.fixture
def named(connect):
    """A campaign in which one text is the name of everything."""

    def named(name, location="campaign.wreck"):
        campaign = connect(location, author=name)
        with campaign.transaction():
            campaign.record("init", name, game="lur-asko")
            campaign.record("session", name)
            campaign.record("add", name, weight=2, holder=name, part_of=name)
            campaign.record("attack", "id:3", 5, by=name, note=f"before\n{name}\nafter")
            campaign.record("dispute", 4, name)
            campaign.record("resolve", 5, name)
        return campaign

    return named


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_text_in_every_format(named, exported, name):
    campaign, plain = named(name), named("Plain", "plain.wreck")
    for form in STORY_FORMATS:
        text, reference = (exported(each, form, players=True) for each in (campaign, plain))
        seen, expected = (READERS[form](each).replace(ZERO_WIDTH, "") for each in (text, reference))
        assert f"Added {name}, held by {name}" in seen, form
        if form in PAGES:
            assert sorted(PAGES[form](text).tags) == sorted(PAGES[form](reference).tags), form
        if form != "html":  # whose script holds the names again, as JSON
            assert seen.count(name) == expected.count("Plain"), form


@pytest.mark.parametrize("name", NAMES)
def test_a_name_does_nothing_in_the_program_that_reads_it(named, exported, name):
    campaign = named(name)
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(exported(campaign, "csv")), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]

    recap = exported(campaign, "discord")
    assert not re.search(f"@[^{ZERO_WIDTH}]", recap)
    assert not re.search(r"[|<\[]|\*x", re.sub(r"\\.", "", recap))

    assert "[[" not in "".join(
        page["text"]["content"] for page in json.loads(exported(campaign, "foundry"))["pages"]
    )

    campaign.export("obsidian", "vault")
    notes = list(Path("vault").iterdir())
    assert len(notes) == 4
    for note in notes:
        assert not re.search(r'[#|^:%\[\]<>*"\\]|^\.|^con\.', note.name, re.IGNORECASE)
        _, properties, body = note.read_text("utf-8").split("---\n", 2)
        assert yaml.safe_load(properties)["campaign"] == name
        assert "%%" not in body


@pytest.mark.parametrize("name", NAMES)
def test_tags_containers_payers_and_the_party_are_text(named, exported, name):
    def stocked(text, location):
        campaign = named(text, location)
        with campaign.transaction():
            campaign.record("party", [text])
            add = campaign.record("add", "Nail", weight=1, qty=9, in_="id:3", tag=[text], paid=8)
            campaign.record("add", text, weight=1, holder="Other", paid=2, paid_by=text)
            campaign.record("session")
            campaign.record("amend", add.entry, paid=5)
            campaign.record("settle")
        return campaign

    campaign, plain = stocked(name, "campaign.wreck"), stocked("Plain", "plain.wreck")
    for form in STORY_FORMATS:
        text, reference = (exported(each, form, players=True) for each in (campaign, plain))
        seen, expected = (READERS[form](each).replace(ZERO_WIDTH, "") for each in (text, reference))
        assert f"The party is {name}" in seen, form
        if form in PAGES:
            assert sorted(PAGES[form](text).tags) == sorted(PAGES[form](reference).tags), form
        if form != "html":
            assert seen.count(name) == expected.count("Plain"), form
    rows = csv.reader(io.StringIO(exported(campaign, "csv")))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))]
    assert not re.search(f"@[^{ZERO_WIDTH}]", exported(campaign, "discord"))
    pages = json.loads(exported(campaign, "foundry"))["pages"]
    assert not [page for page in pages if "[[" in page["text"]["content"]]


URLS = {
    "https://example.org/wiki/Iron_door_(5e)#Hit_points": None,
    "http://example.org:8080/~gm/*/map?a=b==&c=$1&d=%20": None,
    "https://example.org/@table/épée-1": None,
    "https://example.org/?q=a|b&c[]=5%%": "https://example.org/?q=a%7Cb&c[]=5%25%25",
}


@pytest.mark.parametrize("url", URLS)
def test_a_web_address_is_a_link_that_works(start, exported, url):
    campaign = start()
    campaign.record("add", "Map", weight=1, holder=url, note=f"{url}, *or* (see {url}).")
    for form in ("markdown", "obsidian"):
        text = exported(campaign, form)
        links = re.findall(r'<a href="(.*?)">', markdown.render(text))
        assert set(map(html.unescape, links)) == {markdown.normalizeLink(URLS[url] or url)}
        assert "{0}, *or* (see {0}).".format(markdown.normalizeLinkText(URLS[url] or url)) in (
            READERS[form](text)
        )
    assert f"> <{url}>, \\*or\\* (see <{url}>).\n" in exported(campaign, "discord")


@pytest.mark.parametrize(
    "around", ["[{}]", "[the map]({})", "**{}**", "||{}||", "‘{}’…", "<{}>", "見よ{}。次"]
)
def test_an_address_ends_before_the_punctuation_around_it(around):
    for url in ("https://example.org/a_b", "http://[::1]:8080/a_b"):
        assert f"<{url}>" in escape(around.format(url))


def test_an_address_has_no_invisible_space_in_foundry(start, exported):
    campaign = start()
    campaign.record("note", "https://example.org/?c[]={5}")
    assert "https://example.org/?c%5B%5D=%7B5%7D" in exported(campaign, "foundry")


def test_an_address_without_its_scheme_is_a_link_in_markdown():
    assert escape("at www.example.org/a_b.") == "at <https://www.example.org/a_b>."


def test_an_address_mentions_nobody_and_is_not_cut_with_a_long_line(start, exported):
    campaign = start()
    campaign.record("note", "word " * 173 + "https://example.org/a-b-c-d-e-f/@everyone/@here")
    recap = exported(campaign, "discord")
    assert "<https://example.org/a-b-c-d-e-f/@%65veryone/@%68ere>" in recap


def test_control_characters_are_spelled_out(start, exported):
    campaign = start()
    campaign.record("note", "a\x1b[2Jb\x9bc\u202ed\re\x7f\r\nf", note="\x07")
    for form in STORY_FORMATS:
        text = exported(campaign, form, players=True)
        assert not re.search("[\x1b\x9b\u202e\x7f\x07]|\r[^\n]", text)
        assert r"a\x1b[2Jb\x9bc\u202ed\re\x7f" in READERS[form](text).replace(ZERO_WIDTH, "")
    assert exported(campaign, "jsonl").isascii()


_PIECES = [*"\\`*_[]()<>!#&;|~=-+:.1a \n", "    ", "&lt;", "---", "===", "1. ", "```", "<a>"]


@given(st.lists(st.sampled_from(_PIECES), min_size=1, max_size=30).map("".join))
def test_escaped_text_is_one_paragraph_that_reads_as_typed(text):
    page = Page(markdown.render(escape(text)))
    assert set(page.tags) <= {"p", "br"}
    assert page.tags.count("p") <= 1
    assert page.text.split() == text.split()


@given(
    st.lists(st.sampled_from([*_PIECES, *["https://a", " www.a"] * 4]), max_size=30).map("".join)
)
def test_an_address_brings_no_other_markup_with_it(text):
    rendered = markdown.render(escape(text))
    assert set(Page(rendered).tags) <= {"p", "br", "a"}
    assert rendered.count("<a ") == rendered.count('<a href="https://')
    assert not re.search(r"%%|\[\[", escape(text))


def test_the_words_of_a_game_file_are_text_in_every_format(connect, exported):
    def played(words, location):
        quoted = json.dumps(words, ensure_ascii=False)
        text = game_file(
            f"[[stage]]\nname = {quoted}\nwhen = 'damage > 0'\n"
            f"[[attack.step]]\nname = {quoted}\nhelp = {quoted}\nsay = {quoted}\n"
            f"[[repair.step]]\nname = 'No'\nrefuse = {quoted}",
            top=f"credit = {quoted}",
        )
        Path("ours.toml").write_text(text.replace('"Test"', quoted), encoding="utf-8")
        campaign = connect(location)
        campaign.record("init", "Test", game="ours.toml")
        campaign.record("add", "Door")
        campaign.record("attack", "Door", 5)
        campaign.record("house-rule", game="ours.toml")
        return campaign

    words = "=1 </script><b> @everyone | *x* [[1d6]] `a` {name} {0} %%"
    campaign, plain = played(words, "campaign.wreck"), played("Plain", "plain.wreck")
    for form in STORY_FORMATS:
        text, reference = (exported(each, form, players=True) for each in (campaign, plain))
        seen, expected = (READERS[form](each).replace(ZERO_WIDTH, "") for each in (text, reference))
        assert f"The rules of {words} hold" in seen, form
        if form in PAGES:
            assert sorted(PAGES[form](text).tags) == sorted(PAGES[form](reference).tags), form
        if form != "html":
            assert seen.count(words) == expected.count("Plain"), form
    rows = csv.reader(io.StringIO(exported(campaign, "csv")))
    assert not [cell for row in rows for cell in row if cell.startswith("=")]
    assert not re.search(f"@[^{ZERO_WIDTH}]", exported(campaign, "discord"))
