"""One run of `foreword redact`: what it does with each file, and what it says."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from heapq import merge
from pathlib import Path, PurePath
from typing import NamedTuple

import click

from foreword.cli.program import Failure
from foreword.errors import ForewordError
from foreword.redaction import files, report
from foreword.redaction.findings import Finding, Verdict, apply_in_blocks
from foreword.redaction.planning import Plan, Redactor
from foreword.redaction.sources import Source
from foreword.redaction.tree import STDIN, Copy, Entry

_KEPT_CHARACTERS = 30_000_000  # Past this, files are read twice and not held in memory.
_LONG_RUN = 1  # second


class File(NamedTuple):
    entry: Entry
    name: str
    source: Source
    codec: files.Codec
    when_read: os.stat_result | None

    def redacted(self, plan: Plan) -> bytes:
        return b"".join(
            map(self.codec.encode, apply_in_blocks(self.source.text, plan.replacements))
        )


class Run:
    def __init__(self, redactor: Redactor, output: Path | None) -> None:
        self._redactor = redactor
        self._copy = Copy(output or Path())
        self._status = self._copied = 0
        self._hiding_progress: Callable[[], AbstractContextManager[object]] = nullcontext

    def over(self, entries: Sequence[Entry], action: Callable[[File, Plan], None]) -> int:
        """Gives the exit status. One bad file must not leave the data in those after it."""
        kept = self._learn_names(entries) if self._redactor.is_personal and entries[1:] else {}
        for entry in self._with_progress(entries, "Redacting"):
            if entry.is_skipped:
                self._tell(entry.path, entry.problem)
                continue
            with self._naming_failure(entry):
                file = kept.pop(entry, None) or self._read(entry, to_rewrite=action == self.rewrite)
                action(file, self._redactor.plan(file.source))
        if action == self.copy:
            missing = sum(not entry.is_skipped for entry in entries) - self._copied
            rest = f" Not copied: {report.counted(missing, 'file')}, named above." * bool(missing)
            click.echo(f"Copied {report.counted(self._copied, 'file')}.{rest}", err=True)
        if self._redactor.is_personal:
            click.echo(report.caveat(self._redactor.kinds), err=True)
        return self._status

    def print(self, file: File, plan: Plan) -> None:
        _require_readable(file, plan)
        self._write(file.redacted(plan))
        self._tell_remains(file, plan, is_applied=True)

    def diff(self, file: File, plan: Plan) -> None:
        from foreword.redaction.diff import unified_diff

        _require_readable(file, plan)
        changes = unified_diff(file.name, file.source.text, plan.replacements)
        self._write(changes.encode("utf-8", file.codec.errors))
        self._tell_remains(file, plan, is_applied=False)

    def check(self, file: File, plan: Plan) -> None:
        doubtful = [one for one in plan.left if one.verdict is Verdict.DOUBTFUL]
        found = list(merge(plan.redacted, doubtful, key=lambda finding: finding.start))
        places = report.locate(file.source.text, (finding.start for finding in found))
        # What was found is not shown: this output ends up in build logs.
        lines = [
            f"{file.name}: {report.noun_for(one)} in the name\n" for one in self._in_name(file)
        ]
        lines += (
            f"{file.name}:{line}:{column}: {report.noun_for(finding)}\n"
            for finding, (line, column) in zip(found, places, strict=True)
        )
        self._write(os.fsencode("".join(lines)))
        self._status = max(self._status, bool(lines))
        _require_readable(file, plan)
        plan.left = [one for one in plan.left if one.verdict is Verdict.LOOK_ALIKE]
        self._tell_remains(file, plan, is_applied=False, of_name=False)

    def rewrite(self, file: File, plan: Plan) -> None:
        _require_readable(file, plan)
        assert file.when_read
        if plan.redacted:
            files.rewrite(Path(file.entry.path), file.redacted(plan), file.when_read)
            self._tell(file.name, f"redacted {report.tally(plan.redacted)}")
        self._tell_remains(file, plan, is_applied=True)

    def copy(self, file: File, plan: Plan) -> None:
        _require_readable(file, plan, pictures_too=True)
        parts = file.entry.inside.parts
        names = [self._redactor.redact(stem) + suffix for stem, suffix in map(_split, parts)]
        target = self._copy.write(file.entry, names, file.redacted(plan))
        self._copied += 1
        if plan.redacted:
            self._tell(file.name, f"redacted {report.tally(plan.redacted)}")
        if tuple(names) != parts:
            self._tell(file.name, f"copied as {click.format_filename(target)}")
        if doubtful := [one for one in self._in_name(file) if one.verdict is Verdict.DOUBTFUL]:
            self._tell(file.name, f"left a {report.noun_for(doubtful[0])} in the name")
        self._tell_remains(file, plan, is_applied=True, of_name=False)

    def _learn_names(self, entries: Sequence[Entry]) -> dict[Entry, File]:
        """A name that a later file marks must go from the earlier ones too."""
        kept, size = {}, 0
        for entry in self._with_progress(entries, "Reading"):
            with suppress(ForewordError, OSError):  # It is named when its turn comes.
                # A pipe can be read only once.
                if entry.path == STDIN or os.path.isfile(entry.path):
                    file = self._read(entry)
                    size += len(file.source.text)
                    if size <= _KEPT_CHARACTERS or entry.path == STDIN:
                        kept[entry] = file
        return kept

    def _read(self, entry: Entry, to_rewrite: bool = False) -> File:
        if entry.problem:
            raise ForewordError(f"{entry.path}: {entry.problem}")
        if entry.path == STDIN:
            if sys.stdin is None:
                raise ForewordError("standard input is closed; name a file to read")
            text, codec = files.read(sys.stdin.buffer, "<stdin>")
            return File(entry, "<stdin>", self._redactor.read(text), codec, None)
        when_read = os.stat(entry.path)
        if to_rewrite and not stat.S_ISREG(when_read.st_mode):
            raise ForewordError(f"{entry.path}: not a regular file, so it cannot be rewritten")
        text, codec = files.read_file(Path(entry.path))
        for part in entry.inside.parts if self._redactor.is_personal else ():
            self._redactor.read(_split(part)[0])
        source = self._redactor.read(text, entry.inside.suffix[1:])
        return File(entry, entry.path, source, codec, when_read)

    def _in_name(self, file: File) -> list[Finding]:
        """The folders of a relative path count too, since they are committed or sent with it."""
        path = PurePath(file.entry.path)
        parts = (file.entry.inside if path.is_absolute() else path).parts
        plans = (self._redactor.plan(self._redactor.read(_split(part)[0])) for part in parts)
        found = (one for plan in plans for one in (*plan.redacted, *plan.left))
        return [one for one in found if one.verdict is not Verdict.LOOK_ALIKE]

    def _tell_remains(self, file: File, plan: Plan, is_applied: bool, of_name: bool = True) -> None:
        for sentence in report.remains(file.source.text, plan, is_applied):
            self._tell(file.name, sentence)
        if of_name and (found := self._in_name(file)):
            self._tell(file.name, f"left {report.tally(found)} in the name")

    def _tell(self, name: str, message: str) -> None:
        with self._hiding_progress():
            click.echo(f"{click.format_filename(name)}: {message}", err=True)

    def _write(self, data: bytes) -> None:
        try:
            with self._hiding_progress():
                click.echo(data, nl=False)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise Failure(f"standard output: {error.strerror}") from error

    @contextmanager
    def _naming_failure(self, entry: Entry) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (ForewordError, OSError) as error:
            cause = f"{entry.path}: {error.strerror}" if isinstance(error, OSError) else str(error)
            with self._hiding_progress():
                Failure(cause).show()
            self._status = Failure.exit_code

    def _with_progress(self, entries: Sequence[Entry], title: str) -> Iterator[Entry]:
        if not (sys.stderr and sys.stderr.isatty()):
            yield from entries
            return
        from tqdm import tqdm

        sizes = [os.path.getsize(e.path) if os.path.isfile(e.path) else 0 for e in entries]
        with tqdm(
            desc=title, total=sum(sizes), unit="B", unit_scale=True, delay=_LONG_RUN, leave=False
        ) as bar:
            self._hiding_progress = lambda: tqdm.external_write_mode(sys.stderr)
            done = 0
            self._redactor.on_progress = lambda step: bar.update(min(step, done - bar.n))
            for entry, size in zip(entries, sizes, strict=True):
                done += size
                yield entry
                bar.update(done - bar.n)


def _require_readable(file: File, plan: Plan, pictures_too: bool = False) -> None:
    for unread in plan.unread:
        if unread.has_text or pictures_too:
            ((line, _),) = report.locate(file.source.text, [unread.offset])
            raise ForewordError(
                f"{file.name}: {unread.what} on line {line} cannot be searched; remove it first"
            )


def _split(name: str) -> tuple[str, str]:
    """A name's stem and its extension. In "LS1.4AP" the dot starts no extension."""
    stem, suffix = os.path.splitext(name)
    return (stem, suffix) if suffix[1:2].isalpha() and " " not in suffix else (name, "")
