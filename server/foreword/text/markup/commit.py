"""Commit messages."""

from foreword.text.markup import common
from foreword.text.markup.syntax import Block, Syntax
from foreword.text.rules import rule

_NEVER = r"\A(?!)"
_TRAILER = r"(?i:[a-z]++(?:-[a-z]++)*?-(?:by|id|to|on)|cc):"

SYNTAX = Syntax(
    blocks=(Block(r"\S -++ >8 -|diff --git |JJ: ignore-rest", _NEVER), common.KEY, common.FENCE),
    indented_code=True,
    lines=(
        rule("\n", rf"\n(?:#|JJ:|HG:|{_TRAILER}).*+", "\n"),
        common.QUOTES,
        common.RULERS,
        common.items(f"{common.BULLET}|{common.TASK}"),
        common.UNWRAP,
    ),
    inline=(common.CODE, *common.ADDRESSES, common.emphasis("*"), common.emphasis("_")),
    marker=common.MARKER,
    title=r"\n(?!#)(.++)",
)
