import random
from itertools import pairwise

import pytest

from foreword.postcodes.codes import INWARD_LETTERS, TOWNS
from foreword.postcodes.context import words
from foreword.postcodes.redaction import Plan, apply, merge, plan, plans_over, redact
from foreword.postcodes.report import locate, name_look_alikes

CODES = words("N1 B2 M1 SW1A de14 AB10 GIR FIQQ 9GU 2nd 2ND 8GB 1ab 0AA 1ZZ N19GU DE14AB ab101ab")
WORDS = words("laptop floor Flat London postcode commit to the MacBook Road XK 220 😀 \ud83d é")
PIECES = sorted(CODES) * 2 + sorted(WORDS)
GAPS = [*"      -_+/.,#*`\n\t\u00a0", "", "\r\n", "\n> ", "%20", "**", "&nbsp;", "\\n", "<b>"]


def jumbles(count):
    chance = random.Random(1)
    for _ in range(count):
        pieces = chance.choices(PIECES, k=chance.randint(2, 9))
        yield "".join(piece + chance.choice(GAPS) for piece in pieces)


@pytest.mark.parametrize("form", ["{} {}", "{}{}", "{}-{}", "{}\n{}", "{}%20{}", "{}\u202f{}"])
@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_every_district_in_every_form(form, case):
    chance = random.Random(2)
    text, wanted = [], []
    for outward in TOWNS:
        inward = chance.choice("0123456789") + "".join(chance.choices(INWARD_LETTERS, k=2))
        text.append(f"It went to {form.format(case(outward), case(inward))} last week.")
        wanted.append(f"It went to {case(outward)} last week.")
    assert redact("\n".join(text)).split("\n") == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("At WC1E 7HX, or wc1e7hx.", "At [postcode], or [postcode]."),
        ("**N1** 9GU", "**[postcode]**"),
        ('"Leeds\\tN1 9GU"', '"Leeds\\t[postcode]"'),
        ("?q=London%2CE1%204NS", "?q=London%2C[postcode]"),
        ("N1 9GU M1 8GB laptop", "[postcode] M1 8GB laptop"),
    ],
)
def test_full_style(text, wanted):
    assert redact(text, "full") == wanted


def test_an_outward_code_does_not_join_what_follows():
    assert redact("N1 9GU 2AB") == "N1: 2AB"


@pytest.mark.parametrize("style", ["outward", "full"])
def test_redacting_twice_changes_nothing_more(style):
    for text in jumbles(5000):
        once = redact(text, style)
        assert redact(once, style) == once, text


def test_edits_are_in_order_and_apart():
    for text in jumbles(3000):
        assert all(first.end <= second.start for first, second in pairwise(plan(text).edits))


def test_the_parts_of_a_plan_add_up_and_merge():
    text = "".join(jumbles(1500))
    whole, merged = Plan(), []
    for part in plans_over(text, "outward", 0, len(text)):
        whole.extend(part)
        merged += merge(text, part.edits)
    assert whole == plan(text)
    assert len(merged) < len(whole.edits)
    assert apply(text, merged) == redact(text)


@pytest.mark.parametrize("padding", range(65_525, 65_540))
def test_a_postcode_is_found_across_blocks(padding):
    assert redact("ж" * padding + " N1 9GU N1 9GUX").lstrip("ж") == " N1 N1 9GUX"


@pytest.mark.parametrize(
    ("start", "end", "wanted"),
    [(0, 1, "N1 E1 4NS"), (5, 7, "N1 E1 4NS"), (6, 7, "N1 9GU E1 4NS"), (5, 8, "N1 E1")],
)
def test_a_stretch_takes_in_the_postcodes_that_it_touches(start, end, wanted):
    text = "N1 9GU E1 4NS"
    edits = [edit for part in plans_over(text, "outward", start, end) for edit in part.edits]
    assert apply(text, edits) == wanted


def test_places_follow_every_kind_of_line_end():
    text = "\ufeffa\r\nbb\rc\fc\ndd"
    offsets = [1, 4, 5, 9, 12]
    assert list(locate(text, offsets)) == [(1, 1), (2, 1), (2, 2), (3, 3), (4, 2)]


def test_look_alikes_are_named_by_their_lines_after_redaction():
    text = "N1\n9GU\n#de14ab #de14ab\n\nM1 8GB laptop\n"
    found = plan(text)
    assert name_look_alikes(text, found.look_alikes, found.wraps) == "3 look-alikes on lines 2, 4"
    assert name_look_alikes(text, found.look_alikes, most=1) == "3 look-alikes on line 3 and later"
