"""Where a word is prose. Each text ends at the cursor."""

import pytest

from foreword.text.markup import START, Markup, after_marker, before_cursor, read

EVERYWHERE_SILENT = ["See https://", "See http://a.b/c-", "See www.", "Mail ann@", "Mail ann@b."]
SILENT = {
    Markup.MARKDOWN: [
        *("A `", "A `b ", "A ``b ` ", "A `b\nc ", "```", "```\n", "~~~\na\n\nb ", "A\n\n    "),
        *("- A\n  ```\n  ", "A $", "A $x + ", "A $2x + ", "A $\\sin ", "$$\n", "A $$ x ", "A \\("),
        *("[a](", "[a](b ", "[a][", "[a]: ", "A[^", "![a](b/", "[[", "A \\", "A &"),
        *("A <", "A </", "A <a ", '<img src="b ', "<x-y a=1 ", "A <!-- ", "<!--\n\n", "<pre>\n"),
        *("A <code>b ", "A {{ ", "A {% if ", "---\n", "---\ntitle: ", "+++\na = 1\n\n"),
        *("Open notes.", "Open /usr/", "A snake_", "Ask @", "# A `b ", "| a | `b ", "> `a "),
    ],
    Markup.RST: [
        *("A ``", "A ``b c ", "A :func:`", "A :math:`b c ", "A `b <", "A :", ".. ", ".. a "),
        *("A::\n\n   ", ".. code:: c\n\n   a\n\n   ", ".. image:: ", ".. note::\n   :", ">>> "),
    ],
    Markup.LATEX: [
        *("A \\", "A $", "A $b c d ", "$$ ", "\\[ ", "\\(", "\\cite{", "\\cite{a, ", "\\ref{"),
        *("\\begin{", "\\begin{equation}\n", "\\begin{verbatim}\n\n", "\\usepackage[", "A % "),
        *("% ", "\\label{", "\\href{", "\\url{", "\\verb|", "\\texttt{a ", "\\mine{", "\\section["),
    ],
    Markup.ORG: [
        *("#+", "#+begin_src c\n", "#+OPTIONS: ", "# ", ": ", "A =", "A ~b ", "[[", "A \\"),
        *("* A\n:PROPERTIES:\n", "* A :", "A $x + ", "* A ~b "),
    ],
    Markup.ASCIIDOC: [
        *("----\n", "....\n\n", "// ", ":", ":toc: ", "[", "[source,", "A `b ", "A <<", "A {"),
        *("image::", "A link:", "A stem:[b ", "A\n\n "),
    ],
    Markup.COMMIT: ["A\n# ", "A `", "A\n# ---- >8 ----\n\n", "A\n\nSigned-off-by: "],
    Markup.PLAIN: [],
}

EVERYWHERE_SPOKEN = [
    *(("", ""), ("One ", "One "), ("One.\n\n", "One.\n"), ("One of the\n", "One of the ")),
    *(("It's ", "It's "), ("a < b ", "a < b "), ("A (", "A ("), ("A well-", "A well-")),
    *(('He said "', 'He said "'), ("One  ", "One  "), ("Он сказал ", "Он сказал ")),
    *(("and/", "and/"), ("A\r\n\r\nB ", "A\nB "), ("A—", "A—")),
]
SPOKEN = {
    Markup.MARKDOWN: [
        *(("- ", ""), ("A\n## ", "A\n"), ("> ", ""), ("1. [ ] ", ""), ("# A\n", "A\n")),
        *(("A **", "A "), ("A *b* ", "A b "), ("A _b ", "A b "), ("> a\n> ", "a ")),
        *(("A [", "A "), ("A [b ", "A b "), ("A [b](c) ", "A b "), ("![", ""), ("[[a|", "")),
        *(("$5 and ", "$5 and "), ("$5, $6 or ", "$5, $6 or "), ("$HOME is ", "$HOME is ")),
        *(("in $ or ", "in $ or "), ("$5k a ", "$5k a "), ("if x<y then ", "if x<y then ")),
        *(("I <3 ", "I <3 "), ("<p>", ""), ("A <b>c ", "A c "), ("| a | ", "a\n")),
        *(("- A\n\n    ", "A\n"), ("- A\n  ", "A "), ("A `b\n\n", "A `b\n"), ("Q & ", "Q & ")),
        *(("A $x\n\nB ", "A $x\nB "), ("A <!--\n\n", "A <!--\n"), ("```\na\n```\n", "")),
        *(("---\na: b\n---\n", ""), ("A\n\n---\n", "A\n"), ("[Note]: this is ", "Note: this is ")),
    ],
    Markup.RST: [
        *(("- ", ""), ("A\n===\n", "A\n"), (".. note:: ", ""), (".. note::\n\n   ", "")),
        *(("A::\n\n   b\n\n", "A:\n"), ("See `the ", "See the "), ("A\n\n   ", "A\n")),
        ("Note: ", "Note: "),
    ],
    Markup.LATEX: [
        *(("A \\emph{", "A "), ("\\section{", ""), ("\\section*{A ", "A "), ("\\item ", "")),
        *(("\\caption{A \\emph{b ", "A b "), ("\\$5 and ", "$5 and "), ("5\\% of ", "5% of ")),
        *(("\\section{A}\n", "A\n"), ("\\begin{quote}\n", ""), ("A\n% b\n", "A ")),
        *(("A $b\n\n", "A $b\n"), ("\\href{a}{", ""), ("A ``", "A “"), ("\\mine{a ", "a ")),
    ],
    Markup.ORG: [
        *(("* ", ""), ("** TODO ", ""), ("#+title: ", ""), ("[[a][", ""), ("A /b ", "A b ")),
        *(("a = b ", "a = b "), ("~5 or ", "~5 or "), ("$5 and ", "$5 and ")),
    ],
    Markup.ASCIIDOC: [
        *(("== ", ""), ("** ", ""), ("NOTE: ", ""), ("http://a.b[", ""), ("<<a,", "")),
        *(("* A\n  ", "A "), ("C++ or ", "C++ or "), (".", ""), ("Afootnote:[", "A ")),
    ],
    Markup.COMMIT: [("Fix #1 ", "Fix #1 "), ("A\n\n- ", "A\n"), ("fix: ", "fix: ")],
    Markup.PLAIN: [("A title\n", "A title\n"), ("One.\n", "One.\n"), ("A `b ", "A `b ")],
}


@pytest.mark.parametrize("markup", Markup)
def test_silent(markup):
    texts = EVERYWHERE_SILENT + SILENT.get(markup, [])
    assert [text for text in texts if before_cursor(text, markup, START) is not None] == []


@pytest.mark.parametrize("markup", Markup)
def test_spoken(markup):
    cases = EVERYWHERE_SPOKEN + SPOKEN.get(markup, [])
    found = [(text, before_cursor(text, markup, START), expected) for text, expected in cases]
    assert [case for case in found if case[1] != case[2]] == []


@pytest.mark.parametrize(
    ("above", "text", "expected"),
    [
        ("```\n\n", "a ", None),
        ("```\n\n", "```\na ", "a "),
        ("- a\n\n", "    b ", "b "),
        ("a\n\n", "    b ", None),
        ("a\n\n", "---\nb: ", "b: "),
    ],
)
def test_the_state_stands_for_the_lines_above(above, text, expected):
    _, state = read(above, Markup.MARKDOWN)
    assert before_cursor(text, Markup.MARKDOWN, state) == expected


@pytest.mark.parametrize(
    ("markup", "markers", "others"),
    [
        (Markup.MARKDOWN, ["", "\t", "- ", "  12. ", "> > * [x] "], ["- a ", "-a", "## ", "**"]),
        (Markup.PLAIN, ["• ", "1) "], ["1984 ", "A "]),
        (Markup.RST, ["#. ", "(a) "], ["I "]),
        (Markup.LATEX, ["  \\item "], ["\\item A "]),
        (Markup.ORG, ["** ", "- [ ] "], ["* A "]),
        (Markup.ASCIIDOC, ["** ", ".. "], ["== "]),
    ],
)
def test_after_marker(markup, markers, others):
    assert [line for line in markers + others if after_marker(line, markup)] == markers
