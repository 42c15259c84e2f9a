"""Blocks and rules that several markups share."""

import re
import string

from foreword.text.markup.syntax import Block
from foreword.text.rules import Rule, rule
from foreword.text.secrets import hide_secret_cells
from foreword.text.tokens import HIDDEN

BULLET = r"(?:[-*+•]|\d{1,3}[.)])"
TASK = r"\[[ xX-]\]"
MARKER = rf"(?:{BULLET}|{TASK})(?!\S)|>"


def span(opening: str, closing: str) -> str:
    """A pattern for marks and what they enclose, in one paragraph, or up to the cursor."""
    return rf"{opening}(?:(?!{opening}|{closing}).)*+(?:{closing}|\Z)"


def items(marker: str) -> Rule:
    """Starts a paragraph at each line that has markers, and drops them."""
    return rule("\n", rf"\n(?:[ \t]*+(?:{marker})(?!\S))++[ \t]*+", "\n\n")


def own_paragraph(match: re.Match[str], text: str | None = None) -> str:
    """`text`, or else the first group, set apart. The cursor's paragraph is left open."""
    end = "\n" if match.end() < len(match.string) else ""
    return f"\n\n{match[1] if text is None else text}{end}"


def first_group(match: re.Match[str]) -> str:
    return match[1] or ""


def emphasis(mark: str, least: int = 1) -> Rule:
    """Drops runs of `mark` at the edges of words. One inside a word ("f*ck") stays."""
    m = re.escape(mark)
    rest = rf"{m}{{{least - 1},}}+"
    opening = rf"(?<![^\W_]{m}){rest}(?=\S)"
    closing = rf"(?<=\S{m}){rest}(?![^\W_])"
    return rule(mark, rf"{m}(?<!{m}{m})(?:{opening}|{closing})")


def _fence_closing(opening: str) -> str:
    mark = opening[-1]
    length = len(opening) - len(opening.rstrip(mark))
    end_of_quote = r"|\n\n" if ">" in opening else ""
    return rf"\n[ \t>]*+{mark}{{{length},}}+\n{end_of_quote}"


FENCE = Block(
    rf"[ \t>]*+(?:{BULLET} ++)?(?:`{{3,}}+(?![^`\n]*+`)|~{{3,}}+(?![^~\n]*+~))", _fence_closing
)

# A PEM or PGP block. One that was cut short ends at the first line that has words in it.
KEY = Block(
    r"[ \t>]*+-----BEGIN (?!PGP SIGNED)[A-Z0-9 ]++-----",
    r"-----END [A-Z0-9 ]++-----|\n(?=[ \t>]*+[^\s:-]++ \S)",
)


def _unquote(quote: re.Match[str]) -> str:
    return "\n" + re.sub(r"\n[ \t]*+>[ \t>]*+", "\n", quote[0])


def _table(table: re.Match[str]) -> str:
    """Gives each row a paragraph. Its cells part later, once code with bars in it is hidden."""
    rows = [
        row.strip(" \t")[1:].split("|") for row in table[0].split("\n") if row.strip("-=:+| \t")
    ]
    if rows:
        hide_secret_cells(rows)
    return own_paragraph(table, "\n\n".join("|" + "|".join(row) for row in rows))


_ROW = r"\n[ \t]*+(?:\|.*+|\+[-=+]{3,}+(?=\n))"
QUOTES = rule(">", r"\n[ \t]*+>.*+(?:\n[ \t]*+>.*+)*+", _unquote)
RULERS = rule("\n", r"\n[ \t]*+(?:[-=*_~^+#][ \t]*+){3,}+(?=\n)", "\n")
TABLES = rule("|", rf"{_ROW}(?:{_ROW})*+", _table)
CELLS = rule("|", r"\|[ \t]*+", "\n")
UNWRAP = rule("\n", r"\n(?<=[^\n]\n)[ \t]*+(?=[^\n])", " ")

CODE = rule("`", r"`(?<![`\\]`)(`{0,2}+)(?!`)(?:[^`\n]++|(?!`\1(?!`))`++)*+(?:`\1|\Z)", HIDDEN)

# A dollar sign is more often money or a variable, so an unclosed one needs a formula after it.
_FORMULA_START = r"(?![\s$]|[A-Za-z_]{3,}+[ .,/:;)]|\d(?![\d.]*+(?: ?[\\^_=]| \+|[a-jn-z]\b)))"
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
MATHS_ENVIRONMENTS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|[pbvBV]?matrix|cases"
)


def environments(names: str) -> Block:
    """LaTeX's environments of these names."""
    return Block(
        rf"[ \t]*+\\begin\{{(?:{names})\*?\}}",
        lambda opening: re.escape(opening.strip().replace("begin", "end", 1)),
    )


def _address(clue: str, rest: str) -> Rule:
    """Hides what `rest` matches, together with the scheme or name just before it."""
    pattern = re.compile(rest)
    name = string.ascii_letters + string.digits + "._%+-"

    def hide(text: str) -> str:
        *before, last = pattern.split(text)
        return HIDDEN.join([*(part.rstrip(name) for part in before), last])

    return clue, hide


URL_TAIL = r"""(?:[^\s<>()\[\]|"“”«».,;:!?*_']++|\([^\s()]*+\)|[.,;:!?*_']++(?=[\w/#%=&-]))*+"""
ADDRESSES = (
    _address("/", rf"://{URL_TAIL}"),
    _address("@", r"@\w[\w-]*+(?:\.\w[\w-]*+)*+"),
    rule("w", rf"www\.(?<!\wwww\.)(?=\w){URL_TAIL}", HIDDEN),
)
