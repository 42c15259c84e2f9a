"""One search from start to finish, for the command line."""

import os
from pathlib import Path

from foreword.errors import ForewordError
from foreword.similarity.counts import compare
from foreword.similarity.documents import title_and_prose
from foreword.similarity.ranking import Match
from foreword.text.decoding import decode
from foreword.text.markup import Markup, markup_of
from foreword.workspace.listing import list_files
from foreword.workspace.reading import indexed_text
from foreword.workspace.scope import LARGEST_FILE, Scope
from foreword.workspace.tracker import Tracker
from foreword.workspace.unsaved import Unsaved
from foreword.workspace.view import View

Found = tuple[list[Match], list[str]]
"""The matches, best first, and notices for the user."""


def by_index(file: Path, scope: Scope, limit: int) -> Found:
    query = Unsaved(_text_of(file), markup_of(file.name))
    tracker = Tracker(scope)
    tracker.refresh()
    tracker.save()
    snapshot = tracker.snapshot
    matches = View(snapshot, {}).similar(query.document(snapshot), os.path.realpath(file), limit)
    return matches, list(tracker.notices.values())


def by_counts(file: Path, scope: Scope, limit: int) -> Found:
    """The textbook method has tokens of its own, so it reads every file and uses no cache."""
    titles: dict[str, str] = {}

    def words_of(text: str, path: str) -> str:
        markup = markup_of(path)
        titles[path], prose = title_and_prose(text, markup)
        return text if markup is Markup.PLAIN else prose

    query = words_of(_text_of(file), str(file))
    listing, own = list_files(scope), os.path.realpath(file)
    paths = [path for path in listing.files if path != own]
    results = compare(query, (words_of(indexed_text(path), path) for path in paths))
    matches = [
        Match(path, titles[path] or Path(path).stem, score, terms)
        for path, (score, terms) in zip(paths, results, strict=True)
        if score
    ]
    matches.sort(key=lambda match: (-match.score, match.path))
    return matches[:limit], list(listing.notices.values())


def _text_of(file: Path) -> str:
    with file.open("rb") as source:
        data = source.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise ForewordError(f"{file}: larger than the limit of {LARGEST_FILE / 1e6:g} MB")
    return decode(data, str(file))
