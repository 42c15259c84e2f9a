"""R Markdown: Pandoc's Markdown, with knitr's chunks and bookdown's references."""

from dataclasses import replace

from foreword.text.markup import markdown
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

SYNTAX = replace(
    markdown.SYNTAX,
    extensions=("rmd",),
    language_ids=("rmd", "rmarkdown"),
    dialect_of=markdown.SYNTAX,
    inline=markdown.inline_rules(
        rule("ref", r"\\@ref\([^()\n]*+(?:\)|\Z)|\(ref:[\w-]*+(?:\)|\Z)", HIDDEN),
        *markdown.PANDOC,
    ),
)
