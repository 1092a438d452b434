"""A balance in a long campaign against a short one: `python -m tests.benchmarks.purses`."""

import random
import tempfile
from decimal import Decimal
from functools import partial
from pathlib import Path

from events import model
from tests.benchmarks import history
from tests.benchmarks.table import figure, medians, report
from tracker import Campaign

PARTY = ("Ana", "Bo", "Cy", "Di")


def events(entries):
    """Half of the entries move a purse."""
    dice = random.Random(1)
    yield model.Init(format=model.FORMAT, id="benchmark", name="Benchmark", game="lur-asko")
    yield model.Party(who=PARTY)
    for number in range(100):
        yield model.Add(name=f"Arrow {number}", holder=PARTY[number % 4], unrated=True)
    for _ in range((entries - 102) // 4):
        stack, who = dice.randint(3, 102), dice.choice(PARTY)
        yield model.Earn(money=Decimal(dice.randint(1, 99)), paid_to=who)
        yield model.Gain(object=stack, qty=2, paid=Decimal("0.25"))
        yield from [model.Use(object=stack)] * 2


def measure(folder, entries, rounds):
    for count in (entries // 100, entries):
        history.write_events(folder / f"purses-{count}.wreck", ((e, {}) for e in events(count)))
    short, long = (Campaign(folder / f"purses-{n}.wreck") for n in (entries // 100, entries))
    with short, long:
        for job, ask in {
            "the purses": lambda campaign: campaign.view().purses(),
            "the players' purses": lambda campaign: campaign.view(players=True).purses(),
            "`pay`, which says what is left": lambda campaign: campaign.record("pay", 1, by="Bo"),
        }.items():
            took = medians(10 * rounds, long=partial(ask, long), short=partial(ask, short))
            ours, theirs = (f"{each * 1000:.1f} ms" for each in took.values())
            name, ratio = f"{job}, at {entries:,} entries", took["long"] / took["short"]
            report(name, ours, "a hundredth of them", theirs, ratio, ("at most", 1.3))
        took = medians(1, amend=partial(long.record, "amend", 103, money=5))
        figure("`amend` of the first `earn`, with all balances since", f"{took['amend']:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=".") as name:
        measure(Path(name), 100_000, 15)
