"""`apply`, given some objects, when an entry comes, then what it does. There is no database."""

from decimal import Decimal

import pytest
from attrs import evolve, frozen

from events.errors import Refusal, Unreadable
from events.model import Add, Amend, Attack, HouseRule, LogEntry, Note, Rest, Roll, Set
from projections import places
from projections.replay import Replay, apply
from projections.ruleset import Condition, ObjectState, Rule, verb


@frozen
class Stats:
    limit: int = 10


@frozen
class Harm:
    damage: int = 0


@frozen
class House:
    hits: str = "normal"


@frozen
class NoOptions:
    pass


HIT = Rule("hit", "book", "Damage adds up.", "{dealt} damage.")


def attack(obj, event, _options, trace):
    dealt = event.amount * (2 if trace.house.hits == "double" else 1)
    trace.step(HIT, dealt=dealt)
    trace.result["dealt"] = dealt
    return Harm(obj.harm.damage + dealt)


def rest(obj, _event, _options, _trace):
    if obj.status == "destroyed":
        raise Refusal("It is past mending.", "remove it.")
    return Harm()


class Rules:
    """The smallest game: damage adds up to a limit, and a rest mends what is not destroyed."""

    name, stats, harm, house, parts = "test", Stats, Harm, House, None

    def __init__(self):
        self.verbs = {
            "attack": verb(Attack, NoOptions, attack),
            "rest": verb(Rest, NoOptions, rest),
        }
        self.attempts = {}

    def upcast_stats(self, stored):
        return stored

    def status(self, stats, harm):
        return "destroyed" if harm.damage >= stats.limit else "damaged" if harm.damage else "intact"

    def condition(self, obj):
        return Condition(damage=obj.harm.damage, limit=obj.stats.limit, words="")

    def validate(self, _old, new, _named, _trace):
        return new


RULES = Rules()


def crate(number=2, damage=0, **fields):
    status = RULES.status(Stats(), Harm(damage))
    return ObjectState(
        id=number, name="Crate", stats=Stats(), harm=Harm(damage), status=status, **fields
    )


def entry(event, number=9):
    return LogEntry(number=number, time="", author="gm", batch=number, event=event)


def when(event, *given, house=None, amendments=()):
    objects = {obj.id: obj for obj in given}
    amending = [entry(each, 10) for each in amendments]
    return apply(RULES, objects, house or House(), entry(event), places.of(9), amending)


def states(applied):
    return [(each.before, each.after) for each in applied.outcomes]


def test_an_add_makes_an_object_whose_id_is_the_entrys_number():
    applied = when(Add(name="Crate", value=Decimal(5)))

    assert states(applied) == [(None, crate(9, value=Decimal(5)))]


def test_a_hit_changes_only_its_object_and_records_its_steps():
    applied = when(Attack(object=2, damage=Roll(4)), crate(2, damage=6), crate(3))

    assert states(applied) == [(crate(2, damage=6), crate(2, damage=10))]
    assert applied.trace.result == {"dealt": 4, "status": "destroyed"}
    assert applied.trace.steps == [(HIT, {"dealt": 4})]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([crate(damage=10)], "already destroyed"),
        ([crate(removed=True)], "has been removed"),
        ([], "does not exist"),
    ],
)
def test_a_refused_entry_is_without_effect(given, cause):
    applied = when(Attack(object=2, damage=Roll(4)), *given)

    obj = next(iter(given), None)
    assert cause in applied.refusal.error
    assert (applied.effective, states(applied), applied.trace.result) == (False, [(obj, obj)], {})


def test_amendments_change_the_event_in_turn_and_leave_the_entry():
    hit = Attack(object=2, damage=Roll(4), by="Pirate")
    first = Amend(target=9, fields={"damage": {"total": 1}, "object": 3})
    second = Amend(target=9, fields={"damage": {"total": 2}}, unset=("by",))

    applied = when(hit, crate(2), crate(3), amendments=[first, second])

    assert (applied.entry.event, applied.event) == (hit, Attack(object=3, damage=Roll(2)))
    assert states(applied) == [(crate(3), crate(3, damage=2))]


def test_a_set_keeps_the_harm_and_works_out_the_status_again():
    before = crate(damage=6, holder="Smith")

    applied = when(Set(object=2, unset=("holder",), game={"limit": 5}), before)

    after = evolve(before, holder=None, stats=Stats(5), status="destroyed")
    assert states(applied) == [(before, after)]


def test_a_rest_covers_its_holders_harmed_objects_and_skips_those_that_the_rule_refuses():
    mine, intact, destroyed = (
        crate(n, damage, holder="Smith") for n, damage in enumerate([3, 0, 10])
    )

    applied = when(Rest(holder=("smith",)), mine, intact, destroyed, crate(5, damage=3))

    assert states(applied) == [(mine, crate(0, holder="Smith"))]
    assert applied.trace.result == {"mended": [0]}


def test_a_remark_changes_nothing():
    applied = when(Note(text="Dawn"), crate(damage=3))

    assert (applied.effective, applied.outcomes, applied.trace) == (True, (), None)


def test_an_option_that_the_game_lacks_makes_the_entry_unreadable():
    with pytest.raises(Unreadable, match=r"#9 .* unknown field laser"):
        when(Attack(object=2, damage=Roll(1), game={"laser": True}), crate())


def test_a_house_rule_holds_from_its_place_on():
    replay, hit = Replay(RULES, {2: crate()}, House()), Attack(object=2, damage=Roll(1))

    for number, event in enumerate([hit, HouseRule(name="hits", value="double"), hit], 3):
        replay.apply(entry(event, number), places.of(number))

    assert replay.objects == {2: crate(damage=3)}
