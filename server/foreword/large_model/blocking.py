"""The large model for the command lines, which can wait for every answer."""

from pathlib import Path

from foreword.errors import ForewordError
from foreword.large_model import store, worker
from foreword.large_model.next_tokens import LargeModel, NextTokens, WordStarts


class BlockingModel:
    """It is loaded at the first English word, so other languages do not wait for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @property
    def word_starts(self) -> WordStarts:
        return worker.word_starts(self._folder)

    def next_tokens(self, text: str) -> NextTokens:
        try:
            return worker.next_tokens(self._folder, text)
        except Exception as error:  # onnxruntime's and tokenizers' errors have no other base
            reason = error if isinstance(error, ForewordError) else type(error).__name__
            raise ForewordError(
                f"The large model failed ({reason}). "
                "`foreword large-model install` repairs it, and --no-large goes without it"
            ) from error


def open_large_model(wanted: bool | None) -> LargeModel | None:
    """With no wish either way, it is used if it is installed."""
    folder = store.installed() if wanted is not False else None
    if wanted and not folder:
        raise ForewordError("The large model is not installed; run `foreword large-model install`")
    return BlockingModel(folder) if folder else None
