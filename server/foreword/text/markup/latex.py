"""LaTeX."""

import re
import unicodedata

from foreword.text.markup import common, maths
from foreword.text.markup.blocks import KEY, Block, Blocks
from foreword.text.markup.common import span
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_GROUP = common.braces(4)
_OPTION = r"\[[^\[\]\n]*+(?:\]|\Z)"
_ARGUMENTS = rf"\*?(?:{_OPTION}|{_GROUP})*+"
_IMAGE_END = rf"[^\[\]\n]*+(?:\]{_GROUP}|\Z)"
_END = r"(?![A-Za-z])"

_HEADINGS = "part|chapter|(?:sub){0,2}section|(?:sub)?paragraph|(?:sub|frame)?title|caption"
_STYLES = (
    "emph|text(?:bf|it|sl|sc|sf|rm|up|md|normal)|underline|uline|mbox|enquote|footnote|thanks"
    "|Description|footnotetext|marginpar|todo|hl|alert|author"
)
_REFERENCES = (
    "[a-zA-Z]{0,9}[cC]ite[a-z]*+|[a-zC]{0,6}ref|url|path|texttt|lstinline|mintinline|ensuremath"
    "|SI|num"
)
_SILENT = (
    "label|index|input|include[a-z]*+|usepackage|documentclass|bibliography[a-z]*+|[vh]space"
    "|(?:re)?new[a-z]++|set[a-z]++|[a-z]++setup|Declare[A-Za-z]++|color|definecolor"
)
_ACCENTS = dict(zip("`'^\"~=.", "\u0300\u0301\u0302\u0308\u0303\u0304\u0307", strict=True))
# The escaped characters wait under these names until the real ones have been read.
_ESCAPED = {mark: chr(0xFDD0 + n) for n, mark in enumerate("%$&{}#_")}
_RESTORED = [rule(name, name, mark) for mark, name in _ESCAPED.items()]


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", (match[2] or match[3]) + _ACCENTS[match[1]])


def _heading(match: re.Match[str]) -> str:
    return f"\n{match[1]}\n" if match[1].endswith("}") else f"\n{match[1]}"


def _description(image: re.Match[str]) -> str:
    is_past_it = image[1].endswith("}") and image.end() == len(image.string)
    return HIDDEN if is_past_it else image[1]


def _other_command(match: re.Match[str]) -> str:
    """An unknown command's argument is prose if it has several words."""
    argument = match[1] or ""
    if " " in argument and "=" not in argument:
        return argument
    return HIDDEN if argument or match.end() == len(match.string) else ""


SYNTAX = Syntax(
    extensions=("tex", "latex", "ltx"),
    language_ids=("latex", "tex", "plaintex", "context"),
    prepare=(
        rule("\\", r"\\(?:verb\*?|lstinline)([^\w\s{\[])(?:(?!\1).){0,200}+(?:\1|\Z)", HIDDEN),
        rule("\\", r"\\([\\%$&{}#_])", lambda escape: _ESCAPED.get(escape[1], r"\newline ")),
        rule("%", r"\\(url|href)\{[^{}\n]*+\}", r"\\\1{}"),
        rule("%", r"\n[ \t]*+%.*+(?=\n)"),
        # In verbatim text a per cent sign is no comment, and must not take the closing with it.
        rule("%", r"%(?:[^\\\n]++|\\(?!end\{(?:[vV]erbatim|lstlisting|minted)))*+"),
    ),
    blocks=Blocks(
        KEY,
        # A paragraph break would part the dollar signs around a matrix.
        maths.ENVIRONMENT._replace(anywhere=True, stand_in=r"\par "),
        maths.OPENING_MACRO,
        Block(r"\\iffalse\b", r"\\(?:fi|else)\b"),
    ),
    lines=(common.UNWRAP,),
    inline=(
        rule("$", span(r"\$\$", r"\$\$") + r"|\$[^$\n]++(?:\$|\Z)", HIDDEN),
        maths.BRACKET_MATHS,
        rule("\\", r"\\([`'^\"~=.])(?:\{([A-Za-z])\}|([A-Za-z]))", _accented),
        rule("\\", rf"\\(?:href|textcolor|colorbox|foreignlanguage){_GROUP}|\\hyperref{_OPTION}"),
        rule(
            "alt=", rf"\\includegraphics\[(?>[^\[\]\n]*?\balt=)({_GROUP}){_IMAGE_END}", _description
        ),
        rule("\\", rf"\\(?:{_REFERENCES}){_END}{_ARGUMENTS}", HIDDEN),
        rule("\\", r"\\item *+\[([^\[\]\n]*+)\]?", r"\n\1"),
        rule("\\", rf"\\(?:item|newline|par){_END} *+(?:\[[\d.]++\w\w\])?", "\n"),
        rule("\\", rf"\\(?:begin|end){_END}{_ARGUMENTS} *+", "\n"),
        rule("\\", rf"\\(?:{_SILENT}){_END}(?:\\[A-Za-z]++)?{_ARGUMENTS}"),
        rule("\\", rf"\\(?:{_HEADINGS})\*?(?:{_OPTION})?({_GROUP}) *+", _heading),
        rule("\\", rf"\\footnote(?:{_OPTION})?(?=\{{)", " "),
        rule("\\", rf"\\(?:{_STYLES})(?=\{{)"),
        rule("\\", r"\\(?:(La)?(TeX)|l?(dots))\b", lambda name: "…" if name[3] else name[0][1:]),
        rule("\\", rf"\\[A-Za-z@]++\*?(?:{_OPTION})*+(?:\{{\}}|({_GROUP}))?", _other_command),
        rule("\\", r"\\[ ,;:]|\\(?=\n)", " "),
        rule("\\", r"\\.?"),
        *common.ADDRESSES,
        rule("{", r"\{"),
        rule("}", r"\}"),
        rule("~", "~", " "),
        rule("&", r"& *+", "\n"),
        rule("`", "``?", "“"),
        rule("'", "''", "”"),
        *_RESTORED,
    ),
    marker=r"\\item(?!\S)",
    title=r"\\(?:title|chapter|section)\*?(?:\[[^\[\]]*+\])?(" + _GROUP.replace(r"\n", "") + ")",
)
