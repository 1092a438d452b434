"""One long campaign, the same for Wreckage and for the peer."""

import random
from typing import NamedTuple

from events import codec, log, model
from projections.store import Store
from tracker.games import registry

REST_EVERY = 500
WEIGHT = 100_000  # heavy enough that no object is ever disabled, so every hit counts


class Hit(NamedTuple):
    number: int
    target: int  # the object's id, which is the number of its entry
    damage: int
    by: str


def name(target):
    return f"crate {target - 1}"


def script(objects, entries):
    """After entry 1: an id for each object, then a `Hit` or (for a rest) `None` for each entry."""
    dice = random.Random(1)
    for number in range(2, entries + 1):
        if number <= objects + 1:
            yield number
        elif number % REST_EVERY == 0:
            yield None
        else:
            yield Hit(number, dice.randint(2, objects + 1), dice.randint(1, 12), "Pirate")


def _events(objects, entries, corrections):
    """With `corrections`, that share of the hits become voids and amendments of earlier ones."""
    dice, hits = random.Random(2), []
    yield model.Init(format=model.FORMAT, id="benchmark", name="Benchmark", game="lur-asko"), {}
    for line in script(objects, entries):
        if line is None:
            yield model.Rest(), {}
        elif isinstance(line, int):
            yield model.Add(name=name(line), game={"weight": str(WEIGHT)}), {}
        elif hits and dice.random() < corrections:
            target = hits.pop(dice.randrange(len(hits)))
            amend = model.Amend(target=target, fields={"damage": {"total": line.damage}})
            yield dice.choice([amend, model.Void(targets=(target,))]), {}
        else:
            hits.append(line.number)
            roll = {"hole_roll": {"total": 7, "dice": "2d6", "faces": [3, 4]}}
            damage = model.Roll(line.damage)
            result = {"dealt": line.damage, "bearer_damage": 0, "bearer_energy": 0}
            result |= {"bearer_injury": None, "detonated": False, "status": "damaged"}
            yield model.Attack(object=line.target, damage=damage, by=line.by, game=roll), result


def write(path, objects, entries, corrections=0.0):
    write_events(path, _events(objects, entries, corrections))


def write_events(path, events):
    """Make a campaign straight from (event, result) pairs, which is quicker than playing it."""

    def stored_entries():
        stored = log.START
        for number, (event, result) in enumerate(events, 1):
            entry = model.LogEntry(
                number=number,
                time="2026-03-14T19:30:00Z",
                author="gm",
                batch=number,
                event=event,
                result=result,
            )
            yield (stored := log.chain(stored, codec.encode(entry)))

    store = Store(str(path), registry.of_campaign)
    with store.create(stored_entries()):
        pass
    store.close()
