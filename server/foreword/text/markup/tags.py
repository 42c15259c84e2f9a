"""HTML's tags, comments and entities, which Markdown has too."""

import html
import re

from foreword.text.markup.common import span
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

BLOCK_ELEMENTS = (
    "p|div|hr|li|[uod]l|d[dt]|t[dhr]|table|thead|tbody|tfoot|caption|h[1-6]|blockquote|figure"
    "|figcaption|summary|details|section|article|aside|header|footer|main|nav|address|center"
    "|form|fieldset|legend|option|html|head|title|body"
)
CODE_ELEMENTS = "code|kbd|tt|samp|var"

# Editors turn "--" into a dash, and fingers drop one.
COMMENT_CLOSING = r"--!? ?>|[—–]-?>|(?<=<!--)-?>| ->(?!.)"
# A tag that closes itself, as in XML, has no content, and nor has one that a sentence mentions.
HAS_CONTENT = r"(?![\w-])(?!(?:[^<>\n]++|\n(?!\n))*+(?<=/)>|> [a-z]++ [a-z]++ [a-z]++ )"

_VALUE = r"""= *+(?:"[^"\n]{0,2000}+"(?=[\s/>])|'[^'\n]{0,2000}+'(?=[\s/>]))"""
ATTRIBUTES = rf"""(?:[^<>"'=\n]++|{_VALUE}|"[^"<\n]*+(?:"|\Z)|'[^'<\n]*+(?:'|\Z)|[="']){{0,400}}+"""


def _description(tag: re.Match[str]) -> str:
    text = tag[1] or tag[2]
    return f"\n{text}" if tag.end() == len(tag.string) else f"\n{text}\n"


TAGS = (
    rule(
        "<",
        r"<[A-Za-z](?>[^<>\n]*? alt=)"
        rf"""(?:"([^"<\n]++)|'([^'<\n]++))(?:\Z|["']{ATTRIBUTES}>)""",
        _description,
    ),
    rule("<", rf"</?(?i:{BLOCK_ELEMENTS}|br)(?![\w-]){ATTRIBUTES}>[ \t]*+", "\n"),
    rule("<", rf"<[/!?]?[A-Za-z][\w:.-]*+(?=[\s/>]){ATTRIBUTES}>"),
)
"""Drops whole tags, but for an image's description."""

COMMENTS = rule("<", span("<!--", f"(?:{COMMENT_CLOSING})"))
CODE = rule("<", span(rf"<(?:{CODE_ELEMENTS}|pre)\b", f"</(?:{CODE_ELEMENTS}|pre)>"), HIDDEN)


def _character(entity: re.Match[str]) -> str:
    character = html.unescape(entity[0])
    return " " if character.isspace() else character


ENTITIES = (rule("&", r"&#?\w{1,31};", _character), rule("&", r"&#?\w++\Z", HIDDEN))
