"""`foreword redact`."""

import os
import stat
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from foreword.cli.program import Failure
from foreword.errors import ForewordError

if TYPE_CHECKING:
    from foreword.postcodes.redaction import Style

_STDIN = "-"


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@click.option("-i", "--in-place", is_flag=True, help="Rewrite each FILE.")
@click.option(
    "--check", is_flag=True, help="Only list file:line:column of each postcode; exit 1 if any."
)
@click.option(
    "--style",
    type=click.Choice(["outward", "full"]),
    default="outward",
    show_default=True,
    help='"WC1E 7HX" becomes "WC1E" (outward) or "[postcode]" (full).',
)
def redact(files: tuple[str, ...], in_place: bool, check: bool, style: "Style") -> None:
    """Redact UK postcodes.

    Reads each FILE, or standard input, and writes the result to standard output. Every other
    byte is kept, whatever the encoding.
    """
    files = files or (_STDIN,)
    if in_place and check:
        raise click.UsageError("--in-place and --check cannot be used together.")
    if in_place and _STDIN in files:
        raise click.UsageError("--in-place needs a FILE; it cannot rewrite standard input.")

    status = 0
    for file in files:  # One bad file must not leave the postcodes in those after it.
        try:
            if check:
                status = max(status, _check(file))
            elif in_place:
                _rewrite(file, style)
            else:
                _print(file, style)
        except BrokenPipeError:
            raise
        except (ForewordError, OSError) as error:
            cause = f"{file}: {error.strerror}" if isinstance(error, OSError) else str(error)
            Failure(cause).show()
            status = Failure.exit_code
    sys.exit(status)


class _Source:
    """A file or standard input, read and searched."""

    def __init__(self, file: str, style: "Style" = "outward") -> None:
        from foreword.postcodes import files, redaction

        if file == _STDIN and sys.stdin is None:
            raise ForewordError("standard input is closed; name a file to read")
        self.name = "<stdin>" if file == _STDIN else file
        self.text, self._codec = (
            files.read(sys.stdin.buffer, self.name)
            if file == _STDIN
            else files.read_file(Path(file))
        )
        self.plan = redaction.plan(self.text, style)

    def redacted(self) -> bytes:
        from foreword.postcodes.redaction import apply

        return self._codec.encode(apply(self.text, self.plan.edits))

    def name_look_alikes(self, *, after_redacting: bool) -> None:
        from foreword.postcodes.report import name_look_alikes

        if self.plan.look_alikes:
            wraps = self.plan.wraps if after_redacting else ()
            left = name_look_alikes(self.text, self.plan.look_alikes, wraps)
            self.tell(f"left {left}")

    def tell(self, message: str) -> None:
        click.echo(f"{click.format_filename(self.name)}: {message}", err=True)


def _print(file: str, style: "Style") -> None:
    source = _Source(file, style)
    _output(source.redacted())
    source.name_look_alikes(after_redacting=True)


def _check(file: str) -> bool:
    from foreword.postcodes.report import locate

    source = _Source(file)
    name = os.fsencode(source.name)
    places = locate(source.text, (edit.start for edit in source.plan.edits))
    # The postcode itself is not shown: this output ends up in build logs.
    _output(b"".join(b"%s:%d:%d: postcode\n" % (name, *place) for place in places))
    source.name_look_alikes(after_redacting=False)
    return bool(source.plan.edits)


def _rewrite(file: str, style: "Style") -> None:
    from foreword.postcodes.files import rewrite
    from foreword.postcodes.report import counted

    when_read = os.stat(file)
    if not stat.S_ISREG(when_read.st_mode):
        raise ForewordError(f"{file}: not a regular file, so it cannot be rewritten")
    source = _Source(file, style)
    if source.plan.edits:
        rewrite(Path(file), source.redacted(), when_read)
        source.tell(f"redacted {counted(len(source.plan.edits))}")
    source.name_look_alikes(after_redacting=True)


def _output(data: bytes) -> None:
    try:
        click.echo(data, nl=False)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"standard output: {error.strerror}") from error
