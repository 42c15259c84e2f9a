"""The file that a command writes."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from foreword.atomic import atomic_write
from foreword.errors import ForewordError
from foreword_builder.corpus import STANDARD_INPUT, files_of


def check_output(output: Path, inputs: Iterable[Path]) -> None:
    """Make sure, before long work begins, that its result can be written and destroys no input."""
    if output.exists():
        if not output.is_file():
            raise ForewordError(f"{output}: not a file")
        files = (file for path in inputs if path != STANDARD_INPUT for file in files_of(path))
        if any(map(output.samefile, files)):
            raise ForewordError(f"{output}: this is also an input, and would be overwritten")
    try:
        tempfile.TemporaryFile(dir=output.resolve().parent).close()
    except OSError as error:
        raise ForewordError(f"{output}: {error.strerror}") from error


@contextmanager
def writing(output: Path) -> Iterator[BinaryIO]:
    """`atomic_write`, with the file's name also in errors such as a full disk."""
    try:
        with atomic_write(output) as file:
            yield file
    except OSError as error:
        raise ForewordError(f"{output}: {error.strerror or error}") from error
