"""Which files count, and whether they have changed since."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from itertools import accumulate, takewhile
from pathlib import Path

from foreword.text.markup import is_prose_file
from foreword.workspace import scope as limits
from foreword.workspace.files import Stamp, stamp_from, stamp_of
from foreword.workspace.ignores import IGNORE_FILES, Rules, is_ignored
from foreword.workspace.scope import Scope, home_folder, is_too_wide

_OTHER_PEOPLES = frozenset(("node_modules", "site-packages", "__pycache__", "__MACOSX"))
_WINDOWS_HIDDEN, _WINDOWS_JUNCTION = 2, 0xA0000003
_SPOT_CHECKS = 600  # of folders, and as many of files


@dataclass
class Listing:
    files: dict[str, Stamp] = field(default_factory=dict)
    guides: dict[str, Stamp] = field(default_factory=dict)
    """The folders and ignore files that led to `files`."""
    notices: dict[str, str] = field(default_factory=dict)
    """A sentence for the user about each limit that was passed."""

    def looks_current(self) -> bool:
        """A quick check of what changed last, as that is likeliest to change again."""
        return all(stamp_of(path) == stamp for path, stamp in self._newest)

    @cached_property
    def _newest(self) -> list[tuple[str, Stamp]]:
        return [
            entry
            for entries in (self.guides, self.files)
            for entry in nlargest(_SPOT_CHECKS, entries.items(), key=lambda entry: entry[1][1])
        ]


def list_files(scope: Scope) -> Listing:
    """The prose files in `scope`.

    No link is followed: one that leads inside adds nothing, and one that leads outside must not.
    """
    listing = Listing()
    room, home = limits.MOST_ENTRIES, home_folder()
    for root in scope.folders:
        excluded = [Rules(root, scope.exclude)] if scope.exclude else []
        stack, ignored = _rules_above(root, listing)
        # A folder that the user opened is wanted, whatever the repository around it says.
        pending = [] if ignored and not scope.subfolders else [(root, [] if ignored else stack)]
        while pending and room > 0:
            folder, stack = pending.pop()
            listing.guides[folder] = stamp_of(folder)
            entries = _entries(folder)
            room -= len(entries)
            stack = stack + _rules_in(folder, {entry.name for entry in entries}, listing)
            for entry in entries:
                try:
                    is_folder = entry.is_dir(follow_symlinks=False)
                    if not _is_wanted(entry, is_folder, scope) or entry.path == home:
                        continue
                    if any(is_ignored(entry.path, is_folder, rules) for rules in (excluded, stack)):
                        continue
                    if is_folder:
                        pending.append((entry.path, stack))
                    else:
                        listing.files[entry.path] = stamp_from(entry.stat())
                except OSError:
                    continue  # It has just gone.
    if room <= 0:
        listing.notices["entries"] = (
            f"Only the first {limits.MOST_ENTRIES:,} files and folders were looked at."
        )
    _apply_limits(listing)
    return listing


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def _is_wanted(entry: os.DirEntry[str], is_folder: bool, scope: Scope) -> bool:
    if entry.name.startswith("."):
        return False
    if not is_folder:
        return is_prose_file(entry.name) and entry.is_file(follow_symlinks=False)
    if not scope.subfolders or entry.name in _OTHER_PEOPLES:
        return False
    status = entry.stat(follow_symlinks=False)
    hidden = getattr(status, "st_file_attributes", 0) & _WINDOWS_HIDDEN
    return not hidden and getattr(status, "st_reparse_tag", 0) != _WINDOWS_JUNCTION


def _rules_in(folder: str, names: set[str], listing: Listing) -> list[Rules]:
    files = [os.path.join(".git", "info", "exclude")] * (".git" in names)
    files += [name for name in IGNORE_FILES if name in names]
    stack = []
    for name in files:
        path = os.path.join(folder, name)
        listing.guides[path] = stamp_of(path)
        if rules := Rules.read(folder, path):
            stack.append(rules)
    return stack


def _rules_above(root: str, listing: Listing) -> tuple[list[Rules], bool]:
    """The rules of the repository that `root` is a part of, and whether they ignore it."""
    way = list(takewhile(lambda folder: not is_too_wide(folder), (Path(root), *Path(root).parents)))
    top = next((n for n, folder in enumerate(way) if os.path.exists(folder / ".git")), 0)
    stack: list[Rules] = []
    for level in range(top, 0, -1):
        stack += _rules_in(str(way[level]), {".git", *IGNORE_FILES}, listing)
        if is_ignored(str(way[level - 1]), True, stack):
            return stack, True
    return stack, False


def _apply_limits(listing: Listing) -> None:
    files = listing.files
    if large := [path for path, (size, _, _) in files.items() if size > limits.LARGEST_FILE]:
        more = f" and {len(large) - 1:,} more" if large[1:] else ""
        listing.notices["size"] = (
            f"Files over {limits.LARGEST_FILE / 1e6:g} MB are not indexed: "
            f"{os.path.basename(large[0])}{more}."
        )
        for path in large:
            del files[path]
    if len(files) > limits.MOST_FILES or sum(s[0] for s in files.values()) > limits.MOST_BYTES:
        newest = nlargest(limits.MOST_FILES, files, key=lambda path: files[path][1])
        totals = accumulate(files[path][0] for path in newest)
        fit = [path for path, n in zip(newest, totals, strict=True) if n <= limits.MOST_BYTES]
        listing.notices["count"] = (
            f"Only the newest {len(fit):,} of {len(files):,} files are indexed: the limit is "
            f"{limits.MOST_FILES:,} files or {limits.MOST_BYTES / 1e6:g} MB. "
            "Exclude what you do not need."
        )
        listing.files = {path: files[path] for path in fit}
