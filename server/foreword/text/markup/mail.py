"""E-mail: a draft, with headers or without, or a saved message."""

from foreword.text.markup import common, html, mime, plain
from foreword.text.markup.blocks import KEY, Block, Blocks, followed_by
from foreword.text.markup.syntax import Syntax
from foreword.text.rules import rule

_PATCH = Block(
    r"(?<=\n)(?:> ?)*+(?:diff --git |@@ -\d)",
    r"\n(?=(?:> ?)*+(?!diff |index |(?:new|deleted) file)[^-+@\\\s>])",
)
_VALUE = r":.*+(?:\n[ \t].*+)*+"
_NAME = (
    "(?:From|To|B?[Cc][Cc]|Sent|Date|Subject|[A-Z][a-z]*+(?:-[A-Z][A-Za-z]*+)++"
    "|От|Кому|Копия|Отправлено|Дата|Тема)"
)
_FIELDS = rf"(?:\n{_NAME}{_VALUE}){{2,}}+|\nContent-(?i:type|transfer-encoding){_VALUE}"
_BANNER = r"-{2,} ?(?i:original|forwarded|пересылаемое|исходное) .*+"

SYNTAX = Syntax(
    extensions=("eml",),
    language_ids=("mail", "email", "eml"),
    file_names=r"mutt-[\w.-]{1,100}-\d++-\w++\Z",
    blocks=followed_by(mime.Parts(html.SYNTAX), Blocks(KEY, _PATCH)),
    lines=(
        # A reply may start straight below a quoted line.
        rule(">", r"\n>.*+(?=\n[^>\n])", "\\g<0>\n"),
        common.QUOTES,
        # The headers of a forwarded message, and encoded data that was pasted or quoted.
        rule(":", _FIELDS, "\n"),
        rule("--", rf"\n(?:{_BANNER}|--\S*+(?=\n))", "\n"),
        rule("\n", r"(?:\n[A-Za-z0-9+/]{60,}+=*+(?!.))++(?:\n[A-Za-z0-9+/]++=*+(?=\n))?", "\n"),
        *plain.SYNTAX.lines,
    ),
    inline=(rule("<", r"<[^\s<>@:]*+[@:][^\s<>]*+(?:>|\Z)"), *plain.SYNTAX.inline),
    marker=common.MARKER,
    title=mime.subject_of,
)
