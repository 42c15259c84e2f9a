"""What each markup's mask keeps. In the expected prose, ¤ stands for hidden text."""

import pytest

from foreword.text.markup import Markup, prose
from foreword.text.tokens import HIDDEN

FULL_LINE = "This line is about as long as the lines that a text editor wraps in London"

CASES = {
    Markup.MARKDOWN: [
        ("One\ntwo  \n  three\\\nfour\n \n\nFive", "One two three four|Five"),
        ("# Title #\nText\n## C# notes {#id}\n#tag here", "Title|Text|C# notes|#tag here"),
        ("Title\n=====\nText\n\nOther\n--\nText\n\n* * *\nEnd", "Title|Text|Other|Text|End"),
        (
            "List:\n- one\n  more\n- [x] two\n   1. three\n\n10) four",
            "List:|one more|two|three|four",
        ),
        ("Said:\n> one\n> two\n>\n> > - three", "Said:|one two|three"),
        ("> [!NOTE]\n> Take care", "Take care"),
        ("A **b** *c*, _d_ __e__ ***f*** ~~g~~ ==h== (*i*).", "A b c, d e f g h (i)."),
        ("2 * 3, snake_case, f*ck, a == b", "2 * 3, snake_case, f*ck, a == b"),
        ("See [the *docs*](http://a.b/c_(d) 'T') and [this][ref].", "See the docs and this."),
        ("[![Build](a.svg)](b) ![A cat](cat.png)", "Build A cat"),
        ('Text\n\n[ref]: http://a.b "Title"\n[b]: <c>', "Text"),
        ("Fact[^1].\n\n[^1]: A note\n\n    goes on.", "Fact.|A note|goes on."),
        ("See [[Some page]] and [[target|its text]].", "See Some page and its text."),
        ("Run `a *b*` or ``c ` d`` or `e\nf`.", "Run ¤ or ¤ or ¤."),
        ("A ` tick\n\nand ` another", "A ` tick|and ` another"),
        ("At https://a.b/c?d=e, <http://f.g>, www.h.org or i.j@k.org.", "At ¤, ¤, ¤ or ¤."),
        ("Let $x^2$ be $$y$$ or \\(z\\), for $5 or $6.", "Let ¤ be ¤ or ¤, for $5 or $6."),
        ("From $5-$10 (US$ 3)", "From $5-$10 (US$ 3)"),
        ("A %% no %% b {/* no */}\n%%\nno\n\nno\n%%\nC", "A b|C"),
        ("A\n$$\nx\n\n- y\n$$\nB", "A|B"),
        ("A\n```py\ncode\n\n~~~\n```\nB", "A|B"),
        ("A\n````\n```\ncode\n```\n````\nB\n~~~\ncode", "A|B"),
        ("- A\n  ```\n  code\n  ```\n- B", "A|B"),
        ("> ```\n> code\n\nB", "B"),
        ("```a``` is code", "¤ is code"),
        ("A\n\n    code\n\n\tcode\nB\n    wraps", "A|B wraps"),
        ("1. A\n\n    B\n\n        code\n\nC\n\n    code", "A|B|C"),
        ("- A\n  - B\n\n      C", "A|B|C"),
        ('!!! note "Hi"\n\n    Text', "Text"),
        ("| A | B |\n|---|:-:|\n| c `x|y` | d |", "A|B|c ¤|d"),
        ("A | B\n--- | ---\nc | d\ne | f", "A|B|c|d|e|f"),
        ('<p class="a>b">One <b>two</b></p><p>a < b > c</p>', "One two|a < b > c"),
        ("A <!-- no --> b\n<!--\nno\n\nno -->\nC <code>d</code>", "A b|C ¤"),
        ("<script>\nvar a\n\nvar b\n</script>\nA", "A"),
        ("A {{ b }} c {% d %}\n{% highlight c %}\nint\n{% endhighlight %}\nE", "A c|E"),
        ("Q&amp;A \\& caf&eacute; \\#1", "Q&A & café #1"),
        ("---\ntitle: T\n\ntags: [a]\n---\nText\n\n---\nnot: front", "Text|not: front"),
        ('+++\ntitle = "T"\n+++\nText', "Text"),
        ("---\nJust a rule above.", "Just a rule above."),
        ("**Жирный** и _курсив_, [ссылка](http://а.рф)", "Жирный и курсив, ссылка"),
    ],
    Markup.MDX: [
        ("import A from 'a'\nexport const b = {\n\n  c: 1,\n}\n\nText", "Text"),
        (
            "<Tabs>\n  <Tab a={{b: 1}}>\n\n    One {c} two {/* no */}\n  </Tab>\n</Tabs>",
            "One ¤ two",
        ),
        ('<Card\n  icon={<Icon />}\n  on={() => go("a")}\n>\n  Text\n</Card>', "Text"),
    ],
    Markup.QUARTO: [
        ("::: {.callout-note}\nAs [@lee, p. 3] and @fig-a show.\n:::", "As ¤ and ¤ show."),
        ("```{python}\n#| echo: false\na\n```\n# Part {-}\nA^[Note] {{< var b >}}", "Part|A Note"),
        ('![A cat](a.png){#fig-a width=50% fig-alt="It sleeps"}', "A cat It sleeps"),
    ],
    Markup.RMARKDOWN: [
        (
            "```{r a, echo=FALSE}\nb\n```\nIt is `r c`: see \\@ref(d).\n\n\\newpage",
            "It is ¤: see ¤.",
        ),
    ],
    Markup.TYPST: [
        ('#import "a.typ": *\n#set text(\n  size: 1pt,\n)\n= Title <a>\nOne\ntwo', "Title|One two"),
        ("A *b* _c_ `d` $e$ @f:g #h.i(1) j~k \\#1 // no\n/* no */", "A b c ¤ ¤ ¤ ¤ j k #1"),
        ("A #emph[b [c]] #text(red)[d]#footnote[e]", "A b [c] d e"),
        ('#figure(image("a", alt: "A cat"), caption: [It sleeps])', "¤|A cat|It sleeps"),
        ("- one\n+ two\n/ Term: its sense\n\n#proof[A][B]", "one|two|Term: its sense|A|B"),
        ("#let f(x) = {\n  let y = 1\n\n  [Text]\n}\n```c\n]\n\n```", "Text|¤"),
    ],
    Markup.HTML: [
        ("<!doctype html><head><title>A</title><style>b {}</style></head><p>C\nd<br>e", "A|C d|e"),
        ('<p class="a>b" on="c<d">A <em>b</em>, <code>c</code><!-- no --></p>', "A b, ¤"),
        ("<p>Caf&eacute;&nbsp;&amp; it&#8217;s &lt;b&gt;", "Café & it’s <b>"),
        ('<nav><a href="/">Home</a></nav><pre>a\n\nb</pre><img alt="A cat" src=c>', "A cat"),
        ('<p>A <a href="b" link</a> c', "A link c"),
    ],
    Markup.RST: [
        ("=====\nTitle\n=====\nOne\ntwo\n\nHi\n--\n", "Title|One two|Hi"),
        ("- one\n  more\n#. two\n\n:Author: Ann Lee", "one more|two|Ann Lee"),
        ("A *b* **c** ``d *e*`` :func:`f` :py:mod:`g` `h`", "A b c ¤ ¤ ¤ ¤"),
        ("See `the docs <http://a.b>`_, `this`__, that_ [1]_.", "See the docs, this, that."),
        ("See :ref:`the guide <guide>` and :term:`word`.", "See the guide and word."),
        ("Like so::\n\n    code\n\n    code\n\nDone", "Like so:|Done"),
        ("- Item::\n\n    code\n\n  More", "Item:|More"),
        (".. code-block:: py\n   :linenos:\n\n   code\n\nDone", "Done"),
        (".. note:: Take\n   care.\n\n   .. math::\n\n      x\n\n   More", "Take care.|More"),
        (".. figure:: a.png\n   :width: 3\n\n   A caption", "A caption"),
        (".. a comment\n   goes on\n\n.. _label:\n\n.. |a| image:: b\n\nText", "Text"),
        (".. [1] A note\n\n>>> 1 + 1\n2\n\nUse |name| here", "A note|Use ¤ here"),
        ("+---+---+\n| a | b |\n+===+===+", "a|b"),
        ("... and so on", "... and so on"),
    ],
    Markup.LATEX: [
        (
            "\\documentclass[a4]{article}\n\\usepackage{x}\n\\newcommand{\\a}[1]{b c}\n"
            "\\begin{document}\n\\section{One}\\label{s}\nTwo\nthree\n\\end{document}",
            "One|Two three",
        ),
        ("A \\emph{b \\textbf{c}} {\\it d} \\mine{e f} \\mine{g}", "A b c d e f ¤"),
        ("A % no\n% no\nb, 5\\% of \\$6 \\& c", "A b, 5% of $6 & c"),
        ("See~\\cite[p.~3]{a} and \\ref{b}, \\url{c%20d} \\href{e}{f}.", "See ¤ and ¤, ¤ f."),
        ("Let $x$, $$y$$, \\(z\\), \\[w\\] and \\verb|$%| be", "Let ¤, ¤, ¤, ¤ and ¤ be"),
        ("A \\begin{align*}x\n\ny\\end{align*} b", "A|b"),
        ("\\begin{itemize}\n\\item One\n\\item[Two] three\n\\end{itemize}", "One|Two three"),
        ("\\begin{tabular}{ll}\na & b \\\\ \\hline\nc & d\n\\end{tabular}", "a|b|c|d"),
        ("``Caf\\'e'' na\\\"{i}ve \\LaTeX{} is\\ldots", "“Café” naïve LaTeX is…"),
        ("If $A = \\begin{pmatrix} 1 \\end{pmatrix}$ then $b$ is", "If ¤ then ¤ is"),
        ("Fact\\footnote{A note.}", "Fact A note."),
    ],
    Markup.ORG: [
        ("#+TITLE: Notes\n#+OPTIONS: toc:nil\n# no\nOne\ntwo", "Notes|One two"),
        (
            "** TODO [#A] Call :work:\nDEADLINE: <2020-01-01>\n:PROPERTIES:\n:ID: 1\n:END:\nA",
            "Call|A",
        ),
        ("A *b* /c d/ _e_ +f+ =g h= ~i~ and/or x = y, ~5", "A b c d e f ¤ ¤ and/or x = y, ~5"),
        ("[[http://a.b][the docs]] [[file:c]] on <2020-01-01 Wed>[fn:1]", "the docs ¤ on ¤"),
        ("A\n#+begin_src sh\nls\n\nls\n#+END_SRC\n: out\n#+begin_quote\nB\n#+end_quote", "A|B"),
        ("- [ ] one\n- two\n| a | b |\n|---+---|", "one|two|a|b"),
    ],
    Markup.ASCIIDOC: [
        ("= Title\n:toc: left\n\n== Part\nOne\n// no\ntwo +\nthree", "Title|Part|One two three"),
        (".Caption\n[source,c]\n----\nint\n\nint\n----\nA\n////\nno\n////", "Caption|A"),
        ("[source]\ncode\n\n literal\n\n====\nNOTE: Take care\n====", "Take care"),
        ("* one\n** two\n. three\n\nTerm:: its sense", "one|two|three|Term|its sense"),
        ("A *b* _c_ #d# `e` +f+ {g} stem:[h] C++", "A b c d ¤ ¤ ¤ ¤ C++"),
        ("https://a.b[The docs^], <<id,this>>, <<id>>\n\nimage::a.png[]", "The docs, this, ¤"),
        ("Title\n-----\nText\n\nimage::a.png[A cat,300]", "Title|Text|A cat"),
        ('[cols="1,1"]\n|===\n|a |b\n|===', "a|b"),
    ],
    Markup.COMMIT: [
        ("Fix `a`\n\nOne\ntwo\n\n- three\n\n    four\n# no\n", "Fix ¤|One two|three|four"),
        ("Fix\n\n    code\n\nSigned-off-by: A <a@b.c>\nFollow-up: soon", "Fix|Follow-up: soon"),
        ("Fix\n# ------------------------ >8 ------------------------\n\n+added", "Fix"),
    ],
    Markup.PLAIN: [
        ("One sentence.\nAnother one.\nA title\nText", "One sentence.|Another one.|A title|Text"),
        (f"{FULL_LINE}\nBridge.", f"{FULL_LINE} Bridge."),
        (f"{FULL_LINE}\n{FULL_LINE}.\nMore.\nNew.", f"{FULL_LINE} {FULL_LINE}. More.|New."),
        (f"{FULL_LINE} {FULL_LINE}\nNext", f"{FULL_LINE} {FULL_LINE}|Next"),
        (f"{FULL_LINE[:35]}\nrow of the\nTimes", f"{FULL_LINE[:35].strip()} row of the Times"),
        ("milk\nbrown eggs\ntea", "milk|brown eggs|tea"),
        ("Dear Ann,\nThanks.", "Dear Ann,|Thanks."),
        (f"{FULL_LINE}\n- one\n2. two\n> three", f"{FULL_LINE}|one|two|three"),
        ("It _is_ *so*: see http://a.b/c (or a@b.c).", "It is so: see ¤ (or ¤)."),
        ("# 1 <b> $x$ [a](b)", "# 1 <b> $x$ [a](b)"),
    ],
}
EXAMPLES = [(markup, *case) for markup, cases in CASES.items() for case in cases]


@pytest.mark.parametrize(("markup", "text", "expected"), EXAMPLES)
def test_prose(markup, text, expected):
    paragraphs = prose(text, markup).replace(HIDDEN, "¤").splitlines()
    assert "|".join(" ".join(paragraph.split()) for paragraph in paragraphs) == expected


@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n"])
def test_line_ends_and_byte_order_marks_make_no_difference(line_end):
    for markup, text, _ in EXAMPLES:
        assert prose("\ufeff" + text.replace("\n", line_end), markup) == prose(text, markup)
