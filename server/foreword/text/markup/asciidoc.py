"""AsciiDoc."""

import re

from foreword.text.markup import common, maths
from foreword.text.markup.blocks import FENCE, KEY, Block, Blocks, paragraph_before
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_BULLET = rf"\*{{1,5}}|\.{{1,5}}|{common.BULLET}|{common.TASK}|<\d++>"
_DELIMITER = r"(?:-{4,}+|\.{4,}+|\+{4,}+|/{4,}+)(?=\n)"
_LABEL = r"\[([^\[\]\n]*+)(?:\]|\Z)"
# A paragraph of one line, after any anchors and attributes.
_TITLE = re.compile(r"(?:[\[:/=+-].*+\n)*+([^\s.\[*+=/|-].*+)(?<![:,;.])\n")
_TEXT = re.compile(r"[^.\[+=/-].*+(?<!:)")


def _ends_text(line: re.Match[str]) -> bool:
    """Whether a line of marks belongs to the text above it, as a heading's underline does."""
    above, marks = paragraph_before(line), line[0].strip()
    title = _TITLE.fullmatch(above)
    # The lengths should agree. If they do not, most blocks open with four marks or a full line.
    if title and marks[0] in "-+" and (abs(len(title[1]) - len(marks)) <= 2 or 4 < len(marks) < 10):
        return True
    # Few blocks start with a blank line.
    is_last = line.string.startswith("\n\n", line.end())
    return is_last and _TEXT.fullmatch(above[:-1].rpartition("\n")[2]) is not None


def _delimited_closing(opening: re.Match[str]) -> str:
    if _ends_text(opening):
        return ""
    mark, length = re.escape(opening[0][-1]), len(opening[0].strip())
    miscounted = rf"(?!\.\.\.\n){mark}{{{length - 1},{length + 2}}}(?=\n\n)"
    return rf"\n(?:{mark}{{{length}}}\n|{miscounted})"


def _literal_closing(indentation: re.Match[str]) -> str:
    return r"\n\n" if indentation.string[indentation.start() - 1] == "\n" else ""


def _image(macro: re.Match[str]) -> str:
    """An image's description, which is its first attribute, or else the one named "alt"."""
    description = re.search(r'\A"?([^=,"]++)(?!=)|\balt="?([^"]++)', macro[1])
    if not description or (len(macro[1]) > description.end() and macro[0][-1] != "]"):
        return HIDDEN
    return description[1] or description[2]


def _block_image(macro: re.Match[str]) -> str:
    return common.own_paragraph(macro, f"image:{macro[1]}")


def _link_text(match: re.Match[str]) -> str:
    return (match[1] or HIDDEN).removesuffix("^")


SYNTAX = Syntax(
    extensions=("adoc", "asciidoc"),
    language_ids=("asciidoc", "asciidoctor"),
    blocks=Blocks(
        KEY,
        Block(r"```++(?![^`\n]*+`)", FENCE.closing),
        Block(rf"(?<=\n){_DELIMITER}", _delimited_closing),
        Block(
            rf"\[(?:source|listing|literal|stem|latexmath)\b.*+(?=\n(?!{_DELIMITER}|\.\w))", r"\n\n"
        ),
        Block(rf"(?<=[ \t])(?!(?:{_BULLET}) )", _literal_closing),
    ),
    lines=(
        rule("/", r"\n//.*+(?=\n)"),
        rule(
            "image::",
            r"\nimage::(?!.*?\[\]\n)(.*+)",
            _block_image,
        ),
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
        rule("image:", rf"image:[^\s\[:][^\s\[]{{0,500}}+{_LABEL}", _image),
        rule("+", r"\+(?<![\w+]\+)(\+{0,2}+)(?![\s\d])[^+\n]++(?:(?<! )\+\1(?!\w)|\Z)", HIDDEN),
        rule(
            "[",
            rf"(?:stem|latexmath|asciimath|pass|kbd|btn|(?:icon|menu)(?=:\S)):[^\s\[:]*+{_LABEL}",
            HIDDEN,
        ),
        rule("[", rf"(?:https?|link|xref|mailto):(?://)?[^\s\[]{{1,500}}+{_LABEL}", _link_text),
        rule("[", rf"footnote:[\w-]*+{_LABEL}", r" \1"),
        rule(":", r"(?:link|xref|image|mailto):\S{1,500}+\Z", HIDDEN),
        rule("[", r"\[(?:\[[^\[\]\n]*+(?:\]\]|\Z)|[.#][\w.#-]++\])"),
        rule("<", r"<<[^<>,\n]*+(?:, *+([^<>\n]*+))?(?:>>|\Z)", _link_text),
        rule("{", r"\{[\w-]++(?:\}|\Z)", HIDDEN),
        maths.BRACKET_MATHS,
        *common.ADDRESSES,
        *map(common.emphasis, "*_#"),
        rule(":", r"::(?!\S) *+", "\n"),
        common.CELLS,
    ),
    marker=rf"(?:{_BULLET})(?!\S)",
    title=r"\n={1,6} ++(.++)|\n\n(\w.*+)\n(?:===++|---++)\n",
)
