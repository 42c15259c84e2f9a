"""Markdown, with the HTML, maths and template tags that people put in it."""

import re

from foreword.text.markup import common, maths, tags
from foreword.text.markup.blocks import FENCE, KEY, SENTENCE, Block, or_else, paragraph_before
from foreword.text.markup.common import emphasis, first_group, span
from foreword.text.markup.containers import Containers
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import Rule, group, rule
from foreword.text.tokens import HIDDEN

_LIQUID_CODE = "highlight|capture|codeblock"
_RAW_ELEMENTS = "pre|script|style|textarea"


def _comment(opening: str, closing: str) -> Block:
    """A comment that CommonMark lacks. Its mark alone on a line opens one of any length."""

    def closing_after(mark: re.Match[str]) -> str:
        if not mark.string.startswith("\n", mark.end()):
            return or_else(closing, reopening=rf"\s(?:{opening})\w|\n{opening} ")
        is_last_line = paragraph_before(mark) and mark.string.startswith("\n\n", mark.end())
        return "" if is_last_line and opening == closing else closing

    return Block(opening, closing_after)


# JavaScript's imports and exports go on past a blank line while a bracket is open.
MODULE_CODE_END = r"\n\n(?=[^\s})\]])"

BLOCKS = (
    KEY,
    FENCE,
    Block("<!--(?!-?>)", tags.COMMENT_CLOSING),
    Block(rf"<(?i:{_RAW_ELEMENTS}){tags.HAS_CONTENT}", rf"</(?i:{_RAW_ELEMENTS})\b *+>?"),
    Block(rf"<(?i:svg){tags.HAS_CONTENT}", or_else(r"</(?i:svg) *+>", reopening="<svg")),
    # A tag with its attributes on several lines, whose last may look like a quotation.
    Block(
        r"<(?![^\n]*?(?<!=)>|(?i:img|image)\b)[A-Za-z][\w.:-]*+(?=\n| ++[\w:-]++=.*+\n)",
        rf"(?<![=-])>(?![\w=]| \w++\)| *+[)}},])|\n\n(?={SENTENCE}|[#<])",
    ),
    # Site generators take MDX in any Markdown file, but there "import" may also start a sentence.
    Block(r"""import (?<=\nimport )(?:[{*'"]|\w++(?:,| from) [{'"])""", MODULE_CODE_END),
    Block(r"export (?<=\nexport )(?:const |let |default |function |[{*])", MODULE_CODE_END),
    maths.DISPLAY_MATHS,
    maths.ENVIRONMENT,
    _comment("%%", "%%"),
    _comment(r"\{ ?/\*", r"\*/ *+\}?"),
    _comment(r"\{%-? *+comment *+-?%\}", r"\{%-? *+endcomment *+-?%\}"),
    Block(
        rf"\{{%-? *+(?:{_LIQUID_CODE})\b",
        or_else(rf"\{{%-? *+end(?:{_LIQUID_CODE}) *+-?%\}}", reopening=r"\{%"),
    ),
    Block(
        r"\{\{[<%] *+highlight\b",
        or_else(r"\{\{[<%] */ *highlight *[>%]\}\}", reopening=r"\{\{[<%]"),
    ),
)


def _heading(match: re.Match[str]) -> str:
    unclosed = match[1].rstrip("#")
    return common.own_paragraph(match, unclosed if unclosed.endswith(" ") else None)


_UNDERLINE = "==?|--"
_LINK_DEFINITION = r"\[(?!\^)[^\[\]\n]++\]:[ \t]*+\S++(?: ++[\"'(].*+)?"
_DIRECTIVE = r"(?::::|!!! |\?\?\?\+? ).*+"
_NO_TEXT = rf"{common.RULER}(?=\n)|{_UNDERLINE}|{_LINK_DEFINITION}|{_DIRECTIVE}"
_LINES = (
    common.QUOTES,
    rule(
        "|",
        r"\n[ \t:]*+-[-: ]*+\|[-:| ]*+(?=\n)((?:\n.++)*+)",
        lambda table: "\n" + table[1].replace("\n", "\n\n"),
    ),
    common.TABLES,
    rule("\n", rf"\n(?![^\W_]|\n)[ \t]*+(?:{_NO_TEXT})(?!.)", "\n"),
    common.items(
        rf"{common.BULLET}|{common.TASK}|\[\^[^\]\n]{{1,40}}\]:|\[![A-Za-z]++\][+-]?|[:>]"
    ),
    rule("#", r"\n[ \t]*+#{1,6}+(?!\S)[ \t]*+(.*+)", _heading),
    rule("\\", r"\\\n", "\n"),
    common.UNWRAP,
)

_KNOWN = f"{tags.BLOCK_ELEMENTS}|br|a|img|span|iframe|video|audio|source|input|button|link|meta|svg"
_TARGET = r"\((?:[^()\n]++|\([^()\n]*+(?:\)|\Z))*+(?:\)|\Z)"
_CODE_AND_COMMENTS = (
    common.CODE,
    group(
        rule("{", r"""\{(?>[^{}\n]*?\bfig-alt=")([^"{\n]++)(?:"[^{}\n]*+\}|\Z)""", r" \1"),
        common.TEMPLATE_TAGS,
        rule("{", span(r"\{[:#.]", r"\}") + "|" + span(r"\{ ?/\*", r"\*/ *+\}")),
    ),
    rule("%", r"%%(?:(?:[^%\n]++|%(?!%))*+%%|(?<!\w%%)(?:[^%\n]++|%(?!%))*+\Z)"),
    group(tags.COMMENTS, tags.CODE),
)
# An unclosed "<" starts a tag if HTML's names or an attribute follow it: not so in "x<y and".
_UNCLOSED_TAG = rf"</?(?:[\w:-]++\Z|(?:(?:{_KNOWN}) |[\w:-]++ ++[\w:-]++=){tags.ATTRIBUTES}\Z)"
_INLINE = (
    group(
        rule("<", r"<[\w.+-]++[:@][^\s<>]*+(?:>|\Z)", HIDDEN),
        *tags.TAGS,
        rule("<", _UNCLOSED_TAG, HIDDEN),
    ),
    rule(
        "\\", span(r"\\\(", r"\\\)") + "|" + span(r"\\\[(?:[ \\]|\w{1,20} ?[=^])", r"\\\]"), HIDDEN
    ),
    group(
        rule("[", r"\[\^[^\[\]\s]*+(?:\]|\Z)"),
        rule("[", r"\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]", first_group),
        rule("[", r"\[\[[^\[\]|\n]*+(?:\||\Z)"),
    ),
    rule("]", rf"\](?:{_TARGET}|\[[^\[\]\n]*+(?:\]|\Z))?"),
    rule("[", r"!\["),
    ("[", lambda text: text.replace("[", "")),
    *common.ADDRESSES,
    *maths.DOLLAR_MATHS,
    emphasis("*"),
    emphasis("_"),
    emphasis("~", 2),
    emphasis("=", 2),
    common.CELLS,
    *tags.ENTITIES,
    rule("\\", r"\\(?:([^\w\s]|_)|[A-Za-z]++\Z)", first_group),
)

PANDOC = (
    rule("{", r"\{(?:-\}|=\w*+\}?|(?:[\w-]++=|(?<=[\])]\{))[^{}\n]*+(?:\}|\Z))"),
    rule("@", r"\[-?@[^\[\]\n]*+(?:\]|\Z)", HIDDEN),
    rule("^[", r"\^\[", " ["),
    rule("\\", rf"\\(?:[a-z]*?(?:cite|ref)[a-z]*+|label|index|input){common.braces(1)}", HIDDEN),
    rule("\\", r"\\(?:newpage|pagebreak|clearpage|noindent)\b"),
)
"""The attributes, citations, notes and raw LaTeX of Pandoc's Markdown."""


def inline_rules(*dialect: Rule) -> tuple[Rule, ...]:
    """Markdown's inline rules, with those of a dialect in their place."""
    return (*_CODE_AND_COMMENTS, *dialect, *_INLINE)


SYNTAX = Syntax(
    extensions=("md", "markdown", "mdown", "mkd", "mkdn"),
    language_ids=("markdown", "pandoc"),
    blocks=Containers(*BLOCKS, initials="ei"),
    lines=_LINES,
    inline=inline_rules(),
    marker=common.MARKER,
    title=r"(\n#{1,6} .++)|\n\n(.++)\n(?:=++|--++)\n|<h1[^<>]*+>([^<\n]++)",
)
