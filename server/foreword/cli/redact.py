"""`foreword redact`."""

import os
import sys
from pathlib import Path

import click

from foreword.redaction.kinds import KINDS, Style


def _kinds(
    context: click.Context, option: click.Parameter, listing: str | None
) -> list[str] | None:
    if listing is None:
        return None
    return [
        click.Choice(KINDS).convert(kind.strip(), option, context) for kind in listing.split(",")
    ]


@click.command()
@click.argument("paths", nargs=-1, metavar="[FILE|FOLDER]...")
@click.option("-i", "--in-place", is_flag=True, help="Rewrite each file.")
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a redacted copy of the files and folders there.",
)
@click.option("--diff", is_flag=True, help="Only show what would change.")
@click.option(
    "--check", is_flag=True, help="Only list file:line:column of each finding; exit 1 if any."
)
@click.option(
    "--personal", is_flag=True, help="Also redact names, streets, phone numbers and the like."
)
@click.option(
    "--kinds", metavar="KIND,...", callback=_kinds, help=f"Redact just these: {', '.join(KINDS)}."
)
@click.option(
    "--style",
    type=click.Choice(["outward", "full"]),
    default="outward",
    show_default=True,
    help='"WC1E 7HX" becomes "WC1E" (outward) or "[postcode]" (full).',
)
def redact(
    paths: tuple[str, ...],
    in_place: bool,
    output: Path | None,
    diff: bool,
    check: bool,
    personal: bool,
    kinds: list[str] | None,
    style: Style,
) -> None:
    """Redact UK postcodes, and other personal data.

    Reads each FILE, or standard input, and writes the result to standard output. Every other
    byte is kept, whatever the encoding.
    """
    from foreword.cli.redact_run import Run
    from foreword.redaction.planning import Redactor
    from foreword.redaction.tree import STDIN, entries

    paths = paths or (STDIN,)
    modes = {"--in-place": in_place, "--output": output, "--diff": diff, "--check": check}
    chosen = [name for name, value in modes.items() if value]
    folders = [path for path in paths if path != STDIN and os.path.isdir(path)]
    if chosen[1:]:
        raise click.UsageError(f"{' and '.join(chosen)} cannot be used together.")
    if (in_place or output) and STDIN in paths:
        raise click.UsageError(f"{chosen[0]} needs a FILE or FOLDER, and not standard input.")
    if folders and not chosen:
        raise click.UsageError(f"{folders[0]} is a folder. Add one of {', '.join(modes)}.")
    if output and output.exists() and any(map(output.samefile, folders)):
        raise click.UsageError("--output names the folder that is read. Use --in-place for that.")

    run = Run(Redactor(kinds or (KINDS if personal else ["postcode"]), style), output)
    actions = dict(zip(modes, (run.rewrite, run.copy, run.diff, run.check), strict=True))
    action = actions[chosen[0]] if chosen else run.print
    sys.exit(run.over(list(entries(paths, output)), action))
