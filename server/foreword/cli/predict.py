"""`foreword predict`."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("text")
@click.option(
    "--model",
    "models",
    type=click.Path(path_type=Path),
    multiple=True,
    help="A model of your own, in place of the bundled one for its language.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def predict(text: str, models: tuple[Path, ...], as_json: bool) -> None:
    """Show what may follow TEXT. A last word with no space after it is completed."""
    from foreword.prediction.draft import Draft, cursor_at
    from foreword.prediction.languages import Language, Languages
    from foreword.prediction.predictor import Predictor
    from foreword.text.markup import Markup

    predictor = Predictor(Languages([Language.open(path) for path in models]))
    draft = Draft(text, Markup.PLAIN)
    found = predictor.complete(draft, cursor_at(draft, len(text)))
    if not found and text and not text[-1].isalpha():  # "Hello," asks for the next word too
        draft.edit(len(text), len(text), " ")
        found = predictor.complete(draft, cursor_at(draft, len(text) + 1))
    if as_json:
        click.echo(
            json.dumps([{"word": word, "probability": float(f"{p:.4g}")} for word, p, _ in found])
        )
    elif found:
        click.echo("\n".join(f"{p:6.1%}  {word}" for word, p, _ in found))
    else:
        click.echo("No predictions.", err=True)
