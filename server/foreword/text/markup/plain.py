"""Plain text, which is either hard-wrapped or has one paragraph a line."""

from foreword.text.markup import common
from foreword.text.markup.blocks import KEY, Blocks
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_SENTENCE_END = r"""[.!?:…"”»)\n]"""
_DANGLING = (
    "[aвиксоу]",
    "an|as|at|by|in|is|my|of|or|to|we|из|на|не|но|от|по|за",
    "and|are|but|for|our|the|was|для|как|что",
    "from|that|very|will|with|your",
)
_ENDS_DANGLING = "|".join(rf"(?<= (?:{words})\n)" for words in _DANGLING)

# A line end is a wrap if the line stops in mid-sentence, is no longer than editors wrap at, and
# either fills most of such a width, or ends on a word like "the", or is of fair length and has a
# small letter after it. The last clue needs a whole word, which the cursor does not give.
# "\r" marks the wraps found.
_WRAPS = (
    rule(
        "\n",
        rf"\n(?<!{_SENTENCE_END}\n)(?=.)(?<!.{{121}}\n)"
        rf"(?:(?<=.{{58}}\n)|{_ENDS_DANGLING}|(?<=.{{32}}\n)(?=[ \t]*+[a-zа-яё]\w*+(?!\Z)))[ \t]*+",
        "\r",
    ),
    # A sentence may happen to end with a full line of a wrapped paragraph.
    rule("\r", r"\r(?:[^\r\n]{64,100}+\n(?=.))++", lambda lines: lines[0].replace("\n", " ")),
    ("\r", lambda text: text.replace("\r", " ")),
)

SYNTAX = Syntax(
    # It has no language id: editors call whatever they do not know plain text.
    extensions=("txt", "text"),
    blocks=Blocks(KEY),
    lines=(common.QUOTES, common.RULERS, common.items(f"{common.BULLET}|{common.TASK}"), *_WRAPS),
    inline=(
        rule("`", r"`(?<![`\w]`)[^`'\n]++`(?!\w)", HIDDEN),
        *common.ADDRESSES,
        common.emphasis("*"),
        common.emphasis("_"),
    ),
    marker=common.MARKER,
    title=r"\A\s*+(.{1,100}+)(?<![.,;:])\n",
)
