"""Reads a corpus and works out its figures, as plain data."""

import os
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from foreword.arrays import Ints
from foreword.errors import ForewordError
from foreword.text.bulk import Encoder
from foreword_builder.corpus import STANDARD_INPUT, Progress, read_prose, size_of
from foreword_builder.explore.frequencies import (
    MOST_TERMS,
    Coverage,
    Entry,
    commonest,
    count_runs,
    coverage,
)
from foreword_builder.explore.terms import Options, Terms

MOST_TOKENS = 150_000_000


@dataclass(frozen=True)
class Figures:
    """Those of one source, or of all together."""

    name: str
    lines: int
    words: int
    characters: int
    distinct_words: int
    share_seen_once: float
    commonest: dict[str, list[Entry]]
    coverage: dict[str, Coverage]


@dataclass(frozen=True)
class Survey:
    options: Options
    all: Figures
    sources: list[Figures]


@dataclass(frozen=True)
class _Text:
    name: str
    lines: int
    characters: int
    tokens: slice


def survey(paths: Sequence[Path], options: Options, show_progress: bool = False) -> Survey:
    """The figures of each file or folder, and of all together."""
    if not 0 < options.sample <= 1:
        raise ForewordError("--sample must be above 0 and at most 1")
    encoder = Encoder()
    blocks: list[Ints] = [encoder.encode("")]
    size = sum(map(size_of, paths)) or None
    hidden = None if show_progress else True
    with tqdm(desc="Reading", total=size, unit="B", unit_scale=True, disable=hidden) as bar:
        texts = [_read(path, options, encoder, blocks, bar.update) for path in paths]
    ids = np.concatenate(blocks)
    blocks.clear()
    if not len(ids):
        advice = "; try a larger --sample" if options.sample < 1 else ""
        raise ForewordError(f"no text in {', '.join(text.name for text in texts)}{advice}")
    terms = Terms(encoder.words, np.bincount(ids), options)
    ids = terms.of_form[ids]

    if len(texts) > 1:
        lines, characters = sum(t.lines for t in texts), sum(t.characters for t in texts)
        texts.append(_Text("All sources", lines, characters, slice(None)))
    figures = [
        _figures(text, ids[text.tokens], terms, options.top)
        for text in tqdm(texts, "Counting", disable=hidden)
    ]
    return Survey(options, figures[-1], figures[: len(paths)])


def _read(
    path: Path, options: Options, encoder: Encoder, blocks: list[Ints], progress: Progress
) -> _Text:
    """Adds a source's tokens to `blocks`."""
    start = end = sum(map(len, blocks))
    lines = characters = 0
    for prose in read_prose(path, options.sample, options.seed, progress):
        paragraphs = list(filter(str.strip, unicodedata.normalize("NFC", prose).split("\n")))
        lines += len(paragraphs)
        characters += sum(map(len, paragraphs))
        blocks.append(encoder.encode(prose))
        end += len(blocks[-1])
        if end > MOST_TOKENS or len(encoder.words) > MOST_TERMS:
            raise ForewordError(
                f"a report takes at most {MOST_TOKENS:,} words and marks, {MOST_TERMS:,} of them "
                "distinct; use --sample to read a part"
            )
    name = (
        "standard input" if path == STANDARD_INPUT else os.fsencode(path).decode(errors="replace")
    )
    return _Text(name, lines, characters, slice(start, end))


def _figures(text: _Text, ids: Ints, terms: Terms, top: int) -> Figures:
    words = np.bincount(ids, minlength=len(terms.names)) * terms.are_words
    stems = np.bincount(terms.stems, words).astype(np.int64)
    curves = {"words": coverage(words), "stems": coverage(stems)}
    lists = {}
    for length, kind in enumerate(("words", "pairs", "triples"), 1):
        keys, counts = count_runs(ids, length, len(terms.names))
        lists[kind] = commonest(keys, counts, length, terms.names, top)
        if length > 1:
            curves[kind] = coverage(counts)
    total, distinct = curves["words"].total, curves["words"].distinct
    once = int(np.count_nonzero(words == 1)) / max(distinct, 1)
    return Figures(text.name, text.lines, total, text.characters, distinct, once, lists, curves)
