"""The benchmark's two campaigns tell the same story. Its timings are never tested."""

from pathlib import Path

from sqlalchemy import Engine, event

from tests.benchmarks import history
from tests.benchmarks.peer import Peer, application


def test_wreckage_and_the_peer_reach_the_same_damage(connect):
    history.write("campaign.wreck", objects=10, entries=700)
    peer = Peer(Path("peer.db"), objects=10, entries=700)
    peer.bulk_save()
    app = application(peer.path)
    for at in (499, 500, 700):
        assert [each.damage for each in connect().view(at).objects()] == peer.as_of(app, at)
    assert sum(peer.as_of(app, 499)) > sum(peer.as_of(app, 500)) == 0
    app.close()


def test_the_campaign_with_corrections_is_sound(connect):
    history.write("campaign.wreck", objects=10, entries=700, corrections=0.05)
    assert connect().verify().ok
    assert {"void", "amend"} <= {each.type for each in connect().view().log(last=None)}


def test_an_attack_runs_as_many_statements_in_a_long_campaign_as_in_a_short_one(connect):
    def statements(entries):
        history.write(path := f"{entries}.wreck", objects=10, entries=entries)
        campaign, run = connect(path), []
        campaign.record("attack", "crate 7", 1)  # so that the next leaves its status as it is

        def count(_connection, _cursor, statement, *_):
            run.append(statement)

        event.listen(Engine, "before_cursor_execute", count)
        try:
            campaign.record("attack", "crate 7", 5)
        finally:
            event.remove(Engine, "before_cursor_execute", count)
        return run

    short = statements(50)
    assert any(each.startswith("INSERT INTO log") for each in short)
    assert statements(5000) == short
