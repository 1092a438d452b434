"""A watcher tells of just those changes that its handle may see."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from sqlalchemy import Engine, event

from tests.benchmarks import history
from tests.test_secrecy import TwinPlay
from tracker import Campaign, Refusal

STORY = [
    "init Test --game lur-asko",
    "add Door --weight 50",
    "add Mimic --weight 50 --hidden",
    "add Idol --weight 50 --secret-stats",
    "attack door 5 --by Kara",  # 5
    "attack mimic 5",
    "dispute 5 Unfair",  # 7
    "dispute 6 Unfair",
    "note Rain",  # 9
]
CORRECTIONS = {"amend", "void", "rewind", "undo"}
SHOWN = [
    "attack door 1",
    "undo",
    "give door Thief; undo",
    "hide --entry 9",
    "hide --entry 9; undo",
    "note 'A Mimic' --aloud",
    "attack door 1 --secret",
    "attack idol 999 --secret",
    "reveal mimic --secret",
    "reveal mimic; undo --secret",
    "reveal mimic; reveal mimic --history --secret",
    "reveal mimic; reveal mimic --history --secret; undo --secret",
    "hide door",
    "set door --secret-stats --secret",
    "remove door --secret",
    "session --secret",
    "rest --secret",
    "resolve 7 No --secret",
    "resolve 7 No --secret; undo --secret",
    "void 9 --secret",
    "void 7 --secret",
    "amend 5 --by Smith",
    "amend 5 --unseen --secret",
    "amend 5 --unseen --secret; undo --secret",
    "rest; amend 5 --damage 6 --secret",
    "rest; attack door 1 --after 5 --secret",
    "rest --secret; attack door 1 --after 5 --secret",
    "amend 5 --damage 5 --by Kara --with axe; void 10 --secret",
]
NOT_SHOWN = [
    "note Plot --secret",
    "note Plot --secret; undo",
    "note Plot --secret; undo; redo",
    "note 'A Mimic'",
    "set door --tag zz",
    "amend 5 --damage 5",
    "add Trap --weight 1 --hidden",
    "attack mimic 1",
    "attack mimic 1; undo",
    "attack door --miss --secret",
    "attack idol 1; attack idol 1 --secret",
    "give door Thief --secret",
    "set door --name Portal --value 9 --secret",
    "set door --name Portal --secret; undo",
    "amend 5 --by Ghost --secret",
    "rest; amend 6 --damage 9",
    "rest; attack mimic 1 --after 6",
    "rest; attack mimic 1; rest --secret",
    "void 3",
    "dispute 6 Again",
    "resolve 8 No",
    "party Thief --secret",
    "reveal mimic; amend 6 --by Ghost",
    "session Night; amend 10 --title Twist --secret",
]


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Filled in by the first test, since the `wreck` fixture lasts for only one."""
    return tmp_path_factory.mktemp("watcher") / "story.wreck"


@pytest.mark.parametrize("lines", [*SHOWN, *NOT_SHOWN])
def test_players_are_told_of_the_last_command_if_it_shows(wreck, connect, story, lines):
    if not story.exists():
        wreck(*(f"-c {story.as_posix()} {line}" for line in STORY))
    shutil.copy(story, "campaign.wreck")
    *earlier, last = lines.split("; ")
    for line in earlier:
        wreck(line)
    gm, players = connect().watch(), connect(players=True).watch()
    view = connect(players=True).view()
    before = view.batches()
    wreck(last)
    assert (gm.changed(), players.changed()) == (True, lines in SHOWN)
    kept = [each for each in before if each.entry < players.since]
    assert [*kept, *view.batches(players.since)] == view.batches()
    assert (gm.changed(), players.changed()) == (False, False)


def test_only_what_a_change_can_bear_on_is_to_be_read_again(wreck, connect):
    wreck(*STORY)
    watcher, found = connect(players=True).watch(), []
    for line in ("attack door 1", "undo", "amend 5 --damage 2", "hide door"):
        wreck(line)
        found.append(watcher.changed() and watcher.since)
    assert found == [10, 10, 5, 2]


class WatchedPlay(TwinPlay):
    """After each command, compares the watcher's answer with the players' own answers."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.players = Campaign(self.path, players=True)
        self.watcher, self.seen = self.players.watch(), self.all_they_see()

    def record(self, command, *arguments, **options):
        return super(TwinPlay, self).record(command, *arguments, **options)  # it needs no twin

    def all_they_see(self):
        view = self.players.view()
        found = [view.overview(), view.objects(), view.log(last=None), view.disputes()]
        return [*found, view.party(), view.house_rules()]

    def after_write(self, written):
        before, self.seen = self.seen, self.all_they_see()
        is_told = self.watcher.changed()
        self.reached[is_told] += 1
        if before != self.seen:
            assert is_told, written.summary
        elif is_told:  # a ruling or the past may have changed, which the cases above cover
            first = written.told[0]
            assert first.after or first.type in {*CORRECTIONS, "hide-entry"}, written.summary


def test_in_random_play_players_are_told_just_when_their_answers_change():
    play = WatchedPlay("pokemon", Counter(), reached := Counter(), 3)
    with play.players:
        play.start()
        for action in play.random.sample(play.actions(), len(play.actions())):
            if min(reached[True], reached[False]) < 4:
                action()
    play.teardown()
    assert min(reached[True], reached[False]) >= 4


def test_a_watcher_outlasts_a_missing_file_and_notices_a_restored_backup(start, connect):
    gm, path = start(), Path("campaign.wreck")
    shutil.copy(path, "backup.wreck")
    watcher = connect(players=True).watch()
    gm.record("note", "Rain")
    path.rename("away.wreck")
    with pytest.raises(Refusal):
        watcher.changed()
    Path("away.wreck").rename(path)
    assert watcher.changed()
    Path("backup.wreck").replace(path)
    gm.record("note", "Plot", secret=True)  # the log is as long as it was
    assert watcher.changed()


@pytest.mark.parametrize("command", [("note", "Plot"), ("give", "crate 7", "Thief")])
def test_a_watcher_runs_as_many_statements_in_a_long_campaign_as_in_a_short_one(connect, command):
    def statements(entries):
        history.write(path := f"{entries}.wreck", objects=10, entries=entries)
        watcher, run = connect(path, players=True).watch(), []
        connect(path).record(*command, secret=True)

        def count(_connection, _cursor, statement, *_):
            run.append(statement)

        event.listen(Engine, "before_cursor_execute", count)
        try:
            assert not watcher.changed()
        finally:
            event.remove(Engine, "before_cursor_execute", count)
        return run

    assert statements(1200) == statements(50)
