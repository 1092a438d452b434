import errno
import io
import os
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from events.database.files import put_new
from tracker import EXPORT_FORMATS, Refusal
from tracker.exporters import destination


def files():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def names():
    return {path.name for path in Path().iterdir()}


def link_to(name):
    Path(f"{name}.link").symlink_to(name)
    return f"{name}.link"


def in_linked_folder(name):
    Path(f"{name}.folder").symlink_to(".")
    return f"{name}.folder/{name}"


needs_links = pytest.mark.posix("symbolic links")


@pytest.fixture(
    params=[str, *(pytest.param(each, marks=needs_links) for each in (link_to, in_linked_folder))]
)
def reach(request):
    """Gives a path that leads to a file: its name, or one of two through a link."""
    return request.param


def test_a_file_gets_the_usual_permissions_and_nothing_else_is_left(start, exported):
    campaign = start()
    Path("usual").touch()
    answer = campaign.export("markdown", Path("out.md"), players=False)
    head = campaign.view().overview().head
    assert (answer.format, answer.path, answer.entries, answer.head) == (
        "markdown",
        "out.md",
        1,
        head,
    )
    assert files().keys() == {"campaign.wreck", "usual", "out.md"}
    assert files()["out.md"].decode() == exported(campaign, "markdown")
    assert Path("out.md").stat().st_mode == Path("usual").stat().st_mode


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_nothing_is_renamed_out_of_a_private_file_or_folder(start, monkeypatch, form):
    """On Windows, a file keeps the permissions that it inherited from its first folder."""

    def replace(source, target):
        modes.add((source.stat().st_mode, source.parent.stat().st_mode))
        os.replace(source, target)  # noqa: PTH105

    campaign, modes = start(), set()
    Path("usual").mkdir()
    Path("usual/file").touch()
    monkeypatch.setattr(Path, "replace", replace)
    campaign.export(form, "usual/out")
    assert modes == {(Path("usual/file").stat().st_mode, Path("usual").stat().st_mode)}


@pytest.mark.posix("file modes")
def test_a_private_note_stays_private(start):
    campaign = start()
    campaign.export("obsidian", "vault")
    Path("vault/Test.md").chmod(0o600)
    campaign.export("obsidian", "vault", force=True)
    assert stat.S_IMODE(Path("vault/Test.md").stat().st_mode) == 0o600


@needs_links
def test_a_link_stays_a_link_and_a_private_file_stays_private(start):
    Path("private.md").touch(0o600)
    Path("link.md").symlink_to("private.md")
    start().export("markdown", "link.md", force=True)
    assert Path("link.md").is_symlink()
    assert files()["private.md"].startswith(b"# Test")
    assert stat.S_IMODE(Path("private.md").stat().st_mode) == 0o600


@pytest.mark.parametrize("form", ["jsonl", "markdown"])
def test_no_campaign_is_overwritten(start, form, reach):
    campaign = start()
    start(location="other.wreck")
    Path("hard").hardlink_to("campaign.wreck")
    campaign.backup("copy")
    causes = {
        reach("campaign.wreck"): "is the campaign itself",
        reach("hard"): "is the campaign itself",
        reach("other.wreck"): "is another campaign",
        reach("copy"): "is another campaign",
        reach("other.wreck-wal"): "a part of the campaign or database other",
    }
    before = files()
    for name, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            campaign.export(form, name, force=True)
    assert files() == before


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("missing/out.md", "Cannot write missing/out.md: No such file or directory"),
        (".", "it is a folder"),
        ("new/", "it is a folder"),
        ("x" * 300, "Cannot write xxx"),
        ("", "no place for an export"),
        ("a\0b", "no place for an export"),
    ],
    ids=lambda value: ascii(value[:16]),
)
def test_a_place_that_cannot_be_written_is_refused(start, name, error):
    campaign = start()
    with pytest.raises(Refusal, match=error):
        campaign.export("markdown", name)
    assert files().keys() == {"campaign.wreck"}


@needs_links
def test_a_link_that_leads_back_to_itself_is_refused(start):
    Path("loop").symlink_to("loop")
    with pytest.raises(Refusal, match="leads back to itself"):
        start().export("markdown", "loop")


def test_a_full_disk_is_refused_and_the_earlier_export_survives(start, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    campaign = start()
    Path("out.md").write_text("last week's")
    before = files()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="No space left") as refused:
        campaign.export("markdown", "out.md", force=True)
    assert refused.value.hint.startswith("free some space")
    assert files() == before


@pytest.mark.posix("a named pipe")
def test_a_named_pipe_is_written_to_and_not_replaced(start):
    os.mkfifo("pipe")
    with ThreadPoolExecutor() as pool:
        reading = pool.submit(Path("pipe").read_bytes)
        start().export("markdown", "pipe")
    assert reading.result().startswith(b"# Test")
    assert Path("pipe").is_fifo()


@pytest.mark.posix("/dev/fd")
def test_a_file_that_is_open_for_appending_is_appended_to(start):
    Path("diary.md").write_text("Dear diary\n")
    with Path("diary.md").open("ab") as diary:
        start().export("markdown", f"/dev/fd/{diary.fileno()}")
    assert files()["diary.md"].startswith(b"Dear diary\n# Test")


def test_no_lock_is_held_while_a_stream_is_written(start):
    class Slow(io.BytesIO):
        def write(self, data):
            with closing(sqlite3.connect("campaign.wreck", timeout=0)) as other:
                other.execute("BEGIN EXCLUSIVE")
            return super().write(data)

    start().export("markdown", out := Slow())
    assert out.getvalue().startswith(b"# Test")


def test_a_broken_pipe_is_not_a_refusal(start):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb", buffering=0) as pipe, pytest.raises(BrokenPipeError):
        start().export("markdown", pipe)


@pytest.mark.parametrize("form", EXPORT_FORMATS)
def test_nothing_is_replaced_without_force(start, form):
    campaign = start()
    campaign.export(form, "out")
    campaign.record("add", "Door", weight=1)
    before = files()
    with pytest.raises(Refusal) as refused:
        campaign.export(form, "out")
    assert "add --force" in refused.value.hint
    assert files() == before
    campaign.export(form, "out", force=True)
    assert any(b"Door" in text for name, text in files().items() if name.startswith("out"))


def test_a_file_that_appears_at_the_last_moment_is_not_replaced(start, monkeypatch):
    def overtaken(file, path):
        path.write_text("theirs")
        put_new(file, path)

    campaign = start()
    monkeypatch.setattr(destination, "put_new", overtaken)
    with pytest.raises(Refusal, match="already exists"):
        campaign.export("markdown", "out")
    assert (files()["out"], names()) == (b"theirs", {"campaign.wreck", "out"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_history_is_not_replaced_by_anything_less(start, connect, encoding, reach):
    campaign, other = start(), start(location="other.wreck")
    campaign.backup("earlier.wreck")
    campaign.backup("diverged.wreck")
    campaign.record("note", "Rain")
    connect("diverged.wreck").record("note", "Sun")
    campaign.export("jsonl", out := io.BytesIO())
    Path("history").write_text(out.getvalue().decode(), encoding)
    name = reach("history")
    before = files()
    for source, form, options in [
        (campaign, "markdown", {}),
        (campaign, "jsonl", {"players": True}),
        (campaign, "jsonl", {"session": 0}),
        (other, "jsonl", {}),
        (connect("earlier.wreck"), "jsonl", {}),
        (connect("diverged.wreck"), "jsonl", {}),
    ]:
        with pytest.raises(Refusal, match="is a backup"):
            source.export(form, name, force=True, **options)
    assert files() == before


def test_a_partial_history_is_no_backup(start):
    campaign = start()
    campaign.export("jsonl", "out", players=True)
    campaign.export("markdown", "out", force=True)
    assert files()["out"].startswith(b"# Test")


@pytest.mark.parametrize("form", ["jsonl", "markdown", "obsidian"])
def test_in_a_transaction_an_export_is_written_only_at_the_commit(start, form):
    campaign = start()
    with suppress(KeyError), campaign.transaction():
        campaign.export(form, "out")
        raise KeyError
    assert names() == {"campaign.wreck"}
    with campaign.transaction():
        campaign.record("note", "Rain")
        campaign.export(form, "out")
        campaign.record("note", "Hail")
        assert [name for name in files() if "wreck" not in name] == []
    written = b"".join(text for name, text in files().items() if name.startswith("out"))
    assert (b"Rain" in written, b"Hail" in written) == (True, False)
    assert not list(Path().rglob(".wreck-*"))


@pytest.mark.parametrize("form", ["jsonl", "markdown", "obsidian"])
def test_an_export_that_waits_for_the_commit_has_taken_its_place(start, form):
    campaign = start()
    with campaign.transaction():
        campaign.export(form, "out")
        campaign.record("note", "Rain")
        with pytest.raises(Refusal, match=r"already exists|is not empty"):
            campaign.export(form, "out")
        campaign.export(form, "out", force=True)
    assert any(b"Rain" in text for name, text in files().items() if name.startswith("out"))


def test_a_place_that_is_taken_before_the_commit_rolls_the_transaction_back(start):
    def script():
        with campaign.transaction():
            campaign.record("note", "Rain")
            campaign.export("csv", "first")
            campaign.export("csv", "second")
            Path("second").write_text("theirs")

    campaign = start()
    with pytest.raises(Refusal, match="second already exists"):
        script()
    assert (names(), campaign.view().overview().entries) == ({"campaign.wreck", "second"}, 1)


def test_a_failure_after_the_commit_says_that_the_entries_stand(start, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    campaign = start()
    monkeypatch.setattr(destination, "put_new", full)
    with pytest.raises(Refusal, match="Every entry was logged"), campaign.transaction():
        campaign.export("csv", "out")
    assert names() == {"campaign.wreck"}
