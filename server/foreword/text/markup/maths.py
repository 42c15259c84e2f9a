"""TeX's formulas and environments, which other markups borrow."""

import re
from functools import lru_cache

from foreword.text.markup.blocks import BREAK, SENTENCE, Block, or_else, paragraph_before
from foreword.text.markup.common import span
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

PRICE = r"\d[\d.,]*+(?:[kmMb]n?)?(?:[,;:)]| \(?[^\W\d_]{2}| an? )"
"""What follows a dollar sign that plainly stands for money."""

# A dollar sign is more often money or a variable, so an unclosed one needs a formula after it.
_AFTER_NUMBER = r" ?[\\^_=<>≤≥≠]| \+|[a-jn-z]\b|\([a-z]\b| ?[-*] ?(?:\\|[b-z]\b)"
_FORMULA_START = (
    rf"(?![\s$]|[A-Za-z_]{{3,}}+(?! [=<>+\\])[ .,/:;)]|\d(?![\d.]*+(?:{_AFTER_NUMBER})))"
)
_AMOUNT_AND_WORDS = r"[\d.,]++[kmMb]? (?:\(\w\w|\w\w++(?!\$))"
_TWO_WORDS = r" [^\W\d_]{2,}+ [^\W\d_]{2,}+,? "
DOLLAR_MATHS = (
    rule("$", r"\$(?<![\\$]\$)\$(?!\$)(?:[^$\n]++\$\$|(?![,.?!])[^$\n]++\Z)", HIDDEN),
    rule(
        "$",
        rf"\$(?<![\\$\w]\$)(?:(?!\s|{_AMOUNT_AND_WORDS})[^$\n]++(?<![\s(/–-])\$(?!\w)"
        rf"|{_FORMULA_START}(?:(?!{_TWO_WORDS})[^$\n])*+\Z)",
        HIDDEN,
    ),
)
BRACKET_MATHS = rule("\\", span(r"\\\(", r"\\\)") + "|" + span(r"\\\[", r"\\\]"), HIDDEN)

_SECTION = r"\\(?:part|chapter|(?:sub){0,2}section|paragraph)\b"
# A formula seldom has two words in a row, so that is enough to show that it is over.
_WORDS = rf"[ \t]*+(?:\\(?:item|noindent) )?(?:{SENTENCE}|[^\W\d_]{{3,}}+,? [^\W\d_]{{2}})"
_PROSE_RESUMES = rf"\n\n(?={_WORDS}|#{{1,6}} |\*++ \w\w)|\n(?={_SECTION})"


def _formula_recovery(opening: re.Match[str]) -> str:
    """TeX allows no blank line in a formula, so the first word typed after one is prose, unless
    the writer has only made room for the formula.
    """
    is_empty = opening.string.startswith(BREAK, opening.end())
    return _PROSE_RESUMES if is_empty else rf"{_PROSE_RESUMES}|\n\n(?=\w++\Z)"


def _display_closing(opening: re.Match[str]) -> str:
    if paragraph_before(opening).count("$$") % 2:
        return ""  # it closes a formula that opened in the middle of a line
    if not opening.string.startswith("\n", opening.end()):
        return r"\$\$|\n\n"
    last = r"\$\$(?=\n\n|\n\Z)"
    return r"\$\$|" + or_else(last, _formula_recovery(opening), reopening=r"\$\$")


DISPLAY_MATHS = Block(r"\$\$(?!\$| *+\d+ \w)", _display_closing)

# Packages coin environments without end, but name them after what they hold.
_FORMULA = re.compile(
    r"eqn|^eq$|(?<!sub)equation|empheq|align(?:at|ed)?$|gather|multline|math(?:par)?$|matrix"
    r"|(?<!use)(?<!test)cases$|array|^split$|^d(?:group|series)"
)
_DIAGRAM = re.compile(
    r"tikz|picture|pgf|axis$|diagram|cd$|^xy|forest|tree$|circuit|feyn|fmf|chart$|plot$|chemfig"
    r"|algorithmic"
)
_VERBATIM = re.compile(
    r"verbatim|.listing|minted|code(?:block)?$|console$|.(?:in|out)put$"
    r"|^(?:.?verb|alltt|comment|asy|filecontents|thebibliography)$"
)
_PROSE = re.compile(r"document|itemize|enumerate|tab|frame|quot|center|flush|abstract|page")
# Outside a formula these signs are errors or rare, so they give away an unknown environment.
_STARTS_WITH_FORMULA = re.compile(
    rf"(?:\\label\{{[^{{}}\n]*+\}})?\n?(?!{_WORDS}| *+[A-Z][a-z]++ )"
    r"(?:[^\n$%{}\[\]=^_\\]|\\(?!item|[(\[])){0,40}+(?:[=^_]|(?<=\\frac)\{)"
)
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:re)?new[a-z]++|provide[a-z]++|New[A-Za-z]++)\b")
_DEFINITION_END = re.compile(r"(?:(?!\\end|\n\n)[^{}]|\{[^{}\n]{0,100}+\}){0,200}+\}")
_CLOSING_MACRO = r"\\(?:ee[a-z]{0,4}|enq|eal|end(?:eq|al)[a-z]*+)\b"
# Any other macro may be one too, if prose follows it.
_AFTER_A_MACRO = (
    rf"(?:\n *+\\(?!nonumber|notag|centering)[A-Za-z]++|\\end\{{[A-Za-z*]++\}}?)[.,]?\n(?={_WORDS})"
    rf"|\\[A-Za-z]++[.,]?[ \n](?=[A-ZА-ЯЁ][a-zа-яё]++ [a-zа-яё]{{2,}}+ )"
)


@lru_cache
def _closing(name: str, recovery: str) -> str:
    """Its `\\end`, a macro that stands for that, or prose where that has been mistyped."""
    end = rf"\\end ?\{{{name}\b\*?\}}?|{_CLOSING_MACRO}"
    return or_else(end, f"{recovery}|{_AFTER_A_MACRO}", reopening=r"\\be")


def _environment_closing(opening: re.Match[str]) -> str:
    name = opening[0].partition("{")[2].rstrip("*}")
    kind = _kind_of(name)
    if kind is None and _STARTS_WITH_FORMULA.match(opening.string, opening.end()):
        kind = _FORMULA
    if kind in (None, _PROSE) or _is_in_definition(opening):
        return ""
    if kind is not _VERBATIM:
        return _closing(name, _PROSE_RESUMES if kind is _DIAGRAM else _formula_recovery(opening))
    end = rf"\\end ?\{{(?i:{name}|[a-z]{{0,3}}(?:verbatim|listing|minted))\b\*?\}}?"
    recovery = rf"\n\n(?={_SECTION})|\n\\e[a-z]{{1,8}}(?=\n\n)"
    return or_else(end, recovery, reopening=rf"\\begin\{{{name}")


@lru_cache
def _kind_of(name: str) -> re.Pattern[str] | None:
    kinds = _VERBATIM, _DIAGRAM, _FORMULA, _PROSE
    return next((kind for kind in kinds if kind.search(name.lower())), None)


def _is_in_definition(opening: re.Match[str]) -> bool:
    """Whether this is in a macro's definition, which ends before the environment does."""
    if not _DEFINITION_END.match(opening.string, opening.end()):
        return False
    *earlier, body = _DEFINITION.split(paragraph_before(opening))
    return bool(earlier) and body.count("{") > body.count("}")


ENVIRONMENT = Block(r"\\begin ?\{[A-Za-z]{1,30}+\*?\}", _environment_closing)
"""An environment of maths, a diagram or code."""

OPENING_MACRO = Block(r"\\be(?:q[a-z]{0,3}|a)?(?![A-Za-z])", _closing("[A-Za-z]++", _PROSE_RESUMES))
"""The usual abbreviations of `\\begin{equation}` and its like."""
