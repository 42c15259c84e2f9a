"""The tokeniser and the masks on random and on repetitive text."""

import random
import re
import time

import pytest

from foreword.text.markup import (
    START,
    Markup,
    after_marker,
    before_cursor,
    prose,
    read,
    title_of,
)
from foreword.text.tokens import tokenize

FRAGMENTS = [
    *"[](){}<>*_`$|\\~=+-#:.%&@/!\"' \t\r\x00\x0c\u2028\ud800\u0301я1a",
    *("\n", "\n\n", "\n \n", "\n    ", "\n  ", "\n- ", "\n1. ", "\n> ", "\n# ", "\n* ", "\n| "),
    *("\n```", "\n~~~", "\n---\n", "\n----\n", "\n$$", "\n.. ", "\n.. note:: ", "::\n", "\n>>> "),
    *("<!--", "-->", "<a ", "<pre>", "</pre>", "<code>", "{{", "{%", "](", "[[", "[^", "``", "<<"),
    *("\\begin{math}", "\\end{math}", "\\cite{", "\\emph{", "\\section{", "\\x{", "\\[", "\\verb|"),
    *("\n#+begin_src", "\n#+end_src", "\n:PROPERTIES:", "\n[source]", "link:", "stem:[", ":a:`"),
    *("http://", "www.", "password: ", "password is ", "\n-----BEGIN KEY-----", "title: "),
    *("\n\n---\n", "\n+++\n", "\n%%", "%%", "{/*", "*/}", "\nexport const ", "<Tab>", "\n</Tab>"),
    *(
        "\n  ```",
        "\n> ```",
        "```\n",
        "\n-\n",
        "\n===",
        "\n<div>",
        "<ul>",
        "<svg ",
        "<script>",
        "/>",
    ),
    *("\\begin{x}", "\\begin{verbatim}", "\\end{verbatim}", "\\ee", "\\def", "\n\\be", ' alt="'),
    *("#f(", "#f[", "#let ", "#if ", "/*", "*/", "//", "$ ", "\n= ", "image:", "\nimage::", "&a"),
    *("To: a\n", "Content-Type: multipart/mixed; boundary=b\n", "\n--b\n", "\n--b--\n", "=\n"),
    *("Content-Transfer-Encoding: base64\n", "Content-Transfer-Encoding: quoted-printable\n"),
    *("Content-Type: text/html\n", "QSBi", "=D1", "\ndiff --git a b", "\n\nIt is over. "),
    *("word ", "the", "Two words. ", " =a", " /a", " $a", "a-", "a.", "aB"),
]


def random_texts(count):
    chance = random.Random(1)
    for _ in range(count):
        some = [*chance.sample(FRAGMENTS, 8), "\n\n", "word "]
        yield "".join(chance.choices(some, k=chance.randrange(30)))


@pytest.mark.parametrize("markup", Markup)
def test_pieces_cut_after_blank_lines_read_as_the_whole_does(markup):
    for text in random_texts(1500):
        state, found = START, ""
        for piece in re.split(r"(?<=\n\n)|(?<=\n \n)", text):
            more, state = read(piece, markup, state)
            found += more
        assert (found, state) == read(text, markup), text


@pytest.mark.parametrize("markup", Markup)
def test_any_text_can_be_read(markup):
    for text in random_texts(500):
        assert all(tokenize(text))
        assert all(line.strip() for line in prose(text, markup).split("\n")[:-1])
        assert "\n\n" not in (before_cursor(text, markup, START) or "")
        assert title_of(text, markup) != ""


@pytest.mark.parametrize("markup", Markup)
def test_ordinary_prose_has_one_state(markup):
    texts = ["One.\n\n", "- a\n\nTwo\nlines.\n\n", "A `b $c [d\n\n", "```\na\n```\n\nB\n\n"]
    assert len({read(text, markup)[1] for text in texts}) == 1


@pytest.mark.parametrize("markup", Markup)
def test_repetitive_text_does_not_hang(markup):
    """Linear work on these takes hundredths of a second, and quadratic work many seconds."""
    fragments = ["[", "](", "*", "`a`` ", "$", " ", "<a ", "{{", "\\x{", "\n", "a", "- ", ":"]
    for fragment in [*fragments, "> ", "#f(", '<a b="', "\n- ```", "\\begin{align}\\x\nIt is "]:
        text = fragment * (60_000 // len(fragment))
        began = time.process_time()
        tokenize(prose(text + "x", markup))
        before_cursor(text, markup, START)
        after_marker(text + "x", markup)
        assert time.process_time() - began < 3, fragment


@pytest.mark.parametrize(
    ("markup", "opening", "fragment"),
    [
        (Markup.LATEX, "\\includegraphics[", "alt={a},"),
        (Markup.QUARTO, "{", ' fig-alt="a"'),
        (Markup.HTML, "<a", ' alt="b"'),
        (Markup.TYPST, "#f(", '"\\'),
        (Markup.TYPST, "#f($", "a\\$"),
        (Markup.MARKDOWN, "- a", "\n\n  ```\n  ```"),
    ],
)
def test_repetitive_text_after_an_unclosed_mark_does_not_hang(markup, opening, fragment):
    began = time.process_time()
    prose(opening + fragment * (200_000 // len(fragment)), markup)
    assert time.process_time() - began < 3
