"""Seeded random inventories: each format reads them back, and damage to one is never a crash."""

import csv
import io
from collections import Counter
from decimal import Decimal
from random import Random

import pytest

from tests.tracker.importers.workbooks import book, ods, ods_row, saved, unzipped, zipped
from tracker import Refusal

NAMES = ["Épée", "Rope, silk", "+1 Awl", "10-foot Pole", "Gold Ring", "Ranger’s Bow", "Box (oak)"]
HOLDERS = ["Zoë", "Odrun", "Pellam Vey"]
COINS = {"cp": 100, "sp": 10, "gp": 1}
HEADERS = [["Item", "NAME"], ["Owner", "carried_by"], ["Qty", "Quantity"], ["Value", "Cost"]]
MARKUP = ["{}", "**{}**", "[[{}]]", "[{}](gear.md)", "[[Gear/7|{}]]"]
QUANTITIES = ["{0} x{1}", "{0} ×{1}", "{1}x {0}", "{0} ({1})"]
JUNK = [
    *"|\n\r\t ,;\"'*_~`[]()<>#-—?.0/\\\0½²٣x×€",
    *(
        "\n\n",
        "\n  - ",
        "\n# ",
        "\n---\n",
        "\n|-|\n",
        "```",
        "<!--",
        "~~",
        "[[",
        "&#0;",
        "&#xD800;",
    ),
    *("Total", " total", " gp", " kg", "1e99", "-1", "1/0", "9" * 30, "1,250", " x0", "Container"),
]
XML_JUNK = [
    "",
    "0",
    "-1",
    "1e999",
    "nan",
    "9" * 12,
    "A0",
    "ZZZZ1",
    "s",
    "e",
    "b",
    "0 kg",
    ";;;",
    "é",
]


def inventory(random):
    """Rows of a name, a holder, a quantity, and an amount with its coin."""
    return [
        (name, random.choice(HOLDERS), random.randint(2, 2000), random.randint(1, 999), coin)
        for name in random.sample(NAMES, random.randint(1, 5))
        for coin in [random.choice(list(COINS))]
    ]


def grid(random, rows):
    """A header and the rows, with the columns in any order."""
    cells = [[random.choice(each) for each in HEADERS]]
    cells += [[name, holder, count, f"{price} {coin}"] for name, holder, count, price, coin in rows]
    order = random.sample(range(4), 4)
    return [[row[column] for column in order] for row in cells]


def delimited(random, rows):
    dialect = {"delimiter": random.choice(",;\t|"), "lineterminator": random.choice(["\n", "\r\n"])}
    top = random.choice([[], [["Our gear"], []]])
    csv.writer(text := io.StringIO(), **dialect).writerows(top + grid(random, rows))
    return text.getvalue()


def markdown_table(random, rows):
    header, *body = (
        "| " + " | ".join(random.choice(MARKUP).format(cell) for cell in row) + " |\n"
        for row in grid(random, rows)
    )
    frame = random.choice(["{}", "---\ntags: [a]\n---\n# Gear\n{}\nThe end.", "```\n{}```"])
    return frame.format("".join([header, "|-|:-:|-|-|\n", *body]))


def markdown_list(random, rows):
    lines = []
    for name, holder, count, price, coin in rows:
        item = random.choice(QUANTITIES).format(random.choice(MARKUP).format(name), count)
        bullet, remark = random.choice(["-", "*", "1."]), random.choice(["", " — a gift (2 gp)"])
        lines += [f"## {holder}", f"{bullet} {item} ({price} {coin}){remark}"]
    return "\n".join(lines)


def xlsx(random, rows):
    workbook = book(Gear=grid(random, rows))
    for row in workbook["Gear"].iter_rows(min_row=2):
        for cell in row:
            price, _, coin = str(cell.value).partition(" ")
            if coin in COINS:
                cell.value, cell.number_format = int(price), f'0 "{coin}"'
    return saved(workbook)


def open_document(random, rows):
    return ods(*(ods_row(*row) for row in grid(random, rows)))


def damaged_text(random, text):
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text))
        text = text[:at] + random.choice(JUNK) + text[at + random.choice([0, 0, 1, 5]) :]
    return text


def damaged_workbook(random, data):
    """With one attribute's value changed, or else one of the archive's bytes."""
    if random.random() < 0.2:
        at = random.randrange(len(data))
        return data[:at] + random.randbytes(1) + data[at + 1 :]
    parts = unzipped(data)
    name = random.choice([n for n in parts if n.endswith(("t1.xml", "content.xml", "styles.xml"))])
    pieces = parts[name].split('"')
    pieces[random.randrange(1, len(pieces), 2)] = random.choice(XML_JUNK)
    return zipped(parts | {name: '"'.join(pieces)})


FORMATS = [delimited, markdown_table, markdown_list, xlsx, open_document]


@pytest.mark.parametrize("write", FORMATS)
def test_an_inventory_is_read_back_from_any_format(importer, write):
    importer.campaign.record("party", *HOLDERS)
    for seed in range(30):
        rows = inventory(random := Random(seed))
        content = write(random, rows)

        assert importer.values(content, "name", "holder", "qty", "value", commas="keep") == [
            (name, holder, str(count), str(Decimal(price) / COINS[coin]))
            for name, holder, count, price, coin in rows
        ], content


@pytest.mark.parametrize("write", FORMATS)
def test_a_damaged_inventory_is_read_or_refused(importer, write):
    importer.campaign.record("party", *HOLDERS)
    outcomes = Counter()
    for seed in range(15):
        random = Random(seed)
        content = write(random, inventory(random))
        damaged = damaged_text if isinstance(content, str) else damaged_workbook
        for _ in range(8):
            try:
                importer.read(damaged(random, content), commas="keep")
                outcomes["read"] += 1
            except Refusal:
                outcomes["refused"] += 1

    assert outcomes["read"] > outcomes["refused"]
