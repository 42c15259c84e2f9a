"""Org."""

import re

from foreword.text.markup import common, maths
from foreword.text.markup.blocks import KEY, SENTENCE, Block, Blocks, or_else
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import Rule, rule
from foreword.text.tokens import HIDDEN

_HEADING = r"\*++ ++(?:(?:TODO|DONE|NEXT|WAITING|CANCELLED) ++)?(?:\[#\w\] ++)?"
_NEXT_HEADING = r"\n(?=\*++ )"
_BLOCK_END = r"\n[ \t]*+#\+(?i:end).*+"
_DRAWER_END = r"\n[ \t]*+:(?i:end):?"


def _verbatim(mark: str) -> Rule:
    opening = rf"{mark}(?<![^\s(\"'{{\[-]{mark})(?![\s=~>])"
    closed = rf"(?:(?!{opening}|(?<! ){mark}(?!\w)).)*+{mark}(?<! {mark})"
    # "~5 minutes" and "~/notes" are prose.
    unclosed = rf"(?![\d/])[^{mark}\n]{{1,80}}+\Z"
    return rule(mark, rf"{opening}(?:{closed}|{unclosed})", HIDDEN)


def _heading(match: re.Match[str]) -> str:
    text, _, last = match[1].rpartition(" ")
    return common.own_paragraph(match, text if last.startswith(":") else None)


def _description(attributes: re.Match[str]) -> str:
    text, others, _ = attributes[1].partition(" :")
    return f"\n\n{text}\n" if others else common.own_paragraph(attributes)


SYNTAX = Syntax(
    extensions=("org",),
    language_ids=("org",),
    blocks=Blocks(
        KEY,
        Block(
            r"#\+(?i:begin_(?:src|example|export))\b",
            or_else(_BLOCK_END, reopening=r"#\+(?i:begin)|\n\*++ ") + f"|{_NEXT_HEADING}",
        ),
        Block(r"#\+(?i:begin_comment)\b", f"{_BLOCK_END}|{_NEXT_HEADING}"),
        Block(
            r":(?i:properties|logbook):",
            or_else(_DRAWER_END, rf"\n(?=[ \t]*+(?!- ){SENTENCE})", reopening=r"\n\*++ ")
            + rf"|\n\n|{_NEXT_HEADING}",
        ),
        maths.ENVIRONMENT,
    ),
    lines=(
        rule("#", r"\n[ \t]*+#\+(?i:title|subtitle|caption): *+(.*+)", common.own_paragraph),
        rule(":alt ", r"\n[ \t]*+#\+(?i:attr_html):.*? :alt (.*+)", _description),
        rule(
            "\n",
            r"\n[ \t]*+(?:#\+|[#:](?!\S)|:\w++(?::|\Z)|(?:SCHEDULED|DEADLINE|CLOSED):).*+",
            "\n",
        ),
        rule("*", rf"\n{_HEADING}(.*+)", _heading),
        common.TABLES,
        common.RULERS,
        common.items(rf"{common.BULLET}|{common.TASK}|\[fn:[\w-]++\]"),
        common.UNWRAP,
    ),
    inline=(
        rule("[", r"\[\[[^\[\]\n]*+\]\[([^\[\]\n]*+)(?:\]\])?", common.first_group),
        rule("[", r"\[\[[^\[\]\n]*+(?:\]\]|\Z)|\[cite[:/][^\[\]\n]*+(?:\]|\Z)", HIDDEN),
        rule("[", r"\[(?:fn:[\w-]*+(?:\]|\Z)|\d*+[/%]\d*+\])"),
        rule("-", r"[<\[]\d{4}-\d\d-\d\d[^<>\[\]\n]{0,40}+(?:[>\]]|\Z)", HIDDEN),
        rule(
            "{",
            common.span(r"\{\{\{", r"\}\}\}") + "|" + common.span(r"src_\w{1,20}\{", r"\}"),
            HIDDEN,
        ),
        _verbatim("="),
        _verbatim("~"),
        maths.BRACKET_MATHS,
        *maths.DOLLAR_MATHS,
        *common.ADDRESSES,
        rule("\\", r"\\[A-Za-z]++(?:\{[^{}\n]*+(?:\}|\Z))?", HIDDEN),
        rule("/", r"/(?<![^\s(\"*_]/)(?=\w)([^/\n]*+)(?:/(?!\w)|\Z)", common.first_group),
        *map(common.emphasis, "*_+"),
        common.CELLS,
    ),
    marker=rf"(?:\*++|{common.BULLET}|{common.TASK})(?!\S)",
    title=rf"\n#\+(?i:title): *+(.++)|(\n{_HEADING}.++)",
)
