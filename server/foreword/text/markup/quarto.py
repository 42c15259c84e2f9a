"""Quarto: Pandoc's Markdown, with code cells, shortcodes and fenced divisions."""

from dataclasses import replace

from foreword.text.markup import markdown

SYNTAX = replace(
    markdown.SYNTAX,
    extensions=("qmd",),
    language_ids=("quarto",),
    dialect_of=markdown.SYNTAX,
    inline=markdown.inline_rules(*markdown.PANDOC),
)
