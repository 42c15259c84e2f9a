"""reStructuredText, with Sphinx's directives and roles."""

import re

from foreword.text.markup import common
from foreword.text.markup.blocks import KEY, Block, Blocks
from foreword.text.markup.common import span
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_BULLET = rf"{common.BULLET}|#\.|\(\w{{1,3}}\)|[a-z][.)]"
_CODE = (
    "code|code-block|sourcecode|parsed-literal|literalinclude|include|math|raw|toctree|meta"
    "|doctest|test(?:code|output|setup|cleanup)|ipython|plot|graphviz|digraph|mermaid|uml|index"
    "|autosummary|csv-table|productionlist|jupyter-execute|prompt"
)
_PROSE = (
    "note|warning|tip|hint|important|caution|danger|attention|error|admonition|seealso|todo"
    "|topic|sidebar|rubric|table|list-table"
)
_OPTIONS = r"(?:\n ++:[\w -]++(?::.*+|\Z))*+"
_DESCRIPTION = re.compile(r"\n ++:(?:alt|caption): ++(.++)")


def _literal_block(line: re.Match[str]) -> str:
    """Spells "Text::" out as "Text:" and a code directive."""
    margin, text = line.groups()
    colon = ":" if text[-1:].strip() else ""
    return f"\n{margin}{text}{colon}\n{' ' * len(margin)}.. code::"


def _dedent(opening: re.Match[str]) -> str:
    return rf"\n(?= {{0,{opening[0].index('.') - 1}}}\S)"


def _description(directive: re.Match[str]) -> str:
    """All that is prose in a directive's first lines: an image's description."""
    option = _DESCRIPTION.search(directive[0])
    if not option:
        return "\n"
    goes_on = option.end() == len(directive[0])
    return f"\n\n{option[1]}" if goes_on else f"\n\n{option[1]}\n"


def _interpreted(match: re.Match[str]) -> str:
    """A link's text, or a stand-in for other text between single backticks."""
    text, target, end = match.groups()
    if end.endswith("_") or (end and target):
        return text.rstrip() or HIDDEN
    # Until it is closed, only a second word tells a link's text from a name in code.
    return text if not end and not target and " " in text else HIDDEN


SYNTAX = Syntax(
    extensions=("rst", "rest"),
    language_ids=("rst", "restructuredtext"),
    prepare=(
        ("\t", str.expandtabs),
        rule("::\n", rf"\n( *+(?:(?:{_BULLET}) ++)?+)(?!\.\. )(.*)::(?=\n)", _literal_block),
    ),
    blocks=Blocks(
        KEY,
        Block(rf"\.\.(?: ++(?:{_CODE})::|(?!\S)(?! ++(?:\[|[\w:.-]+?::(?!\S))))", _dedent),
        Block(r">>> ", r"\n\n"),
    ),
    lines=(
        rule(":", rf"\n *+\.\. ++(?:{_PROSE}):: *+(.*+){_OPTIONS}", lambda note: f"\n\n{note[1]}"),
        rule(":", rf"\n *+\.\. ++[\w:.-]+?::.*+{_OPTIONS}", _description),
        common.TABLES,
        common.RULERS,
        rule("\n", r"\n([`'\".:=~-])\1++(?=\n)", "\n"),
        common.items(rf"{_BULLET}|\.\. \[[^\]\n]{{1,40}}\]|:[^:`\n]{{1,60}}:"),
        common.UNWRAP,
    ),
    inline=(
        rule("`", span("``", "``"), HIDDEN),
        rule("`", r":(?:emphasis|strong|term|dfn|abbr):`([^`\n]*+)`?", common.first_group),
        rule("`", r":(?:ref|doc):(`[^`<\n]++<[^`\n]++`)", common.first_group),
        rule("`", r":(?<![\w:]:)[\w:+.-]{2,40}+(?<=:)`[^`\n]*+(?:`|\Z)", HIDDEN),
        rule("`", r"`([^`<\n]*+)(<[^`\n]*+)?(`_{0,2}|\Z)", _interpreted),
        rule(":", r":(?<!\S:)[\w:-]{1,40}+\Z", HIDDEN),
        rule("[", r" ?\[[\w#*-]++\]_"),
        rule("|", r"\|(?<!\w\|)\w[^|\n]{0,40}+(?<! )(?:\|_{0,2}|\Z)", HIDDEN),
        *common.ADDRESSES,
        common.emphasis("*"),
        common.emphasis("_"),
        common.CELLS,
        rule("\\", r"\\ ?"),
    ),
    marker=rf"(?:{_BULLET})(?!\S)",
    title=r"\n *+(\w.*+)\n(?:={2,}+|-{3,}+|~{3,}+|\*{3,}+|#{3,}+|\^{3,}+)\n",
)
