"""Commit messages."""

from foreword.text.markup import common
from foreword.text.markup.blocks import FENCE, KEY, Block
from foreword.text.markup.containers import Containers
from foreword.text.markup.syntax import NEVER, Syntax
from foreword.text.rules import rule

_TRAILER = r"(?i:[a-z]++(?:-[a-z]++)*?-(?:by|id|to|on)|cc):"
# Git drops all that follows its scissors line, which is where it shows the diff.
_DIFF = Block(r"(?<=\n)(?:[^\s\w] -++ >8 -|diff --git \S++ \S++(?!.)|JJ: ignore-rest)", NEVER)

SYNTAX = Syntax(
    language_ids=("git-commit", "gitcommit", "scminput", "jjdescription", "hgcommit"),
    file_names=r"(?i)(?:_editmsg|merge_msg|squash_msg|edit_description|\.jjdescription)\Z",
    blocks=Containers(_DIFF, KEY, FENCE, initials="dJ"),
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
