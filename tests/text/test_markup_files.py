"""A file's markup and title."""

import pytest

from foreword.text.markup import Markup, is_prose_file, markup_of, title_of


@pytest.mark.parametrize(
    ("name", "language_id", "expected"),
    [
        ("a.b/NOTES.MD", "", Markup.MARKDOWN),
        ("Untitled-1", "markdown", Markup.MARKDOWN),
        ("a.txt", "restructuredtext", Markup.RST),
        ("a.tex", "plaintex", Markup.LATEX),
        ("a.org", "plaintext", Markup.ORG),
        ("a.adoc", "text", Markup.ASCIIDOC),
        ("C:\\repo\\.git\\COMMIT_EDITMSG", "", Markup.COMMIT),
        ("input", "scminput", Markup.COMMIT),
        ("md", "", Markup.PLAIN),
        ("a.csv", "csv", Markup.PLAIN),
    ],
)
def test_markup_of(name, language_id, expected):
    assert markup_of(name, language_id) is expected


def test_prose_files():
    assert all(map(is_prose_file, ["a.md", "A.TXT", "a.rst", "a.tex", "a.org", "a.b.adoc"]))
    assert not any(map(is_prose_file, ["a.py", "txt", "a.md.png", "a.md/b", "COMMIT_EDITMSG"]))


@pytest.mark.parametrize(
    ("markup", "text", "expected"),
    [
        (Markup.MARKDOWN, '\ufeff---\r\ntitle: "A: b"\r\n---\r\n# C', "A: b"),
        (Markup.MARKDOWN, "---\ntitle: >\n  Folded\n---\n", "Folded"),
        (Markup.MARKDOWN, "---\ntitle:\n# no\n---\n```\n# no\n```\n# The *a* `b` #", "The a b"),
        (Markup.MARKDOWN, "# 1. [First](a)", "1. First"),
        (Markup.MARKDOWN, "Title\n===\n", "Title"),
        (Markup.MARKDOWN, "No heading.", None),
        (Markup.RST, ".. _a:\n\n=====\nTitle\n=====\n", "Title"),
        (Markup.LATEX, "% \\title{No}\n\\title{A \\emph{b}\nc}", "A b c"),
        (Markup.ORG, "#+TITLE: Notes\n* One", "Notes"),
        (Markup.ORG, "* TODO One :a:", "One"),
        (Markup.ASCIIDOC, "= Title\n", "Title"),
        (Markup.COMMIT, "Fix it\n\nBody", "Fix it"),
        (Markup.PLAIN, "\nShopping\nMilk.", "Shopping"),
        (Markup.PLAIN, "Dear Ann,\nHello", None),
        (Markup.PLAIN, "", None),
    ],
)
def test_title(markup, text, expected):
    assert title_of(text, markup) == expected
