"""`foreword-model explore`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument(
    "corpus", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The HTML report to write; a name ending in .json gets the figures as JSON.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option(
    "--sample",
    type=float,
    default=1.0,
    metavar="SHARE",
    help="Read each line with this probability.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Chooses the sample.")
@click.option("--drop-stop-words", is_flag=True, help="Leave out English and Russian stop words.")
@click.option("--drop-numbers", is_flag=True, help="Leave out numbers, dates and times.")
@click.option("--drop-punctuation", is_flag=True, help="Leave out punctuation and symbols.")
@click.option("--drop-profanity", is_flag=True, help="Leave out profanity.")
@click.option("--stem", is_flag=True, help="Count stems in place of words.")
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=50,
    show_default=True,
    help="Length of each list.",
)
def explore(corpus: tuple[Path, ...], output: Path | None, as_json: bool, **options: Any) -> None:
    """Report what is in a corpus: sizes, commonest words and phrases, coverage.

    Each CORPUS is one source: a text file, a folder of them, or standard input (-).
    """
    import json
    from dataclasses import asdict

    from foreword.atomic import atomic_write
    from foreword_builder.explore.survey import survey
    from foreword_builder.explore.terms import Options

    if not output and not as_json:
        raise click.UsageError("Give -o REPORT.html, --json, or both.")
    if output and output.exists() and any(p.exists() and p.samefile(output) for p in corpus):
        raise click.UsageError(f"The report would replace the source {output}.")
    as_page = output and output.suffix.lower() != ".json"
    if as_page:
        from foreword_builder.explore.page import page

    # Opened first, so that a wrong path shows before the corpus is read.
    with atomic_write(output) if output else nullcontext() as file:
        found = survey(corpus, Options(**options), show_progress=True)
        figures = json.dumps(asdict(found), ensure_ascii=False).encode()
        if file:
            file.write(page(found).encode() if as_page else figures)
    if as_json:
        click.echo(figures)
    else:
        click.echo(f"{click.format_filename(str(output))}: a report on {found.all.words:,} words")
