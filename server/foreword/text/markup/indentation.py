"""Tells indented code from the indented paragraphs of a list item, as Markdown does."""

import re

from foreword.text.markup.common import BULLET

_INDENTED = re.compile(r"\n(?=\n    )")
_ITEM = re.compile(
    rf"\n *+(?:{BULLET} {{1,4}}|:  *+|(?=\[\^[^\]\n]{{1,40}}\]:|!!! |\?\?\?\+? |=== \"))"
)
# Some writers indent a paragraph as they would on paper, so a sentence is never taken for code.
_LINE = re.compile(r"\n( *+)(?:(\W?[A-ZА-Я][a-zа-яё'’]*+,?(?: \w[\w'’-]*+[,.]?){5} )|.)")


def without_indented_code(text: str, margin: int) -> tuple[str, int]:
    """`text` without its code. `margin` is that of the list item open before it, then after."""
    if "\t" in text:
        text = text.expandtabs(4)
    if not _INDENTED.search(text):
        lines = text.rstrip("\n")
        # Finding the last line first is quicker than searching all of it for two characters.
        last = lines[lines.rfind("\n\n", 0, lines.rfind("\n") + 1) + 2 :]
        if not last.startswith((" ", "\n")):
            return text, _read_block("\n" + last, margin)[1]
    kept = []
    for block in text.split("\n\n"):
        rest, margin = _read_block("\n" + block, margin)
        kept.append(rest)
    return "\n".join(kept), margin


def _read_block(block: str, margin: int) -> tuple[str, int]:
    lines = _LINE.finditer(block)
    first = next((line for line in lines if len(line[1]) < margin + 4 or line[2]), None)
    if first is None:
        return "\n", margin
    block = block[first.start() :]
    margin = min(margin, len(first[1]))
    if found := _ITEM.findall(block):
        marker = found[-1][1:]
        margin = len(marker) if marker.strip() else len(marker) + 4
    return block, margin
