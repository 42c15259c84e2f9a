"""Text from the editor, which may differ from the file. It is held in memory only."""

import time
import weakref

import numpy as np

from foreword.similarity.documents import Documents, one_document, title_and_prose
from foreword.text.markup import Markup
from foreword.workspace.snapshot import Snapshot


class Unsaved:
    """Costs nothing until its tokens are asked for."""

    def __init__(self, text: str, markup: Markup) -> None:
        self.text, self.markup = text, markup
        self.modified = time.time()
        self._document: Documents | None = None
        self._compared: tuple[weakref.ref[Snapshot], bool] | None = None

    def document(self, snapshot: Snapshot) -> Documents:
        if self._document is None:
            self._document = one_document(*title_and_prose(self.text, self.markup), snapshot.terms)
        return self._document

    def differs_from(self, snapshot: Snapshot, number: int) -> bool:
        """Whether its tokens differ from those of the file with this number."""
        if not self._compared or self._compared[0]() is not snapshot:
            self._compared = weakref.ref(snapshot), self._differs(snapshot, number)
        return self._compared[1]

    def _differs(self, snapshot: Snapshot, number: int) -> bool:
        ours, saved = self.document(snapshot), snapshot.documents.between(number, number + 1)
        if ours.titles != saved.titles or len(ours.ids) != len(saved.ids):
            return True
        theirs = np.zeros(len(ours.words), np.uint32)  # the file's id for each of our words
        theirs[ours.ids] = saved.ids
        same_words = [saved.words[word] for word in theirs.tolist()] == ours.words
        return not (same_words and np.array_equal(theirs[ours.ids], saved.ids))
