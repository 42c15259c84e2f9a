"""`foreword similar`."""

import json
from pathlib import Path

import click

from foreword.errors import ForewordError

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=_FILE)
@click.option(
    "--in",
    "folders",
    type=_FOLDER,
    multiple=True,
    help="Search this folder and all below it. Without it, FILE's own folder alone.",
)
@click.option("--exclude", multiple=True, metavar="PATTERN", help="Leave out, as .gitignore would.")
@click.option(
    "--method",
    type=click.Choice(["tfidf", "counts"]),
    default="tfidf",
    show_default=True,
    help="counts is the textbook cosine of raw stem counts.",
)
@click.option("--limit", type=click.IntRange(1), default=10, help="The most files to list (10).")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def similar(
    file: Path,
    folders: tuple[Path, ...],
    exclude: tuple[str, ...],
    method: str,
    limit: int,
    as_json: bool,
) -> None:
    """List the files most like FILE, with the words that they share."""
    from foreword.workspace import search
    from foreword.workspace.scope import Scope, as_spelled, is_too_wide

    if wide := next(filter(is_too_wide, folders), None):
        raise ForewordError(f"{wide}: a home folder or the root is never searched; name one inside")
    scope = Scope.of(folders, exclude) if folders else Scope.beside(file, exclude)
    if not scope.folders:
        raise ForewordError(
            f"{file}: its folder is a home, root or shared folder; name one to search with --in"
        )
    find = search.by_counts if method == "counts" else search.by_index
    found, notices = find(file, scope, limit)
    spellings = folders or [file.parent]
    matches = [match._replace(path=str(as_spelled(match.path, spellings))) for match in found]

    for notice in notices:
        click.echo(_printable(notice), err=True)
    if as_json:
        click.echo(json.dumps([match._asdict() for match in matches], indent=2))
        return
    for path, title, score, terms in matches:
        click.echo(f"{score:4.0%}  " + _printable(f"{title} ({path})"))
        click.echo(f"      {', '.join(terms)}")
    if not matches:
        hint = "" if folders else " in its own folder (--in DIR searches below DIR too)"
        click.echo(_printable(f"Nothing is similar to {file}{hint}."))


def _printable(text: str) -> str:
    """Titles and names come from files, and must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
