"""How one event changes one object: the checks common to all games, then the game's own rule."""

from decimal import Decimal

from attrs import NOTHING, AttrsInstance, evolve, fields_dict

from events import codec
from events.amendments import without
from events.errors import Refusal
from events.model import (
    Act,
    Add,
    Attack,
    Close,
    Event,
    Fields,
    Gain,
    Hide,
    Open,
    Override,
    Remove,
    RepairEvent,
    Reveal,
    Roll,
    Sell,
    Set,
    ShipRepair,
    Story,
    Use,
)
from projections import doors, stacks
from projections.game_fields import given_stats, read_fields
from projections.game_files import has_file
from projections.ruleset import H, ObjectState, R, Rule, Ruleset, S, Trace
from projections.unrated import check_rated, how_to_rate, validated

DICE = Rule("dice", "table", "Wreckage rolled the damage and kept every face.", "Rolled {roll}.")
PRICE = Rule("price", "table", "A price that the GM names replaces the rule's.", "Paid {cost}.")
RESTORE = Rule(
    "restore",
    "table",
    "The GM says how much is mended, in place of the game's own repair.",
    "{before} damage less {roll} leaves {after}.",
)
OVERRIDE = Rule(
    "override", "table", "The rules advise and the GM decides.", "No rule of the game was applied."
)

_COMMON_FIELDS = {
    "name": "name",
    "holder": "holder",
    "value": "value",
    "part_of": "part_of",
    "hidden": "hidden",
    "qty": "quantity",
    "in_": "container",
    "tag": "tags",
    "secret_stats": "secret_stats",
    "appears_as": "appears_as",
    **{name: name for name in ("vital", "room", "concealed", "gm_note")},
}
"""The fields that `add` and `set` have in every game, each with its name in `ObjectState`."""


def transition(
    rules: Ruleset[S, H, R],
    obj: ObjectState[S, H] | None,
    event: Story,
    options: AttrsInstance | None,
    trace: Trace[R],
) -> ObjectState[S, H] | None:
    """The object after an event that names or creates it. Raises `Refusal` if the rules say no."""
    if isinstance(event, Add):
        return _add(rules, event, options, trace)
    if obj is None:
        raise Refusal(
            "The object does not exist at this point of the story.",
            "put the entry after the object's `add`, or bring that `add` back.",
        )
    if obj.removed and not isinstance(event, Hide):  # a backdated removal must not undo a hiding
        raise Refusal(
            f"{obj.name} has been removed.", "void the entry that removed it, or add it anew."
        )
    if needs_stats(event):
        check_rated(rules, obj, trace.house)
        check_possible(obj, event)
    match event:
        case Set():
            return _set(rules, obj, event, options, trace)
        case Remove():
            return evolve(obj, removed=True)
        case Override():
            return _override(rules, obj, event, trace)
        case Open():
            return doors.open_(rules, obj, trace)
        case Close():
            return doors.close(rules, obj)
        case Use():
            return stacks.use(obj, event, trace)
        case Gain():
            return stacks.gain(obj, event, trace)
        case Sell():
            return stacks.sell(obj, event, trace)
    return _attack_or_verb(rules, obj, event, options, trace)


def _attack_or_verb(
    rules: Ruleset[S, H, R],
    obj: ObjectState[S, H],
    event: Story,
    options: AttrsInstance | None,
    trace: Trace[R],
) -> ObjectState[S, H]:
    """The object after the game's own rule for an event."""
    match event:
        case Attack(damage=Roll(dice=str()), miss=False):
            trace.step(DICE, roll=event.damage)
        case RepairEvent(restore=Roll() as amount):
            return _restore(rules, obj, event, amount, trace)
    after = with_harm(rules, obj, rules.verbs[event.command].rule(obj, event, options, trace))
    if not (isinstance(event, Attack) and has_file(rules)):  # a file names all its attack's results
        trace.result["status"] = after.status
    if isinstance(event, RepairEvent):
        apply_price(event, trace)
    return after


def _restore(
    rules: Ruleset[S, H, R],
    obj: ObjectState[S, H],
    event: RepairEvent,
    amount: Roll,
    trace: Trace[R],
) -> ObjectState[S, H]:
    """The object with some of its damage put back, whatever its game's own repair would take."""
    if obj.status == "destroyed":
        raise Refusal(
            f"{obj.name} is destroyed, and past a patch.",
            "`repairs` shows what can be mended.",
            field="restore",
        )
    if not (damage := rules.condition(obj).damage):
        raise Refusal(
            f"{obj.name} has no count of damage to put back.",
            "leave --restore out.",
            field="restore",
        )
    left = max(damage - amount.total, 0)
    if has_file(rules):
        harm = rules.patched(obj, left, trace.entry)
    else:
        ruling = Override(object=obj.id, damage=left)
        harm = rules.override(obj, ruling, Trace(trace.entry, trace.house))
    after = with_harm(rules, obj, harm)
    trace.step(RESTORE, roll=amount, before=damage, after=left)
    trace.result.update(restored=damage - left, cost=Decimal(0), status=after.status)
    apply_price(event, trace)
    words = (
        "whole again"
        if after.status == "intact"
        else f"{after.status} ({rules.condition(after).words})"
    )
    mends = (
        "{who} mends {restored} damage to {name}" if event.by else "{name} is mended by {restored}"
    )
    price = f", for {rules.coins.show(event.cost)}" if event.cost else ""
    trace.say(f"{mends}{price}: it is {{words}}", **trace.result, words=words)
    return after


def with_harm(rules: Ruleset[S, H, R], obj: ObjectState[S, H], harm: H) -> ObjectState[S, H]:
    """The object with this harm, and the status that follows from it."""
    return obj if obj.unrated else evolve(obj, harm=harm, status=rules.status(obj.stats, harm))


def apply_price(event: RepairEvent | ShipRepair, trace: Trace[R]) -> None:
    """Replace the rule's cost with the one that the GM named, if any."""
    if event.cost is not None:
        trace.result["cost"] = event.cost
        trace.step(PRICE, cost=event.cost)


def needs_stats(event: Event) -> bool:
    """Whether an event on one object uses a rule of the game."""
    is_ruled = isinstance(event, Attack | Act | RepairEvent | Override | Open | Close)
    return is_ruled or (isinstance(event, Set) and event.verb is not None)


def check_possible(obj: ObjectState[S, H], event: Event) -> None:
    """Refuse what no game allows, whatever the object's stats."""
    match event:
        case Attack() | Act() | RepairEvent() if obj.quantity == 0:
            raise stacks.none_left(obj)
        case Attack() if obj.status == "destroyed":
            raise Refusal(
                f"{obj.name} is already destroyed.",
                "if it should not be, correct the entry that destroyed it or use `override`.",
            )
        case Attack(damage=None, miss=False):
            hint = "give a number or dice, such as 2d6+3, or --miss."
            raise Refusal("A hit needs its DAMAGE.", hint, "missing", field="damage")
        case RepairEvent() if obj.status == "intact":
            raise Refusal(
                f"{obj.name} is intact: there is nothing to mend.",
                "`repairs` lists what needs mending.",
            )


def _override(
    rules: Ruleset[S, H, R], obj: ObjectState[S, H], event: Override, trace: Trace[R]
) -> ObjectState[S, H]:
    if (event.damage is None) == (event.status is None):
        raise Refusal(
            "An override sets either the damage or the status.",
            "give one of --damage N and --status intact|disabled|destroyed.",
            "invalid",
        )
    trace.step(OVERRIDE)
    harm = rules.harm() if event.status == "intact" else rules.override(obj, event, trace)
    return with_harm(rules, obj, harm)


def common_fields(event: Add | Set) -> Fields:
    """The fields of `ObjectState` that an event gives or clears, other than the game's."""
    if isinstance(event, Add):
        given = {name: getattr(event, key) for key, name in _COMMON_FIELDS.items()}
        return given | {"hidden": event.hidden or event.concealed}
    found: Fields = {"concealed": False} if event.hidden is False or "hidden" in event.unset else {}
    if isinstance(event, Reveal) and not event.at_a_glance:
        found |= {"secret_stats": False, "appears_as": None}
    for key, name in _COMMON_FIELDS.items():
        default = fields_dict(ObjectState)[name].default
        if key.rstrip("_") in event.unset and default is not NOTHING:
            found[name] = default
        elif (value := getattr(event, key)) not in {None, ()}:
            found[name] = value
    return found | {"hidden": True} if found.get("concealed") else found


def _add(
    rules: Ruleset[S, H, R], event: Add, options: AttrsInstance | None, trace: Trace[R]
) -> ObjectState[S, H] | None:
    given = given_stats(rules, event)
    new = ObjectState(
        id=trace.entry,
        stats=read_fields(given, rules.stats),
        harm=rules.harm(),
        status="intact",
        unrated=event.unrated,
        **common_fields(event),
    )
    new = validated(rules, None, new, frozenset(given), trace)
    if event.unrated and not new.unrated:
        trace.warn(f"{new.name} has the stats that it needs, so it is rated.")
    if event.paid is not None:
        trace.result["paid"] = event.paid
    return with_harm(rules, new, new.harm) if _succeeds(rules, event, options, trace) else None


def _set(
    rules: Ruleset[S, H, R],
    obj: ObjectState[S, H],
    event: Set,
    options: AttrsInstance | None,
    trace: Trace[R],
) -> ObjectState[S, H]:
    given = given_stats(rules, event)
    stats = codec.unstructure(obj.stats) | given
    stats = without(stats, event.unset)
    common = common_fields(event)
    if isinstance(event, Reveal) and event.history:
        common["history_reveals"] = obj.history_reveals + 1
    new = evolve(obj, stats=read_fields(stats, type(obj.stats)), **common)
    new = validated(rules, obj, new, frozenset({*given, *common, *event.unset}), trace)
    if new.unrated and given:
        trace.warn(f"{new.name} is still unrated: `{how_to_rate(rules, new, trace.house)}`.")
    if not _succeeds(rules, event, options, trace):
        return obj
    new = with_harm(rules, new, new.harm)
    if obj.status in {"disabled", "destroyed"} and new.status not in {obj.status, "destroyed"}:
        trace.warn(
            f"{new.name} is no longer {obj.status}, though nothing was repaired or paid for."
            " To correct a wrong figure, `amend` the entry that gave it."
        )
    return new


def _succeeds(
    rules: Ruleset[S, H, R], event: Add | Set, options: AttrsInstance | None, trace: Trace[R]
) -> bool:
    """Whether an `add` or a `set` takes effect. Only an attempt, such as crafting, can fail."""
    earlier_steps = len(trace.steps)
    if event.verb is None or rules.attempts[event.verb].succeeds(options, trace):
        return True
    del trace.steps[:earlier_steps]  # they describe stats that the object does not get
    return False
