"""Merging random histories, in coded games and in game files."""

import io
import re
from collections import Counter
from contextlib import ExitStack

import pytest
from attrs import evolve

from projections.gm import GmReadModel
from projections.store import Store
from tests.two_copies import ON_ALL_OBJECTS, Copy
from tracker.games import registry


@pytest.fixture
def copies():
    """Play a shared start, and give a copy of it for each name."""
    with ExitStack() as stack:

        def copies(game, seed, names, avoided=()):
            start = Copy.begin(game, seed, avoided)
            stack.callback(start.teardown)
            start.go_on(1)
            forks = [start.fork(name) for name in names]
            for each in forks:
                stack.callback(each.teardown)
            return forks

        yield copies


def log(play, **view):
    return play.campaign.view(**view).log(last=None)


def kept(entry):
    """What an entry keeps through any merge."""
    return entry.type, entry.author, entry.time, entry.note


def renumbered(obj, numbers):
    ways = [evolve(way, id=numbers.get(way.id, way.id)) for way in obj.passages]
    return evolve(obj, id=numbers.get(obj.id, obj.id), passages=ways)


def numbers_of(merged):
    return {each.was: each.entry for each in merged.merged}


def touched(play, since):
    """The objects that the entries after a number name, or lead back to."""
    store = Store(str(play.path), registry.of_campaign)
    with store.read() as tx:
        model = GmReadModel(tx)
        ids = [each.entry for each in log(play) if each.object == each.entry]
        found = {key for key in ids if max(model.about_object(key)) > since}
    store.close()
    return found


@pytest.mark.parametrize(("game", "seed"), [("lur-asko", 1), ("5e", 2)])
def test_where_only_the_numbers_clash_all_comes_out_as_it_did_there(copies, game, seed):
    ours, theirs = copies(game, seed, ["ours", "theirs"])
    shared = ours.last
    for _ in range(3):
        ours.record("note", "Ours")
    theirs.go_on(12)

    merged = ours.merge(theirs)

    numbers = numbers_of(merged)
    assert numbers == {n: n + 3 for n in range(shared + 1, theirs.last + 1)}
    assert merged.affected == []

    def sentence(text):
        return re.sub(r"(?<=#)\d+", lambda found: str(numbers.get(int(found[0]), found[0])), text)

    for players in (False, True):
        here, there = (each.campaign.view(players=players) for each in (ours, theirs))
        assert here.objects() == [renumbered(each, numbers) for each in there.objects()]
        assert here.ledger().balances == there.ledger().balances
        assert [
            (e.entry, e.effective, e.session, e.dice, e.summary)
            for e in here.log(last=None)
            if e.summary != "Note: Ours." and e.type != "rewind"
        ] == [
            (numbers.get(e.entry, e.entry), e.effective, e.session, e.dice, sentence(e.summary))
            for e in there.log(last=None)
            if e.type != "rewind" and e.summary != "Note: Ours."
        ]
    assert ours.campaign.verify().ok


@pytest.mark.parametrize(("game", "seed"), [("pokemon", 4), ("pf2e", 5)])
def test_an_object_that_one_copy_alone_touched_ends_as_it_was_there(copies, game, seed):
    ours, theirs = copies(game, seed, ["ours", "theirs"], avoided=ON_ALL_OBJECTS)
    shared = ours.last
    for each in (ours, theirs):
        each.add()
        each.play()
        each.go_on(2)
    by_us, by_them = touched(ours, shared), touched(theirs, shared)
    by_both = {key for key in by_us & by_them if key <= shared}
    own = [each for each in ours.objects() if each.id > shared or each.id not in by_them]

    numbers = numbers_of(ours.merge(theirs))

    own += [renumbered(e, numbers) for e in theirs.objects() if e.id in by_them - by_both]

    def by_id(objects):
        """Without their containers, which are other objects."""
        return {each.id: evolve(each, inside=None) for each in objects if each.id not in by_both}

    assert by_id(ours.objects()) == by_id(own)
    assert by_us - by_both
    assert by_them - by_both


@pytest.mark.parametrize(("game", "seed"), [("gaft", 8), ("5e", 9)])
def test_three_copies_that_merge_in_any_order_lose_nothing_and_double_nothing(
    copies, connect, game, seed
):
    three = copies(game, seed, ["ann", "bob", "cy"])
    random = three[0].random
    written = Counter(map(kept, log(three[0])))

    for _ in range(2):
        ours, theirs = random.sample(three, 2)
        for each in (ours, theirs):
            last = each.last
            each.record("note", "Some play")
            each.go_on(1)
            written.update(map(kept, log(each)[last:]))
        head = ours.overview().head
        ours.merge(theirs)
        assert ours.merge(theirs).merged == []
    ann, bob, cy = three
    for into, other in [(ann, bob), (ann, cy), (bob, ann), (cy, bob)]:
        into.merge(other)

    assert ann.merge(cy).merged == []
    standing = [Counter((kept(e), e.standing) for e in log(each)) for each in three]
    assert standing[0] == standing[1] == standing[2]
    assert Counter(map(kept, log(ann))) == written
    assert ours.campaign.verify(head).ok
    history = io.BytesIO()
    cy.campaign.export("jsonl", history)
    connect().import_file(io.BytesIO(history.getvalue()))
    assert connect().view().objects() == cy.objects()


@pytest.mark.parametrize(("game", "seed", "own_steps"), [("deadstar", 10, 1), ("gaft", 11, 0)])
def test_a_bare_undo_takes_a_whole_merge_back(copies, game, seed, own_steps):
    ours, theirs = copies(game, seed, ["ours", "theirs"])
    ours.go_on(own_steps)
    theirs.record("note", "Theirs")
    theirs.go_on(3)
    theirs.undo_or_redo()

    def state():
        standing = [each.entry for each in log(ours) if each.standing]
        return ours.objects(), ours.campaign.view().ledger(), standing

    objects, ledger, standing = state()
    ours.merge(theirs)
    undo = ours.record("undo")

    assert state() == (objects, ledger, [*standing, undo.entry])
