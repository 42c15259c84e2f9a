"""The open file: its paragraphs, its words and the cursor in it."""

from foreword.prediction.draft.cursor import Cursor, Suggestion, cursor_at
from foreword.prediction.draft.draft import Draft, Surroundings

__all__ = ["Cursor", "Draft", "Suggestion", "Surroundings", "cursor_at"]
