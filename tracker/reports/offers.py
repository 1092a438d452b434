"""Which commands to offer on each object, as it is."""

from collections.abc import Container
from itertools import islice

from events import codec
from events.model import Act, RepairEvent, Use
from projections.read_model import ReadModel
from projections.ruleset import AnyObjectState
from tracker.answers.asked import Offer
from tracker.games.kit import AnyGame, as_game

_RECENT_USES = 20
"""A stack of one is known from any other object only by having been used lately."""


def offers(model: ReadModel) -> dict[int, Offer]:
    game = as_game(model.rules_in_force())
    used = {each.object for each in islice(model.entries("newest", types=[Use.type]), _RECENT_USES)}
    return {obj.id: _offer(model, game, obj, used) for obj in model.present()}


def _offer(model: ReadModel, game: AnyGame, obj: AnyObjectState, used: Container[object]) -> Offer:
    """What depends on a stat that is secret is neither usual nor refused."""
    is_rated = obj.has_numbers and not obj.unrated
    is_ruled = bool(obj.quantity) and not obj.unrated
    is_target = is_ruled and obj.status != "destroyed"
    may_swing = is_target and not (is_rated and _is_fixed(game, obj))
    suited = game.shortcuts_for(obj) if is_rated and is_target else ()
    takes = {
        **{name: is_ruled for name, verb in game.verbs.items() if verb.event is Act},
        **{name: name in suited if obj.has_numbers else is_target for name in game.shortcuts},
        **dict.fromkeys(("use", "sell"), obj.quantity > 0),
        "attack": is_target,
        "repair": is_ruled and obj.status != "intact" and not _is_beyond_repair(model, game, obj),
        "override": not obj.unrated,
        "open": may_swing and not obj.opened_by,
        "close": may_swing and bool(obj.opened_by),
        "gain": obj.status == "intact",
        "hide": not obj.hidden,
        "reveal": obj.hidden or obj.secret_stats or obj.appears_as is not None,
    }
    is_stack = obj.quantity > 1 or obj.id in used
    is_door = is_rated and not obj.vital and getattr(obj.stats, "kind", None) != "wall"
    usual = [*["use"] * is_stack, *["open", "close"] * is_door, *suited]
    return Offer(
        usual=[name for name in usual if takes[name]],
        refused=[name for name, is_taken in takes.items() if not is_taken],
    )


def _is_fixed(game: AnyGame, obj: AnyObjectState) -> bool:
    """Whether an object is no barrier, or is broken open."""
    is_broken_open = obj.status == "disabled" and bool(game.condition(obj).passages)
    return is_broken_open or not game.is_barrier(obj)


def _is_beyond_repair(model: ReadModel, game: AnyGame, obj: AnyObjectState) -> bool:
    if obj.status != "destroyed" or not obj.has_numbers:
        return False
    event = RepairEvent(object=obj.id, game=codec.unstructure(game.quote(obj)[0]))
    return model.what_if(event, {obj.id: obj}, model.house()).refusal is not None
