"""A file is read as Unicode or in the encoding that is given, and never by a guess."""

import io

import pytest

from tests.file_games import game_file
from tracker.inputs.files import read_game_file

FRENCH = ["Épée longue", "Bâton", "Flèche d’argent", "Bouclier léger"]


def sheet(names):
    return "Item,Weight\n" + "".join(f"{name},2\n" for name in names)


def names_of(imported):
    return [each["name"] for each in imported.read]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("name", ["Sword", "Меч", "€5 £3 Lamp", "Ørn", "剣"])
def test_a_unicode_file_is_read_without_a_warning_however_short(importer, name, encoding):
    imported = importer(sheet([name]).encode(encoding))

    assert (names_of(imported), imported.warnings) == ([name], [])


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Меч", "cp1251"), ("Épée", "cp1252"), ("Łuk", "cp1250"), ("長剣", "shift-jis")],
)
def test_any_other_is_refused_until_it_is_named(importer, name, encoding, ending):
    data = sheet(["Rope", name]).replace("\n", ending).encode(encoding)

    assert "line 3: This is not UTF-8" in importer.refused(data)
    imported = importer(data, encoding=encoding)
    assert (names_of(imported), imported.warnings) == (["Rope", name], [])


def test_a_charset_named_in_a_cell_does_not_change_how_utf8_is_read(importer):
    imported = importer('Item,Weight,Notes\nCafé table,2,<meta charset="windows-1252">\n')

    assert (names_of(imported), imported.warnings) == (["Café table"], [])


@pytest.mark.parametrize(
    ("encoding", "cause"),
    [
        ("utf-8", "line 2: This is not UTF-8"),
        ("klingon", '"klingon" is not an encoding'),
        ("base64", '"base64" is not an encoding'),
    ],
)
def test_a_wrong_encoding_is_refused(importer, encoding, cause):
    assert cause in importer.refused(sheet(FRENCH).encode("cp1252"), encoding=encoding)


def test_a_game_file_may_be_copied_from_a_chat():
    text = game_file()
    pasted = "```toml\n" + text.replace(" = ", "\xa0= ") + "\n```\n"

    assert read_game_file(io.BytesIO(pasted.encode())).strip() == text.strip()
