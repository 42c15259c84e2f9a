"""`foreword-model evaluate`."""

import json
from pathlib import Path

import click

_COLUMNS = ("model", "size", "words", "perplexity", "unknown", "top-1", "top-3", "keys saved")


@click.command()
@click.argument(
    "text", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True, path_type=Path)
)
@click.option(
    "-m",
    "--model",
    "models",
    multiple=True,
    default=["en"],
    metavar="FILE",
    help="A model file, or `en` or `ru` for a bundled one. Repeat to compare.  [default: en]",
)
@click.option(
    "--words",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help="Stop after this many words.",
)
@click.option("--large", is_flag=True, help="Add the large model to each English model.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def evaluate(
    text: tuple[Path, ...], models: tuple[str, ...], words: int, large: bool, as_json: bool
) -> None:
    """Measure models on TEXT: files, folders or standard input (-) that they were not built from.

    Each file is retyped into an empty document, with the predictions that an editor would get.
    """
    from tqdm import tqdm

    from foreword.large_model.blocking import open_large_model
    from foreword.ngram.model import MODELS
    from foreword_builder.evaluation import evaluate, read_documents

    large_model = open_large_model(large)
    documents = read_documents(text, words)
    rows = []
    for name in models:
        path = MODELS / f"{name}.msgpack" if name in ("en", "ru") else Path(name)
        typed = tqdm(documents, name, leave=False, disable=None, unit="file")
        rows.append(evaluate(path, documents, typed, large_model)._replace(model=name))
    if as_json:
        click.echo(json.dumps([row._asdict() for row in rows]))
        return
    table = [_COLUMNS] + [
        (
            name,
            f"{size / 1e6:.1f} MB",
            f"{count:,}",
            f"{perplexity:.1f}",
            *map("{:.1f}%".format, rest),
        )
        for name, size, count, perplexity, *rest in rows
    ]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for first, *others in table:
        click.echo("  ".join([first.ljust(widths[0]), *map(str.rjust, others, widths[1:])]))
