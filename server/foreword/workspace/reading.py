"""From files to tokens. A file is read, masked and tokenised here, once, for every feature."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache

from foreword.cores import usable_cores
from foreword.errors import ForewordError
from foreword.similarity.documents import Documents, many_documents, title_and_prose
from foreword.similarity.terms import Terms
from foreword.text.bulk import Encoder
from foreword.text.decoding import decode
from foreword.text.markup import is_generated, markup_of
from foreword.workspace.files import read_bytes
from foreword.workspace.process import Process

Progress = Callable[[int, int], None]
"""Is told how many files have been read, and how many there are to read."""

_BATCH_BYTES = 800_000
_FILE_COST = 1_000  # what a file costs to open, in bytes of text
_BATCHES_A_HELPER = 4  # a helper process has to earn its start-up
_MOST_HELPERS = 3


def read_text(path: str) -> str:
    """A workspace file's text. One that has gone, is locked or is binary has none."""
    try:
        return decode(read_bytes(path), path)
    except (OSError, ForewordError):
        return ""


def indexed_text(path: str) -> str:
    """The same, but none for a generated page, which would count its source's words twice."""
    text = read_text(path)
    return "" if is_generated(text, markup_of(path)) else text


def read_files(sizes: dict[str, int], terms: Terms, progress: Progress | None) -> list[Documents]:
    """The files of these paths and sizes, in order. Spare cores help with a large job."""
    batches = _batches(sizes)
    waiting = deque(enumerate(batches))
    results: dict[int, Documents] = {}
    read: list[int] = []

    def work(read_batch: Callable[[list[str]], Documents]) -> None:
        for _ in batches:
            try:
                number, paths = waiting.popleft()
            except IndexError:
                return
            results[number] = read_batch(paths)
            read.append(len(paths))
            if progress:
                progress(sum(read), len(sizes))

    def help_out() -> None:
        # Whatever a helper that fails leaves undone is done at the end.
        with suppress(Exception), closing(Process()) as helper:
            work(lambda paths: helper.call(_read_as_helper, paths).result())

    spare = min(usable_cores() - 1, _MOST_HELPERS, len(batches) // _BATCHES_A_HELPER)
    helpers = [threading.Thread(target=help_out, daemon=True) for _ in range(spare)]
    for helper in helpers:
        helper.start()
    encoder = Encoder()
    work(lambda paths: _read(paths, terms, encoder))
    for helper in helpers:
        helper.join()
    return [results.get(n) or _read(paths, terms, encoder) for n, paths in enumerate(batches)]


def _read(paths: list[str], terms: Terms, encoder: Encoder) -> Documents:
    texts = list(map(indexed_text, paths))
    return many_documents(list(map(title_and_prose, texts, map(markup_of, paths))), terms, encoder)


def _read_as_helper(paths: list[str]) -> Documents:
    return _read(paths, *_helper_memory())


@cache
def _helper_memory() -> tuple[Terms, Encoder]:
    return Terms(), Encoder()


def _batches(sizes: dict[str, int]) -> list[list[str]]:
    batches: list[list[str]] = []
    room = 0
    for path, size in sizes.items():
        if room <= 0:
            batches.append([])
            room = _BATCH_BYTES
        batches[-1].append(path)
        room -= size + _FILE_COST
    return batches
