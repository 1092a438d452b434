"""Two histories that differ only in their secret words give players the same answers and exports.

The words are those of secret, hidden and cancelled entries, withheld ones, and tags.
Every secret word begins with "zz", and every secret value is 7770. Each command is recorded twice:
as it is, and in a twin campaign with "yy" and 1110 in their place.
"""

import io
import json
import shutil
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.conftest import evening
from tests.random_play import ADD_OPTIONS, NUMBERS, THOROUGHLY_PLAYED, RandomPlay, is_story
from tracker import EXPORT_FORMATS, Campaign, Game, Refusal, View, to_json

SECRET_VALUE = 7770
SECRET_WORDS = {
    "by": "zzghost",
    "with": "zzclaw",
    "holder": "zzthief",
    "part_of": "zzship",
    "room": "zzvault",
    "gm_note": "zzneedle",
    "among": ["zzthief", "Ranger"],
    "tag": "zzlair",
    "paid_by": "zzpatron",
    "paid_to": "zzfence",
    "section": "zzhatch",
    "who": ["zzthief"],
    "title": "zztwist",
}
DISCLOSING = {"hidden", "secret_stats", "appears_as", "unseen", "history", "unset", "aloud"}
"""Options that could give a secret away on purpose, so that they get no random values."""


def for_twin(value):
    if isinstance(value, list):
        return list(map(for_twin, value))
    if isinstance(value, str):
        return value.replace("zz", "yy")
    return 1110 if value == SECRET_VALUE else value


class TwinPlay(RandomPlay):
    """Random play with secrets, none of which the GM ever reveals."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        copy = shutil.copy(self.path, self.path.with_name("twin.wreck"))
        self.twin = Campaign(copy, author="gm", seed=1, clock=evening)
        self.open_objects = []  # those that may be revealed
        self.fixed = set()  # the entries that keep a secret, and so are not corrected
        self.spans = []  # the entries between which the story is not rewound

    @classmethod
    @contextmanager
    def played(cls, game, reached, seed, most=100):
        """Two campaigns in which `actions`, or at `most` so many, were taken in a random order."""
        play = cls(game, Counter(), reached, seed)
        try:
            with play.campaign.transaction(), play.twin.transaction():
                play.start()
                for action in play.sample(play.actions(), most):
                    action()
                yield play
        finally:
            play.twin.close()
            play.teardown()

    def record(self, command, *arguments, **options):
        written = super().record(command, *arguments, **options)
        changed = {name: for_twin(value) for name, value in options.items()}
        same = self.twin.record(command, *for_twin(list(arguments)), **changed)
        assert same.entries == written.entries
        return written

    def options(self, command, extras):
        options = super().options(command, extras)
        if command.name == "reveal":
            options["object"] = f"id:{self.random.choice(self.open_objects)}"
        return {name: value for name, value in options.items() if name not in DISCLOSING}

    def secret_words(self, command):
        """Some of the options that take words, each with a secret one."""
        names = [each.name for each in command.options if each.name in SECRET_WORDS]
        words = {name: SECRET_WORDS[name] for name in names if self.random.random() < 0.8}
        if command.name == "rest":  # a holder who has nothing is refused
            words = {}
        return words | {"note": "zzplot"}

    def new_object(self, **options):
        """Add an object of the game's first kind, which in Pokémon has sections."""
        stats = ADD_OPTIONS[self.game.name][0]
        written = self.record("add", **{"name": self.new_name(), **stats, **options})
        return f"id:{written.entry}"

    def secret_name(self):
        return f"zz{self.new_name()}"

    def attack(self, target, **options):
        words = self.secret_words(self.commands["attack"])
        if options.get("unseen"):
            words = {name: words[name] for name in words.keys() & {"by", "with"}}
        words |= {"damage": "2d6ro1 [zzvenom]"}
        options |= {"object": target, "also": None, "qty": None}  # the words go no further
        if written := self.attempt_with_random_options("attack", **words | options):
            self.fixed.update(written.entries)
        return written

    def start(self):
        for options in ADD_OPTIONS[self.game.name]:
            added = self.record(
                "add", name=self.new_name(), tag="zzlair", gm_note="zzneedle", **options
            )
            self.open_objects.append(added.entry)
        self.record("party", "Ranger", "Smith", "Meridian")
        self.record("earn", 100_000, to="Ranger")

    def actions(self):
        return [
            *[self.play] * 2,
            *[self.play_in_secret] * 3,
            *[self.change_in_secret] * 3,
            self.amend_in_secret,
            self.amend_an_attack_in_secret,
            *[self.dispute_and_settle] * 2,
            self.settle_out_of_sight,
            self.attack_in_secret,
            self.attack_unseen,
            *[partial(self.take_back_slips, way) for way in ("undo", "void", "rewind", "hide")],
            self.overrule_after_a_dispute,
            self.name_what_is_hidden,
            self.use_what_was_changed,
            self.add_hidden,
            self.add_disguised,
            self.hide_too_late,
            self.cancel_what_was_hidden,
            self.reveal_under_another_name,
            self.hide_and_reveal,
            self.backdate,
            self.amend,
            self.void,
            self.rewind,
            self.start_session,
            self.repair_and_refund,
            self.move_money_in_secret,
            self.reveal_a_room,
        ]

    # Secrets

    def play_in_secret(self):
        name = self.random.choice([name for name, each in self.commands.items() if is_story(each)])
        if name not in {"add", "copy", "reveal", *self.adding_verbs()}:
            words = self.secret_words(self.commands[name])
            after = self.random.choice([None, None, self.story_entry()])
            self.attempt_with_random_options(name, secret=True, after=after, **words)

    def adding_verbs(self):
        return {
            n for n, each in self.commands.items() if any(o.name == "like" for o in each.options)
        }

    def change_in_secret(self):
        words = self.secret_words(self.commands["set"])
        words |= self.random.choice([{"name": self.secret_name()}, {"value": SECRET_VALUE}])
        target = f"id:{self.random.choice(self.open_objects)}"
        if self.attempt("set", target, secret=True, **words):
            self.count("secret change")
            self.attempt_with_random_options("attack", object=target)
            if self.random.random() < 0.3:
                self.attempt("void", self.random.choice([self.last, self.last - 1]))

    def use_what_was_changed(self):
        """Commands that copy words from one object to another."""
        stack, other = self.new_object(qty=9, value=20), self.new_object()
        words = {"name": self.secret_name(), "holder": "zzthief", "value": SECRET_VALUE}
        self.attempt("set", stack, secret=True, **words)
        self.attempt("give", stack, "Smith", qty=2)
        self.attempt_with_random_options("attack", object=stack, qty=1)
        self.attempt("copy", stack, to="Ranger")
        self.attempt("add", name=self.new_name(), like=stack, in_=stack)
        self.count("word copied from a secret", self.attempt("set", other, in_=stack))

    def amend_an_attack_in_secret(self):
        hit = self.attempt_with_random_options("attack", object=self.new_object(), also=None)
        self.amend_in_secret(hit and self.campaign.view().log(last=1)[0])

    def amend_in_secret(self, entry=None):
        entry = entry or self.random.choice([e for e in self.story if e.object])
        try:
            command = self.campaign.amendment(entry.entry)
        except Refusal:
            return
        words = {} if entry.type == "rest" else self.secret_words(command)
        words |= {"name": self.secret_name()} if entry.type in {"add", "set"} else {}
        if entry.type == "attack":
            words |= {"damage": f"{self.random.choice(NUMBERS)} [zzvenom]"}
        self.count("secret amendment", self.attempt("amend", entry.entry, secret=True, **words))
        self.attempt("again")

    def attack_in_secret(self):
        self.count("secret attack", self.attack(self.new_object(), secret=True))

    def attack_unseen(self):
        self.count("unseen attack", self.attack(self.new_object(), unseen=True))

    def add_hidden(self):
        words = {"name": self.secret_name(), "value": SECRET_VALUE, "paid": SECRET_VALUE}
        target = self.new_object(hidden=True, **words, **self.secret_words(self.commands["add"]))
        self.attempt("set", f"id:{self.random.choice(self.open_objects)}", in_=target)
        self.attack(target)
        self.count("hidden object")

    def add_disguised(self):
        words = {"name": self.secret_name(), "value": SECRET_VALUE, "paid": SECRET_VALUE}
        target = self.new_object(appears_as=self.new_name(), qty=3, **words)
        self.attempt("give", target, "Ranger", qty=1)
        self.attempt_with_random_options("attack", object=target)
        self.attempt("repair", target)
        self.attempt("sell", target, qty=1)
        self.count("disguised object")

    def hide_too_late(self):
        target, first = self.new_object(name=self.secret_name()), self.last
        self.attack(target)
        self.fixed.add(self.record("hide", target).entry)
        self.spans.append(range(first, self.last))
        return first

    def cancel_what_was_hidden(self):
        self.count("cancelled object that was hidden", self.record("void", self.hide_too_late()))

    def reveal_under_another_name(self):
        target = self.new_object(name=self.secret_name(), holder="zzthief", hidden=True)
        self.attack(target)
        self.fixed.add(self.record("set", target, name=self.new_name(), holder="Smith").entry)
        self.record("reveal", target)
        self.attempt("again")

    def hide_and_reveal(self):
        target = f"id:{self.random.choice(self.open_objects)}"
        self.attempt("set", target, **{self.random.choice(["hidden", "secret_stats"]): True})
        self.attempt_with_random_options("attack", object=target)
        self.attempt("reveal", target, history=self.random.random() < 0.5)

    def reveal_a_room(self):
        """What is concealed stays so, and so does a ship of such parts."""
        room, ship = self.new_name(), {"part_of": "zzship", "vital": True}
        self.new_object(hidden=True, room=room, gm_note="zzneedle")
        self.attack(self.new_object(name=self.secret_name(), concealed=True, room=room, **ship))
        self.new_object(name=self.secret_name(), hidden=True, room="zzvault")
        self.count("revealed room", self.record("reveal", f"room:{room}"))

    def move_money_in_secret(self):
        """Secret amounts, and secret prices, in and out of a purse that players see."""
        first, ranger = self.last + 1, {"holder": "Ranger", "paid": SECRET_VALUE}
        self.record("earn", SECRET_VALUE, to="zzbaron", secret=True)
        self.record("pay", SECRET_VALUE, by="Ranger", to="zzbaron", secret=True)
        self.record("hide", entry=self.record("earn", SECRET_VALUE, to="Ranger").entry)
        self.record("void", self.record("share", SECRET_VALUE, among="Ranger").entry)
        self.new_object(secret_stats=True, **ranger)
        self.record("hide", self.new_object(**ranger))
        self.record("amend", self.record("pay", 5, by="Ranger").entry, by="zzbaron", secret=True)
        self.fixed.update(range(first, self.last + 1))
        self.spans.append(range(first, self.last))
        self.count("secret money")

    def take_back_slips(self, way):
        """Log secret words in the open, in a few of many ways, and take each back."""
        target = self.new_object(qty=3)
        hit = self.attempt_with_random_options("attack", object=target, also=None, qty=None)
        words = {"name": self.secret_name(), "value": SECRET_VALUE, "note": "zzplot"}
        slips = [
            lambda: self.attack(target),
            lambda: self.record("set", target, holder="zzthief", **words),
            lambda: self.record("add", like=target, paid=SECRET_VALUE, **words),
            lambda: self.record("note", "zzplot"),
            lambda: self.record("session", "zztwist"),
            lambda: self.record("dispute", self.open_objects[0], "zzguess", by="zzghost"),
            lambda: hit and self.attempt("amend", hit.entry, by="zzghost", note="zzplot"),
        ]
        for slip in self.sample(slips, 3):
            if written := slip():
                self.take_back(written.entry, way)
                self.count(f"slip and {way}")

    def take_back(self, entry, way, **options):
        is_remark = self.campaign.view().log(last=1)[0].type in {"note", "dispute"}
        if way == "rewind" and not is_remark:
            self.record("rewind", entry - 1, **options)
        elif way == "undo":
            self.record("undo")
        else:
            self.record("hide" if way == "hide" else "void", entry=entry, **options)
        self.fixed.update(range(entry, self.last + 1))
        self.spans.append(range(entry, self.last))

    def overrule_after_a_dispute(self):
        """A precedent keeps its sentence without its note, or nothing if it is voided in secret."""
        for secret in (False, True):
            words = {"by": "zzghost" if secret else "Orc", "note": "zzplot", "also": None}
            options = {"object": self.new_object(), "qty": None, **words}
            if hit := self.attempt_with_random_options("attack", **options):
                dispute = self.record("dispute", hit.entry, "Not so").entry
                self.take_back(hit.entry, "void", dispute=dispute, secret=secret)
                self.count("precedent")

    def name_what_is_hidden(self):
        name, target = self.secret_name(), self.new_object()
        self.new_object(name=name, **self.random.choice([{"hidden": True}, {"appears_as": "Urn"}]))
        text = f"zzplot of {name}"
        words = {"by": text, "with": text, "damage": f"2 [{text}]", "note": text, "also": None}
        if hit := self.attempt_with_random_options("attack", object=target, qty=None, **words):
            self.record("amend", hit.entry, by=f"zz {name}", damage=1, note=text)
            self.record("resolve", self.record("dispute", hit.entry, text).entry, text)
            self.count("withheld words")
        self.record("session", text)
        self.record("note", text)

    # Corrections and disputes

    def amend(self):
        options = self.random_amendment()
        if options["entry"] not in self.fixed:
            self.attempt("amend", **options)

    def void(self):
        if (entry := self.any_entry()) not in self.fixed:
            self.attempt("void", entry)

    def rewind(self):
        to = self.random.randint(max(self.last - 8, 1), self.last)
        if not any(to in span for span in self.spans):
            self.attempt("rewind", to)

    def dispute_and_settle(self):
        entry = self.story_entry()
        dispute = self.record("dispute", entry, "Not so").entry
        way = self.random.choice(["resolve", "secretly", "void", "amend"])
        if way == "resolve":
            self.record("resolve", dispute, "It stands")
        elif way == "secretly":
            self.record("resolve", dispute, "zzverdict", secret=True)
        elif entry not in self.fixed:
            numbers = {"damage": 2} if way == "amend" else {}
            self.attempt(way, entry, dispute=dispute, note="So it was", **numbers)

    def settle_out_of_sight(self):
        """Settle a dispute by an entry that is not secret, but is about a hidden object."""
        dispute = self.record("dispute", self.record("note", "It rains").entry, "Not so").entry
        target, added = self.new_object(name=self.secret_name(), hidden=True), self.last
        command, *arguments, options = self.random.choice(
            [
                ("override", target, {"status": "destroyed"}),
                ("amend", added, {"value": 3}),
                ("void", added, {}),
            ]
        )
        self.record(command, *arguments, dispute=dispute, note="zzverdict", **options)
        self.count("dispute settled out of sight")

    def start_session(self):
        self.record("session", **self.random.choice([{}, {"title": "zztwist", "secret": True}]))
        self.record("note", "zzplot", secret=True)

    def repair_and_refund(self):
        target = self.new_object()
        self.attempt("set", target, holder="zzdebtor", secret=True)
        self.attempt("override", target, status="disabled")
        if repair := self.attempt_with_random_options("repair", object=target, cost=30):
            self.record("session")
            self.attempt("amend", repair.entry, cost=6)
            self.count("settled refund", self.attempt("settle"))

    # Checks

    def players_see_the_same(self):
        moments = [(None, False), (self.any_entry(), self.random.random() < 0.5)]
        for at, corrected in moments if self.game.name in THOROUGHLY_PLAYED else moments[:1]:
            view, twin = (
                each.view(at, corrected=corrected, players=True)
                for each in (self.campaign, self.twin)
            )
            for name, arguments, options in self.questions(view):
                self.reached[name] += 1
                one, other = (answer(each, name, arguments, options) for each in (view, twin))
                assert one == other, (at, corrected, name, arguments, options)
            self.harm_is_true(view, self.campaign.view(at, corrected=corrected))

    def every_moment_is_the_same(self):
        """The newest entry, the objects and any new dispute, as they were after each entry."""
        for entry in self.campaign.view().log(last=None):
            asked = {"log": {"last": 1}, "objects": {}, "purses": {}}
            asked |= {"disputes": {"last": 1}} if entry.type == "dispute" or entry.settles else {}
            views = [each.view(entry.entry, players=True) for each in (self.campaign, self.twin)]
            for name, options in asked.items():
                one, other = (answer(each, name, (), options) for each in views)
                assert one == other, (entry.entry, name)

    def questions(self, view):
        """Every method of `View`, with names that players know and some that they do not."""
        log, disputes = view.log(last=None), view.disputes()
        objects = self.sample(view.objects(), 2)
        for name in ("overview", "objects", "party", "passages", "repairs", "ledger", "recap"):
            yield name, (), {}
        for name in (
            "disputes",
            "seats",
            "ships",
            "offers",
            "backdated",
            "sessions",
            "purses",
            "house_rules",
            "attackers_and_weapons",
        ):
            yield name, (), {}
        yield "log", (), {"last": None}
        yield "log", (), {"search": "zz", "before": self.any_entry() // 2}
        yield "log", (), {"before": self.any_entry(), "last": 3}
        yield "batches", (), {}
        yield "late_entries", (0,), {}
        yield "diff", (self.any_entry(),), {}
        yield "objects", (), {"holder": "zzthief"}
        yield "ledger", (), {"holder": "zz"}
        amended = [each.entry for each in log if each.amended]
        entries = [*self.sample(amended, 2), *(e.entry for e in self.sample(disputes, 2))]
        for entry in [*entries, *self.sample(sorted(self.fixed), 2), self.story_entry()]:
            yield "ruling", (entry,), {}
            yield "explain", (entry,), {}
        unknown = self.sample(
            ["zz", "zzitem", "zzthief item", "tag:zzlair", "ship:zz", "room:zz", "item"], 2
        )
        for text in [*unknown, *(f"id:{each.id}" for each in objects), f"id:{self.any_entry()}"]:
            for name in self.sample(["object", "objects", "log", "explain_object", "repairs"], 2):
                yield name, (text,), {}
        yield "object", (f"id:{self.open_objects[0]}",), {}
        yield "explain_object", (f"id:{self.open_objects[0]}",), {}
        yield "odds", (f"id:{self.open_objects[0]}", 9), {}

    def sample(self, population, most):
        return self.random.sample(population, min(most, len(population)))

    def harm_is_true(self, players, gm):
        truth = {each.id: each for each in gm.objects()}
        for seen in players.objects():
            true = truth[seen.id]
            assert (seen.status, seen.quantity) == (true.status, true.quantity)
            assert [way.size for way in seen.passages] == [way.size for way in true.passages]
            assert seen.damage == (None if seen.secret_stats else true.damage)

    def exports_are_the_same(self, formats):
        latest = self.overview().session
        for form in formats:
            session = None if form == "html" else self.random.choice([None, None, latest])
            one, other = (export(each, form, session) for each in (self.campaign, self.twin))
            assert one == other, (form, session)
            self.reached[form] += 1


def answer(view, name, arguments, options):
    """The answer to a question as JSON, or its refusal."""
    try:
        found = to_json(getattr(view, name)(*arguments, **options))
    except Refusal as refusal:
        return refusal.error, refusal.hint
    return json.dumps(found | {"head": "", "stamp": ""} if name == "overview" else found, indent=0)


def export(campaign, form, session):
    """The head hash and the count that a players' export answers with, and its lines."""
    if form == "obsidian":
        folder = Path(f"{campaign.location}.vault")
        answer = campaign.export(form, folder, players=True, session=session, force=True)
        text = "".join(f"{n.name}\n{n.read_text('utf-8')}" for n in sorted(folder.glob("*.md")))
    else:
        answer = campaign.export(form, out := io.BytesIO(), players=True, session=session)
        text = out.getvalue().decode()
    return [answer.head, str(answer.entries), *text.splitlines()]


CASES = {
    "secret change",
    "secret amendment",
    "secret attack",
    "unseen attack",
    "word copied from a secret",
    "hidden object",
    "disguised object",
    "cancelled object that was hidden",
    "dispute settled out of sight",
    "settled refund",
    "secret money",
    "revealed room",
    *(f"slip and {way}" for way in ("undo", "void", "rewind", "hide")),
    "precedent",
    "withheld words",
}
QUESTIONS = {name for name in vars(View) if not name.startswith("_")}


@pytest.mark.parametrize("game", Game.names())
def test_secret_words_make_no_difference_to_players(game):
    reached, is_thorough, seed = Counter(), game in THOROUGHLY_PLAYED, Game.names().index(game)
    with TwinPlay.played(game, reached, seed, most=100 if is_thorough else 12) as play:
        play.players_see_the_same()
        play.exports_are_the_same(EXPORT_FORMATS if is_thorough else play.sample(EXPORT_FORMATS, 2))
        if game == "lur-asko":
            play.every_moment_is_the_same()
    assert set(reached) >= {*QUESTIONS, *(CASES if is_thorough else [])}
