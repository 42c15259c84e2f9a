"""AsciiDoc."""

import re

from foreword.text.markup import common
from foreword.text.markup.syntax import Block, Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_BULLET = rf"\*{{1,5}}|\.{{1,5}}|{common.BULLET}|{common.TASK}|<\d++>"
_DELIMITER = r"(?:-{4,40}|\.{4,40}|\+{4,40}|/{4,40})(?=\n)"
_LABEL = r"\[([^\[\]\n]*+)(?:\]|\Z)"


def _link_text(match: re.Match[str]) -> str:
    return (match[1] or HIDDEN).removesuffix("^")


SYNTAX = Syntax(
    blocks=(
        common.KEY,
        common.FENCE,
        Block(_DELIMITER, lambda opening: rf"\n{re.escape(opening)}\n"),
        Block(
            rf"\[(?:source|listing|literal|stem|latexmath)\b.*+(?=\n(?!{_DELIMITER}|\.\w))", r"\n\n"
        ),
        Block(rf"(?<=\n\n)[ \t]++(?!(?:{_BULLET}) )", r"\n\n"),
    ),
    lines=(
        rule("/", r"\n//.*+(?=\n)"),
        rule(
            "\n",
            r"\n(?://.*+|:!?[\w-]++(?:!?:.*+|\Z)|[a-z]++::\S.*+|\[[^\]\n]*+\]?\]?(?![^\n]))",
            "\n",
        ),
        rule("\n", r"\n(?:[=#]{1,6} ++|\.(?=[^\s.]))(.*+)", common.own_paragraph),
        rule("\n", r"\n(?:\+|--|'''|<<<)(?=\n)", "\n"),
        common.TABLES,
        common.RULERS,
        common.items(f"{_BULLET}|NOTE:|TIP:|IMPORTANT:|WARNING:|CAUTION:"),
        rule("+", r" \+\n", "\n"),
        common.UNWRAP,
    ),
    inline=(
        common.CODE,
        rule("+", r"\+(?<![\w+]\+)(\+{0,2}+)(?![\s\d])[^+\n]++(?:(?<! )\+\1(?!\w)|\Z)", HIDDEN),
        rule(
            "[",
            rf"(?:stem|latexmath|asciimath|pass|kbd|btn|(?:image|icon|menu)(?=:\S)):[^\s\[:]*+{_LABEL}",
            HIDDEN,
        ),
        rule("[", rf"(?:https?|link|xref|mailto):(?://)?[^\s\[]{{1,500}}+{_LABEL}", _link_text),
        rule("[", rf"footnote:[\w-]*+{_LABEL}", r" \1"),
        rule(":", r"(?:link|xref|image|mailto):\S{1,500}+\Z", HIDDEN),
        rule("[", r"\[(?:\[[^\[\]\n]*+(?:\]\]|\Z)|[.#][\w.#-]++\])"),
        rule("<", r"<<[^<>,\n]*+(?:, *+([^<>\n]*+))?(?:>>|\Z)", _link_text),
        rule("{", r"\{[\w-]++(?:\}|\Z)", HIDDEN),
        common.BRACKET_MATHS,
        *common.ADDRESSES,
        *map(common.emphasis, "*_#"),
        rule(":", r"::(?!\S) *+", "\n"),
        common.CELLS,
    ),
    marker=rf"(?:{_BULLET})(?!\S)",
    title=r"\n={1,6} ++(.++)",
)
