"""Reads a note, in Markdown or plain text: each table that has a name column, and each list."""

from events.errors import BadFile
from tracker.games.kit import AnyGame
from tracker.importers.notes import lists
from tracker.importers.notes.blocks import CodeBlock, ListItem, PipeTable, parse_blocks
from tracker.importers.notes.inline import InlineParser
from tracker.importers.notes.pipe_tables import split_tables
from tracker.importers.plan import ImportOptions, ImportPlan, RowRef
from tracker.importers.tables.columns import HeaderMatcher
from tracker.importers.tables.grid import CellCounter
from tracker.importers.tables.rows import TableReader
from tracker.importers.tables.table import no_name_column
from tracker.inputs.values import quoted

_HEADING_OVER_TABLE = "A table needs a Holder column or --holder, since its heading is no holder"


def read_note(
    source: str, text: str, game: AnyGame, headers: HeaderMatcher, options: ImportOptions
) -> ImportPlan:
    plan = ImportPlan(source, "notes")
    reader, counter, inline = TableReader(plan, game), CellCounter(source), InlineParser()
    blocks = parse_blocks(source, text)
    has_structure = any(isinstance(block, PipeTable | ListItem) for block in blocks)
    list_reader = lists.ListReader(reader, headers, inline, read_paragraphs=not has_structure)
    header_rows = []
    for block in blocks:
        match block:
            case PipeTable():
                list_reader.end_list()
                for table in split_tables(block, headers, inline, counter):
                    header_rows.append(table.header)
                    if table.columns:
                        reader.read(table)
                        heading = list_reader.holder()
                        if heading and not (options.holder or table.has_column("holder")):
                            reader.warn(_HEADING_OVER_TABLE, quoted(heading))
                    else:
                        reason = f"the table headed {table.header.quote()} has no name column"
                        plan.skip(reader.ref(table.header), reason)
            case CodeBlock(line, language):
                list_reader.end_list()
                plan.skip(RowRef(line, f"Line {line}"), f"it begins {quoted(language)} code")
            case _:
                list_reader.add(block)
    list_reader.end_list()
    reader.finish()
    headers.check_chosen(source, header_rows)
    has_only_nameless_tables = header_rows and not any(map(headers.match_row, header_rows))
    if has_only_nameless_tables and not (plan.rows or plan.errors):
        raise no_name_column(source, header_rows)
    if not has_structure:
        _check_plain_lines(plan)
    return plan


def _check_plain_lines(plan: ImportPlan) -> None:
    """Say that bare lines were read as a list. One line alone is more likely a mistake."""
    if len(plan.rows) < 2 and not plan.errors:
        raise BadFile(
            f"{plan.source} lists no object to import: it has no table and no list.",
            'begin each object\'s line with "- ", or give a table a column headed "Item".',
        )
    plan.warnings.append("There is no table or list, so each short line was read as an object.")
