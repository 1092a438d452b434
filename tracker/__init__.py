"""Wreckage as a library. The names exported here are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

from events.errors import BadUsage, NoCampaign, NotACampaign, Occupied, OtherCampaign, Refusal
from projections.coins import format_money
from projections.listing import qualified_name
from tracker.answers import to_json
from tracker.answers.written import (
    Affected,
    Bar,
    Change,
    Entry,
    Member,
    Object,
    Outcome,
    Passage,
    PassedOver,
    Ship,
    ShipChange,
    Step,
    Threshold,
    Written,
)
from tracker.campaign import Campaign
from tracker.commands.spec import Command
from tracker.inputs.decoding import decode_text
from tracker.inputs.file_faults import FaultyFile
from tracker.inputs.files import is_history
from tracker.inputs.options import Option
from tracker.inputs.values import counted, escape_controls, format_number, listed
from tracker.inputs.words import last_word, quote, split_line
from tracker.request import Actor, LocalPath, Request

if TYPE_CHECKING:
    from tracker.answers.asked import (
        EXPORT_FORMATS,
        Backup,
        Balance,
        Batch,
        Bill,
        Biography,
        Cause,
        Checked,
        Correction,
        Dispute,
        Explanation,
        Exported,
        Ledger,
        LedgerLine,
        Mark,
        Merged,
        MergedEntry,
        News,
        Odds,
        Offer,
        Origin,
        Overview,
        Proposal,
        Purse,
        Recap,
        Repair,
        Restored,
        Ruling,
        Sheet,
        Suggestion,
        Telling,
        Throw,
        Topic,
        Verdict,
    )
    from tracker.answers.imports import (
        Imported,
        ImportPlan,
        ImportQuestion,
        ImportRow,
        UnreadCell,
    )
    from tracker.exporters.discord import discord_lines, discord_messages
    from tracker.game import Game
    from tracker.html import html_part, html_templates
    from tracker.reports.grouping import ObjectGroup, group_objects
    from tracker.shelf import Shelf, Shelved
    from tracker.view import View
    from tracker.watcher import Watcher
else:

    def __getattr__(name: str) -> object:
        """Import on first use what a writing command does not need, to keep start-up short."""
        for module in (
            "reports.grouping",
            "answers.asked",
            "answers.imports",
            "game",
            "view",
            "watcher",
            "html",
            "shelf",
            "exporters.discord",
        ):
            if name in __all__ and hasattr(found := import_module(f"tracker.{module}"), name):
                return getattr(found, name)
        raise AttributeError(name)


__all__ = [
    "EXPORT_FORMATS",
    "Actor",
    "Affected",
    "Backup",
    "BadUsage",
    "Balance",
    "Bar",
    "Batch",
    "Bill",
    "Biography",
    "Campaign",
    "Cause",
    "Change",
    "Checked",
    "Command",
    "Correction",
    "Dispute",
    "Entry",
    "Explanation",
    "Exported",
    "FaultyFile",
    "Game",
    "ImportPlan",
    "ImportQuestion",
    "ImportRow",
    "Imported",
    "Ledger",
    "LedgerLine",
    "LocalPath",
    "Mark",
    "Member",
    "Merged",
    "MergedEntry",
    "News",
    "NoCampaign",
    "NotACampaign",
    "Object",
    "ObjectGroup",
    "Occupied",
    "Odds",
    "Offer",
    "Option",
    "Origin",
    "OtherCampaign",
    "Outcome",
    "Overview",
    "Passage",
    "PassedOver",
    "Proposal",
    "Purse",
    "Recap",
    "Refusal",
    "Repair",
    "Request",
    "Restored",
    "Ruling",
    "Sheet",
    "Shelf",
    "Shelved",
    "Ship",
    "ShipChange",
    "Step",
    "Suggestion",
    "Telling",
    "Threshold",
    "Throw",
    "Topic",
    "UnreadCell",
    "Verdict",
    "View",
    "Watcher",
    "Written",
    "counted",
    "decode_text",
    "discord_lines",
    "discord_messages",
    "escape_controls",
    "format_money",
    "format_number",
    "group_objects",
    "html_part",
    "html_templates",
    "is_history",
    "last_word",
    "listed",
    "qualified_name",
    "quote",
    "split_line",
    "to_json",
]
