"""Finds blocks and indented code inside nested lists and quotations, as CommonMark does.

Most paragraphs have neither, so a search skips them. Lines are parsed one by one only from the
last point at which nothing can be open: an unindented line after a blank one.
"""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from foreword.text.markup.blocks import BREAK, FENCE, Block, Blocks, after
from foreword.text.markup.syntax import State
from foreword.text.markup.tags import BLOCK_ELEMENTS
from foreword.text.rules import compiled

_QUOTE = 0  # any other container is the indentation that continues it
_CODE_INDENT = 4
_DEEPEST = 32

_BULLET = r"[-*+•:]|\d{1,9}[.)]"
_COMPONENT = r"<[A-Z][a-z]\w*+(?: [^\n<]*+)?+(?:(?<![/>])>|(?<!/>))\n"
_INDENT = re.compile(" *+")
_LINE_START = re.compile(
    r"(?P<quote>> ?)"
    r"|(?P<ruler>(?:(?:- *+){3,}+|(?:\* *+){3,}+|(?:_ *+){3,}+)(?!.)|#{1,6}+(?!\S))"
    rf"|(?P<item>{_BULLET})(?: {{1,4}}+(?! )| |(?!.))"
    r"""|(?P<note>\[\^[^\]\n]{1,40}\]:|!!! |\?\?\?\+? |=== ")"""
    rf"|(?P<html></?(?i:{BLOCK_ELEMENTS})(?![\w-]))|(?P<tag></?[A-Za-z][^<>\n]*+>(?!.))"
)
_UNDERLINE = re.compile(r"(?:=++|-++)\n")
_COMPONENT_TAG = re.compile(rf"(?P<opening>{_COMPONENT})|(?<=\n)</[A-Z]")
# Some writers indent a paragraph as they would on paper, so a sentence is never taken for code.
_LONG_SENTENCE = re.compile(r"\W?[A-ZА-Я][a-zа-яё'’]*+,?(?: \w[\w'’-]*+[,.]?){5} ")


class _Leaf(Enum):
    """What the last line was part of."""

    NOTHING = auto()
    EMPTY_ITEM = auto()
    PARAGRAPH = auto()
    HTML = auto()
    CODE = auto()


class _Context(NamedTuple):
    containers: tuple[int, ...] = ()
    leaf: _Leaf = _Leaf.NOTHING
    fence: str = ""  # the mark of the last fence, until its proper closing is seen
    in_component: bool = False  # indentation means nothing inside a JSX component


_NO_CONTEXT = _Context()
_IN_PARAGRAPH = State(context=_Context(leaf=_Leaf.PARAGRAPH))


class Containers:
    """The block reader of Markdown and its kin. It leaves list and quote markers in place."""

    def __init__(self, *blocks: Block, initials: str, indented_code: bool = True) -> None:
        """`initials` are the letters that may open a block. No other needs a second look."""
        self.blocks = Blocks(*blocks)
        self._plain = rf"\n|[^\W\d_{initials}]"
        self.indented_code = indented_code

    @cached_property
    def opening(self) -> re.Pattern[str]:
        return re.compile(f" *+(?:{self.blocks.openings()})")

    @cached_property
    def _needs_parsing(self) -> re.Pattern[str]:
        """Finds a line that may be code or open a block."""
        markers = rf"(?: (?!   )|>|(?:{_BULLET})(?= ))*+"
        openings = rf"    |</?[A-Z]|{self.blocks.openings()}"
        return re.compile(rf"\n(?!{self._plain}){markers}(?!{self._plain})(?:{openings})")

    @cached_property
    def _structure(self) -> re.Pattern[str]:
        """Finds a line that is more than a paragraph's."""
        return re.compile(rf"\n(?!{self._plain}|\Z)")

    def __call__(self, text: str, state: State) -> tuple[str, State]:
        if "\t" in text:
            text = text.expandtabs(_CODE_INDENT)
        if not state.closing and not state.context and not self._structure.search(text):
            return text, State() if text.endswith(BREAK) else _IN_PARAGRAPH
        context = state.context if isinstance(state.context, _Context) else _NO_CONTEXT
        parser = _Parser(self, text, state.closing, *context)
        kept = ["\n"]
        position, needed = 1, 0  # each is at the line feed before a line
        last = len(text) - text.endswith("\n")
        while position < last:
            if parser.closing and not parser.containers:
                rest, position = parser.skip_block(position)
                kept.append(rest)
                continue
            if needed < position and not parser.closing:
                found = self._needs_parsing.search(text, position)
                needed = found.start() if found else last
                if (fresh := _last_fresh_start(text, position, needed)) > position:
                    kept.append(text[position:fresh])
                    position, parser.containers, parser.leaf = fresh, (), _Leaf.NOTHING
            end = _line_end(text, position + 1)
            kept.append(parser.read_line(position + 1, end))
            position = end
        context = _Context(parser.containers, parser.leaf, parser.fence, parser.in_component)
        state = State(parser.closing, None if context == _NO_CONTEXT else context)
        return "".join([*kept, text[last:]]), state


@dataclass(slots=True)
class _Parser:
    syntax: Containers
    text: str
    closing: str
    containers: tuple[int, ...]
    leaf: _Leaf
    fence: str
    in_component: bool

    def skip_block(self, position: int) -> tuple[str, int]:
        """Passes over a block at the top level. Gives the rest of its last line, and its end."""
        end = compiled(self.closing).search(self.text, 0 if position == 1 else position)
        if not end:
            return BREAK, len(self.text)
        position = _line_end(self.text, after(end))
        return self._close(end, position), position

    def read_line(self, start: int, end: int) -> str:
        """What is kept of a line, after a line feed."""
        if not (self.containers or self.closing) and start == end:
            self.leaf = _Leaf.NOTHING
            return "\n"
        at, depth = self._continued(start, end) if self.containers else (start, 0)
        ends_container = depth < len(self.containers)
        if self.closing and not ends_container:
            lead = BREAK if self.text[start - 2] == "\n" else "\n"
            return self._block_line(lead, at, end)
        ends_block, self.closing = bool(self.closing), ""
        if ends_container and self.leaf is not _Leaf.PARAGRAPH:
            self.leaf = _Leaf.NOTHING
        kept = self._open(at, end, depth, ends_block)
        return self.text[start - 1 : end] if kept is None else kept

    def _continued(self, at: int, end: int) -> tuple[int, int]:
        """Where a line goes on after the containers that it continues, and how many they are."""
        text = self.text
        for depth, container in enumerate(self.containers):
            first = self._indented_to(at)
            if container == _QUOTE:
                if not text.startswith(">", first):
                    return at, depth
                at = first + 1 + text.startswith(" ", first + 1)
            elif first == end:
                if self.leaf is _Leaf.EMPTY_ITEM and depth == len(self.containers) - 1:
                    return at, depth
            elif first - at >= container:
                at += container
            else:
                return at, depth
        return at, len(self.containers)

    def _open(self, at: int, end: int, depth: int, ends_block: bool) -> str | None:
        """Opens what starts at `at`. Gives what is kept of the line, or None for all of it."""
        text, before = self.text, self.containers
        self.containers = before[:depth]
        while (first := self._indented_to(at)) < end:
            in_paragraph = self.leaf is _Leaf.PARAGRAPH
            interrupts = in_paragraph and depth == len(before)
            if first - at >= _CODE_INDENT and self._has_indented_code():
                if in_paragraph:
                    break
                if self.leaf is _Leaf.CODE or not _LONG_SENTENCE.match(text, first):
                    self.leaf = _Leaf.CODE
                    return "\n"
            if text[first] == "<" and (tag := _COMPONENT_TAG.match(text, first)):
                self.in_component = bool(tag["opening"])
            if opening := self.syntax.opening.match(text, at):
                if self.fence and self._is_late_closing(opening, ends_block):
                    self.leaf = _Leaf.NOTHING
                    return "\n"
                block = self.syntax.blocks.opened_by(opening)
                if closing := block.closing_after(opening):
                    self.closing, self.leaf = closing, _Leaf.NOTHING
                    self.fence = text[first] if block is FENCE else ""
                    return self._block_line("", opening.end(), end)
            if self.leaf is _Leaf.HTML:
                return None
            if interrupts and _UNDERLINE.match(text, first):
                self.leaf = _Leaf.NOTHING
                return None
            found = _LINE_START.match(text, first)
            if not found or len(self.containers) >= _DEEPEST:
                break
            match found.lastgroup:
                case "quote":
                    self.containers += (_QUOTE,)
                    self.leaf = _Leaf.NOTHING
                case "item" if not interrupts or _may_interrupt(found, end):
                    self.containers += (max(found.end(), found.end("item") + 1) - at,)
                    self.leaf = _Leaf.EMPTY_ITEM
                    self.fence = "" if ends_block else self.fence
                    if found.end() == end:
                        return None
                case "note":
                    self.containers += (first - at + _CODE_INDENT,)
                    self.leaf = _Leaf.NOTHING
                    break
                case "ruler":
                    self.leaf = _Leaf.NOTHING
                    return None
                case "html" | "tag" if found["html"] or not in_paragraph:
                    is_jsx = self.in_component or not self.syntax.indented_code
                    self.leaf = _Leaf.NOTHING if is_jsx else _Leaf.HTML
                    return None
                case _:
                    break
            at = found.end()
        else:
            self.leaf = _Leaf.NOTHING
            return None
        if self.leaf is _Leaf.PARAGRAPH:
            self.containers = before  # a paragraph's later lines need no markers
        self.leaf = _Leaf.PARAGRAPH
        return None

    def _has_indented_code(self) -> bool:
        return self.syntax.indented_code and not self.in_component and self.leaf is not _Leaf.HTML

    def _is_late_closing(self, opening: re.Match[str], ends_block: bool) -> bool:
        """Whether this fence is meant to close one that ended early, as when its code is not
        indented as far as its list item. By the rules it would open one, and never close it.
        """
        text, end = self.text, opening.end()
        if self.containers or not opening[0].endswith(self.fence * 3):
            return False
        follows_text = text[opening.start() - 2] != "\n" and text.startswith("\n", end)
        return follows_text and (ends_block or opening[0][0] == " " or text.startswith(BREAK, end))

    def _block_line(self, lead: str, at: int, end: int) -> str:
        """What is kept of a line of the open block, which starts at `at`."""
        trail = BREAK if self.text.startswith(BREAK, end) else self.text[end : end + 1]
        line = lead + self.text[at:end]
        found = compiled(self.closing).search(line + trail)
        return self._close(found, len(line)) if found else "\n"

    def _close(self, closing: re.Match[str], end: int) -> str:
        rest = closing.string[after(closing) : end].lstrip()
        self.closing, self.leaf = "", _Leaf.PARAGRAPH if rest else _Leaf.NOTHING
        if closing.lastgroup != "slip":
            self.fence = ""
        return BREAK + rest

    def _indented_to(self, at: int) -> int:
        if self.text[at : at + 1] != " ":
            return at
        indent = _INDENT.match(self.text, at)
        assert indent
        return indent.end()


def _may_interrupt(item: re.Match[str], line_end: int) -> bool:
    """Whether a list item may start straight below a paragraph's line."""
    return item.end() < line_end and item["item"][:-1] in ("", "1")


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _last_fresh_start(text: str, least: int, most: int) -> int:
    """The line feed before the last unindented line that follows a blank one."""
    while (blank := text.rfind(BREAK, least, most + 1)) >= 0:
        if text[blank + 2 : blank + 3] not in " \n":
            return blank + 1
        most = blank
    return least
