"""What the server calls in the large model's process. Importing this loads no library."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from foreword.errors import ForewordError
from foreword.large_model import checksums
from foreword.large_model.next_tokens import NextTokens, WordStarts

if TYPE_CHECKING:
    from foreword.large_model.reader import Reader


def word_starts(folder: Path) -> WordStarts:
    return _reader(folder).word_starts


def next_tokens(folder: Path, text: str) -> NextTokens:
    return _reader(folder).next_tokens(text)


@cache
def _reader(folder: Path) -> "Reader":
    from foreword.large_model.reader import Reader

    if checksums.damaged(folder):  # damaged weights would load, and give wrong words
        raise ForewordError("its files are damaged")
    return Reader(folder)
