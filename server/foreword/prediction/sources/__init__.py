"""The sources of evidence on the next word. A new one is a file here and a name in `SOURCES`."""

from foreword.prediction.features import FeatureNames
from foreword.prediction.sources.base import Source
from foreword.prediction.sources.file import FileSource
from foreword.prediction.sources.lstm import LstmSource
from foreword.prediction.sources.ngrams import NgramSource
from foreword.prediction.sources.typed import TypedSource
from foreword.prediction.sources.workspace import WorkspaceSource

SOURCES: tuple[type[Source], ...] = (
    NgramSource,
    LstmSource,
    FileSource,
    WorkspaceSource,
    TypedSource,
)
"""In the order in which they fill a table: one may read the features of those before it."""

__all__ = ["FEATURES", "SOURCES", "Source"]

FEATURES = FeatureNames((), ()).join(*(source.names for source in SOURCES))
