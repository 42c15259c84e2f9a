"""A workspace as the writer sees it: the files on disk, with unsaved text in place of theirs."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from foreword.similarity.documents import Documents, join
from foreword.similarity.index import Vector
from foreword.similarity.ranking import Explainer, Match, best_first
from foreword.workspace.corpus import Corpus
from foreword.workspace.snapshot import Snapshot
from foreword.workspace.unsaved import Unsaved


@dataclass(frozen=True)
class View:
    snapshot: Snapshot
    unsaved: dict[int, Unsaved]
    """By the number of the file that each stands in for."""

    def similar(self, query: Documents, without: str | None, limit: int) -> list[Match]:
        """The files most like `query`, leaving out the one at the path `without`."""
        snapshot = self.snapshot
        vector = snapshot.index.vector(query)
        scores = snapshot.index.scores(vector)
        for number, unsaved in self._vectors.items():
            scores[number] = vector.cosine(unsaved)
        if without in snapshot.numbers:
            scores[snapshot.numbers[without]] = 0
        matches, explainer = [], Explainer(query, vector)
        for number in best_first(scores.round(9), snapshot.paths, limit):
            path, document = snapshot.paths[number], self._document(number)
            title = (document.titles[0] or Path(path).stem).encode(errors="replace").decode()
            if os.path.exists(path):  # A large workspace's snapshot may be a little behind.
                words = explainer.shared_words(document)
                matches.append(Match(path, title, round(float(scores[number]), 6), words))
        return matches

    def corpus(self) -> Corpus:
        snapshot, drafts = self.snapshot, self.unsaved.values()
        documents = join([snapshot.documents, *(draft.document(snapshot) for draft in drafts)])
        wanted = np.diff(documents.starts)[1::2] > 0
        wanted[list(self.unsaved)] = False
        bodies = documents.only(wanted, titles=False)
        paths = snapshot.paths + [snapshot.paths[number] for number in self.unsaved]
        times = [stamp[1] / 1e9 for stamp in snapshot.files.values()]
        return Corpus(
            bodies.words,
            bodies.ids,
            bodies.starts[::2].copy(),
            [Path(paths[number]) for number in np.flatnonzero(wanted).tolist()],
            np.array(times + [draft.modified for draft in drafts])[wanted],
        )

    def _document(self, number: int) -> Documents:
        if draft := self.unsaved.get(number):
            return draft.document(self.snapshot)
        return self.snapshot.documents.between(number, number + 1)

    @cached_property
    def _vectors(self) -> dict[int, Vector]:
        return {n: self.snapshot.index.vector(self._document(n)) for n in self.unsaved}
