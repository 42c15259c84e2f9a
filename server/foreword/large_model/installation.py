"""Installing, checking and removing the model, so that a reader sees all of it or none."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from filelock import FileLock, Timeout

from foreword.errors import ForewordError
from foreword.large_model import checksums, libraries, store
from foreword.large_model.release import RELEASE

Report = Callable[[str, int], None]
"""Is told what is being done, and the percentage of the whole, which never falls."""

_REPAIR = "Run `foreword large-model install`"
_CONVERTED_SHARE = 0.75  # of the published files' size, rounded up


def install(source: Path | None, report: Report, with_libraries: bool = False) -> bool:
    """Install from the folder `source`, or else from the hub. False if there was nothing to do."""
    if not with_libraries:
        libraries.require()
    needed = RELEASE.size * (_CONVERTED_SHARE + (source is None))
    try:
        with _exclusive(report) as scratch:
            adding_libraries = bool(libraries.missing())
            if adding_libraries:
                report("Installing the libraries", 2)
                libraries.install()
            if not checksums.damaged(store.model_folder()):
                return adding_libraries
            if shutil.disk_usage(scratch).free < needed:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            converted = _prepare(source, scratch, report)
            _discard_models(scratch)
            converted.rename(store.model_folder())
            return True
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise ForewordError(
            f"The disk is full: installing the large model needs {megabytes(needed)} free in "
            f"{store.root().parent}."
        ) from error


def remove(report: Report) -> bool:
    """Delete the model, of any version. False if there was none."""
    if not store.root().exists():
        return False
    with _exclusive(report) as scratch:
        return _discard_models(scratch)


def status() -> str:
    """A line that says whether the model is ready for use. Checks every file."""
    folder = store.model_folder()
    if not folder.exists():
        if _models():
            return f"The large model is for another version of Foreword. {_REPAIR}."
        size = megabytes(RELEASE.size)
        return f"The large model is not installed. {_REPAIR} to download it ({size})."
    if names := checksums.damaged(folder):
        what = f"{', '.join(names)} in {folder}"
        return f"The large model is damaged ({what}). {_REPAIR} to repair it."
    if names := libraries.missing():
        return f"The large model lacks {', '.join(names)}. {libraries.advice()}"
    size = megabytes(sum((folder / name).stat().st_size for name in store.FILES))
    return f"The large model is installed: {RELEASE.repository}, {size} in {folder}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


@contextmanager
def _exclusive(report: Report) -> Iterator[Path]:
    """Wait for any other installation, and yield an empty folder that goes when the block ends."""
    root = store.root()
    root.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(root.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        report("Waiting for another installation", 1)
        lock.acquire()
    scratch = root / "partial"
    try:
        shutil.rmtree(scratch, ignore_errors=True)  # left by a process that was killed
        scratch.mkdir(parents=True)
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
        with suppress(OSError):
            root.rmdir()  # only if it is empty
        lock.release()


def _prepare(source: Path | None, scratch: Path, report: Report) -> Path:
    """Fetch, check and convert the model inside `scratch`. Returns the finished folder."""
    try:
        for name in store.LIBRARIES:  # before the download, which would be wasted
            import_module(name)
    except ImportError as error:
        raise ForewordError(f"The library {name} does not load: {error}") from error
    from foreword.large_model.conversion import convert
    from foreword.large_model.download import download

    def downloading(size: int) -> None:
        message = f"Downloading, {size / 1e6:.0f} of {megabytes(RELEASE.size)}"
        report(message, 3 + 77 * min(size, RELEASE.size) // RELEASE.size)

    published = source or scratch / "download"
    if source is None:
        downloading(0)
        download(RELEASE, published, downloading)
    report("Checking", 81)
    _check(published, brought=source is not None)
    converted = scratch / "converted"
    converted.mkdir()
    convert(
        RELEASE.config, published, converted, lambda done: report("Converting", 82 + int(17 * done))
    )
    checksums.record(converted)
    for path in converted.iterdir():  # or a power cut could keep the rename and lose the data
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    return converted


def _check(folder: Path, brought: bool) -> None:
    origin = f"{RELEASE.repository}, revision {RELEASE.revision[:12]}"
    for file in RELEASE.files:
        path = folder / file.name
        if not path.is_file():
            names = " and ".join(file.name for file in RELEASE.files)
            raise ForewordError(f"{path} is missing. The folder must hold {names} of {origin}.")
        if path.stat().st_size != file.size or checksums.sha256(path) != file.sha256:
            raise ForewordError(
                f"{path} is damaged, or is not that of {origin}: its checksum differs."
                if brought
                else f"The download of {file.name} is damaged: its checksum differs. Try again."
            )


def _models() -> list[Path]:
    return [path for path in store.root().glob("v*") if path.name[1:].isdecimal()]


def _discard_models(scratch: Path) -> bool:
    """Move every version into `scratch`: a rename is atomic, where deleting a folder is not."""
    models = _models()
    for folder in models:
        folder.rename(scratch / folder.name)
    return bool(models)
