"""The shelf: its home page, its links, its uploads and its backups."""

import re
import threading
import webbrowser
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import httpx
import pytest

from cli.web import network, poller
from cli.web.backups import Backups
from tests.databases import new_database, sql
from tests.web_server import send, serving_shelf, shelf_process, status, words
from tracker import Campaign, Game, Shelf


@pytest.fixture
def place(request):
    """An empty folder, or an empty database if the test has the parameter `postgresql`."""
    if getattr(request, "param", None) != "postgresql":
        return "shelf"
    return new_database(request.getfixturevalue("server"))


on_both_databases = pytest.mark.parametrize("place", ["folder", "postgresql"], indirect=True)


@pytest.fixture
def home(place, client):
    with serving_shelf(place) as link:
        yield client(link)


@pytest.fixture
def new(home, client):
    """Start a campaign from the home page, and give a client of its GM's link."""

    def new(name="Test", game="5e", **fields):
        data, file = {"name": name, "game": game, "party": "Kara and Old Tom"}, fields.get("file")
        files = {"file": ("ours.toml" if file else "", file or b"")}
        response = home.post("new", data=data, files=files, follow_redirects=True)
        assert response.status_code == 200, response.text
        return client(str(response.url))

    return new


def history(gm):
    return gm.get("exports/jsonl?gm").content


def confirmed(gm, address, *file, **fields):
    """The words of the preview, which must write nothing, and of its confirmation."""
    before = gm.answer("log")
    preview = gm.upload(address, *file, **fields)
    assert gm.answer("log") == before
    expect = re.search(r'name="expect" value="(\d+)"', preview.text)
    assert expect, preview.text
    return words(preview, 202), words(gm.upload(address, *file, expect=expect[1], **fields))


def all_files():
    return {each: each.read_bytes() for each in Path().rglob("*") if each.is_file()}


@on_both_databases
def test_the_home_page_lists_each_campaign_as_it_is_now(home, new, place):
    assert "no campaign here yet" in home.read()
    gm = new("../Déjà vu", "lur-asko")
    assert "../Déjà vu" in home.read()
    assert "Before the first session Kara, Old Tom deja-vu-" in home.read()
    gm.answer("session Boarders")
    assert "Session 1: Boarders" in home.read()
    assert "Meridian" in words(home.upload("demo", game="lur-asko"))

    if place == "shelf":
        Path("shelf/broken.wreck").write_text("not a database")
    else:
        sql(
            place,
            "CREATE SCHEMA broken",
            'CREATE TABLE broken.log ("number" int, text text, hash text)',
        )
        sql(place, "CREATE SCHEMA other", "CREATE TABLE other.log (line text)")
    listed = Shelf(place).campaigns()
    assert [bool(each.error) for each in listed] == [True, False, False]
    assert listed[0].error.error in home.read()


def test_no_campaigns_link_reaches_another_campaign_or_the_home_page(home, new, client):
    ours, _ = new("Ours"), new("Theirs")
    home.upload("bring-in", history(ours))  # a copy, with the same id
    roots = [
        httpx.URL(home.base_url).join(e)
        for e in re.findall(r'<h3><a href="(.*?)"', home.get("").text)
    ]
    gms = [client(str(each)) for each in roots]
    links = [re.findall(r"<code>(http.*?)</code>", each.get("tools").text) for each in gms]
    links = [[str(gm.base_url), *others] for gm, others in zip(gms, links, strict=True)]
    keys = [[link.split("/")[-2] for link in each] for each in links]
    assert len({key for each in keys for key in each}) == 3 * 4

    own = next(n for n, each in enumerate(roots) if each == ours.base_url)
    foreign = ["/home/", "Theirs", *(key for n in {0, 1, 2} - {own} for key in keys[n])]
    for link, key in zip(map(client, links[own]), keys[own], strict=True):
        pages = [link.get(each) for each in ("", "story", "tools", "import", "backups")]
        assert not [word for word in foreign for each in pages if word in each.text]
        asked = [link.get(f"../../home/{key}/"), link.get("../.."), link.get("%2e%2e/%2e%2e/home")]
        asked += (link.upload(each, game="5e") for each in ("demo", "phones", "bring-in"))
        assert {each.status_code for each in asked} == {404}
    for link in map(client, links[own][1:]):
        assert link.upload("files/import", pasted="- Rope").status_code == 404

    theirs = gms[-1]
    theirs.upload("files/backup")
    (backup,) = Path("Backups").glob("theirs*/*")
    for name in (backup.name, f"../{backup.parent.name}/{backup.name}", str(backup.absolute())):
        assert ours.upload("files/merge", backup=name).status_code == 404
    assert "another campaign" in words(ours.upload("files/restore", history(theirs)), 400)
    ours.answer("note Rain")
    assert ["Rain" in each.read("story") for each in gms] == [n == own for n in range(3)]

    name = next(e.name for e in Shelf("shelf").campaigns() if e.name.startswith("theirs"))
    home.post("renew", data={"name": name}, files={"file": ("", b"")})
    assert [client(each).get("").status_code for each in links[-1]] == [404] * 4
    renewed = home.get(re.findall(r'href="(\S*/tools)"', home.get("").text)[-1])
    assert (
        renewed.text.count("<code>http://")
        == len(re.findall(r"<code>\S+/\S{24}/<", renewed.text))
        == 3
    )
    assert ours.read()


def test_a_bad_or_oversized_upload_is_refused_and_changes_nothing(home, new):
    gm = new()
    whole, before = history(gm), all_files()
    bad = [b"", b"\0\xff" * 99, b"SQLite format 3\0cut", whole.replace(b"Kara", b"Lara")]
    routes = [
        (home, "bring-in"),
        *((gm, f"files/{e}") for e in ("import", "restore", "merge", "game")),
    ]
    for link, address in routes:
        for content in bad:
            assert "Hint:" in words(link.upload(address, content, "../../x.wreck"), 400)
        assert "Hint:" in words(link.post(address, content=b"--x"), 400)
        large = f"Content-Length:{2**25 + 1} Content-Type:multipart/form-data;boundary=x"
        with send(str(link.base_url), f"POST {address} {large}") as connection:
            assert status(connection) == 413
    start = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    endless = home.post("bring-in", content=iter([start, bytes(2**25)]), headers=headers)
    assert "over 32 MB" in words(endless, 413)
    Path("ours.toml").write_text(Game.starter())
    for fields in ({"game": "ours.toml"}, {"game": ""}, {"game": "5e", "party": "x" * 999}):
        response = home.post("new", data={"name": "New", **fields}, files={"file": ("", b"")})
        assert response.status_code == 400
    Path("ours.toml").unlink()
    assert all_files() == before


@on_both_databases
def test_a_restore_a_merge_and_a_game_file_are_previewed_and_then_done(home, new, place):
    gm = new(game="", file=Game.starter())
    gm.answer("note Before")
    assert "verified up to entry #3" in words(gm.upload("files/backup"))
    (backup,) = set(
        re.findall(r'value="(.*?)">\S+ at \d\d:\d\d, up to #3<', gm.get("backups").text)
    )
    gm.answer("note After")
    later = history(gm)
    assert "Someone has written" in words(gm.upload("files/restore", backup=backup, expect=3), 202)

    Path(*Path("Backups").glob(f"*/{backup}")).rename(kept := Path("kept.bak"))
    preview, done = confirmed(gm, "files/restore", kept.read_bytes())
    assert "goes on to #4" in preview
    assert ("Before" in preview, "After" in preview) == (False, True)
    assert "After" not in gm.read("story")
    aside = re.search(r"kept as the backup (.* up to #4, before a restore)", done)[1]
    assert aside in gm.read("backups")
    with Campaign(*Path("Backups").glob("*/*.before-restore.bak")) as old:
        assert old.verify().entries == 4
    assert len(Shelf(place).campaigns()) == 1

    assert "would add 1 entry from that copy. Note: After" in confirmed(gm, "files/merge", later)[0]
    assert "After" in gm.read("story")
    changed = gm.get("game.toml").text + "\n# Ours\n"
    confirmed(gm, "files/game", changed.encode())
    assert gm.get("game.toml").text == changed
    assert gm.answer("verify")["ok"]

    (newest, *_) = re.findall(r'href="(backups/.*?)"', gm.get("backups").text)
    assert "Test" in words(home.upload("bring-in", gm.get(newest).content, "../../x.wreck"))
    assert [each.name[:5] for each in Shelf(place).campaigns()] == ["test-", "test-"]


def test_an_import_asks_marks_what_is_unread_and_takes_corrections(new):
    gm = new(game="lur-asko")
    note = "# Loot\n## Bob\n- Rope\n## Ann\n\n| Item | Weight |\n|-|-|\n| Lamp | heavy |\n"
    asking = gm.upload("files/import", pasted=note)
    assert "Which headings are holders" in words(asking, 202)
    assert 'name="expect"' not in asking.text
    (cell,) = re.findall(r'class="unread"><input data-name="(.*?)"', asking.text)
    _, done = confirmed(gm, "files/import", pasted=note, **{cell: "3", "holders:1": "Ann"})
    assert "Imported 2 objects" in done
    found = [(e["name"], e["holder"]) for e in gm.answer("status")]
    assert sorted(found) == [("Lamp", "Ann"), ("Rope", None)]
    assert gm.answer("attack lamp 1")["object"]["damage"] == 1  # so it has a weight


def test_an_imports_preview_says_what_would_be_and_its_rows_can_be_skipped(new):
    gm, note = new(), "Kara\n- Axe\n- Net\n- 5 gp\n"
    assert 'name="skip:row" value="3"' in gm.upload("files/import", pasted=note).text
    kept = gm.upload("files/import", pasted=note, **{"skip:row": "3"})
    assert 'name="skip:row" value="3" checked' in kept.text
    preview, done = confirmed(gm, "files/import", pasted=note, **{"skip:row": "3"})
    assert "Confirm would add 1 object." in preview
    assert ("now has" in preview, "now has" in done) == (False, True)
    assert [each["name"] for each in gm.answer("status")] == ["Axe"]


def test_lines_with_commas_are_split_one_by_one_and_a_stale_correction_is_dropped(new):
    gm, note = new(), "Kara\namulet - cursed, tell nobody\nbow, cloak, hat\nnet\n"
    asking = gm.upload("files/import", pasted=note)
    assert "amulet is only a heading" in words(asking, 202)
    field, _ = re.findall(r'type="checkbox" name="(commas:\d)" value="[23]"', asking.text)
    answers = {field: "3", "cell:3:qty": "2", "cell:2:qty": "4"}
    preview, _ = confirmed(gm, "files/import", pasted=note, **answers)
    assert "Your corrections of row 3 are dropped" in preview
    found = {each["name"]: each["quantity"] for each in gm.answer("status")}
    assert found == {"amulet": 4, "bow": 1, "cloak": 1, "hat": 1, "net": 1}


def test_coins_for_a_near_name_are_pointed_out_and_their_holder_can_be_corrected(new):
    gm, given = new(), {"pasted": "## Tom\n- Axe\n- 3 gp\n## Loot\n- Net\n", "holders:1": "Tom"}
    given["cell:2:holder"] = "Old Tom"
    asking = gm.upload("files/import", **given)
    assert "Did you mean Old Tom?" in words(asking, 202)
    assert 'data-name="cell:3:holder" value="Tom"' in asking.text
    preview, done = confirmed(gm, "files/import", **given | {"cell:3:holder": "Old Tom"})
    assert "Did you mean" not in preview
    assert "Old Tom now has 3 gp" in done


def test_a_download_is_named_after_its_campaign(new):
    header = new('Épée; "a/b"').get("exports/html?gm").headers["content-disposition"]
    assert header.endswith("filename*=UTF-8''%C3%89p%C3%A9e%3B%20%22a%2Fb%22%20gm-chronicle.html")


def test_an_import_in_an_older_encoding_points_to_that_field(new):
    refused = new().upload("files/import", "- Épée\n".encode("cp1252"))
    assert 'data-about="encoding"' in refused.text
    assert "--encoding" not in refused.text


def test_a_days_first_write_is_backed_up_first(new):
    gm = new()
    assert gm.answer("status") == []
    assert not Path("Backups").exists()
    for _ in range(2):
        gm.answer("note Rain")
    with Campaign(*Path("Backups").glob("*/*")) as backup:
        assert backup.verify().entries == 2


def test_the_last_ten_daily_backups_are_kept_and_no_other_is_deleted(campaign):
    now = datetime(2026, 3, 1, tzinfo=UTC)
    backups = Backups(partial(Campaign, campaign.location), Path("kept"), lambda: now)
    own = Path(backups.make().path).name
    for _ in range(12):
        backups.before_write()
        now += timedelta(days=1)
    expected = [*(f"2026-03-{day:02}.daily.bak" for day in range(12, 2, -1)), own]
    assert list(backups.files()) == expected
    Path(campaign.location).write_text("damaged")
    backups.before_write()
    assert backups.failure
    assert list(backups.files()) == expected


def test_phones_are_let_in_only_while_they_are_switched_on(home, new, client, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.2"])
    gm = new()
    phone = client(str(gm.base_url.copy_with(host="127.0.0.2")))
    for _ in range(2):
        with pytest.raises(httpx.ConnectError):
            phone.get("")
        assert "http://127.0.0.2:" not in gm.read("tools")
        assert "qr.svg" in home.upload("phones", on="yes").text
        assert "http://127.0.0.2:" in gm.read("tools")
        next(events := phone.events())
        home.upload("phones")
        list(events)


def test_behind_a_proxy_links_are_public_and_the_sub_path_may_stay_or_go(start, client):
    start()
    with serving_shelf(".", "https://club.test/games/wreck/") as link:
        origin = link.partition("/home")[0]
        (path,) = re.findall(r"https://club.test/games/wreck(/players/\S+)/", client(link).read())
        for address in (origin + path, f"{origin}/games/wreck{path}"):
            response = client(link).get(address, follow_redirects=True)
            assert (response.status_code, response.url) == (200, f"{address}/")
            assert response.history[0].headers["location"].startswith("./")


@pytest.mark.parametrize("place", ["postgresql"], indirect=True)
def test_a_campaign_that_nobody_has_open_costs_no_polling_or_connection(new, place, monkeypatch):
    monkeypatch.setattr(poller, "IDLE_SECONDS", 0)
    gm = new()
    next(_open_stream := gm.events())
    assert gm.answer("note Rain")
    (polling,), ended = poller.Poller.running, threading.Event()
    polling.get_loop().call_soon_threadsafe(polling.add_done_callback, lambda _: ended.set())
    gm.close()
    assert ended.wait(20)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    assert any(sql(place, f"SELECT count(*) {others}") == [(0,)] for _ in range(50))


def test_a_second_shelf_brings_up_the_one_that_runs(wreck, client, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", (opened := []).append)
    monkeypatch.setenv("APPDATA", str(settings := tmp_path / ".config"))
    with shelf_process("shelf", settings) as (_, link):
        assert wreck(f"shelf '{tmp_path / 'shelf'}'") == {"home": link}
        assert opened == [link]
        gm = client(str(client(link).upload("demo", game="gaft").url))
        assert "Imported" in confirmed(gm, "files/import", b"Name,Qty\nRope,2\n")[1]
    with shelf_process("shelf", settings) as (_, again):
        assert again.split("/")[-2] == link.split("/")[-2]
        assert client(str(gm.base_url.copy_with(port=httpx.URL(again).port))).read()
    assert "https://" in wreck.refused("shelf shelf --public-url club.test")
