"""Requests that work on the campaign as a whole, or on its files. Only the GM may make them."""

import io
from typing import TYPE_CHECKING, Any, BinaryIO, ClassVar

from attrs import evolve, frozen

from events.errors import BadUsage
from tracker.answers import asked
from tracker.commands.spec import Kind
from tracker.inputs.import_options import ImportOptions
from tracker.inputs.options import option
from tracker.inputs.value_types import FILE, LABEL, WHOLE, choice
from tracker.questions.base import Question
from tracker.request import Request

if TYPE_CHECKING:
    from tracker.campaign import Campaign


@frozen(kw_only=True)
class Upkeep(Question):
    kind: ClassVar[Kind] = "upkeep"

    @property
    def is_repeatable(self) -> bool:
        """Whether doing it twice is as doing it once, so that a key has nothing to prevent."""
        return False

    def answer_request(self, campaign: "Campaign", request: Request, /) -> object:
        if request.key is not None and not self.is_repeatable:
            cause = f"`{request.name}` cannot keep a key, so sending it twice would do it twice."
            raise BadUsage(cause, "send it without a key.")
        if request.based_on is not None:
            with campaign.snapshot(based_on=request.based_on):
                pass
        return self.answer(campaign)


@frozen(kw_only=True)
class ExportRequest(Upkeep):
    """Write the campaign's history, to keep or to hand round.

    FORMAT is jsonl (the backup that `import` reads), markdown (a chronicle), html (the chronicle
    as one page, with a slider that rewinds the damage), csv (for spreadsheets), obsidian (a folder
    of notes, which -o names), discord (a recap to paste), foundry (a journal for Foundry VTT) or
    inventory (the objects as they stand, as a CSV that `import` reads).
    """

    example = "export html -o chronicle.html"

    format: str = option(
        "What to write.", choice(*asked.EXPORT_FORMATS), argument=True, required=True
    )
    output: str | BinaryIO | None = option("Where to write it, if not in the answer.", FILE)
    session: int | None = option("Only this game session.", WHOLE)
    players: bool = option("Only what players know. The default, but for jsonl.", default=False)
    gm: bool = option("The GM's edition, with every secret.", default=False)
    force: bool = option("Replace what is at --output, unless it is a backup.", default=False)

    @property
    def is_repeatable(self) -> bool:
        return not isinstance(self.output, str)

    def answer(self, campaign: "Campaign") -> asked.Exported:
        if self.players and self.gm:
            raise BadUsage("--players and --gm do not go together.", "give one of them.")
        is_for_gm = self.gm or self.given.get("players") is False
        text = io.BytesIO()
        exported = campaign.export(
            self.format,
            text if self.output is None else self.output,
            session=self.session,
            players=self.players if self.players or is_for_gm else None,
            force=self.force,
        )
        return evolve(exported, text=text.getvalue().decode()) if self.output is None else exported


@frozen(kw_only=True, slots=False)
class ImportRequest(ImportOptions, Upkeep):
    """Bring in a party's note, a spreadsheet, a character or a history.

    A Markdown note or a spreadsheet (CSV, TSV, xlsx or ods) adds a stack for each row; its columns
    are the options of `add`. A character from Foundry VTT, Pathbuilder 2e or D&D Beyond adds its
    gear. What could mean two things is asked, and what cannot be read goes into the GM's note. A
    jsonl history starts a new campaign. All of the file lands or none of it, and one `undo` takes
    it back.
    """

    example = "import gear.csv --dry-run"

    file: str | BinaryIO = option(
        "What to read; - is standard input.", FILE, argument=True, required=True
    )
    plan: bool = option("Show the rows and the questions, and write nothing.", default=False)

    def answer(self, campaign: "Campaign") -> object:
        return self.answer_request(campaign, Request("import"))

    def answer_request(self, campaign: "Campaign", request: Request, /) -> object:
        given: dict[str, Any] = {n: v for n, v in self.given.items() if n not in {"file", "plan"}}
        if self.plan:
            with campaign.snapshot(based_on=request.based_on):
                return campaign.plan_import(self.file, **given)
        return campaign.import_file(
            self.file, key=request.key, based_on=request.based_on, seed=request.seed, **given
        )


@frozen(kw_only=True)
class BackupRequest(Upkeep):
    """Make a verified copy of the campaign. It is safe during play.

    Without PATH the copy is dated, and beside the campaign. Nothing is overwritten. A campaign on
    PostgreSQL is copied to a file too, by default in this folder.
    """

    example = "backup"

    path: str | None = option("A new file, or a folder for a dated one.", FILE, argument=True)

    def answer(self, campaign: "Campaign") -> asked.Backup:
        return campaign.backup(self.path)


@frozen(kw_only=True)
class RestoreRequest(Upkeep):
    """Put a backup in the campaign's place, and set the old file aside.

    It is verified first. On PostgreSQL nothing is replaced: name a schema that is new or empty.
    """

    example = "restore campaign.wreck.2026-03-14.bak"

    backup: str | BinaryIO = option(
        "A copy of a campaign, or a jsonl history.", FILE, argument=True, required=True
    )

    def answer(self, campaign: "Campaign") -> asked.Restored:
        return campaign.restore(self.backup)


@frozen(kw_only=True)
class MergeRequest(Upkeep):
    """Bring in the entries that only another copy of this campaign has.

    They go after ours, with new numbers, and one `undo` cancels them all.
    """

    example = "merge laptop.wreck --dry-run"

    other: str | BinaryIO = option(
        "A campaign's path or URL, or a jsonl history. It is only read.",
        FILE,
        argument=True,
        required=True,
    )
    dry_run: bool = option("Show what would happen, and write nothing.", default=False)
    expect: int | None = option("Refuse unless this is the last entry.", WHOLE)

    @property
    def is_repeatable(self) -> bool:
        return self.dry_run

    def answer(self, campaign: "Campaign") -> asked.Merged:
        return campaign.merge(self.other, dry_run=self.dry_run, expect=self.expect)


@frozen(kw_only=True)
class VerifyRequest(Upkeep):
    """Check that no entry was altered, lost or moved, and that the tables match the log."""

    example = "verify"

    head: str | None = option(
        "A head hash from earlier, which the log must still hold.", evolve(LABEL, metavar="HASH")
    )

    is_repeatable: ClassVar[bool] = True

    def answer(self, campaign: "Campaign") -> asked.Verdict:
        return campaign.verify(self.head)


@frozen(kw_only=True)
class RebuildRequest(Upkeep):
    """Drop the projection tables, and make them again from the log."""

    example = "rebuild"

    is_repeatable: ClassVar[bool] = True

    def answer(self, campaign: "Campaign") -> asked.Overview:
        return campaign.rebuild()
