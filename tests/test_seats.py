"""A seat sends every command and option. It stays within the policy, and learns no secret."""

from collections import Counter

import pytest

from tests.random_play import ADD_OPTIONS, THOROUGHLY_PLAYED
from tests.test_secrecy import SECRET_WORDS, TwinPlay
from tracker import Campaign, Game, Refusal, Request, to_json

OWN_ACTS = {"use", "put", "attack", "repair", "give", "pay", "add", "gain"}
"""`add` and `gain` take the pieces that a `use` has split off."""
REMARKS = {"note", "dispute", "undo", "propose"}


def send(campaign, name, values):
    """What the Ranger is answered."""
    try:
        return to_json(campaign.answer(Request(name, values | {"seat": "Ranger"})))
    except Refusal as refusal:
        return {"code": refusal.code, "error": refusal.error, "hint": refusal.hint}


class SeatPlay(TwinPlay):
    def prepare(self):
        stats = ADD_OPTIONS[self.game.name][0]
        self.record("party", "Ranger", "Smith", "Meridian")
        self.record("earn", 50, to="Ranger")
        self.own, *_, stolen = (
            self.new_object(**stats | {"holder": holder, "qty": 30})
            for holder in ("Ranger", "Party", "Smith", "Ranger")
        )
        self.record("give", stolen, "zzthief", secret=True)
        self.new_object(holder="Ranger", name=self.secret_name(), appears_as="Orb", qty=3)
        self.new_object(name="zzidol", hidden=True, holder="zzbaron")

    def requests(self):
        """Each option of each command, beside what the command needs. Names are often secret.

        Of the options that all games share, most games send only a sample.
        """
        share = 1 if self.game.name in THOROUGHLY_PLAYED else 0.15
        for command in self.commands.values():
            for option in command.options:
                if option.scope != "game" and not option.argument and self.random.random() > share:
                    continue
                values = {e.name: self.any_value(e) for e in command.options if e.required}
                values |= {"damage": 1} if command.name == "attack" else {}
                if option.name not in {"seat", "game"}:
                    yield command.name, values | {option.name: self.any_value(option)}
        for _ in range(5):
            yield "use", {"object": self.own}
            yield "undo", {}

    def any_value(self, option):
        choose = self.random.choice
        if option.refers == "object":
            own = [f"id:{o.id}" for o in self.campaign.view(players=True).objects() if o.holder]
            return choose([*own[-6:] * 2, "zzidol", "zzidl", "holder:ranger", self.object_name()])
        if option.name in {"entry", "after", "dispute", "expect"}:
            return self.story_entry()
        if option.refers == "holder":
            return choose(["Ranger", "Smith", "Party", "Nobody", "ZZthief", "zzbaron", "zzidol"])
        if option.name in {*SECRET_WORDS, "name"} and not option.choices:
            return choose(["zzidol", "zzship", "Meridian"])
        return True if option.flag else self.value(option)

    def state(self):
        view = self.campaign.view()
        purses = {each.who: each.amount for each in view.purses()}
        return view.overview().entries, {each.id: each for each in view.objects()}, purses

    def check(self, rule, before, after):
        (last, old, had), (newest, new, has) = before, after
        written = self.campaign.view().log(last=newest - last)
        assert {(e.author, e.by_player, e.secret, e.after, e.settles) for e in written} == {
            ("Ranger", True, False, None, None)
        }
        types = {each.type for each in written}
        self.reached.update(types)
        if "undo" in types:
            return
        secrets = lambda o: (o.hidden, o.secret_stats, o.appears_as, o.gm_note, o.tags)  # noqa: E731
        assert all(secrets(new[key]) == secrets(obj) for key, obj in old.items() if key in new)
        assert not types & {"set", "override", "hide", "reveal", "party", "session", "house-rule"}
        if rule == "ask" or types <= REMARKS:
            assert (types - REMARKS, old, had) == (set(), new, has)
        elif rule == "own":
            assert types <= OWN_ACTS
            assert written[0].type not in {"add", "gain"}
            for obj in (each for key, each in old.items() if new.get(key) != each):
                has_gained = obj.id in new and new[obj.id].quantity > obj.quantity
                assert obj.holder in {"Ranger", "Party"} or has_gained
            assert all(has[who] >= amount for who, amount in had.items() if who != "Ranger")
            assert has["Ranger"] >= min(had["Ranger"], 0)

    def send_all(self, rule, share):
        self.campaign.record("house-rule", "seats", rule)
        self.twin.record("house-rule", "seats", rule)
        before = self.state()
        for name, values in self.requests():
            if self.random.random() > share:
                continue
            answer = send(self.campaign, name, values)
            assert answer == send(self.twin, name, values), (name, values)
            self.reached[answer.get("code")] += 1
            if self.overview().entries == before[0]:
                assert not answer.get("entries"), (name, values)
                continue
            self.check(rule, before, self.state())
            for each in (self.campaign, self.twin) if answer["proposal"] else ():
                each.record("decline", "last")
            before = self.state()


@pytest.mark.parametrize("game", Game.names())
def test_a_seat_writes_nothing_beyond_the_policy_and_is_answered_alike_by_twins(game):
    reached, seed = Counter(), Game.names().index(game)
    with SeatPlay.played(game, reached, seed, most=2) as play:
        play.prepare()
        play.send_all("own", share=1)
        play.send_all(("ask", "all")[seed % 2], share=0.15)
    assert reached.keys() >= {"forbidden", "not-found", "propose", "use", "note", "undo"}


def test_every_way_to_a_seat_gives_the_same_handle(start):
    campaign = start("5e")
    campaign.record("party", "Kara", "Smith")
    with Campaign("campaign.wreck", seat="kara") as seat:
        assert seat.record("note", "Hello").told[0].author == "Kara"
        assert {"pay", "undo", "status"} <= seat.commands().keys()
        assert not {"amend", "set", "approve", "export"} & seat.commands().keys()
        assert "secret" not in [each.name for each in seat.command("attack").options]
        for values, refused in (({"seat": "Smith"}, "Only the GM"), ({}, "has no seat")):
            with pytest.raises(Refusal, match=refused):
                seat.answer(Request("status", values))
            campaign.record("party", "Smith")
