"""Many tokenised documents in a few flat arrays."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from foreword.arrays import Offsets, offsets
from foreword.similarity.terms import Hashes, Terms
from foreword.text.bulk import Encoder, Ids, Numbering
from foreword.text.markup import Markup, prose, title_of
from foreword.text.tokens import tokenize

_BLOCK = 1 << 17  # tokens at a time, so that working arrays stay in the processor's cache
_LONGEST_TITLE = 120


@dataclass(frozen=True)
class Documents:
    """Document n has its title at `ids[starts[2n]:starts[2n + 1]]`, and then its body.

    An id is an index into both `words` and `terms`.
    """

    titles: list[str]
    words: list[str]
    terms: Hashes
    ids: Ids
    starts: Offsets

    def __len__(self) -> int:
        return len(self.titles)

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.starts[::2])

    def between(self, first: int, stop: int) -> "Documents":
        """Some consecutive documents, without copying."""
        starts = self.starts[2 * first : 2 * stop + 1]
        ids = self.ids[starts[0] : starts[-1]]
        return Documents(self.titles[first:stop], self.words, self.terms, ids, starts - starts[0])

    def blocks(self) -> Iterator[tuple[int, "Documents"]]:
        """The documents a few at a time, each block with the number of its first."""
        firsts = np.flatnonzero(np.diff(self.starts[:-1:2] // _BLOCK, prepend=-1)).tolist()
        for first, stop in zip(firsts, [*firsts[1:], len(self)], strict=False):
            yield first, self.between(first, stop)

    def only(self, wanted: NDArray[np.bool_], titles: bool = True) -> "Documents":
        """The wanted documents, with no trace of the others' words."""
        parts = np.column_stack((wanted & titles, wanted)).ravel()
        lengths = np.diff(self.starts)
        ids = self.ids[parts.repeat(lengths)]
        starts = offsets((lengths * parts)[wanted.repeat(2)])
        kept = list(compress(self.titles, wanted.tolist()))
        words, ids, used = _compact(self.words, ids)
        return Documents(kept, words, self.terms[used], ids, starts)


def join(parts: Sequence[Documents]) -> Documents:
    """All of `parts` in order, with one list of words."""
    numbering = Numbering()
    renumberings = [numbering.of(part.words) for part in parts]
    terms = np.zeros(len(numbering), np.uint64)
    bounds = offsets([len(part.ids) for part in parts])
    ids = np.empty(bounds[-1], np.uint32)
    starts = [bounds[:1]]
    for part, numbers, start in zip(parts, renumberings, bounds, strict=False):
        terms[numbers] = part.terms
        numbers.take(part.ids, out=ids[start : start + len(part.ids)], mode="clip")
        starts.append(part.starts[1:] + start)
    titles = [title for part in parts for title in part.titles]
    return Documents(titles, numbering.strings, terms, ids, np.concatenate(starts))


def title_and_prose(text: str, markup: Markup) -> tuple[str, str]:
    title = unicodedata.normalize("NFC", title_of(text, markup) or "")
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
    return title, prose(text, markup)


def one_document(title: str, body: str, terms: Terms) -> Documents:
    """One document from its title and its prose."""
    parts = tokenize(title), tokenize(body)
    numbering = Numbering()
    ids = numbering.of(parts[0] + parts[1])
    words = numbering.strings
    return Documents([title], words, terms.of(words), ids, offsets(list(map(len, parts))))


def many_documents(texts: list[tuple[str, str]], terms: Terms, encoder: Encoder) -> Documents:
    """The same as joining `one_document` of each title and prose, in a fraction of the time."""
    ids, starts = encoder.encode_all([part for text in texts for part in text])
    words, ids, _ = _compact(encoder.words, ids)
    return Documents([title for title, _ in texts], words, terms.of(words), ids, starts)


def _compact(words: list[str], ids: Ids) -> tuple[list[str], Ids, Offsets]:
    """The words that `ids` uses, `ids` as indexes into those, and the words' old ids."""
    seen = np.zeros(len(words), bool)
    seen[ids] = True
    used = np.flatnonzero(seen)
    numbers = np.zeros(len(words), np.uint32)
    numbers[used] = np.arange(len(used))
    return [words[number] for number in used.tolist()], numbers.take(ids), used
