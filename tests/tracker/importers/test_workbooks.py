"""xlsx and ods: what only a workbook can hold."""

from datetime import date

import pytest

from tests.tracker.importers.workbooks import book, ods, ods_row, saved, unzipped, zipped
from tracker.importers.spreadsheet import archive

HEADER = ["Item", "Owner", "Weight", "Cost"]
LAMP = ["Lamp", "Zoë", 1.125, 0.1 + 0.2]
READ = {"name": "Lamp", "holder": "Zoë", "value": "0.3", "weight": "1.125 lb"}


def test_a_workbooks_numbers_are_taken_as_it_shows_them(importer):
    rows = [["Our gear"], [], [None, *HEADER, "Hidden"], [None, *LAMP, False]]
    assert importer.read(saved(book(Gear=rows))) == [READ]


def test_an_ods_file_gives_the_same(importer):
    assert importer.read(ods(ods_row(*HEADER), ods_row(*LAMP), ods_row(times=1_048_000))) == [READ]


def test_a_holder_merged_down_a_column_holds_each_row(importer):
    workbook = book(Gear=[HEADER, LAMP, ["Rope", None, 10], ["Cart", None, 90]])
    workbook["Gear"].merge_cells("B2:B3")

    assert [each.get("holder") for each in importer.read(saved(workbook))] == ["Zoë", "Zoë", None]


def test_so_does_one_in_an_ods_file(importer):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    owner = cell.format("Zoë")
    lamp = ods_row(*LAMP).replace(owner, owner.replace(" ", ' table:number-rows-spanned="2" '))
    rope = ods_row("Rope", "", 10).replace(cell.format(""), "<table:covered-table-cell/>")

    read = importer.read(ods(ods_row(*HEADER), lamp, rope, ods_row("Cart", "", 90)))

    assert [each.get("holder") for each in read] == ["Zoë", "Zoë", None]


def test_a_row_of_formulas_that_names_nothing_is_skipped(importer):
    imported = importer(saved(book(Gear=[HEADER, LAMP, [None, None, "=SUM(C2)", "#N/A"]])))
    assert imported.skipped == ['1 row with no name that can be read: "=SUM(C2)" (row 3)']


def formatted(column, number, code):
    workbook = book(Gear=[["Item", column], ["Anvil", number]])
    workbook["Gear"]["B2"].number_format = code
    return saved(workbook)


@pytest.mark.parametrize(
    ("column", "number", "code", "read"),
    [
        ("Weight", 0.45359237, '0.0 "kg"', "1 lb"),
        ("Weight (kg)", 8, r"0\ \o\z", "0.5 lb"),
        ("Weight", 1250, "#,##0.00_);[Red](#,##0.00)", "1250 lb"),
        ("Value", 5, '0" sp"', "0.5"),
        ("Value", 5, 'General" cp"', "0.05"),
        ("Value", 5, "#,##0 [$PP]", "50"),
        ("Value", 5, '_("$"* #,##0.00_)', "5"),
    ],
)
def test_a_unit_in_a_number_format_is_read(importer, column, number, code, read):
    option = column.split()[0].lower()
    assert importer.values(formatted(column, number, code), option) == [(read,)]


@pytest.mark.parametrize(
    ("column", "code", "cause"),
    [
        ("Weight", '0 "stone"', 'unknown unit "stone"'),
        ("Weight", "0%", 'unknown unit "%"'),
        ("Value", '0" gp "0" sp"', "shows it as something else"),
        ("Weight", '0.0," kg"', "shows it as something else"),
        ("Weight", '[<16]0" oz";0" lb"', "shows it as something else"),
    ],
)
def test_a_number_format_that_cannot_be_read_is_unread(importer, column, code, cause):
    assert cause in importer.unread(formatted(column, 25, code))


def test_a_unit_that_an_ods_file_shows_is_read(importer):
    shown = 'office:value="5"><text:p>5 sp</text:p></table:table-cell>'
    row = ods_row("Cup", 5).replace('office:value="5"/>', shown)

    assert importer.values(ods(ods_row("Item", "Value"), row), "value") == [("0.5",)]


def test_one_long_text_that_many_cells_share_is_refused_before_it_is_copied(importer):
    parts = unzipped(saved(book(Gear=[HEADER])))
    row = "<row>" + '<c t="s"><v>0</v></c>' * 20 + "</row>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'x' * 32_000}</t></si></sst>"
    parts["xl/worksheets/sheet1.xml"] = (
        f"<worksheet><sheetData>{row * 10_000}</sheetData></worksheet>"
    )

    assert "over 5,000,000 characters in its cells" in importer.refused(zipped(parts))


def test_stray_cells_in_many_sheets_are_counted_together(importer):
    workbook = book(**{f"Sheet {n}": [["Item"], ["Rope"]] for n in range(40)})
    for sheet in workbook:
        sheet["A999999"] = "x"

    assert "span over 2,000,000 cells. One reaches row 999,999" in importer.refused(saved(workbook))


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(importer):
    workbook = book(Gear=[HEADER, LAMP])
    workbook["Gear"]["XFD1048576"] = "x"

    assert "row 1,048,576 and column XFD" in importer.refused(saved(workbook))
    assert "too large to read" in importer.refused(ods(ods_row(*LAMP, times=1_000_000)))


def test_a_workbook_that_unpacks_to_too_much_is_refused(importer, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED", 1_000_000)
    assert "over 1 MB when" in importer.refused(zipped({"xl/workbook.xml": " " * 1_000_001}))


def test_a_broken_archive_is_refused(importer):
    assert "damaged or cut short" in importer.refused(saved(book(Gear=[HEADER, LAMP]))[:2000])
    assert "damaged or cut short" in importer.refused(zipped({"xl/workbook.xml": "<oops"}))
    assert "not an xlsx or ods" in importer.refused(zipped({"word/document.xml": "<a/>"}))


def test_several_sheets_are_headings_and_are_asked_about(importer):
    other = [HEADER, ["Other", None, 1]]
    workbook = book(Cover=[["Name"], ["Our party"]], Old=other, Gear=[HEADER, LAMP], Shop=other)
    workbook["Old"].sheet_state = "hidden"
    assert '"Gear" and "Shop" may not be gear' in importer.refused(saved(workbook))

    imported = importer(saved(workbook), skip="Shop")

    assert imported.read == [READ | {"tag": "Gear"}]
    assert [each.split('"')[1] for each in imported.skipped] == ["Cover", "Old", "Shop"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (date(2026, 10, 15), "made a date"),
        ("#DIV/0!", "formula fails with #DIV/0!"),
        ("=C3*2", "never worked out"),
    ],
)
def test_a_bad_cell_is_unread(importer, cell, cause):
    assert cause in importer.unread(saved(book(Gear=[[*HEADER, "Armor"], [], [*LAMP, cell]])))
