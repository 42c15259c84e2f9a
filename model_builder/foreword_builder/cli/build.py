"""`foreword-model build`."""

import math
import re
from pathlib import Path
from typing import Any

import click

_FILE = click.Path(dir_okay=False, path_type=Path)
_CORPUS = click.Path(exists=True, allow_dash=True, path_type=Path)
_UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "ki": 2**10, "mi": 2**20, "gi": 2**30}


def _size(text: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmg]i?|)b?", text.lower())
    if not match:
        raise ValueError(f"{text!r} is not a size such as 500KB, 25MB or 4GB")
    return math.floor(float(match[1]) * _UNITS[match[2]] + 0.5)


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
@click.option("--language", default="en", show_default=True)
@click.option("--order", type=int, default=4, show_default=True)
@click.option("--max-size", type=_size, default="25MB", metavar="SIZE", show_default=True)
@click.option("--vocabulary", type=int, default=131_072, show_default=True)
def build(
    corpus: tuple[Path, ...], output: Path, weighted: tuple[tuple[float, Path], ...], **options: Any
) -> None:
    """Build a model from text files, folders of them, or standard input (-)."""
    from foreword_builder.build import Options, build
    from foreword_builder.corpus import Source
    from foreword_builder.resources import Resources

    sources = [*map(Source, corpus), *(Source(path, weight) for weight, path in weighted)]
    build(sources, output, Options(**options), Resources(show_progress=True))
