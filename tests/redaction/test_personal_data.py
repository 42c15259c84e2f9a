import random
import re
from pathlib import Path

import pytest

from foreword.redaction.kinds import KINDS
from foreword.redaction.planning import Redactor

MARKED = re.compile("⟦([^:]*):([^⟧]*)⟧")
LINES = (Path(__file__).parent / "personal.txt").read_text("utf-8").split("\n")
CASES = [
    line.translate(str.maketrans("␤␉", "\n\t")) for line in LINES if line and line[:3] != "## "
]


def redacted(text):
    return Redactor(KINDS).redact(text)


@pytest.mark.parametrize("saved", [{}, {"\n": "\r\n"}, {"\n": "\r"}, {" ": "\u00a0"}])
def test_cases(saved):
    wrong, table = {}, str.maketrans(saved)
    for case in CASES:
        result = re.sub(r" [0-9]+\]", "]", redacted(MARKED.sub(r"\2", case).translate(table)))
        if result.split() != MARKED.sub(r"[\1]", case).split():
            wrong[case] = result
    assert wrong == {}


def test_redacting_the_cases_again_changes_nothing():
    for case in CASES:
        once = redacted(MARKED.sub(r"\2", case))
        assert redacted(once) == once


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("0113 496 0000, 07700 900123, +441134960000", "[phone 1], [phone 2], [phone 1]"),
        ("a@example.org b@example.org A@Example.org", "[email 1] [email 2] [email 1]"),
        ("DOB 3/4/81; born 3 April 1981", "DOB [date of birth 1]; born [date of birth 1]"),
        ("1 Mill Rd, 2 Mill Rd, 1 MILL ROAD", "[address 1], [address 2], [address 1]"),
        ("Mr Tom Reid met Dr Ray. Tom, T. Reid", "Mr [name 1] met Dr [name 2]. [name 1], [name 1]"),
        ("Mr Tom Reid and Mrs Reid", "Mr [name 1] and Mrs [name 2]"),
        ("Mr Tom Reid, Mr Ian Reid, Mr Reid", "Mr [name 1], Mr [name 2], Mr [name 3]"),
        ("Mr [name 1] met Dr Ray", "Mr [name 1] met Dr [name 2]"),
    ],
)
def test_one_value_has_one_placeholder(text, wanted):
    assert redacted(text) == wanted


def test_any_mixture_gives_replacements_in_order():
    chance = random.Random(4)
    words = re.findall(r"\w+|\W", " ".join(MARKED.sub(r"\2", case) for case in CASES))
    for _ in range(500):
        starts = (chance.randrange(len(words)) for _ in range(6))
        text = "".join("".join(words[start : start + chance.randint(1, 9)]) for start in starts)
        redactor, done = Redactor(KINDS), 0
        for one in redactor.plan(redactor.read(text)).replacements:
            assert done <= one.start < one.end <= len(text), text
            done = one.end
