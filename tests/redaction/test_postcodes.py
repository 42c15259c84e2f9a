import random
from itertools import pairwise

import pytest

from foreword.redaction.detectors.postcodes.context import words
from foreword.redaction.detectors.postcodes.directory import INWARD_LETTERS, TOWNS, is_listed
from foreword.redaction.detectors.postcodes.measures import MEASURES
from foreword.redaction.findings import apply, apply_in_blocks, merge
from foreword.redaction.planning import Redactor, redact
from foreword.redaction.report import locate, remains

CODES = words("N1 B2 M1 SW1A de14 AB10 GIR FIQQ 9GU 2nd 2ND 8GB 1ab 0AA 1ZZ N19GU DE14AB ab101ab")
WORDS = words("laptop floor Flat London postcode commit to the MacBook Road XK 220 😀 \ud83d é")
PIECES = sorted(CODES) * 2 + sorted(WORDS)
GAPS = [*"      -_+/.,#*`\n\t\u00a0", "", "\r\n", "\n> ", "%20", "**", "&nbsp;", "\\n", " <b>"]


def plan(text, within=None):
    redactor = Redactor()
    return redactor.plan(redactor.read(text), within)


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
        if inward in MEASURES and not is_listed(outward, inward):
            continue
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
        # Nothing is put between two cells, so an outward code may come to stand beside an inward.
        if not any(finding.kept for one in (text, once) for finding in plan(one).redacted):
            assert redact(once, style) == once, text


def test_replacements_are_in_order_and_apart_and_merge():
    for text in jumbles(3000):
        replacements = plan(text).replacements
        assert all(first.end <= second.start for first, second in pairwise(replacements))
        assert not replacements or apply(text, [merge(text, replacements)]) == redact(text)


def test_a_long_text_comes_out_the_same_in_blocks():
    text = "".join(jumbles(8000))
    blocks = list(apply_in_blocks(text, plan(text).replacements))
    assert len(blocks) > 2
    assert "".join(blocks) == redact(text)


@pytest.mark.parametrize(
    ("postcode", "wanted"),
    [
        ("S1 2GB", True),
        ("ab10 1ab", True),
        ("ZE3 9JZ", True),
        ("M1 8GB", False),
        ("QQ1 1AA", False),
    ],
)
def test_the_list_of_postcodes(postcode, wanted):
    assert is_listed(*postcode.split()) is wanted


@pytest.mark.parametrize("padding", range(65_525, 65_540))
def test_a_postcode_is_found_across_blocks(padding):
    assert redact("ж" * padding + " N1 9GU N1 9GUX").lstrip("ж") == " N1 N1 9GUX"


@pytest.mark.parametrize(
    ("start", "end", "wanted"),
    [(0, 1, "N1 E1 4NS"), (5, 7, "N1 E1 4NS"), (6, 7, "N1 9GU E1 4NS"), (5, 8, "N1 E1")],
)
def test_a_stretch_takes_in_the_postcodes_that_it_touches(start, end, wanted):
    text = "N1 9GU E1 4NS"
    assert apply(text, plan(text, [(start, end)]).replacements) == wanted


def test_places_follow_every_kind_of_line_end():
    text = "\ufeffa\r\nbb\rc\fc\ndd"
    offsets = [1, 4, 5, 9, 12]
    assert list(locate(text, offsets)) == [(1, 1), (2, 1), (2, 2), (3, 3), (4, 2)]


def test_look_alikes_are_named_by_their_lines_after_redaction():
    text = "N1\n9GU\n#de14ab #de14ab\n\nM1 8GB laptop\n"
    assert remains(text, plan(text), is_applied=True) == ["left 3 look-alikes on lines 2, 4"]
    assert remains(text, plan(text), False, most=1) == ["left 3 look-alikes on line 3 and later"]


@pytest.mark.parametrize("text", ["Tee,S1,2GB,10", "a,b,LS6\n1AN,c,d", "Leeds LS6 1AO"])
def test_what_cutting_could_damage_is_left_and_named(text):
    assert redact(text) == text
    assert remains(text, plan(text), is_applied=True) == ["left 1 possible postcode on line 1"]
