"""Which markup a file is written in."""

from enum import Enum


class Markup(Enum):
    PLAIN = "plain"
    MARKDOWN = "markdown"
    RST = "rst"
    LATEX = "latex"
    ORG = "org"
    ASCIIDOC = "asciidoc"
    COMMIT = "commit"


def _table(**names: str) -> dict[str, Markup]:
    return {name: Markup(markup) for markup, listed in names.items() for name in listed.split()}


_EXTENSIONS = _table(
    plain="txt text",
    markdown="md markdown mdown mkd mkdn mdx rmd qmd",
    rst="rst rest",
    latex="tex latex ltx",
    org="org",
    asciidoc="adoc asciidoc",
)
# Editors call whatever they do not know plain text, so those ids leave the choice to the name.
_LANGUAGE_IDS = _table(
    markdown="markdown mdx markdown.mdx rmd rmarkdown quarto pandoc",
    rst="rst restructuredtext",
    latex="latex tex plaintex context",
    org="org",
    asciidoc="asciidoc asciidoctor",
    commit="git-commit gitcommit scminput jjdescription hgcommit",
)
_MESSAGES = ("_editmsg", "merge_msg", "squash_msg", "edit_description", ".jjdescription")


def markup_of(name: str, language_id: str = "") -> Markup:
    """The markup that an editor's language id names, or else the one that the file's name does."""
    if markup := _LANGUAGE_IDS.get(language_id.lower()):
        return markup
    if name.lower().endswith(_MESSAGES):
        return Markup.COMMIT
    return _EXTENSIONS.get(_extension(name), Markup.PLAIN)


def is_prose_file(name: str) -> bool:
    """Whether a file of this name belongs to a workspace."""
    return _extension(name) in _EXTENSIONS


def _extension(name: str) -> str:
    _, dot, extension = name.rpartition(".")
    return extension.lower() if dot else ""
