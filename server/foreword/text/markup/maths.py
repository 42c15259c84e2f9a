"""TeX's formulas and environments, which other markups borrow."""

import re

from foreword.text.markup.blocks import SENTENCE, Block, or_else, paragraph_before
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
_TWO_WORDS = r" [^\W\d_]{2,}+ [^\W\d_]{2,}+,? "
DOLLAR_MATHS = (
    rule("$", r"\$(?<![\\$]\$)\$(?!\$)(?:[^$\n]++\$\$|(?![,.?!])[^$\n]++\Z)", HIDDEN),
    rule(
        "$",
        r"\$(?<![\\$\w]\$)(?:(?!\s|[\d.,]++[kmMb]? \(?\w\w)[^$\n]++(?<![\s(/–-])\$(?!\w)"
        rf"|{_FORMULA_START}(?:(?!{_TWO_WORDS})[^$\n])*+\Z)",
        HIDDEN,
    ),
)
BRACKET_MATHS = rule("\\", span(r"\\\(", r"\\\)") + "|" + span(r"\\\[", r"\\\]"), HIDDEN)

_SECTION = r"\\(?:part|chapter|(?:sub){0,2}section|paragraph)\b"
# A formula seldom has two words in a row, so that is enough to show that it is over.
_WORDS = rf"[ \t]*+(?:\\(?:item|noindent) )?(?:{SENTENCE}|[^\W\d_]{{3,}}+,? [^\W\d_]{{2}})"
_PROSE_RESUMES = rf"\n\n(?={_WORDS}|{_SECTION}|\\end\{{document|#{{1,6}} |\*++ \w\w)"


def _display_closing(opening: re.Match[str]) -> str:
    if paragraph_before(opening).count("$$") % 2:
        return ""  # it closes a formula that opened in the middle of a line
    is_alone = opening.string.startswith("\n", opening.end())
    return r"\$\$|" + (_PROSE_RESUMES if is_alone else r"\n\n")


DISPLAY_MATHS = Block(r"\$\$(?!\$| *+\d+ \w)", _display_closing)

# Packages coin environments without end, but name them after what they hold.
_FORMULA_OR_DIAGRAM = re.compile(
    r"eqn|^eq$|(?<!sub)equation|empheq|align(?:at|ed)?$|gather|multline|math$|matrix|cases$|array"
    r"|^split$|^d(?:group|series)|tikz|picture|pgf|axis$|diagram|cd$|^xy|forest|tree$|circuit"
    r"|feyn|fmf|chart$|plot$|algorithmic"
)
_VERBATIM = re.compile(
    r"verb(?:atim|$)|listing|minted|code(?:block)?$|^(?:alltt|comment|asy|filecontents"
    r"|thebibliography)$"
)
_NEVER_A_FORMULA = re.compile(r"document|tab|frame")
# Outside a formula these signs are errors or rare, so they give away an unknown environment.
_STARTS_WITH_FORMULA = re.compile(
    rf"(?:\\label\{{[^{{}}\n]*+\}})?\n?(?!{_WORDS}| *+[A-Z][a-z]++ )"
    r"(?:[^\n$%{}\[\]=^_\\]|\\(?!item|[(\[])){0,40}+(?:[=^_]|(?<=\\frac)\{)"
)
_DEFINITION = re.compile(r"\\(?:[gex]?def|(?:re)?new[a-z]++|provide[a-z]++|New[A-Za-z]++)\b")
_DEFINITION_END = re.compile(r"(?:(?!\\end|\n\n)[^{}]|\{[^{}\n]{0,100}+\}){0,200}+\}")
_CLOSING_MACRO = r"\\(?:ee[a-z]{0,4}|enq|eal|end(?:eq|al)[a-z]*+)\b"
_AFTER_A_MACRO = rf"\\[A-Za-z]++(?:\{{[A-Za-z*]++\}})?[.,]?\n(?={_WORDS})"


def _formula_closing(name: str) -> str:
    """Its `\\end`, a macro that stands for that, or prose where that has been mistyped."""
    end = rf"\\end ?\{{{name}\*?\}}|{_CLOSING_MACRO}"
    return or_else(end, f"{_PROSE_RESUMES}|{_AFTER_A_MACRO}", reopening=r"\\be")


def _environment_closing(opening: re.Match[str]) -> str:
    name = opening[0].partition("{")[2].rstrip("*}")
    kind = name.lower()
    if _VERBATIM.search(kind):
        end = rf"\\end ?\{{(?i:{name})\*?\}}"
        closing = or_else(end, rf"\n\n(?={_SECTION})", reopening=rf"\\begin\{{{name}")
    elif _FORMULA_OR_DIAGRAM.search(kind) or (
        _STARTS_WITH_FORMULA.match(opening.string, opening.end())
        and not _NEVER_A_FORMULA.search(kind)
    ):
        closing = _formula_closing(name)
    else:
        return ""
    return "" if _is_in_definition(opening) else closing


def _is_in_definition(opening: re.Match[str]) -> bool:
    """Whether this is in a macro's definition, which ends before the environment does."""
    *earlier, body = _DEFINITION.split(paragraph_before(opening))
    is_inside = bool(earlier) and body.count("{") > body.count("}")
    return is_inside and _DEFINITION_END.match(opening.string, opening.end()) is not None


ENVIRONMENT = Block(r"\\begin ?\{[A-Za-z]{1,30}+\*?\}", _environment_closing)
"""An environment of maths, a diagram or code."""

OPENING_MACRO = Block(r"\\be(?:q[a-z]{0,3}|a)?(?![A-Za-z])", _formula_closing("[A-Za-z]++"))
"""The usual abbreviations of `\\begin{equation}` and its like."""
