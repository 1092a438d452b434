"""Events that change how many pieces an object has. They are the same in every game."""

from attrs import evolve

from events.errors import Refusal
from events.model import Gain, Sell, Use
from projections.coins import rounded
from projections.ruleset import H, ObjectState, R, S, Trace

MAX_QUANTITY = 1_000_000


def use(obj: ObjectState[S, H], event: Use, trace: Trace[R]) -> ObjectState[S, H]:
    after = _take(obj, event.qty, trace)
    return evolve(after, removed=True) if event.whole and not after.quantity else after


def gain(obj: ObjectState[S, H], event: Gain, trace: Trace[R]) -> ObjectState[S, H]:
    if obj.status != "intact":
        can_be_repaired = obj.quantity and obj.status != "destroyed"
        mend = "repair the stack" if can_be_repaired else "use `override --status intact`"
        raise Refusal(
            f"{obj.name} is {obj.status}, and new pieces would be too.",
            f"{mend} first, or `add` the new pieces under another name.",
        )
    if (quantity := obj.quantity + event.qty) > MAX_QUANTITY:
        raise Refusal(
            f"That would make {quantity:,} of {obj.name}, and a stack holds {MAX_QUANTITY:,}.",
            "`add` the rest as another stack.",
            "limit",
            field="qty",
        )
    trace.result["quantity"] = quantity
    if event.paid is not None:
        trace.result["paid"] = event.paid
    return evolve(obj, quantity=quantity)


def sell(obj: ObjectState[S, H], event: Sell, trace: Trace[R]) -> ObjectState[S, H]:
    if obj.quantity == 0:
        raise none_left(obj)
    pieces, price = event.qty or obj.quantity, event.price
    after = _take(obj, pieces, trace) if event.qty else evolve(obj, removed=True)
    if price is None:
        if obj.value is None:
            raise Refusal(
                f"{obj.name} has no value to sell it at.",
                "give its --price.",
                "missing",
                field="price",
            )
        price = rounded(obj.value * obj.quantity) - rounded(obj.value * (obj.quantity - pieces))
        if obj.status in {"disabled", "destroyed"}:
            cause = f"{obj.name} is {obj.status}, and its value is that of one that works."
            trace.refuse_if_new(cause, "give its --price.")
        elif obj.status != "intact":
            trace.warn(
                f"{obj.name} is {obj.status}, yet fetched its full value; --price sets another."
            )
    trace.result.update(sold=pieces, price=price)
    return after


def none_left(obj: ObjectState[S, H]) -> Refusal:
    return Refusal(f"{obj.name} has run out.", "`gain` more, or `remove` the stack.")


def check_pieces(obj: ObjectState[S, H], pieces: int) -> None:
    """Refuse unless an object has this many pieces."""
    if obj.quantity == 0:
        raise none_left(obj)
    if pieces > obj.quantity:
        raise Refusal(
            f"{obj.name} has only {obj.quantity:,} left, not {pieces:,}.",
            f"name {obj.quantity:,} at most, or `gain` more first.",
        )


def _take(obj: ObjectState[S, H], pieces: int, trace: Trace[R]) -> ObjectState[S, H]:
    check_pieces(obj, pieces)
    trace.result["quantity"] = obj.quantity - pieces
    return evolve(obj, quantity=obj.quantity - pieces)
