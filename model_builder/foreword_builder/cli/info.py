"""`foreword-model info`."""

import json
from pathlib import Path
from typing import Any

import click


@click.command()
@click.argument("model", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the same facts as JSON.")
def info(model: Path, as_json: bool) -> None:
    """Check a model file and describe it."""
    facts = _facts(model)
    if as_json:
        click.echo(json.dumps(facts))
        return
    for name, value in facts.items():
        parts = value.items() if isinstance(value, dict) else [(None, value)]
        for part, number in parts:
            label = name.replace("_", " ") + (f" ({part})" if part else "")
            click.echo(f"{label:<31} {number:>13{',' * isinstance(number, int)}}")


def _facts(path: Path) -> dict[str, Any]:
    from foreword.ngram.container import VERSION
    from foreword.ngram.model import Model

    model = Model.open(path)
    return {
        "format_version": VERSION,
        "bytes": path.stat().st_size,
        "language": model.language,
        "order": model.order,
        "corpus_tokens": model.corpus_tokens,
        "vocabulary": len(model.words),
        "words_offered": int(model.offerable.sum()),
        "ngrams": {str(order): size for order, size in enumerate(model.trie.sizes, start=2)},
        "attached_bytes": sum(array.nbytes for array in model.attachments.values()),
    }
