"""Keeps a snapshot in step with the disk, and the cache in step with the snapshot."""

import threading
import time
from dataclasses import replace
from pathlib import Path

from foreword.workspace import cache
from foreword.workspace.corpus import Corpus
from foreword.workspace.listing import Listing, list_files
from foreword.workspace.reading import Progress
from foreword.workspace.scope import Scope
from foreword.workspace.snapshot import Snapshot
from foreword.workspace.view import View


class Tracker:
    """Safe to use from several threads."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.snapshot = Snapshot()
        self.listing: Listing | None = None
        """None until the first `refresh` has ended."""
        self.scan_seconds = 0.0
        self._cached = self.snapshot.files
        self._cache_fault: str | None = None
        self._refreshing, self._saving = threading.Lock(), threading.Lock()

    @property
    def notices(self) -> dict[str, str]:
        """What the user should know, by kind."""
        limits = self.listing.notices if self.listing else {}
        return limits | ({"cache": self._cache_fault} if self._cache_fault else {})

    def refresh(self, progress: Progress | None = None) -> None:
        with self._refreshing:
            snapshot = self.snapshot
            if self.listing is None and self.scope.folders:
                snapshot = cache.load(self.scope)
                self._cached = snapshot.files
            began = time.thread_time()
            listing = list_files(self.scope)
            self.scan_seconds = time.thread_time() - began
            self.snapshot = snapshot.updated(listing.files, progress)
            self.listing = replace(listing, files=self.snapshot.files)  # equal, and held once

    def save(self) -> bool:
        """Bring the cache up to date. Says whether there was anything to do."""
        with self._saving:
            snapshot = self.snapshot
            if self.listing is None or snapshot.files is self._cached:
                return False
            outdated = [p for p, stamp in self._cached.items() if snapshot.files.get(p) != stamp]
            self._cached = snapshot.files
            try:
                cache.save(self.scope, snapshot, outdated)
            except OSError as error:
                self._cache_fault = (
                    f"The cache in {cache.cache_folder()} cannot be written "
                    f"({error.strerror or error}), so each start reads every file again."
                )
            return True


def corpus_of(folder: Path) -> Corpus:
    """The corpus of one folder, for scripts: read here and now, without the cache."""
    return View(Snapshot().updated(list_files(Scope.of([folder])).files), {}).corpus()
