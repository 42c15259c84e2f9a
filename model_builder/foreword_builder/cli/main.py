"""The `foreword-model` program's entry point."""

import click

from foreword import __version__
from foreword.cli.program import Program
from foreword_builder.cli.build import build
from foreword_builder.cli.evaluate import evaluate
from foreword_builder.cli.explore import explore
from foreword_builder.cli.export import export
from foreword_builder.cli.info import info


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="foreword-model")
def main() -> None:
    """Build, inspect and compare the language models that Foreword predicts with."""


main.add_command(build)
main.add_command(evaluate)
main.add_command(explore)
main.add_command(export)
main.add_command(info)
