"""Evidence from the letters typed so far."""

from typing import Self

import numpy as np

from foreword.prediction.capitals import Case
from foreword.prediction.context import CompletionContext
from foreword.prediction.features import FeatureTable
from foreword.prediction.languages import Language
from foreword.prediction.sources.base import Source, named


class TypedSource(Source):
    names = named(
        "typed",
        word="letters_left is_whole is_other",
        context="is_empty is_one_letter letters has_capital needs_capital",
    )

    def __init__(self, case: Case) -> None:
        self._case = case

    @classmethod
    def open(cls, context: CompletionContext, language: Language | None) -> Self:
        return cls(context.case)

    def features(self, table: FeatureTable) -> None:
        letters = len(table.prefix)
        left = np.fromiter(map(len, table.words), np.float32) - letters
        is_whole, is_other = left == 0, np.zeros(len(left))
        left[-1], is_whole[-1], is_other[-1] = 0, False, 1
        table.set(self.names.word, [np.log1p(left), is_whole, is_other])
        capitals = table.typed[:1].isupper(), self._case is not Case.USUAL
        table.set_context(
            self.names.context, [not letters, letters == 1, min(letters, 8), *capitals]
        )
