"""xlsx and ods: what only a workbook can hold."""

import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tracker.importers.spreadsheet import workbook_scan

HEADER = ["Item", "Owner", "Weight", "Cost"]
LAMP = ["Lamp", "Zoë", 1.125, 0.1 + 0.2]
READ = {"name": "Lamp", "holder": "Zoë", "value": "0.3", "weight": "1.125 lb"}


def book(**sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return workbook


def saved(workbook):
    workbook.save(out := io.BytesIO())
    return out.getvalue()


def zipped(parts):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Gear">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


def ods_row(*cells, times=1):
    """With the blanks to the sheet's edge that LibreOffice writes."""
    xml = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{each}</text:p></table:table-cell>'
        if isinstance(each, str)
        else f'<table:table-cell office:value-type="float" office:value="{each}"/>'
        for each in cells
    )
    blanks = '<table:table-cell table:number-columns-repeated="1020"/>'
    return f'<table:table-row table:number-rows-repeated="{times}">{xml}{blanks}</table:table-row>'


def test_a_workbooks_numbers_are_taken_as_it_shows_them(importer):
    rows = [["Our gear"], [], [None, *HEADER, "Hidden"], [None, *LAMP, False]]
    assert importer.read(saved(book(Gear=rows))) == [READ]


def test_an_ods_file_gives_the_same(importer):
    assert importer.read(ods(ods_row(*HEADER), ods_row(*LAMP), ods_row(times=1_048_000))) == [READ]


def test_the_first_sheet_in_view_with_a_header_is_read_and_the_others_are_named(importer):
    other = [HEADER, ["Other", None, 1]]
    workbook = book(Cover=[["Name"], ["Our party"]], Old=other, Gear=[HEADER, LAMP], Shop=other)
    workbook["Old"].sheet_state = "hidden"

    imported = importer(saved(workbook))

    assert imported.read == [READ]
    assert imported.skipped == [
        f'Sheet "{name}": only the sheet "Gear" was read' for name in ("Cover", "Old", "Shop")
    ]


def test_a_holder_merged_down_a_column_holds_each_row(importer):
    workbook = book(Gear=[HEADER, LAMP, ["Rope", None, 10], ["Cart", None, 90]])
    workbook["Gear"].merge_cells("B2:B3")

    assert [each.get("holder") for each in importer.read(saved(workbook))] == ["Zoë", "Zoë", None]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (date(2026, 10, 15), "made a date"),
        ("#DIV/0!", "formula fails with #DIV/0!"),
        ("=C3*2", "never worked out"),
    ],
)
def test_a_bad_cell_is_refused_only_in_a_column_that_is_read(importer, cell, cause):
    def under(header):
        return saved(book(Gear=[[*HEADER, header], [], [*LAMP, cell]]))

    assert importer.read(under("Remarks")) == [READ]
    error = importer.refused(under("Armor"))
    assert "Row 3, Armor" in error
    assert cause in error


def test_a_row_of_formulas_that_names_nothing_is_skipped(importer):
    imported = importer(saved(book(Gear=[HEADER, LAMP, [None, None, "=SUM(C2)", "#N/A"]])))
    assert imported.skipped == ['Row 3: "=SUM(C2)" names no object']


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_loaded(importer):
    workbook = book(Gear=[HEADER, LAMP])
    workbook["Gear"]["XFD1048576"] = "x"

    assert "row 1,048,576 and column XFD" in importer.refused(saved(workbook))
    assert "too large to read" in importer.refused(ods(ods_row(*LAMP, times=1_000_000)))


def test_a_workbook_that_unpacks_to_too_much_is_refused(importer, monkeypatch):
    monkeypatch.setattr(workbook_scan, "MAX_UNPACKED", 1_000_000)
    assert "unpacks to over 1 MB" in importer.refused(zipped({"xl/workbook.xml": " " * 1_000_001}))


def test_a_broken_archive_is_refused(importer):
    assert "damaged or cut short" in importer.refused(saved(book(Gear=[HEADER, LAMP]))[:2000])
    assert "damaged or cut short" in importer.refused(zipped({"xl/workbook.xml": "<oops"}))
    assert "not an xlsx or ods" in importer.refused(zipped({"word/document.xml": "<a/>"}))
