"""Rules that several markups share."""

import re
import string

from foreword.text.rules import Rule, rule
from foreword.text.secrets import hide_secret_cells
from foreword.text.tokens import HIDDEN

BULLET = r"(?:[-*+•]|\d{1,3}[.)])"
TASK = r"\[[ xX-]\]"
RULER = r"(?:[-=*_~^+#][ \t]*+){3,}+"
MARKER = rf"(?:{BULLET}|{TASK})(?!\S)|>"


def span(opening: str, closing: str) -> str:
    """A pattern for marks and what they enclose, in one paragraph, or up to the cursor."""
    return rf"{opening}(?:(?!{opening}|{closing}).)*+(?:{closing}|\Z)"


def braces(depth: int) -> str:
    """A pattern for braces with up to `depth` more levels in them, or up to the cursor."""
    inner = f"|{braces(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\n]++{inner})*+(?:\}}|\Z)"


def items(marker: str) -> Rule:
    """Starts a paragraph at each line that has markers, and drops them."""
    return rule("\n", rf"\n(?!\n)(?:[ \t]*+(?:{marker})(?!\S))++[ \t]*+", "\n\n")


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
RULERS = rule("\n", rf"\n[ \t]*+{RULER}(?=\n)", "\n")
TABLES = rule("|", rf"{_ROW}(?:{_ROW})*+", _table)
CELLS = rule("|", r"\|[ \t]*+", "\n")
UNWRAP = rule("\n", r"\n(?<=[^\n]\n)[ \t]*+(?=[^\n])", " ")

CODE = rule("`", r"`(?<![`\\]`)(`{0,2}+)(?!`)(?:[^`\n]++|(?!`\1(?!`))`++)*+(?:`\1|\Z)", HIDDEN)

TEMPLATE_TAGS = rule("{", span(r"\{\{", r"\}\}\}?") + "|" + span(r"\{%", r"%\}"))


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
