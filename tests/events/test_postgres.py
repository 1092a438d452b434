"""What only a server can do wrong. No message and no export may show the password."""

import sys
import uuid
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
import pytest

from tests.databases import sql
from tests.postgres_server import PASSWORD, free_port, pgbouncer, pgbouncer_program
from tracker import EXPORT_FORMATS, Refusal

DROP_OTHERS = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
    " WHERE pid <> pg_backend_pid() AND datname = current_database()"
    " AND backend_type = 'client backend'"
)


def test_each_schema_holds_a_campaign_of_its_own(wreck, server):
    for name in ("Blue", "blue", "a%22b;%20c"):
        wreck(f"-c '{server}?schema={name}' init {name} --game lur-asko")
    assert wreck(f"-c {server}?schema=Blue rest")["entry"] == 2
    assert wreck(f"-c {server}?schema=blue verify")["entries"] == 1


def test_a_missing_extra_is_named(wreck, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert "[postgres]" in wreck.refused(f"-c postgresql://gm@127.0.0.1:{free_port()}/x status")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://gm:{secret}@127.0.0.1:{port}/x", "Cannot connect"),
        ("postgres://gm@127.0.0.1:{port}/x?password={secret}", "Cannot connect"),
        ("postgresql://gm:{secret}@127.0.0.1:{port}/x?colour=blue", "colour"),
        ("postgresql://gm:{secret}@127.0.0.1:port/x", "cannot be read"),
        ("postgresql://gm:a@{secret}@127.0.0.1:{port}/x", "@ too many"),
        ("postgresql://gm:{secret}@127.0.0.1:{port},127.0.0.1:{port}/x", "Cannot connect"),
        ("postgresql://127.0.0.1:{port}/x?password={secret}@", "cannot be read"),
        ("mysql://gm:{secret}@127.0.0.1:{port}/x", "postgresql:// URL"),
    ],
)
def test_a_server_that_cannot_be_reached(wreck, url, cause):
    error = wreck.refused(f"-c {url.format(secret=PASSWORD, port=free_port())} status")
    assert cause in error
    assert PASSWORD not in error


@pytest.mark.parametrize(
    "line", ["{} status", "status -c {}", "roll 1 --campaign={}", "run {}", "import {}"]
)
def test_a_url_in_the_wrong_place_is_not_echoed_whole(wreck, line):
    assert PASSWORD not in wreck.refused(line.format(f"postgresql://gm:{PASSWORD}@127.0.0.1/x"))


def test_a_wrong_password(wreck, schema):
    error = wreck.refused(f"-c {schema.replace(PASSWORD, 'not-the-word')} status")
    assert "authentication failed" in error
    assert "not-the-word" not in error


def test_a_connection_dropped_in_mid_command_writes_nothing(start, schema):
    campaign = start(location=schema)

    def interrupted():
        with campaign.transaction():
            campaign.record("rest")
            sql(schema, DROP_OTHERS)
            campaign.record("rest")

    with pytest.raises(Refusal, match="was lost") as refusal:
        interrupted()
    assert PASSWORD not in repr(refusal.value)
    assert campaign.record("rest").entry == 2


def test_a_connection_dropped_while_idle_goes_unnoticed(start, schema):
    campaign = start(location=schema)
    sql(schema, DROP_OTHERS)
    assert campaign.record("rest").entry == 2


def test_a_read_only_connection_still_answers_even_without_tables(wreck, schema):
    wreck(f"-c {schema} init T --game lur-asko", f"-c {schema} add urn --weight 1")
    sql(schema, "DROP TABLE story")
    reader = f"'{schema}&options=-c%20default_transaction_read_only%3Don'"
    assert wreck(f"-c {reader} status")[0]["name"] == "urn"
    assert "read-only" in wreck.refused(f"-c {reader} rest")


def test_no_answer_or_export_shows_the_password(wreck, schema):
    shown = [wreck.refused(f"-c {schema} status"), wreck.text(f"-c {schema} demo")]
    shown += [wreck.text(f"-c {schema} export {form} -o {form}") for form in EXPORT_FORMATS]
    shown += [path.read_text(encoding="utf-8") for path in Path().rglob("*") if path.is_file()]
    assert len(shown) > 2 * len(EXPORT_FORMATS)
    assert PASSWORD not in "".join(shown)


@pytest.fixture
def pooler(server):
    if not pgbouncer_program():
        pytest.skip("PgBouncer is not installed")
    with pgbouncer(server) as url:
        yield url


@pytest.mark.posix("PgBouncer")
def test_campaigns_that_share_a_poolers_session_keep_their_own_entries(start, pooler):
    names = [f"c{uuid.uuid4().hex}" for _ in range(2)]
    campaigns = {name: start(location=f"{pooler}?schema={name}") for name in names}
    for _ in range(7):  # psycopg would prepare a statement at its sixth use
        for name, campaign in campaigns.items():
            campaign.record("note", name)
    for name, campaign in campaigns.items():
        assert [name in each.summary for each in campaign.view().log()[1:]] == [True] * 7
        assert campaign.verify().ok


@pytest.mark.posix("PgBouncer")
def test_nothing_is_left_in_a_poolers_session_or_taken_from_it(start, connect, pooler):
    state = (
        "SELECT name, setting FROM pg_settings WHERE source = 'session'"
        " UNION ALL SELECT name, statement FROM pg_prepared_statements"
        " UNION ALL SELECT locktype, mode FROM pg_locks"
        "  WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
    )
    name = f"c{uuid.uuid4().hex}"
    with psycopg.connect(pooler, autocommit=True) as other_program:
        start(location=f"{pooler}?schema={name}").record("rest")
        assert other_program.execute(state).fetchall() == []
        other_program.execute(f"SET search_path = {name}")
    with pytest.raises(Refusal, match="There is no campaign"):
        connect(pooler).record("rest")


def test_a_second_gm_is_told_which_right_is_missing(wreck, start, schema):
    start(location=schema)
    name = schema.partition("=")[2]
    sql(schema, f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}'")
    theirs = "-c " + schema.replace("//gm:", f"//{name}:")
    for command in ("status", "rest", "init T --game lur-asko"):
        assert "lacks USAGE" in wreck.refused(f"{theirs} {command}")
    sql(schema, f"GRANT USAGE ON SCHEMA {name} TO {name}")
    assert "permission denied for table" in wreck.refused(f"{theirs} status")
    sql(schema, f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA {name} TO {name}")
    assert wreck(f"{theirs} rest", f"{theirs} rebuild")["entries"] == 2


@pytest.mark.parametrize(
    "place",
    [
        "127.0.0.1:{closed},127.0.0.1:{port}/postgres?target_session_attrs=read-write&",
        "{encoded}:{port}/postgres?",
        "{encoded}%2Fnone:{port},{encoded}:{port}/postgres?",
        "/postgres?host={folder}&port={port}&",
        "{encoded}%2Fnone,127.0.0.1/postgres?port={port}&",
    ],
)
@pytest.mark.posix("a server's socket in a folder")
def test_hosts_are_named_as_for_psql(connect, schema, place):
    ((folder,),) = sql(schema, "SHOW unix_socket_directories")
    place = place.format(
        closed=free_port(), port=urlsplit(schema).port, folder=folder, encoded=quote(folder, "")
    )
    campaign = connect(f"postgresql://gm:{PASSWORD}@{place}{urlsplit(schema).query}")
    with pytest.raises(Refusal, match="There is no campaign") as refusal:  # so it has connected
        campaign.verify()
    assert PASSWORD not in f"{refusal.value!r}{campaign.location}"


@pytest.mark.parametrize(
    "text",
    [
        "host=127.0.0.1 user=gm password={}",
        "dbname=x password = '{} too'",
        "Host=127.0.0.1;Password={}",
        "postgresql:/gm:{}@127.0.0.1",
        "gm:{}@127.0.0.1",
    ],
)
def test_a_connection_string_names_no_file_and_is_not_echoed(wreck, start, text):
    start()
    text = text.format(PASSWORD)
    for words in (["-c", text, "init", "T", "--game=5e"], ["-c", text, "status"], ["backup", text]):
        assert PASSWORD not in wreck.refused(words)
    assert [each.name for each in Path().iterdir()] == ["campaign.wreck"]
