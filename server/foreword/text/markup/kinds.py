"""The registry of markups, and which of them a file is written in."""

import re
from collections.abc import Callable
from enum import Enum

from foreword.text.markup import (
    asciidoc,
    commit,
    html,
    latex,
    mail,
    markdown,
    mdx,
    org,
    plain,
    quarto,
    rmarkdown,
    rst,
    typst,
)
from foreword.text.markup.syntax import Syntax


class Markup(Enum):
    PLAIN = plain.SYNTAX
    MARKDOWN = markdown.SYNTAX
    MDX = mdx.SYNTAX
    QUARTO = quarto.SYNTAX
    RMARKDOWN = rmarkdown.SYNTAX
    RST = rst.SYNTAX
    LATEX = latex.SYNTAX
    TYPST = typst.SYNTAX
    ORG = org.SYNTAX
    ASCIIDOC = asciidoc.SYNTAX
    HTML = html.SYNTAX
    MAIL = mail.SYNTAX
    COMMIT = commit.SYNTAX

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax

    def __repr__(self) -> str:
        return str(self)

    def __reduce_ex__(self, protocol: object) -> tuple[Callable[..., object], tuple[object, str]]:
        """Goes to other processes by name, as rules cannot be pickled."""
        return getattr, (Markup, self.name)


_EXTENSIONS = {name: markup for markup in Markup for name in markup.syntax.extensions}
_LANGUAGE_IDS = {name: markup for markup in Markup for name in markup.syntax.language_ids}


def markup_of(name: str, language_id: str = "") -> Markup:
    """The markup that an editor's language id names, or else the one that the file's name does.

    The name also wins if it tells more: many editors call an MDX file Markdown.
    """
    by_name = _EXTENSIONS.get(_extension(name)) or next(
        (markup for markup in Markup if re.search(markup.syntax.file_names, name)), Markup.PLAIN
    )
    by_id = _LANGUAGE_IDS.get(language_id.lower())
    return by_id if by_id and by_id.syntax is not by_name.syntax.dialect_of else by_name


def is_prose_file(name: str) -> bool:
    """Whether a file of this name belongs to a workspace."""
    return _extension(name) in _EXTENSIONS


def _extension(name: str) -> str:
    _, dot, extension = name.rpartition(".")
    return extension.lower() if dot else ""
