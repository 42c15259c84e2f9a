"""A workspace's files as they were on disk at one moment, tokenised and indexed."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from foreword.similarity.documents import Documents, join
from foreword.similarity.index import Index
from foreword.similarity.terms import Terms
from foreword.workspace.files import Stamp
from foreword.workspace.reading import Progress, read_files


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Never changed, so one thread can answer from it while another builds the next."""

    files: dict[str, Stamp] = field(default_factory=dict)
    """In the order of `documents`."""
    documents: Documents = field(default_factory=lambda: join([]))
    index: Index = field(default_factory=lambda: Index.of(join([])))

    @cached_property
    def paths(self) -> list[str]:
        return list(self.files)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {path: number for number, path in enumerate(self.files)}

    @cached_property
    def terms(self) -> Terms:
        """Knows the words here already, so that only new ones need the stemmer."""
        return Terms(zip(self.documents.words, self.documents.terms.tolist(), strict=True))

    def updated(self, files: dict[str, Stamp], progress: Progress | None = None) -> "Snapshot":
        """The snapshot of `files`. Reads only those that are new or have changed."""
        if files == self.files:
            return self
        kept = {path: stamp for path, stamp in self.files.items() if files.get(path) == stamp}
        fresh = {path: stamp for path, stamp in files.items() if path not in kept}
        old = self.documents.only(np.array([path in kept for path in self.files], bool))
        sizes = {path: size for path, (size, _, _) in fresh.items()}
        documents = join([old, *read_files(sizes, self.terms, progress)])
        return Snapshot(kept | fresh, documents, Index.of(documents))
