"""Counts the workspace's words and 4-grams. It runs in the indexing worker."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from foreword.arrays import Ints
from foreword.ngram.words import Words
from foreword.prediction.draft.lexicon import Lexicon
from foreword.prediction.workspace_ngrams import MOST_WORDS, WorkspaceNgrams
from foreword.text.tokens import UNKNOWN

if TYPE_CHECKING:
    from foreword.workspace.corpus import Corpus

_MOST_TOKENS = 4_000_000  # of the newest files, whose words are counted
_MOST_PHRASES = 600_000  # tokens of the very newest, whose phrases are kept too


def learn_workspace(
    corpus: "Corpus", without: Path | None, known: int | None
) -> tuple[int, WorkspaceNgrams | None]:
    """A digest of the files other than `without` and, unless it is `known`, their n-grams."""
    files, size, digest = [], 0, 0
    for index in np.argsort(corpus.modified, kind="stable")[::-1].tolist():
        if size < _MOST_TOKENS and corpus.paths[index] != without:
            files.append(corpus.ids[corpus.starts[index] : corpus.starts[index + 1]])
            files[-1] = files[-1][: _MOST_TOKENS // 4]
            size += len(files[-1])
            digest = crc32(files[-1].tobytes(), digest)
    if not size:
        return 0, None
    used = np.flatnonzero(np.bincount(np.concatenate(files))).tolist()
    digest = crc32("\n".join(corpus.words[i] for i in used).encode(errors="replace"), digest)
    return digest, None if digest == known else count_ngrams(corpus.words, files)


def count_ngrams(tokens: Sequence[str], files: Sequence[Ints]) -> WorkspaceNgrams:
    """`files`, newest first, hold indexes into `tokens`."""
    text = np.concatenate(files)
    lexicon = Lexicon()
    lexicon.number([UNKNOWN])
    used = np.flatnonzero(np.bincount(text))
    form_of = np.zeros(len(tokens), np.int32)
    form_of[used] = lexicon.number(tokens[token] for token in used.tolist())
    spread = np.zeros(len(lexicon.counts), np.int32)
    for file in files:
        spread[lexicon.word_of[form_of[file]]] += 1
    for start in range(0, len(text), 1 << 18):
        lexicon.count(form_of[text[start : start + (1 << 18)]], 1)

    commonest = np.argsort(-lexicon.counts[1 : len(lexicon.words)], kind="stable") + 1
    kept = sorted([0, *commonest[: MOST_WORDS - 1].tolist()], key=lexicon.words.__getitem__)
    forms, leads = zip(*map(lexicon.favourite, kept), strict=True)
    by_word = lexicon.counts[kept], spread[kept], lexicon.capitalised[kept], leads
    counts, in_files, capitalised, lead = (np.append(a, 0).astype(np.float32) for a in by_word)
    id_of = np.full(len(lexicon.words), kept.index(0), np.uint64)
    id_of[kept] = np.arange(len(kept))
    newest = form_of[text[:_MOST_PHRASES]]
    ids = id_of[lexicon.word_of[newest]]
    phrases = np.roll(ids, 1) << 48 | np.roll(ids, 2) << 32 | np.roll(ids, 3) << 16 | ids
    order = phrases.argsort()
    capitals = np.array([form[0].isupper() for form in lexicon.forms])[newest[order]]
    return WorkspaceNgrams(
        packed_words=Words.pack(lexicon.words[word] for word in kept),
        packed_forms=Words.pack(forms),
        counts=counts,
        files=in_files,
        capitalised=capitalised,
        leads=lead,
        keys=phrases[order],
        has_capital=capitals,
        habits=lexicon.habits,
        total=len(text),
    )
