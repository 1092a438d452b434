"""The benchmark's two campaigns tell the same story. Its timings are never tested."""

from pathlib import Path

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
