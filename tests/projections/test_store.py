"""The projection tables and transactions, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from projections import tables
from tests.databases import sql
from tracker import Game, Refusal


@pytest.fixture
def campaign(start, location):
    campaign = start(location=location)
    campaign.record("add", "Épée 剣", weight=4, holder="Kit", value="12.50")
    campaign.record("add", "wall", kind="wall", critical=10)
    campaign.record("attack", "épée", 20, also="wall", hole_roll=6)
    return campaign


@pytest.mark.usefixtures("campaign")
def test_any_sql_client_can_read_the_state(location):
    assert sql(
        location,
        "SELECT id, name, status, damage, damage_limit, holder, value FROM objects ORDER BY id",
    ) == [
        (2, "Épée 剣", "disabled", 20, 8, "Kit", "12.5"),
        (3, "wall", "breached", 0, 10, None, None),
    ]
    assert sql(location, "SELECT object, id, size FROM passages") == [(3, 5, 12)]


@pytest.mark.parametrize(
    "damage",
    [
        *(f"DROP TABLE {name}" for name in tables.metadata.tables),
        "UPDATE projection SET version = 0",
    ],
)
def test_missing_or_outdated_tables_are_rebuilt(campaign, location, damage):
    before = campaign.view().objects()
    sql(location, "DELETE FROM objects", damage)
    assert campaign.view().objects() == before
    assert sql(location, "SELECT count(*) FROM objects") == [(2,)]


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        ("UPDATE objects SET damage = 1 WHERE id = 2", "the row with id 2: damage is 1, not 20"),
        ("DELETE FROM passages", "passages lacks the row with object 3, id 5"),
        ("INSERT INTO cancels VALUES (5, 4)", "cancels has a row with entry 5, target 4"),
        ("UPDATE entries SET standing = false WHERE number = 4", "standing is False, not True"),
        ("DELETE FROM story WHERE entry = 2", "story lacks the row with entry 2"),
    ],
)
def test_verify_names_a_row_that_differs_and_rebuild_mends_it(campaign, location, edit, fault):
    sql(location, edit)
    assert fault in campaign.verify().faults[0]
    campaign.rebuild()
    assert campaign.verify().ok


@pytest.mark.parametrize("game", ["lur-asko", "deadstar", "5e"])
def test_a_whole_adventure_gives_the_same_answers_on_each_database(wreck, schema, game):
    Path("demo.txt").write_text(Game.named(game).demo(), encoding="utf-8")
    questions = ["run demo.txt", "rest --after 3", "undo", "redo", "rewind 9", "undo", "log --all"]
    questions += [
        "status --at 9",
        "status id:3",
        "repairs --at 12 --corrected",
        "log id:3 --players",
    ]
    on_file, on_server = (
        [wreck.text(f"-c {c} {each}") for each in questions] for c in ("a.wreck", schema)
    )
    assert on_file == on_server
    assert wreck(f"-c {schema} verify")["ok"]


def test_a_transaction_lands_whole_or_not_at_all(campaign):
    def both():
        with campaign.transaction():
            campaign.record("repair", "wall")
            campaign.record("repair", "wall")

    with pytest.raises(Refusal, match="nothing to mend"):
        both()
    assert campaign.view().overview().entries == 5


def test_a_refusal_or_a_dry_run_inside_a_transaction_takes_back_only_itself(campaign):
    with campaign.transaction():
        campaign.record("house-rule", "partial-drive", "half")
        campaign.record("house-rule", "partial-drive", "none", dry_run=True)
        with pytest.raises(Refusal):
            campaign.record("attack", "nothing", 1)
        assert campaign.view().house_rules()["partial-drive"] == "half"
        assert campaign.record("rest").entry == 7
    assert campaign.verify().ok


def test_a_command_that_fails_after_it_appended_takes_back_only_itself(campaign, monkeypatch):
    with campaign.transaction():
        campaign.record("note", "before")
        with monkeypatch.context() as patch:
            patch.setattr("projections.append._save_objects", lambda *_: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                campaign.record("repair", "wall")
        assert campaign.record("note", "after").entry == 7
    assert (campaign.verify().ok, campaign.verify().entries) == (True, 7)


def test_a_database_error_fails_its_whole_transaction_even_if_it_is_caught(campaign, monkeypatch):
    def broken(tx, _changes):
        tx.connection.exec_driver_sql("SELECT * FROM no_such_table")

    def carry_on_regardless():
        with campaign.transaction():
            campaign.record("rest")
            with monkeypatch.context() as patch, suppress(Refusal):
                patch.setattr("projections.append._save_objects", broken)
                campaign.record("rest")

    with pytest.raises(Refusal, match="no_such_table"):
        carry_on_regardless()
    assert campaign.verify().entries == 5


def test_commands_in_one_transaction_see_each_other(campaign):
    with campaign.transaction():
        campaign.record("add", "pot", weight=900)
        for _ in range(600):
            campaign.record("attack", "pot", 1)
        campaign.record("set", "pot", name="pan")
        campaign.record("attack", "pan", 2)
        assert campaign.record("add", "pot", weight=1, dry_run=True).object.limit == 2
        assert campaign.record("void", 7).changes[0].after.damage == 601
        campaign.record("attack", "pan", 3)
    assert campaign.view().object("pan").damage == 604
    assert campaign.verify().ok


def test_threads_may_share_a_campaign(campaign):
    with ThreadPoolExecutor(4) as pool:
        numbers = pool.map(lambda _: campaign.record("attack", "épée", 1).entry, range(12))
        assert sorted(numbers) == list(range(6, 18))


def test_nothing_overwrites_a_campaign(wreck, campaign):
    head = campaign.verify().head
    assert "already a campaign" in wreck.refused("init Again --game lur-asko")
    assert campaign.verify().head == head


@pytest.mark.usefixtures("location")
def test_only_a_start_that_lands_makes_a_campaign(wreck):
    Path("script").write_text("init T --game lur-asko\nadd urn\n")
    assert "Line 2" in wreck.refused("run script")
    assert wreck("init T --game lur-asko --dry-run")["entry"] is None
    for command in ("status", "rest", "verify", "rebuild"):
        assert "There is no campaign" in wreck.refused(command)
    assert [each.name for each in Path().iterdir()] == ["script"]


@pytest.mark.usefixtures("location")
def test_a_script_can_start_a_campaign_after_a_line_that_found_none(wreck):
    Path("script").write_text("status\ninit T --game lur-asko\nrest\n")
    assert wreck.run("run script --keep-going").code == 1
    assert wreck("verify")["entries"] == 2


@pytest.mark.parametrize("table", ["objects (x text)", "log (line text)"])
def test_another_programs_database_is_left_alone(wreck, location, table):
    schema = [f"CREATE SCHEMA {location.partition('=')[2]}"] if "://" in location else []
    name = table.split()[0]
    sql(location, *schema, f"CREATE TABLE {table}", f"INSERT INTO {name} VALUES ('mine')")
    for command in ("status", "init T --game lur-asko", "rebuild", "verify"):
        assert "not a Wreckage campaign" in wreck.refused(command)
    assert sql(location, f"SELECT * FROM {name}") == [("mine",)]


def test_a_history_moves_between_the_databases_with_its_head_hash(wreck, schema):
    wreck(
        "-c first.wreck demo",
        "-c first.wreck export jsonl -o out.jsonl",
        f"-c {schema} import out.jsonl",
    )
    assert wreck(f"-c {schema} verify") == wreck("-c first.wreck verify")
    wreck(
        f"-c {schema} rest",
        f"-c {schema} export jsonl -o back.jsonl",
        "-c second.wreck import back.jsonl",
    )
    assert wreck("-c second.wreck verify") == wreck(f"-c {schema} verify")


@pytest.mark.posix("removing an open file")
def test_a_file_that_is_replaced_during_a_transaction_is_read_afresh_afterwards(start):
    campaign, other = start(), start(location="other.wreck")
    other.record("note", "Only in the other file")
    other.close()

    with campaign.transaction():
        campaign.view().overview()
        Path("other.wreck").replace("campaign.wreck")

    assert campaign.view().overview().entries == 2
