"""The Markdown mask keeps exactly the words that markdown-it-py does not take for code."""

import random
import re
from itertools import count

import pytest
from markdown_it import MarkdownIt

from foreword.text.markup import Markup, before_cursor, prose

WORD = re.compile(r"w\d+")
RAW_HTML = re.compile(r"\s*<(?:!--|pre|script)")


class Writer:
    """Writes random documents in which each word is different."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.numbers = count()

    def word(self):
        return f"w{next(self.numbers)}"

    def blocks(self, depth=0):
        kinds = [self.paragraph, self.heading, self.fence, self.indented, self.html]
        kinds += [self.item, self.item, self.quote] * (depth < 3)
        lines = []
        for _ in range(self.chance.randint(1, 4)):
            lines += self.chance.choice(kinds)(depth) + [""] * self.chance.choice([0, 1, 1, 2])
        return lines

    def paragraph(self, depth):
        return [self.word(), self.chance.choice(["", " ", "     "]) + self.word()]

    def heading(self, depth):
        word = self.word()
        return self.chance.choice([[f"## {word}"], [word, "==="], [word, "---"], ["***"]])

    def fence(self, depth):
        mark = self.chance.choice(["```", "~~~", "````"])
        inside = [self.word(), "", f"- {self.word()}", f"> {self.word()}", f"    {self.word()}"]
        lines = self.chance.sample(inside, self.chance.randrange(4))
        # Its container closes a fence that is left open. The mask then takes a bare fence for the
        # missing closing, which CommonMark does not, so every opening here names a language.
        return (
            [f"{mark}c", *lines, mark] if self.chance.random() < 0.8 else [f"{mark}c", *lines, ""]
        )

    def indented(self, depth):
        return [self.chance.choice(["    ", "      "]) + self.word() for _ in range(2)]

    def html(self, depth):
        tags = [("<!--", "-->"), ("<pre>", "</pre>"), ("<script>", "</script>")]
        if self.chance.random() < 0.4:
            return ["<div>", f"    {self.word()}", "</div>", ""]
        opening, closing = self.chance.choice(tags)
        return [opening, self.word(), "", self.word(), closing]

    def item(self, depth):
        marker = self.chance.choice(["- ", "* ", "1. ", "12) ", " -   ", "+  "])
        return self.nested(marker, " " * len(marker), depth)

    def quote(self, depth):
        marker = self.chance.choice(["> ", "  > "])
        return self.nested(marker, marker, depth)

    def nested(self, first, later, depth):
        lines = self.blocks(depth + 1)
        lazy = [self.word()] * (self.chance.random() < 0.2)
        return [first + lines[0], *(later + line for line in lines[1:]), *lazy]


def reference(text):
    """The words outside code, or None if the document came out as one that writers' slips make."""
    words = []
    for token in MarkdownIt("commonmark").parse(text):
        if token.type == "fence" and (not token.info or re.search(r"(?m)^ +[`~]+$", token.content)):
            return None
        if token.type == "inline" or (
            token.type == "html_block" and not RAW_HTML.match(token.content)
        ):
            if re.search(r"[`~]|<[!ps]", token.content):
                return None  # a block that came out as inline text, whose rules differ
            words += WORD.findall(token.content)
    return words


@pytest.mark.parametrize("seed", range(4))
def test_the_mask_agrees_with_markdown_it(seed):
    writer = Writer(seed)
    compared = 0
    for _ in range(250):
        text = "\n".join(["Top", "", *writer.blocks()]) + "\n"
        if (expected := reference(text)) is None:
            continue
        compared += 1
        assert WORD.findall(prose(text, Markup.MARKDOWN)) == expected, text
        for word in list(WORD.finditer(text))[-3:]:
            is_prose = before_cursor(text[: word.start()], Markup.MARKDOWN) is not None
            assert is_prose == (word[0] in expected), text[: word.end()]
    assert compared > 150
