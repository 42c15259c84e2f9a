"""Typst, in which markup and code nest in each other: `#figure(caption: [A *cat*])`."""

import re

from foreword.text.markup import common
from foreword.text.markup.blocks import BREAK, KEY, SENTENCE, Blocks, followed_by
from foreword.text.markup.maths import PRICE
from foreword.text.markup.syntax import State, Syntax
from foreword.text.rules import compiled, rule
from foreword.text.tokens import HIDDEN

# What can be open. The scanner keeps a stack of these, innermost last.
_CONTENT = "["  # markup inside code
_BRACKETS = "("  # code in round brackets or braces
_CALL = "#"  # an expression in markup, which goes on while arguments or fields follow
_STATEMENT = ";"  # code to the end of the line
_CONTROL = "?"  # code to the end of its body, or of an `else`
_MATHS = "$"
_COMMENT = "*"
_RAW = "`"  # repeated as in its opening
_DEEPEST = 100

_WRAP = r"(?:\n(?!\n))"
_PROSE_RESUMES = rf"(?P<prose>\n\n(?={SENTENCE}|=++ \w))"
_ANYWHERE = (
    r"(?P<line_comment>//(?<!://).*+)|(?P<comment>/\*(?<![\w.]/\*))|(?P<raw>```++)"
    rf"|(?P<span>`(?:[^`\n]++|{_WRAP})*+(?:`|\Z)"
    rf"|\$(?<!\\\$)(?![\s$])(?:(?:[^$\\\n]++|\\.|{_WRAP})*+\$(?!\d)"
    rf"|(?!{PRICE}|[\d.]++ \w++\Z)(?:[^$\n]++|{_WRAP})*+\Z))"
    r"|(?P<maths>\$(?=\s))"
)
_IN_MARKUP = (
    r"(?=[\\/`$#\[\]])(?:(?P<escape>\\.)"
    r"|(?P<statement>#(?:let|set|show|import|include|return)\b)"
    r"|(?P<control>#(?:if|for|while|context)\b)|(?P<call>#(?:[^\W\d][\w-]*+|(?=[({\[])))"
    rf"|(?P<content>\[)|(?P<content_end>\])|{_ANYWHERE})"
)
_IN_CODE = (
    r"""(?P<description>alt: *+"[^"\n]*+(?:"|\Z))"""
    rf"""|(?P<string>"(?:[^"\\\n]++|\\.|{_WRAP})*+"?)|{_PROSE_RESUMES}"""
    r"|(?P<content>\[)|(?P<content_end>\])|(?P<brackets>[({])|(?P<brackets_end>[)}])"
    rf"|(?P<statement_end>[;\n])|{_ANYWHERE}"
)
_IN_CALL = r"(?P<content>\[)|(?P<brackets>\(|(?<=#)\{)|(?P<field>\.[^\W\d][\w-]*+)|(?P<end>;?)"
_TOKENS = {
    _CONTENT: _IN_MARKUP,
    _BRACKETS: _IN_CODE,
    _STATEMENT: _IN_CODE,
    _CONTROL: _IN_CODE,
    _CALL: _IN_CALL,
    _MATHS: rf'(?P<escape>\\.|"[^"\n]*+")|(?P<end>\$)|{_PROSE_RESUMES}',
    _COMMENT: r"(?P<comment>/\*)|(?P<end>\*/)",
}
_OPENED_BY = {
    "content": _CONTENT,
    "brackets": _BRACKETS,
    "call": _CALL,
    "statement": _STATEMENT,
    "control": _CONTROL,
    "maths": _MATHS,
    "comment": _COMMENT,
}
_HAS_BODY = re.compile(r"(?:\((?:[^()\n]|\([^()\n]{0,200}+\)){0,200}+\))?\[")
_ELSE = re.compile(r" *+else\b")


class _Scanner:
    def __init__(self, text: str, stack: list[str]) -> None:
        self.text, self.stack = text, stack
        self.kept: list[str] = []

    @property
    def mode(self) -> str:
        return self.stack[-1] if self.stack else _CONTENT

    def scan(self) -> None:
        text, position = self.text, 0
        while True:
            mode = self.mode
            token = compiled(_TOKENS.get(mode) or f"(?P<end>{mode})").search(text, position)
            stop = token.start() if token else len(text)
            if mode == _CONTENT:
                self.kept.append(text[position:stop])
            elif text.find(BREAK, position, stop + 2) >= 0:
                self.kept.append(BREAK)
            if not token:
                return
            self.kept.append(self._stand_in(token) if mode == _CONTENT else self._in_code(token))
            position = self._step(token)

    def _stand_in(self, token: re.Match[str]) -> str:
        """What a token in markup leaves in the prose."""
        match token.lastgroup:
            case "escape" | "content":
                return token[0]
            case "content_end":
                return {(): "]", (_CONTENT,): "]", (_CALL,): ""}.get(self._outer(), BREAK)
            case "call" if _HAS_BODY.match(self.text, token.end()):
                return " " if token[0] == "#footnote" else ""
            case "call" | "span" | "maths" | "raw":
                return HIDDEN
        return ""

    def _outer(self) -> tuple[str, ...]:
        """What the open content is in. Nothing is open for plain brackets at the top level."""
        return tuple(self.stack[-2:-1])

    def _in_code(self, token: re.Match[str]) -> str:
        if token.lastgroup == "description":
            text = token[0].partition('"')[2]
            return BREAK + (text[:-1] + BREAK if text.endswith('"') else text)
        is_first_body = self.mode == _CALL and self.text[token.start() - 1] != "]"
        return BREAK if token.lastgroup == "content" and not is_first_body else ""

    def _step(self, token: re.Match[str]) -> int:
        """Opens or closes what `token` does. Gives the place to go on from."""
        stack, mode, kind = self.stack, self.mode, str(token.lastgroup)
        if kind == "prose":
            while self.mode != _CONTENT:
                stack.pop()
            return token.start()
        if kind == "raw" or kind in _OPENED_BY:
            if len(stack) < _DEEPEST and (stack or kind != "content"):
                stack.append(_OPENED_BY.get(kind) or _RAW * len(token[0]))
        elif mode in (_STATEMENT, _CONTROL):
            if kind in ("statement_end", "content_end"):
                stack.pop()
                return token.start() + (token[0] == ";")
        elif stack and kind in ("end", "brackets_end" if mode == _BRACKETS else "content_end"):
            stack.pop()
            is_body = token[0] in ("]", "}") and self.mode == _CONTROL
            if is_body and not _ELSE.match(self.text, token.end()):
                stack.pop()
        return token.end()


def _without_code(text: str, state: State) -> tuple[str, State]:
    scanner = _Scanner(text, list(state.context) if isinstance(state.context, tuple) else [])
    scanner.scan()
    return "".join(["\n", *scanner.kept]), State(context=tuple(scanner.stack))


_MARKER = r"[-+/]|\d{1,3}\."

SYNTAX = Syntax(
    extensions=("typ",),
    language_ids=("typst",),
    blocks=followed_by(_without_code, Blocks(KEY)),
    lines=(
        rule("=", r"\n[ \t]*+=++ ++(.*+)", common.own_paragraph),
        common.items(_MARKER),
        rule("\\", r"\\(?<!\\\\)(?=\s)", " "),
        common.UNWRAP,
    ),
    inline=(
        rule("<", r" ?<(?<!\\<)[^\W\d][\w:.-]*+(?:>|\Z)"),
        *common.ADDRESSES,
        rule(HIDDEN, rf"{HIDDEN}(?::[\w-]++)++", HIDDEN),  # the rest of @fig:cat
        common.emphasis("*"),
        common.emphasis("_"),
        rule("~", r"~(?<!\\~)", " "),
        rule("\\", r"\\(?:u\{\w*+\}?|(\W|_))", common.first_group),
    ),
    marker=rf"(?:{_MARKER})(?!\S)",
    title=r"(\n=++ .++)",
)
