"""Prose that must be heard after a slip, and code that must not be, read as an open file is."""

import pytest

from foreword.prediction.draft import Draft, cursor_at
from foreword.text.markup import Markup, prose

CURSOR = "‸"


def is_prose(text, markup):
    """Whether words are offered at the cursor, which is at the end unless the text marks it."""
    before, _, after = text.partition(CURSOR)
    draft = Draft(before + after, markup)
    cursor = cursor_at(draft, len(before))
    return draft.surroundings(cursor.head, cursor.tail) is not None


SLIPS = {
    Markup.MARKDOWN: [
        *("- a\n  ```\n  code", "1. a\n   - b\n     ~~~\n     code", "> ```\n> code", "- ```\n  a"),
        *("- a\n  ```\n  code\n- b", "1. a\n   ```\ncode\n   ```", "- a\n  ```\n  code\n```"),
        *("1. a\n   ```\ncode\n\nmore\n```", "```\ncode\n    ```", "```\ncode```", "```\ncode\n``"),
        *("```\ncode\n``` And then some", "Run this: ```sh\ncode\n```", "A\n\n    ```"),
        "```py\ndef f():\n    ```\n    a\n    ```\n\n    b\n```",
        *('<svg width="1" />', '<svg\n  width="1"\n/>', "<svg>\n<path/>", '<script src="a"/>'),
        *("<script> tags are not allowed", "<pre>\na\n</PRE >", "- <pre>\n  a", "> <!-- a"),
        *("<!-- a --!>", "<!-- a -- >", "<!-- a ->", "<!-- a —>", "<!-->", '<a\n  href="b"'),
        *("$$\nx", "$$\nx\n$", "$$ x", "So $$\nx\n$$", "$$$", "$$\nx\n\n$$\ny\n$$"),
        *("\\begin{align}\nx", "\\begin{align}\nx\n\\end{align*}", "\\begin{cases}x\\end{case}"),
        *("%% a", "%%timeit", "%% a %", "A\n%%", "{/* a", "{/* a */", "{% highlight c %}\nint"),
        *("{% comment %} a", "{{< highlight c >}}\nint", "import a from 'b'"),
        *("---\na: b", "---\na: b\n--", "---\na: b\n\n# Title", "+++\na = 1", "---", "\n---\n"),
        "-----BEGIN KEY-----\nabc",
        *("```\ncode\n```.", "Title\n~~~~~", '<script\n  src="a"\n/>'),
    ],
    Markup.MDX: ["export const a = {", "<A b={{", "{a", "<A>\n    ```\n    b\n    ```\n</A>"],
    Markup.QUARTO: ["::: {.note}", "- a\n  ```{r}\n  b", "---\ntitle: a"],
    Markup.LATEX: [
        *("$A = \\begin{pmatrix} 1 \\end{pmatrix}$", "\\begin{equation} x \\ee", "\\be x"),
        *("\\begin{equation}\nx\n\\stop", "\\begin{align}x\\end{aling}", "\\begin{tikzcd} a"),
        *("\\newcommand{\\be}{\\begin{equation}}", "\\def\\bc{\\begin{comment}}", "\\[ x", "$$ x"),
        "\\newenvironment{a}\n  {\\begin{verbatim}}\n  {\\stop}",
        *("\\begin{verbatim}5% \\end{verbatim}", "\\begin{Verbatim}\na\n\\end {verbatim}"),
        *("\\begin{lstlisting}\na\n\n\\section{B}", "% \\begin{verbatim}", "\\iffalse a \\else"),
        *("\\verb|\\begin{verbatim}|", "\\begin{theorem}", "\\begin{subequations}"),
        *("\\begin{lstlisting}\na\n\\end{listing}", "\\begin{verbatim}\na\n\\end{verbatim"),
    ],
    Markup.ORG: [
        *("#+begin_src c\nint", "#+begin_example\na\n#+end", "#+begin_comment\n* A", "\\[ x"),
        *("* A\n:PROPERTIES:\n:ID: 1", ":LOGBOOK:\nCLOCK: 1\n:END", "\\begin{equation}\nx"),
    ],
    Markup.ASCIIDOC: [
        *("Title\n-----", "Title\n-----\nText", "[[a]]\nLonger title\n----", "Title\n~~~~~"),
        *("Title\n+++++", "----\na\n-----", "Title\n-----\n----\na\n\nb\n----", "[source]\na"),
    ],
    Markup.RST: [".. code::\n\n   a", "A::", "A ``b", ">>> a", "Title\n~~~~~", ".. a"],
    Markup.TYPST: [
        *("$ x", "$x", "#f(a", "#let a = {", '#f("a)', "A `b", "#emph[a", "In src/*.c", "A ] b"),
        *("#f(a, $ x", "#f(a]", "#if a {", "It is $5", "/* a /* b */ */", "#f(a})"),
    ],
    Markup.HTML: [
        *('<svg width="1" />', "<svg><path/>", '<script src="a" />', "<p><code>a", '<a href="b'),
        *(
            "<pre>a\n<p>",
            "<style>a {}\n</head><body>",
            "<script>a\n</head>",
            "<!-- a ->",
            "<?php a",
        ),
        *("<ul>", "<table><tr>", "<p>a < b", "<nav>a<main>", "<textarea>a</TEXTAREA>"),
        "<script>a</scrpt>",
    ],
    Markup.MAIL: [
        *("To: a@b.c", "Content-Type: multipart/mixed; boundary=a", "diff --git a b\n+c"),
        *("Content-Transfer-Encoding: base64", "> -----BEGIN PGP MESSAGE-----\n> abc"),
    ],
    Markup.COMMIT: ["A\n\n- b\n  ```\n  c", "A\n\ndiff --git is a command"],
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("markup", SLIPS)
def test_no_slip_silences_the_rest_of_a_file(markup, line_end):
    texts = [f"{slip}\n\nThank you for your ".replace("\n", line_end) for slip in SLIPS[markup]]
    assert [text for text in texts if not is_prose(text, markup)] == []
    assert [text for text in texts if "Thank you for your" not in prose(text, markup)] == []


SPOKEN = {
    Markup.MARKDOWN: [
        *(
            "$5 and $10 ",
            "It costs $20 ",
            "$5 - $10 ",
            "$20 / month ",
            "$5 or ‸ $6",
            "$5 a ‸ or $6",
        ),
        *("$HOME is ‸ and $PATH", "$x$ is ‸ and $y$", "A ‸ `b`", "`a` or ‸ `b`", "100%% of "),
        *("![A ‸](b.png)", '<img src="a" alt="A ', '<img alt="A ‸" src="b">', "%% a %% b "),
        *(
            "<Tabs>\n\n    a ",
            "<div>\n    a ",
            "export the ",
            "import taxes from ",
            "---\n\nIt is ",
        ),
        *("- a\n  ```\n  b\n- c ", "<svg /> a ", "> a\n    b ", "<a\n  b='c'\n>\nd "),
        *("$$\nx\n\n", "---\na: b\n\n## ", "```\na\n    ```\nIt is "),
    ],
    Markup.MDX: [
        *("<A>\n    b ", "<A>\n  <B c={{d: 1}}>\n\n      e ", "<A\n  b={() => c}\n>\n  d ", "<>a "),
        *("export const a = 1\n\n", "A {b} c ", "{/* a */} b ", "A\n\n    b ", "We\nimport a "),
        '<Image alt="A ',
    ],
    Markup.QUARTO: ["::: {.note}\n", "A [@b] c ", "A^[b ", "`r a` b ", '![](a){fig-alt="A '],
    Markup.RMARKDOWN: ["```{r}\na\n```\n", "See \\@ref(fig:a) and "],
    Markup.LATEX: [
        *(
            "$A = \\begin{pmatrix} 1 \\end{pmatrix}$ is ",
            "\\[\n\\begin{cases}a\\end{cases}\n\\] so ",
        ),
        *("\\begin{equation} x \\ee where ", "\\begin{equation}\nx\n\\stop\nwhere the "),
        *("\\begin{proof}\nLet x = ", "\\begin{aside}\n", "\\begin{itemize}\n\\item a = b "),
        *("\\begin{theorem}[a=b]\n$x = 1$ is ", "\\begin{tabular}{l}\nk = 1 & a "),
        *(
            "\\begin{align} x \\stop It is a ",
            "\\begin{align}\nx\n\\stop\n\n",
            "\\begin{proverb}\n",
        ),
        *("\\includegraphics[width=1cm,alt={A ", "\\begin{listing}\n\\caption{"),
        "\\begin{align}\nx\n\\section{",
    ],
    Markup.ASCIIDOC: ["image::a.png[A ", "A image:b.png[C ‸]", 'image::a.png[width=1,alt="A '],
    Markup.ORG: ["#+ATTR_HTML: :width 1 :alt A "],
    Markup.RST: [".. image:: a.png\n   :alt: A ", ".. figure:: a.png\n   :alt: A ‸\n   :width: 1"],
    Markup.TYPST: [
        *("= ", "- ", "/ Term: ", "#emph[", "#f(a: [", "#f(\n  a,\n\n  b: [c\n\nd ", "$x$ is "),
        *("#set a(b: 1)\n", "#let a = 1; ", "#a.b(c) d ", "#if a [b] else [c] d ", "@a shows "),
        *("It costs \\$5 and ", "It costs $20 ", "$5 and $10 ", '#image("a", alt: "B ', "C\\# is "),
        *("See http://a.b and ", '#link("http://a")[b ', "$ x $ is ", "#for a in b { c } d "),
    ],
    Markup.HTML: [
        *("<p>", "<p>\n  ", "<p>A <b>c</b> ", "<ul><li>", "<td>", "<title>", "<div>", "<div>\nA "),
        *("<p>a &amp; ", '<img alt="A ', "<p><code>a</code> ", "<p>a <!-- b --> ", "<p>$5 and "),
        *('<p title="a<b">', "<script>a<b</script><p>", "<p>A<br>\n", "<p>a < b "),
    ],
    Markup.MAIL: [
        *("", "Hi Ann,\n\n", "Note: ", "To: a\nSubject: b\n\n", "> a\n\n", "> ", "From now on "),
        *("To: a\n--text follows this line--\n", "To: a\nDear Ann, ", "Hi\n\nTo: "),
        "Content-Transfer-Encoding: quoted-printable\n\nA ",
    ],
}
SILENT = {
    Markup.MARKDOWN: [
        *("$0 < ", "$1 - p + ", "$area = wi‸$", "$area = ", "$speed of ‸$ is", "$2 + ‸$", "$$\n\n"),
        *("# A\n    ", "A\n===\n    ", "***\n    ", ">     ", "> a\n>\n>     ", "- # A\n      "),
        *("```\na\n```\n    ", "-     ", "- > ```\n  > ", "```\n\nIt is a ", "<!--\n\nIt is a "),
        *("%% ", "A %% b ", "%%\na\n\nIt is a ", "%% a\n\nIt is ‸ %%", "{/* ", "export const a = "),
        *("---\n\n", "---\n\ntitle: A ", "\n---\ntitle: A ", "\n\n---\n\na: b\n\nc: It is "),
        *("---\na: |\n  B\n\n  It is a ", "---\na:\n- It is a ", "\\begin{dmath}\n", "<a\n  b "),
        *('<img alt="a" src="', "````\n```\n\nIt is a ", "<pre>\n\nIt is a "),
        *("$2 wi‸$", "$$\nx\n\n‸\n$$", "\\[x = "),
    ],
    Markup.MDX: [
        *("export ", "export const a = {\n\n  b: ", "import a ", "{/* a ", "A {/* b ", "A {b + "),
        *(
            "{/*\na\n\nIt is a ",
            "<A b ",
            "<A b={c > ",
            "<A\n  b={() => c}\n  ",
            "<A>\n     ```\n  ",
        ),
    ],
    Markup.QUARTO: ["```{python}\n#| a: ", "::: {", "A [@", "{{< a ", "[a]{", "![](a){width=1 "],
    Markup.RMARKDOWN: ["```{r a, ", "A `r ", "\\@ref(", "---\noutput: "],
    Markup.LATEX: [
        *(
            f"\\begin{{{name}}}\n"
            for name in ("IEEEeqnarray*", "dmath", "tikzcd", "empheq", "axis")
        ),
        *(f"\\begin{{{name}}}\n" for name in ("NiceMatrix", "forest", "pythoncode", "BVerbatim")),
        *("$A = \\begin{pmatrix} 1 \\end{pmatrix}$ and $b ", "$\\begin{cases}a\\end{cases} + "),
        *(
            "\\begin{mine}\n a = b + ",
            "\\beq\n",
            "\\begin{equation}\nit is the ",
            "\\begin{align}\n\n",
        ),
        *("\\begin{equation}\n\\begin{cases}a\\end{cases} ", "\\begin{verbatim}\n\nIt is a "),
        "\\begin{tikzpicture}\n\nIt is ‸\n\\end{tikzpicture}",
        *("\\begin{align}\\label{a}\nIt is a ", "\\begin{align}\nx\n\n‸\n\\end{align}"),
        *("\\includegraphics[alt={A},", "\\includegraphics[alt={A}]{"),
    ],
    Markup.ORG: ["#+begin_example\n\nIt is ‸\n#+end_example", "\\begin{dmath}\n", "$0 < "],
    Markup.ASCIIDOC: [
        *("Example:\n----\n", "A long line\n----\n", ".Name\n----\n", "-" * 50 + "\n", "image::a"),
        *("image::a.png[A,", "image::a.png[width=", "----\n\nIt is a "),
    ],
    Markup.RST: [".. image:: a.png\n   :width: "],
    Markup.TYPST: [
        *("#", "#f(", "#f(a: [b], ", "#let a = ", "#set a(\n  b: 1,\n\n  ", '#f("a ', "#a.", "$"),
        *("$ x + ", "$ x\n\ny ", "$2 pi ‸$", "// ", "A // b ", "/* a /* b */ ", "`a ", "```\n\n"),
        *("<", "@", "#{\n  ", "#f[#g(", "#show a: b => [c] + ", "#import ", "#f[a $b "),
    ],
    Markup.HTML: [
        *("<", "<a ", '<a href="', '<p class="a ', "<p\n  ", "</", "<script>\n\n", "<style>a { "),
        *(
            "<pre>\n\nIt is a ",
            "<p><code>a ",
            "<!-- ",
            "<!--\n\nIt is a ",
            "<p>&",
            "<p>{{ ",
            "<?php ",
        ),
        *("<head>\n", "<ul>\n  ", "<ul>\n<li>a</li>\n\n", "<table>", "<tr><td>a</td>", "<body>\n"),
        *("<head><style>a</style>\n", "<p>a</p>\n", "<div>\n  ", "<p>ul>", "<pre><code>a</code> "),
    ],
    Markup.MAIL: [
        *("To: ", "From: a\nSubject: It is ", "To: a\n", "To: a,\n ", "Lines: 1\nTo: a\nCc: "),
        *(
            "Content-Transfer-Encoding: base64\n\n",
            "Content-Type: image/png\n\n",
            "@@ -1 +1 @@\n+a ",
        ),
    ],
}


@pytest.mark.parametrize("markup", SPOKEN)
def test_words_are_offered_in_prose(markup):
    assert [text for text in SPOKEN[markup] if not is_prose(text, markup)] == []


@pytest.mark.parametrize("markup", SILENT)
def test_no_word_is_offered_elsewhere(markup):
    assert [text for text in SILENT[markup] if is_prose(text, markup)] == []
