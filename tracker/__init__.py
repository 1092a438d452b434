"""Wreckage as a library. The names exported here are the whole public API."""

from events.errors import BadUsage, Refusal
from tracker.answers import (
    EXPORT_FORMATS,
    Affected,
    Bill,
    Biography,
    Cause,
    Change,
    Dispute,
    Entry,
    Explanation,
    Exported,
    Imported,
    Mark,
    Object,
    Odds,
    Overview,
    Passage,
    Repair,
    Sheet,
    Step,
    Throw,
    Topic,
    Verdict,
    Written,
    to_json,
)
from tracker.campaign import Campaign
from tracker.commands.spec import Command
from tracker.game import Game
from tracker.inputs.options import Option
from tracker.view import View

__all__ = [
    "EXPORT_FORMATS",
    "Affected",
    "BadUsage",
    "Bill",
    "Biography",
    "Campaign",
    "Cause",
    "Change",
    "Command",
    "Dispute",
    "Entry",
    "Explanation",
    "Exported",
    "Game",
    "Imported",
    "Mark",
    "Object",
    "Odds",
    "Option",
    "Overview",
    "Passage",
    "Refusal",
    "Repair",
    "Sheet",
    "Step",
    "Throw",
    "Topic",
    "Verdict",
    "View",
    "Written",
    "to_json",
]
