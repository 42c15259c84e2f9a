"""Writing a model as ARPA, the text format that other n-gram tools read.

ARPA lists whole probabilities where Foreword keeps shares, and hangs a context's rest on the
n-gram of the same words. So every context is listed, as is each n-gram's beginning and end.
"""

from collections.abc import Iterator

import numpy as np

from foreword.arrays import Array, Ints, Mask, group_pairs
from foreword.ngram.model import Model
from foreword.text.tokens import PARAGRAPH
from foreword_builder.ngrams.unpacking import unpack

_LINES_AT_ONCE = 100_000
_NEVER = 1e-99


class _Tables:
    """A model unpacked, to look up many n-grams at once. An n-gram is a row of word ids."""

    def __init__(self, model: Model) -> None:
        self._size = len(model.words)
        self._unigram = model.unigram.astype(np.float64)
        self._orders = [unpack(model.trie, order) for order in range(2, model.order + 1)]
        self._context_keys = [o.parents * self._size + o.earlier_words for o in self._orders]
        self._ngram_keys = [o.contexts * self._size + o.words for o in self._orders]

    def needed(self) -> list[Ints]:
        """The n-grams that an ARPA file must list, for each order from one."""
        contexts = [np.zeros((1, 0), np.int32)]
        for order in self._orders:
            earlier = order.earlier_words.astype(np.int32)
            contexts.append(np.column_stack([earlier, contexts[-1][order.parents]]))
        listed: list[Ints] = []
        for length in range(len(self._orders), 0, -1):
            order = self._orders[length - 1]
            words = order.words.astype(np.int32)
            rows: list[Ints] = [np.column_stack([contexts[length][order.contexts], words])]
            if listed:
                rows += [contexts[length + 1], listed[0][:, :-1], listed[0][:, 1:]]
            listed.insert(0, _distinct(np.concatenate(rows)))
        return [np.arange(self._size).reshape(-1, 1), *listed]

    def probabilities(self, ngrams: Ints) -> Array:
        words = ngrams[:, -1]
        probabilities: Array = self._unigram[words]
        for level, (rows, nodes) in enumerate(self._walk(ngrams[:, :-1])):
            order = self._orders[level]
            probabilities[rows] *= order.rests[nodes]
            found, places = _find(self._ngram_keys[level], nodes * self._size + words[rows])
            probabilities[rows[found]] += order.shares[places]
        return probabilities

    def rests(self, contexts: Ints) -> Array:
        rests = np.ones(len(contexts))
        *_, (rows, nodes) = self._walk(contexts)
        rests[rows] = self._orders[contexts.shape[1] - 1].rests[nodes]
        return rests

    def _walk(self, contexts: Ints) -> Iterator[tuple[Ints, Ints]]:
        """For each length, the rows whose last words are a known context, and its number."""
        rows: Ints = np.arange(len(contexts))
        nodes: Ints = np.zeros_like(rows)
        for keys, earlier in zip(self._context_keys, contexts.T[::-1], strict=False):
            found, nodes = _find(keys, nodes * self._size + earlier[rows])
            rows = rows[found]
            yield rows, nodes


def arpa_text(model: Model) -> Iterator[str]:
    """The file's text, piece by piece. A paragraph begins with <s> and ends with </s>."""
    tables = _Tables(model)
    listed = tables.needed()
    paragraph = model.id_of(PARAGRAPH)
    names = np.array(list(model.words), object)
    names[[model.unknown, paragraph]] = "<unk>", "</s>"
    later = " " + names
    first = "\t" + names
    first[paragraph] = "\t<s>"

    yield "\\data\\\n"
    for order, ngrams in enumerate(listed, start=1):
        yield f"ngram {order}={len(ngrams) + (order == 1)}\n"
    for order, ngrams in enumerate(listed, start=1):
        yield f"\n\\{order}-grams:\n"
        if order == 1:
            yield f"{np.log10(model.unigram[paragraph]):.6f}\t</s>\t0\n"
        for start in range(0, len(ngrams), _LINES_AT_ONCE):
            rows = ngrams[start : start + _LINES_AT_ONCE]
            probabilities = tables.probabilities(rows)
            if order == 1:
                probabilities[rows[:, 0] == paragraph] = _NEVER
            columns = [*_logarithms(probabilities, ""), first[rows[:, 0]], *later[rows[:, 1:]].T]
            if order < model.order:
                columns += _logarithms(tables.rests(rows), "\t")
            columns.append(np.full(len(rows), "\n", object))
            yield "".join(np.column_stack(columns).ravel().tolist())
    yield "\n\\end\\\n"


def _logarithms(values: Array, before: str) -> list[Array]:
    """Columns of strings that spell each log10 to six places, far faster than formatting does."""
    millionths = np.rint(-1e6 * np.log10(values.clip(_NEVER, 1))).astype(np.int64)
    wholes = np.array([f"{before}-{whole}." for whole in range(100)], object)
    digits = np.array([f"{number:03}" for number in range(1000)], object)
    return [
        wholes[millionths // 10**6],
        digits[millionths // 1000 % 1000],
        digits[millionths % 1000],
    ]


def _distinct(rows: Ints) -> Ints:
    """The distinct rows in the model's order, in which look-ups are fastest."""
    indexes: Ints = np.zeros(len(rows), np.int32)
    for column in (*rows.T[-2::-1], rows[:, -1]):
        distinct, _, indexes = group_pairs(indexes, column)
    examples = np.empty(len(distinct), np.intp)
    examples[indexes] = np.arange(len(rows))
    return rows[examples]


def _find(keys: Ints, wanted: Ints) -> tuple[Mask, Ints]:
    """Which of `wanted` are among the sorted `keys`, and where those are."""
    places = np.searchsorted(keys, wanted)
    found = places < len(keys)
    found[found] = keys[places[found]] == wanted[found]
    return found, places[found]
