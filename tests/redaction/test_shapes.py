"""Whatever the cells hold, a table keeps its rows and columns, and JSON its structure."""

import csv
import io
import json
import random

import pytest

from foreword.redaction.kinds import KINDS
from foreword.redaction.planning import Redactor

SECRETS = ("N1 9GU", "ls6 1an", "S1 2GB", "At E1 4NS, Ann")
VALUES = (
    *SECRETS,
    *"LS1 SW19 B12 S1 LS6 WC1E 1AN 2ND 2nd 3RD 2XL 2GB 4AP OAD iPhone 10 Tee".split(),
    *("", "Leeds LS6", "1AN Leeds", "12", "Mill Lane", "Flat 2, 14 Mill Lane", "Mr", "Mr Lee"),
    *("Ann Lee", "Lee, Ann", "020", "7946 0000", "07700 900123", "ann@example.org", "March 3"),
    *("1980", "3/4/1980", "9434765919", "DOB", "Name", "Dear", "é", "[LS6]", "<b>", "&amp;"),
)
AWKWARD = ('5" nail', "LS6\n1AN", "a;b", "a\tb", "x\\", "Hi\nann@example.org", '"LS6" "1AN"')
HEADERS = ("name", "postcode", "address", "dob", "phone", "item", "size", "NHS number", "")
MODES = pytest.mark.parametrize(
    ("kinds", "style"), [(["postcode"], "outward"), (["postcode"], "full"), (KINDS, "outward")]
)


def tables(values):
    chance = random.Random(5)
    for _ in range(250):
        width = chance.randint(2, 5)
        header = [chance.choices(HEADERS, k=width)] * chance.randint(0, 1)
        yield header + [chance.choices(values, k=width) for _ in range(chance.randint(2, 5))]


def assert_same_shape(rows, before, text):
    assert [len(row) for row in rows] == [len(row) for row in before], text
    assert not {cell.strip() for row in rows for cell in row} & set(SECRETS), text


@MODES
@pytest.mark.parametrize(
    ("delimiter", "extension", "line_end"),
    [
        (",", "csv", "\r\n"),
        (",", "", "\n"),
        (";", "", "\r\n"),
        ("\t", "tsv", "\n"),
        ("\t", "", "\n"),
    ],
)
def test_delimited(delimiter, extension, line_end, kinds, style):
    for rows in tables(VALUES + AWKWARD):
        file = io.StringIO(newline="")
        csv.writer(file, delimiter=delimiter, lineterminator=line_end).writerows(rows)
        result = Redactor(kinds, style).redact(file.getvalue(), extension)
        after = list(csv.reader(io.StringIO(result, newline=""), delimiter=delimiter))
        assert_same_shape(after, rows, file.getvalue())


@MODES
@pytest.mark.parametrize(("edge", "bar"), [("|", "|"), ("|", " | "), ("", " | ")])
def test_markdown(edge, bar, kinds, style):
    for rows in tables(VALUES):
        rows.insert(1, ["---"] * len(rows[0]))
        text = "Notes\n\n" + "\n".join(edge + bar.join(row) + edge for row in rows)
        before, after = (
            [line.split("|") for line in one.split("\n")]
            for one in (text, Redactor(kinds, style).redact(text, "md"))
        )
        assert_same_shape(after, before, text)


@MODES
@pytest.mark.parametrize(("extension", "indent"), [("json", None), ("", None), ("", 2)])
def test_json(extension, indent, kinds, style):
    for rows in tables((*VALUES, *AWKWARD, 9434765919, 7700900123, -4111111111111111, 1.5, None)):
        records = [dict(zip(HEADERS, row, strict=False)) for row in rows]
        text = json.dumps([rows, records], indent=indent)
        lists, objects = json.loads(Redactor(kinds, style).redact(text, extension))
        assert_same_shape([list(map(str, row)) for row in lists], rows, text)
        assert [list(one) for one in objects] == [list(one) for one in records], text
