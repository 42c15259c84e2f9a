"""Evidence from the workspace's other files: the writer's names, jargon and stock phrases."""

from collections.abc import Sequence
from math import log1p
from typing import Self

import numpy as np

from foreword.arrays import Ints
from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.sources.base import Source, Tally, best, named
from foreword.prediction.workspace_ngrams import WorkspaceNgrams
from foreword.text.tokens import is_word

_CANDIDATES = 8
_MATCHES = 3000  # of a context that occurs more often, an even sample is counted
# For choosing candidates: the weights of the three contexts, and of a word's count alone.
_CONTEXT_WEIGHTS, _COUNT_WEIGHT = np.array([0.3, 0.4, 0.5], np.float32), 0.3


class WorkspaceSource(Source):
    names = named(
        "workspace",
        word="count files capitalised after_1 after_2 after_3",
        context="matches_1 matches_2 matches_3 tokens",
    )

    def __init__(self, workspace: WorkspaceNgrams, words: Sequence[str]) -> None:
        self._workspace = workspace
        matches: list[Ints] = [np.zeros(0, np.intp)] * 3
        for length, followers in enumerate(workspace.followers(words, _MATCHES)):
            matches[length] = followers
        self._tally = Tally(matches)
        sizes = [len(followers) for followers in matches]
        self._scores = self._tally.table @ (_CONTEXT_WEIGHTS / [size + 1 for size in sizes])
        self._context = [*map(log1p, (*sizes, workspace.total))]

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self | None:
        return cls(context.workspace, context.words) if context.workspace else None

    def candidates(self, prefix: str, ending: str = "") -> list[str]:
        workspace = self._workspace
        if prefix or ending:
            ids = workspace.words.ending(ending, *workspace.words.span(prefix))
            if len(ids) > _CANDIDATES:
                scores = workspace.counts[ids] * (_COUNT_WEIGHT / workspace.total)
                ids = ids[best(scores + self._scores[self._tally.rows(ids)], _CANDIDATES)]
        else:
            ids = self._tally.words[best(self._scores[:-1], 2 * _CANDIDATES)]
        return [word for word in map(workspace.words.__getitem__, ids.tolist()) if is_word(word)]

    def features(self, table: FeatureTable) -> None:
        workspace = self._workspace
        ids = np.array([*map(workspace.id_of, table.words)])
        counts = workspace.counts[ids]
        overall = np.log1p([counts, workspace.files[ids], workspace.capitalised[ids]])
        in_context = np.log1p(self._tally.table.take(self._tally.rows(ids), axis=0))
        table.set(self.names.word, [*overall, *in_context.T])
        table.set_context(self.names.context, self._context)
        table.support += counts / 2  # one use elsewhere may be a typo
