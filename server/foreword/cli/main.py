"""The `foreword` program's entry point."""

import click

from foreword import __version__
from foreword.cli.large_model import large_model
from foreword.cli.predict import predict
from foreword.cli.program import Program
from foreword.cli.redact import redact
from foreword.cli.serve import serve
from foreword.cli.similar import similar


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="foreword")
def main() -> None:
    """Word prediction, similar documents and redaction for people who write prose."""


main.add_command(redact)
main.add_command(serve)
main.add_command(predict)
main.add_command(similar)
main.add_command(large_model)
