"""Fetching the published files from the Hugging Face Hub."""

import errno
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from huggingface_hub import constants, hf_hub_download
from tqdm import tqdm

from foreword.errors import ForewordError
from foreword.large_model.release import Release

_LOCAL_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)


def download(release: Release, folder: Path, report: Callable[[int], None]) -> None:
    """Put the release's files in `folder`. `report` is given the number of bytes so far."""
    received = 0

    class Meter(tqdm):  # type: ignore[type-arg]
        """The library reports progress only to a bar. This one passes it on, undrawn."""

        def __init__(self, **options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            nonlocal received
            received += int(n or 0)
            report(received)

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # It warns at every retry.
    for file in release.files:
        try:
            hf_hub_download(
                release.repository,
                file.name,
                revision=release.revision,
                local_dir=folder,  # and not the library's cache, which would keep a copy
                force_download=True,  # Otherwise it waits half a minute for a network to appear.
                token=False,  # The model is public, so the user's account is not named.
                tqdm_class=Meter,
            )
        except Exception as error:  # The library and its HTTP client share no narrower class.
            if isinstance(error, OSError) and error.errno in _LOCAL_ERRORS:
                raise
            raise ForewordError(
                f"Could not download {file.name} from {urlsplit(constants.ENDPOINT).hostname} "
                f"({_reason(error)}). Check the connection and try again, or bring the files and "
                "use `foreword large-model install --from DIR`."
            ) from error


def _reason(error: BaseException) -> str:
    if response := getattr(error, "response", None):
        return f"HTTP status {response.status_code}"
    if error.__cause__:
        return _reason(error.__cause__)
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
