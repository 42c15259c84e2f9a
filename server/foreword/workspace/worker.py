"""What the indexing process does for the server. It acts only when it is called."""

import time
from collections.abc import Callable
from typing import Any

from foreword.text.markup import Markup
from foreword.workspace import process
from foreword.workspace.reading import read_text
from foreword.workspace.scope import Scope
from foreword.workspace.tracker import Tracker
from foreword.workspace.unsaved import Unsaved
from foreword.workspace.view import View

# How many times its own cost must pass before a job is done again.
_SCAN_REST, _URGENT_SCAN_REST, _SAVE_REST = 200, 10, 20
# Up to here, catching up with the disk is quick enough to do before answering.
_SMALL_TOKENS, _SMALL_FILES = 1_000_000, 2_000


class Worker:
    def __init__(self) -> None:
        self._tracker = Tracker(Scope())
        self._drafts: dict[str, Unsaved] = {}
        self._retired: list[Tracker] = []
        self._seen: tuple[object, dict[str, Unsaved], View] | None = None
        self._reported: View | None = None
        self._scanned = self._save_due = 0.0
        process.at_end.append(self._save)

    def set_scope(self, scope: Scope) -> None:
        if scope != self._tracker.scope:
            self._retired.append(self._tracker)
            self._tracker = Tracker(scope)

    def set_unsaved(self, texts: dict[str, tuple[str, Markup] | None]) -> None:
        """The editor's text for some paths. None says that the file was closed."""
        changed = {path: Unsaved(*text) for path, text in texts.items() if text}
        self._drafts = {p: draft for p, draft in self._drafts.items() if p not in texts} | changed

    def update(self, urgent: bool) -> bool:
        """Catch up with the disk. Says whether the corpus has changed since the last call."""
        tracker = self._tracker
        rest = tracker.scan_seconds * (_URGENT_SCAN_REST if urgent else _SCAN_REST)
        due = time.monotonic() > self._scanned + rest
        if due or not (tracker.listing and tracker.listing.looks_current()):
            tracker.refresh(lambda done, total: process.emit((done, total)))
            self._scanned = time.monotonic()
            _ = tracker.snapshot.terms, tracker.snapshot.numbers  # Not left for the next search.
        before, self._reported = self._reported, self._view()
        return before != self._reported

    def tidy(self) -> dict[str, str]:
        """Write the cache if that is due, and give the notices for the user."""
        began = time.monotonic()
        if (self._retired or began > self._save_due) and self._save():
            self._save_due = began + _SAVE_REST * (time.monotonic() - began)
        return self._tracker.notices

    def similar(
        self, text: str | None, markup: Markup, path: str | None, limit: int
    ) -> list[tuple[Any, ...]]:
        """The files most like `text`, which is all or part of the file at `path`.

        Gives each `Match` as a plain tuple, which the server can unpickle without this code.
        """
        tracker = self._tracker
        documents = tracker.snapshot.documents
        small = len(documents.ids) <= _SMALL_TOKENS and len(documents) <= _SMALL_FILES
        if not tracker.listing or (small and not tracker.listing.looks_current()):
            tracker.refresh()
        view = self._view(tracker)
        draft = self._drafts.get(path or "")
        if not draft or draft.text != text:
            draft = Unsaved(read_text(path or "") if text is None else text, markup)
        return list(map(tuple, view.similar(draft.document(view.snapshot), path, limit)))

    def run(self, function: Callable[..., Any], *args: Any) -> Any:
        tracker = self._tracker
        if not tracker.listing:
            tracker.refresh()
        return function(self._view(tracker).corpus(), *args)

    def _view(self, tracker: Tracker | None = None) -> View:
        """A draft counts only if its file does, so ignored and deleted files stay out."""
        snapshot, drafts, seen = (tracker or self._tracker).snapshot, self._drafts, self._seen
        if seen and seen[0] is snapshot and seen[1] is drafts:
            return seen[2]
        numbered = {snapshot.numbers[p]: d for p, d in drafts.items() if p in snapshot.numbers}
        view = View(snapshot, {n: d for n, d in numbered.items() if d.differs_from(snapshot, n)})
        self._seen = snapshot, drafts, view
        return view

    def _save(self) -> bool:
        while self._retired:
            self._retired.pop().save()
        return self._tracker.save()
