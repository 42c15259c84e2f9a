"""MDX: Markdown with JavaScript's modules, expressions and components, and no indented code."""

from dataclasses import replace

from foreword.text.markup import common, markdown, tags
from foreword.text.markup.blocks import Block
from foreword.text.markup.containers import Containers
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

SYNTAX = replace(
    markdown.SYNTAX,
    extensions=("mdx",),
    language_ids=("mdx", "markdown.mdx"),
    dialect_of=markdown.SYNTAX,
    blocks=Containers(
        Block(r"(?<=\n\n)(?:import|export)[ {*]", markdown.MODULE_CODE_END),
        *markdown.BLOCKS,
        initials="ei",
        indented_code=False,
    ),
    inline=markdown.inline_rules(
        rule("{", rf"(?<!\\){common.braces(6)}", HIDDEN),
        rule("<", "</?>"),
        rule("<", rf"""<[A-Z][\w.]*+ (?![^<>]*?alt="[^"]*+\Z){tags.ATTRIBUTES}\Z""", HIDDEN),
    ),
)
