"""A file as a stream, and the code and field with which a file is refused."""

import io
from pathlib import Path

import pytest

from tracker import Game, Refusal, Request


def upload(content, name="upload"):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    stream.name = name
    return stream


def refusal(campaign, name, /, **values):
    with pytest.raises(Refusal) as raised:
        campaign.answer(Request(name, values))
    return raised.value


@pytest.fixture
def gm(start):
    campaign = start()
    campaign.record("add", "Door", weight=50)
    return campaign


@pytest.fixture(params=["campaign", "history"])
def later(request, gm, connect):
    """The bytes of a copy that has one entry more."""
    laptop = connect(gm.backup("laptop").path)
    laptop.record("attack", "door", 5)
    laptop.export("jsonl", "history")
    return Path("history" if request.param == "history" else "laptop").read_bytes()


def test_a_stream_is_merged_and_its_name_is_no_path(gm, later):
    merged = gm.answer(Request("merge", {"other": upload(later, "campaign.wreck")}))
    assert merged.summary.startswith("Copied 1 entry from campaign.wreck.")


def test_a_stream_is_restored(gm, later):
    assert gm.answer(Request("restore", {"backup": upload(later, "campaign.wreck")})).entries == 3
    assert gm.view().object("door").damage == 5


def test_a_game_file_comes_as_a_stream(connect):
    campaign, text = connect(), Game.named("5e").text

    def titled(title):
        return upload(text.replace(Game.named("5e").title, title), "lur-asko")

    for name, values, title in (
        ("init", {"name": "Test"}, "First"),
        ("house-rule", {}, "Second"),
        ("amend", {"entry": 2}, "Third"),
    ):
        campaign.answer(Request(name, {**values, "game": titled(title)}))
        assert campaign.game().title == title


@pytest.mark.parametrize(
    ("name", "field"), [("import", "file"), ("merge", "other"), ("restore", "backup")]
)
def test_a_file_that_cannot_be_read_is_refused_by_name(gm, name, field):
    for file, code, cause in (
        (Path("lost"), "not-found", "lost cannot be read"),
        (upload("", "ours.csv"), "invalid", "ours.csv is empty"),
        (io.BytesIO(), "invalid", "The input is empty"),
        (io.StringIO("Item"), "invalid", "The input is a stream of text"),
        (upload(b"SQLite format 3\0" * 99, "old"), "invalid", "old is "),
    ):
        found = refusal(gm, name, **{field: file})
        assert (found.code, found.field) == (code, field)
        assert found.error.startswith(cause)


@pytest.mark.parametrize(
    ("name", "values", "code", "field"),
    [
        ("import", {"file": "Item,Weight\n"}, "invalid", "file"),
        ("import", {"file": "## Kit\n- Cup"}, "ambiguous", "holders"),
        ("import", {"file": "Item,Qty" + "\nCup,1" * 11_001}, "limit", "file"),
        ("import", {"file": "Item,Qty\nCup,1", "column": ["Who=holder"]}, "not-found", "column"),
        ("import", {"file": "Item,Qty\nCup,1", "column": ["Qty=what"]}, "invalid", "column"),
        ("import", {"file": "Item,Qty\nCup,1", "encoding": "runes"}, "invalid", "encoding"),
        ("backup", {"path": io.BytesIO()}, "invalid", "path"),
        ("backup", {"path": Path("no/folder")}, "storage", "path"),
        ("export", {"format": "csv", "output": Path("campaign.wreck")}, "invalid", "output"),
        ("export", {"format": "obsidian", "output": io.BytesIO()}, "missing", "output"),
        ("init", {"name": "Test"}, "missing", "game"),
        ("init", {"name": "Test", "game": Path("lost.toml")}, "not-found", "game"),
    ],
)
def test_a_refusal_has_a_code_and_a_field(gm, name, values, code, field):
    file = {"file": upload(values["file"])} if "file" in values else {}
    found = refusal(gm, name, **values | file)
    assert (found.code, found.field) == (code, field)


def test_only_the_terminal_says_how_to_name_another_campaign(wreck, connect):
    assert "wreck" not in refusal(connect(), "status").hint
    assert "`wreck -c FILE`" in wreck.refused("status")
    wreck("init Test --game 5e")
    assert "`wreck -c FILE`" in wreck.refused("init Test --game 5e")


def test_a_key_tells_streams_by_their_bytes(start):
    gm, text = start("5e"), Game.named("5e").text

    def send(content):
        return gm.answer(Request("house-rule", {"game": upload(content)}, key="one"))

    assert send(f"{text}# ours").entry == send(f"{text}# ours").entry == 2
    with pytest.raises(Refusal, match="another request"):
        send(f"{text}# theirs")


@pytest.mark.parametrize("suffix", ["-wal", "-shm", "-journal", "-WAL"])
@pytest.mark.parametrize(
    "line", ["backup {}", "export csv --force -o {}", "export obsidian --force -o {}"]
)
def test_nothing_is_written_under_the_name_of_a_campaigns_journal(wreck, line, suffix):
    wreck("init Test --game lur-asko")
    assert "a part of the campaign" in wreck.refused(line.format(f"campaign.wreck{suffix}"))
    assert not Path(f"campaign.wreck{suffix}").exists()
