"""Snapshots on disk: one file for each set of folders, in the user's cache folder.

The file is a zip archive without compression, whose checksums show any damage. It is replaced
whole, so several processes can share it without a lock.
"""

import hashlib
import json
import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import platformdirs

from foreword import __version__
from foreword.atomic import atomic_write
from foreword.similarity.documents import Documents
from foreword.similarity.index import Index
from foreword.workspace.scope import Scope
from foreword.workspace.snapshot import Snapshot

_FORMAT = f"{__version__}/4"  # Masks, tokens and weights may differ in any other release.
_ARRAYS = {
    "stamps": "<i8",
    "terms": "<u8",
    "ids": "<u4",
    "starts": "<i8",
    "postings": "<u8",
    "norms": "<f8",
    "template": "<u8",
}
_UNUSED_FOR = 30 * 24 * 3600  # seconds
_ABANDONED_FOR = 60  # seconds without a write to a temporary file


def cache_folder() -> Path:
    return platformdirs.user_cache_path("foreword", appauthor=False)


def load(scope: Scope) -> Snapshot:
    """The cached snapshot, or an empty one if there is none that can be trusted."""
    path = _path_of(scope)
    _sweep(path, set())
    try:
        with ZipFile(path) as archive:
            if json.loads(archive.read("about"))["format"] != _FORMAT:
                return Snapshot()
            paths, titles, words = json.loads(archive.read("strings"))
            stamps, terms, ids, starts, postings, norms, template = (
                np.frombuffer(archive.read(name), kind) for name, kind in _ARRAYS.items()
            )
        files = dict(zip(paths, map(tuple, stamps.reshape(-1, 3).tolist()), strict=True))
    except Exception:  # Damage surfaces as a dozen kinds of error, and all have one cure.
        return Snapshot()
    with suppress(OSError):
        os.utime(path)
    documents = Documents(titles, words, terms, ids, starts)
    return Snapshot(files, documents, Index(postings, norms, template))


def save(scope: Scope, snapshot: Snapshot, outdated: Iterable[str]) -> None:
    """Store `snapshot`, and delete every other copy of the `outdated` files' old text."""
    path = _path_of(scope)
    _sweep(path, {os.path.dirname(file) for file in outdated})
    try:
        _write(path, scope, snapshot)
    except OSError:
        with suppress(OSError):
            path.unlink()  # It may hold text that has since been removed.
        raise


def _write(path: Path, scope: Scope, snapshot: Snapshot) -> None:
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if path.parent.stat().st_mode & 0o077:
        path.parent.chmod(0o700)
    documents, index = snapshot.documents, snapshot.index
    about = {"format": _FORMAT, "folders": scope.folders, "subfolders": scope.subfolders}
    values = {"stamps": list(snapshot.files.values()), **vars(documents), **vars(index)}
    with atomic_write(path) as file, ZipFile(file, "w") as archive:
        os.chmod(file.name, 0o600)
        archive.writestr("about", json.dumps(about))
        archive.writestr("strings", json.dumps([snapshot.paths, documents.titles, documents.words]))
        for name, kind in _ARRAYS.items():
            archive.writestr(name, np.asarray(values[name], kind).ravel().view(np.uint8).data)


def _path_of(scope: Scope) -> Path:
    key = json.dumps([scope.folders, scope.subfolders]).encode()
    return cache_folder() / f"{hashlib.sha256(key).hexdigest()[:32]}.index"


def _sweep(own: Path, changed: set[str]) -> None:
    """Delete what a killed writer left, and other caches that are of no more use."""
    with suppress(OSError):
        for path in own.parent.iterdir():
            with suppress(OSError):
                idle = time.time() - path.stat().st_mtime
                if path.suffix == ".tmp":
                    spent = idle > _ABANDONED_FOR
                else:
                    other = path.suffix == ".index" and path != own
                    spent = other and (idle > _UNUSED_FOR or _is_outdated(path, changed))
                if spent:
                    path.unlink()


def _is_outdated(path: Path, changed: set[str]) -> bool:
    """Whether a cache covers one of the `changed` folders, or one that has gone."""
    try:
        with ZipFile(path) as archive:
            about = json.loads(archive.read("about"))
        roots, deep = about["folders"], about["subfolders"]
        below = tuple(os.path.join(root, "") for root in roots if deep)
        covers = any(folder in roots or folder.startswith(below) for folder in changed)
        return covers or not all(map(os.path.isdir, roots))
    except Exception:
        return True
