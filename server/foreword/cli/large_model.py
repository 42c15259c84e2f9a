"""`foreword large-model`."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from foreword.cli.program import Failure


class Interrupted(Failure):
    exit_code = 130


@click.group("large-model")
def large_model() -> None:
    """Get or remove the large model, which predicts English better than the bundled one."""


@large_model.command()
@click.option(
    "--from",
    "source",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Take model.safetensors and tokenizer.json from DIR, and download nothing.",
)
# How the server runs it: missing libraries are installed too, and progress is lines of JSON.
@click.option("--for-server", is_flag=True, hidden=True)
def install(source: Path | None, for_server: bool) -> None:
    """Download the model from huggingface.co, check it and convert it.

    A model that is installed already is left as it is, and a damaged one is replaced.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    try:
        from foreword.large_model import installation, store

        if for_server:
            installation.install(source, _print_progress, with_libraries=True)
            return
        with _progress_bar() as report:
            changed = installation.install(source, report)
    except KeyboardInterrupt:
        raise Interrupted("The installation was interrupted. Run it again to finish.") from None
    done = "Installed the large model" if changed else "The large model is already installed"
    click.echo(f"{done} in {store.model_folder()}")


@large_model.command()
def status() -> None:
    """Say whether the model is installed and undamaged."""
    from foreword.large_model import installation

    click.echo(installation.status())


@large_model.command()
def remove() -> None:
    """Delete the model. Prediction goes on with the bundled one."""
    from foreword.large_model import installation

    removed = installation.remove(lambda message, _: click.echo(message, err=True))
    click.echo("Removed the large model." if removed else "The large model is not installed.")


def _print_progress(message: str, percentage: int) -> None:
    click.echo(json.dumps([message, percentage]))


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int], None]]:
    """A bar on standard error, if that is a terminal."""
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar:30}| {elapsed} {desc}"
    with tqdm(total=100, bar_format=layout, leave=False, disable=not sys.stderr.isatty()) as bar:

        def report(message: str, percentage: int) -> None:
            bar.n = percentage
            bar.set_description_str(message)

        yield report
