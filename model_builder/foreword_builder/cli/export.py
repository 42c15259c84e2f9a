"""`foreword-model export`."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The ARPA file to write.  [default: standard output]",
)
def export(model: Path, output: Path) -> None:
    """Write a model's n-grams in ARPA format, which KenLM and SRILM read."""
    from foreword.ngram.model import Model
    from foreword_builder.arpa import arpa_text
    from foreword_builder.output import check_output, writing

    text = arpa_text(Model.open(model))
    to_file = output != Path("-")
    if to_file:
        check_output(output, [model])
    with writing(output) if to_file else nullcontext(sys.stdout.buffer) as file:
        file.writelines(piece.encode() for piece in text)
