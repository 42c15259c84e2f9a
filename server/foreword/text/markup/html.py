"""HTML."""

import re

from foreword.text.markup import common, maths, tags
from foreword.text.markup.blocks import KEY, SENTENCE, Block, Blocks, or_else
from foreword.text.markup.syntax import NEVER, State, Syntax
from foreword.text.rules import rule
from foreword.text.tokens import HIDDEN

_BODY_GOES_ON = r"(?=<(?i:p|h[1-6]|body|/head|/body|/section|/article|/main)[\s>])"


def _element(names: str, recovery: str, stand_in: str = "\n\n") -> Block:
    """Elements whose content is not prose. `recovery` ends one that lacks its closing tag."""

    def closing(opening: re.Match[str]) -> str:
        name = opening[0][1:].lower()
        # The first letters are enough, which forgives a misspelt name.
        return or_else(rf"</(?i:{name[:3]})\w*+ *+>?", recovery, reopening=f"<(?i:{name})")

    return Block(rf"<(?i:{names}){tags.HAS_CONTENT}", closing, anywhere=True, stand_in=stand_in)


_BLOCKS = Blocks(
    KEY,
    Block("<!--", tags.COMMENT_CLOSING, anywhere=True, stand_in=""),
    Block(r"<(?:\?|%)", or_else("[?%]>", reopening="<[?%]"), anywhere=True, stand_in=""),
    _element("script", r"\n *+(?=</head>|<body)"),
    _element("style|pre|textarea", _BODY_GOES_ON),
    _element("nav", r"(?=<(?i:h1|main|article|section|/body)[\s>])"),
    _element(
        f"{tags.CODE_ELEMENTS}|svg|math",
        rf"(?=</?(?i:{tags.BLOCK_ELEMENTS})[\s>])|\n\n(?={SENTENCE})",
        HIDDEN,
    ),
)

_TAG = re.compile(r"<(/?[A-Za-z!][\w-]*+)")
# After these tags comes another tag, so a word there is likely to be an abbreviation for Emmet.
_BEFORE_A_TAG = re.compile(
    rf"(?i:!doctype|/(?:{tags.BLOCK_ELEMENTS}|select|optgroup)|html|head|body|meta|link|base|hr"
    "|[uod]l|menu|table|thead|tbody|tfoot|tr|col|colgroup|select|optgroup|picture|source)"
)
# After these, the same goes for a word on a line of its own.
_BEFORE_A_TAG_OR_TEXT = re.compile(
    r"(?i:div|section|article|aside|header|footer|main|figure|fieldset|img)"
)
_WORDS = re.compile(r"\s*+[^\W\d_][\w'’-]*+[,.:!?]? ")


def _without_blocks(text: str, state: State) -> tuple[str, State]:
    """Also hides a word at the cursor that is markup in the making. The context is the last tag."""
    text, after = _BLOCKS(text, state)
    tag = _last_tag(text)
    name = tag[1] if tag else str(state.context or "")
    expects_tag = _BEFORE_A_TAG.fullmatch(name)
    if not expects_tag and not _BEFORE_A_TAG_OR_TEXT.fullmatch(name):
        return text, after
    _, is_closed, content = text[tag.start() :].partition(">") if tag else ("", ">", text)
    is_first_word = is_closed and not text.endswith("\n") and not _WORDS.match(content)
    if is_first_word and (expects_tag or "\n" in content):
        text += HIDDEN
    return text, after._replace(context=name)


def _last_tag(text: str) -> re.Match[str] | None:
    start = len(text)
    while (start := text.rfind("<", 0, start)) >= 0:
        if tag := _TAG.match(text, start):
            return tag
    return None


SYNTAX = Syntax(
    extensions=("html", "htm", "xhtml"),
    language_ids=("html", "xhtml"),
    generated=(
        r"""<(?i:meta\s[^<>]*?name=["']?generator\b|!--[^<>]{0,40}?generated\b)"""
        r"|documentation_options\.js"  # Sphinx does not sign its pages
    ),
    blocks=_without_blocks,
    lines=(common.UNWRAP,),
    inline=(
        *tags.TAGS,
        common.TEMPLATE_TAGS,
        rule("<", rf"<[/!]?[A-Za-z]{tags.ATTRIBUTES}\Z", HIDDEN),
        # What is left of a tag that lacks its ">".
        rule("<", r"""</?[A-Za-z][\w:-]*+(?: ++[\w:-]++=(?:"[^"<\n]*+"|[^\s<]*+))*+"""),
        maths.BRACKET_MATHS,
        *maths.DOLLAR_MATHS,
        *tags.ENTITIES,
        *common.ADDRESSES,
    ),
    marker=NEVER,
    title=r"<(?i:title|h1)(?: [^<>]*+)?>\s*+((?:[^<]++|<(?!/?(?i:title|h1)))++)",
)
