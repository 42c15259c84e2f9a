"""`foreword-model build`."""

import math
import re
from pathlib import Path
from typing import Any

import click

_FILE = click.Path(dir_okay=False, path_type=Path)
_CORPUS = click.Path(exists=True, allow_dash=True, path_type=Path)
_WORDS = click.Path(exists=True, dir_okay=False, path_type=Path)
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}


def _size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmg]i?|)b?", text.lower())
    if not match:
        raise ValueError(f"{text!r} is not a size such as 500KB, 25MB or 4GB")
    return math.floor(float(match[1]) * _UNITS[match[2]] + 0.5)


_SIZE: dict[str, Any] = {"type": _size, "metavar": "SIZE", "show_default": True}


@click.command()
@click.argument("corpus", nargs=-1, type=_CORPUS)
@click.option("-o", "--output", required=True, type=_FILE, help="The model file to write.")
@click.option(
    "--weight",
    "weighted",
    type=(float, _CORPUS),
    multiple=True,
    metavar="WEIGHT PATH",
    help="A source whose words count WEIGHT times as much as those of a plain CORPUS.",
)
@click.option("--language", default="en", show_default=True, help="The language's code.")
@click.option("--order", default=4, show_default=True, help="The longest n-grams, from 2 to 5.")
@click.option("--max-size", default="25MB", help="The most that the file may take.", **_SIZE)
@click.option("--vocabulary", default=131_072, show_default=True, help="The most words to know.")
@click.option("--sample", default=1.0, help="The chance that each paragraph is read, such as 0.1.")
@click.option("--seed", default=0, show_default=True, help="Chooses the sample.")
@click.option("--block", type=_WORDS, multiple=True, help="A list of words never to offer.")
@click.option(
    "--dictionary", type=_WORDS, multiple=True, help="A list of real words, to tell typos by."
)
@click.option("--memory", default="4GB", help="The most memory to use.", **_SIZE)
@click.option("--cores", type=int, help="How many cores to use.  [default: all]")
@click.option(
    "--scratch",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="The folder for temporary files.  [default: the model's]",
)
@click.option("-q", "--quiet", is_flag=True, help="Show no progress and no summary.")
def build(
    corpus: tuple[Path, ...],
    output: Path,
    weighted: tuple[tuple[float, Path], ...],
    block: tuple[Path, ...],
    dictionary: tuple[Path, ...],
    memory: int,
    cores: int | None,
    scratch: Path | None,
    quiet: bool,
    **options: Any,
) -> None:
    """Build a model from text files, folders of them, or standard input (-).

    Files may be plain text or in a markup such as Markdown or HTML, and may be compressed with
    gzip, bzip2 or xz.
    """
    from foreword.cores import usable_cores
    from foreword.ngram.model import Model
    from foreword_builder.build import Options, build
    from foreword_builder.corpus import Source, read_words
    from foreword_builder.output import check_output
    from foreword_builder.resources import Resources

    check_output(output, block + dictionary)
    build(
        [*map(Source, corpus), *(Source(path, weight) for weight, path in weighted)],
        output,
        Options(
            blocked=[word for path in block for word in read_words(path)],
            dictionary=[word for path in dictionary for word in read_words(path)],
            **options,
        ),
        Resources(memory, usable_cores() if cores is None else cores, scratch, not quiet),
    )
    if not quiet:
        model = Model.open(output)
        click.echo(
            f"Wrote {output}: {len(model.words):,} words, {sum(model.trie.sizes):,} n-grams,"
            f" {output.stat().st_size:,} bytes",
            err=True,
        )
