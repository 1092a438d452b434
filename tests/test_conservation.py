"""Money is conserved in random play with corrections, and each purse is the sum of its entries."""

from collections import Counter
from decimal import Decimal

import pytest

from tests.random_play import ADD_OPTIONS, NUMBERS, RandomPlay

PEOPLE = [None, "Ranger", "Smith"]


class MoneyPlay(RandomPlay):
    """Everyone has a purse from the start, and those three entries are never corrected."""

    def start(self):
        self.record("party", "Ranger", "Smith")
        for who in PEOPLE:
            self.record("earn", 1000, to=who)
        self.story, self.first = [], self.last + 1
        self.seen = {}
        for options in ADD_OPTIONS[self.game.name]:
            self.record("add", name=self.new_name(), qty=5, paid=7, **options)

    def actions(self):
        return [*[self.transfer, self.trade, self.correct] * 2, self.conceal]

    def placed(self):
        entry = self.random.choice(self.story).entry
        return self.random.choice([{}, {}, {"after": entry}, {"secret": True}])

    def transfer(self):
        by, to = self.random.sample(PEOPLE, 2)
        command, options = self.random.choice(
            [
                ("earn", {"to": to}),
                ("pay", {"by": by}),
                ("pay", {"by": by, "to": to or "Party"}),
                ("share", {"paid_by": by, "among": ["Ranger", "Smith", "Party"]}),
            ]
        )
        self.attempt(command, self.random.choice(NUMBERS), **options, **self.placed())

    def trade(self):
        name, options = self.object_name(), self.placed()
        self.attempt("gain", name, paid="1gp 5sp", **options)
        self.attempt("sell", name, qty=2, **options)
        self.attempt_with_random_options("attack", object=name, also=None, qty=None)
        self.attempt("repair", name, **options)
        self.attempt("ship-repair", "Meridian")

    def correct(self):
        entry = self.random.choice(self.story)
        number = self.random.choice(NUMBERS)
        changes = {"attack": "damage", "gain": "paid", "sell": "price", "add": "value"}
        self.attempt("amend", entry.entry, **{changes.get(entry.type, "money"): number})
        self.attempt("void", self.random.randint(self.first, self.last))
        self.attempt(self.random.choice(["undo", "session"]))

    def conceal(self):
        self.attempt(
            "set", self.object_name(), **{self.random.choice(["hidden", "secret_stats"]): True}
        )
        self.attempt("give", self.object_name(), self.random.choice(PEOPLE[1:]), secret=True)

    def total(self, **view):
        return sum(each.amount for each in self.campaign.view(**view).purses())

    def after_write(self, written):
        """The purses together change by what came in, less what went out, and by nothing else."""
        if hasattr(self, "seen"):
            before, total = next(reversed(self.seen.values()), 3000), self.total()
            self.seen[self.last], told = total, written.told[0]
            if told.type == "share" or (told.type == "pay" and " to " in told.summary):
                assert total == before
                self.count("payment between purses")

    def check(self):
        for view in (self.campaign.view(), self.campaign.view(players=True)):
            ledger = view.ledger()
            sums = Counter()
            for line in ledger.lines:
                sums[line.who] -= line.amount
            assert {each.who: each.amount for each in view.purses()} == sums
            assert not any(each.refund for each in ledger.balances)
        assert self.total() == sum(map(came_in, self.campaign.view().log(last=None)))
        for at in self.random.sample(sorted(self.seen), 8):
            assert self.total(at=at) == self.seen[at]
        assert self.campaign.verify().faults == []


def came_in(entry):
    """What an entry brought in from outside, going by its own sentence and result."""
    if not entry.effective or entry.type == "amend":
        return 0
    if entry.type == "earn" or (entry.type == "pay" and " to " not in entry.summary):
        word = next(each for each in entry.summary.split() if each[0].isdigit())
        return Decimal(word.rstrip(".").replace(",", "")) * (1 if entry.type == "earn" else -1)
    price, paid, cost = (entry.result.get(key) or 0 for key in ("price", "paid", "cost"))
    return price - paid - cost


@pytest.mark.parametrize(("game", "seed"), [("5e", 1), ("lur-asko", 2), ("lur-asko", 3)])
def test_the_purses_hold_what_came_in_less_what_went_out(game, seed):
    play = MoneyPlay(game, Counter(), reached := Counter(), seed)
    try:
        with play.campaign.transaction():
            play.start()
            for _ in range(30):
                play.random.choice(play.actions())()
        play.check()
    finally:
        play.teardown()
    assert reached.keys() >= {"payment between purses", "backdated entry"}
