import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foreword.lsp.documents import Document
from lsp_session import position_after

ENCODINGS = ["utf-8", "utf-16", "utf-32"]
texts = st.lists(st.sampled_from([*"ab я\r\n\f\u2028\x85😀\ud800", "\r\n"]), max_size=12).map(
    "".join
)
places = st.tuples(st.integers(0, 5), st.integers(0, 14))


def reference_offset(text, line, character, encoding):
    """The last offset, not inside a CRLF, whose position is not past the one asked for."""
    inside_crlf = {match.end() for match in re.finditer("\r(?=\n)", text)}
    return max(
        offset
        for offset in set(range(len(text) + 1)) - inside_crlf
        if ((p := position_after(text[:offset], encoding)).line, p.character) <= (line, character)
    )


@pytest.mark.parametrize("encoding", ENCODINGS)
@settings(max_examples=200)
@given(texts, st.lists(st.tuples(places, places, texts), max_size=6))
def test_edits_match_a_plain_string(encoding, text, edits):
    document = Document("untitled:a", text, encoding=encoding)
    for one, other, new in edits:
        start, end = sorted(reference_offset(text, *place, encoding) for place in (one, other))
        assert document.replace((one, other), new) == (start, end, new)
        text = text[:start] + new + text[end:]
        assert (document.text, document.length) == (text, len(text))


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(texts)
def test_positions_of_offsets(encoding, text):
    offsets = [n for n in range(len(text) + 1) if text[max(n - 1, 0) : n + 1] != "\r\n"]
    found = list(Document("untitled:a", text, encoding=encoding).positions(offsets))
    assert found == [position_after(text[:n], encoding) for n in offsets]


def test_a_change_without_a_range_replaces_everything():
    document = Document("untitled:a", "one\ntwo\n")
    assert document.replace(None, "three") == (0, 8, "three")
    assert document.text == "three"


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///a%20b/100%25%23/%D1%8F.md", "/a b/100%#/я.md"),
        ("file:///C%3A/notes/a.md", "c:/notes/a.md"),
        ("untitled:Untitled-1", None),
        ("file://", None),
    ],
)
def test_paths(uri, path):
    found = Document(uri, "").path
    assert (found and found.as_posix()) == path
