"""Markdown, with the HTML, maths and template tags that people put in it."""

import html
import re

from foreword.text.markup import common
from foreword.text.markup.common import emphasis, first_group, span
from foreword.text.markup.syntax import Block, Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_LIQUID_CODE = "highlight|comment|capture|codeblock"
_BLOCKS = (
    common.FENCE,
    Block(r"[ \t]*+<!--", "-->"),
    Block(r"[ \t]*+<(?i:pre|script|style|svg)(?![\w-])", r"</(?i:pre|script|style|svg)>"),
    Block(r"[ \t]*+\$\$(?=\n)", r"\$\$"),
    Block(r"[ \t]*+\$\$(?![$ ]*+\d+ )", r"\$\$|\n\n"),
    Block(rf"[ \t]*+\{{%-? *+(?:{_LIQUID_CODE})\b", rf"\{{%-? *+end(?:{_LIQUID_CODE}) *+-?%\}}"),
    Block(r"[ \t]*+\{\{[<%] *+highlight\b", r"\{\{[<%] */ *highlight *[>%]\}\}"),
    common.environments(common.MATHS_ENVIRONMENTS),
)


def _heading(match: re.Match[str]) -> str:
    unclosed = match[1].rstrip("#")
    return common.own_paragraph(match, unclosed if unclosed.endswith(" ") else None)


_UNDERLINE = "==?|--"
_LINK_DEFINITION = r"\[(?!\^)[^\[\]\n]++\]:[ \t]*+\S++(?: ++[\"'(].*+)?"
_DIRECTIVE = r"(?::::|!!! |\?\?\?\+? |import .{1,200} from ['\"]).*+"
_LINES = (
    common.QUOTES,
    rule(
        "|",
        r"\n[ \t:]*+-[-: ]*+\|[-:| ]*+(?=\n)((?:\n.++)*+)",
        lambda table: "\n" + table[1].replace("\n", "\n\n"),
    ),
    common.TABLES,
    common.RULERS,
    rule("\n", rf"\n[ \t]*+(?:{_UNDERLINE}|{_LINK_DEFINITION}|{_DIRECTIVE})(?!.)", "\n"),
    common.items(rf"{common.BULLET}|{common.TASK}|\[\^[^\]\n]{{1,40}}\]:|\[![A-Za-z]++\]|:"),
    rule("#", r"\n[ \t]*+#{1,6}+(?!\S)[ \t]*+(.*+)", _heading),
    rule("\\", r"\\\n", "\n"),
    common.UNWRAP,
)

_ATTRIBUTES = r"""(?:[^<>"'\n]++|"[^"<\n]*+(?:"|\Z)|'[^'<\n]*+(?:'|\Z))*+"""
_BREAKING = "p|div|br|hr|li|[uod]l|d[dt]|t[dhr]|table|h[1-6]|blockquote|figcaption|summary|details"
_KNOWN = f"{_BREAKING}|a|img|span|iframe|video|audio|source|figure|input|button|link|meta|section"
_TARGET = r"\((?:[^()\n]++|\([^()\n]*+(?:\)|\Z))*+(?:\)|\Z)"
_INLINE = (
    common.CODE,
    rule(
        "{", span(r"\{\{", r"\}\}\}?") + "|" + span(r"\{%", r"%\}") + "|" + span(r"\{[:#.]", r"\}")
    ),
    rule("<", span("<!--", "-->")),
    rule("<", span(r"<(?:code|kbd|tt|samp|var|pre)\b", "</(?:code|kbd|tt|samp|var|pre)>"), HIDDEN),
    rule("<", r"<[\w.+-]++[:@][^\s<>]*+(?:>|\Z)", HIDDEN),
    rule("<", rf"</?(?i:{_BREAKING})(?![\w-]){_ATTRIBUTES}>[ \t]*+", "\n"),
    rule("<", rf"<[/!]?[A-Za-z][\w:.-]*+(?=[\s/>]){_ATTRIBUTES}>"),
    # An unclosed "<" starts a tag if HTML's names or an attribute follow it: not so in "x<y and".
    rule("<", rf"</?(?:[\w:-]++\Z|(?:(?:{_KNOWN}) |[\w:-]++ ++[\w:-]++=){_ATTRIBUTES}\Z)", HIDDEN),
    rule("\\", span(r"\\\(", r"\\\)") + "|" + span(r"\\\[[ \\]", r"\\\]"), HIDDEN),
    rule("^", r"\[\^[^\[\]\s]*+(?:\]|\Z)"),
    rule("[[", r"\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]", first_group),
    rule("[[", r"\[\[[^\[\]|\n]*+(?:\||\Z)"),
    rule("]", rf"\](?:{_TARGET}|\[[^\[\]\n]*+(?:\]|\Z))?"),
    rule("[", r"!\["),
    ("[", lambda text: text.replace("[", "")),
    *common.ADDRESSES,
    *common.DOLLAR_MATHS,
    emphasis("*"),
    emphasis("_"),
    emphasis("~", 2),
    emphasis("=", 2),
    common.CELLS,
    rule("&", r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]).replace("\n", " ")),
    rule("&", r"&\w++\Z"),
    rule("\\", r"\\(?:([^\w\s]|_)|[A-Za-z]++\Z)", first_group),
)

SYNTAX = Syntax(
    blocks=(common.KEY, *_BLOCKS),
    indented_code=True,
    lines=_LINES,
    inline=_INLINE,
    marker=common.MARKER,
    title=r"(\n#{1,6} .++)|\n\n(.++)\n(?:=++|--++)\n|<h1[^<>]*+>([^<\n]++)",
)
