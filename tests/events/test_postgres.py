"""What only a server can do wrong. No message and no export may show the password."""

import sys
from pathlib import Path

import pytest

from tests.databases import PASSWORD, free_port, sql
from tracker import EXPORT_FORMATS, Refusal

DROP_OTHERS = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
    " WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'"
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
