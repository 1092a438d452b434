"""Reads a note, in Markdown or plain text: each table that has a name column, and each list."""

from collections import defaultdict
from itertools import zip_longest

from events.errors import BadFile
from tracker.importers.grid import CellCounter, cell_text
from tracker.importers.headers import Headers
from tracker.importers.headings import LOOSE
from tracker.importers.notes.blocks import Heading, Line, parse_blocks
from tracker.importers.notes.inline import InlineParser
from tracker.importers.notes.lists import ListReader
from tracker.importers.notes.pipe_tables import split_tables
from tracker.importers.plan import FURTHER_WORDS, Plan, Row
from tracker.importers.tables import ask_for_column, read_table


def read_note(plan: Plan, headers: Headers, text: str) -> None:
    plan.format = "notes"
    blocks, comments = parse_blocks(plan.source, text)
    counter, inline = CellCounter(plan.source), InlineParser()
    titles = [each for each in blocks if isinstance(each, Heading) and each.level == 1]
    plan.title = inline.parse(titles[0].text).text if len(titles) == 1 else None
    is_bare = not any(
        isinstance(each, dict) or (isinstance(each, Line) and each.kind == "item")
        for each in blocks
    )
    lists, nameless = ListReader(plan, headers, inline, is_bare=is_bare), list[str]()
    has_parts = not is_bare or any(isinstance(each, Line) and each.is_first for each in blocks[1:])
    for block, below in zip_longest(blocks, blocks[1:]):
        match block:
            case Line(number, _, language, "code"):
                plan.skip("beginning a block of code", str(number), language)
            case Heading(level, words):
                lists.start_section(level, inline.parse(words).text)
            case Line():
                lists.add(block, below if has_parts else None)
            case _:
                for table in split_tables(block, headers, inline, counter):
                    if not read_table(plan, headers, table._replace(headings=lists.headings)):
                        kind = "heading a table with no name column (--column can name one)"
                        plan.skip(kind, table.row_id(table.header), table.header.first)
                        nameless += map(cell_text, table.header.cells.values())
                lists.end_list()
    lists.finish()
    _add_comments(plan, comments)
    if nameless and not (plan.tables or any(row.is_list_item for row in plan.rows)):
        plan.columns |= dict.fromkeys(nameless)
        ask_for_column(plan, "name", nameless)
    if is_bare and not plan.questions and sum(LOOSE not in row.headings for row in plan.rows) < 2:
        raise BadFile(
            f"{plan.source} lists no object to import: it has no table and no list.",
            'begin each object\'s line with "- ", or give a table a column headed "Item".',
        )
    if is_bare:
        plan.notices.append("There is no table or list, so each line was read as an object.")


def _add_comments(plan: Plan, comments: list[Line]) -> None:
    """A comment is for the GM's note of its line's rows or, if it is indented, of those above."""
    by_line = defaultdict[int, list[Row]](list)
    for row in plan.rows:
        by_line[int(row.id.partition(".")[0])].append(row)
    for number, _, text, kind, _ in comments:
        rows = by_line[number] or (by_line[number - 1] if kind == "detail" else [])
        for row in rows:
            row.cells.append((FURTHER_WORDS, text))
        if not rows:
            plan.skip("with a comment on no object", str(number), text)
