"""The ways out of a refusal that only a terminal has."""

from tracker import NoCampaign, NotACampaign, Occupied, Refusal


def with_terminal_hint(refusal: Refusal) -> Refusal:
    """A refusal whose hint also says how to choose another campaign, where that would help."""
    if not isinstance(refusal, NoCampaign | NotACampaign | Occupied):
        return refusal
    hint = f"{refusal.hint} To name another campaign, use `wreck -c FILE`."
    return Refusal(refusal.error, hint, refusal.code, field=refusal.field)
