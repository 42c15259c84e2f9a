"""Bytes to text, in the encodings that people save prose in."""

from foreword.errors import ForewordError

_ENCODINGS = frozenset(
    {
        *("ascii", "utf-8", "utf-8-sig"),
        *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
        *("cp1250", "cp1251", "cp1252", "koi8-r"),
    }
)
# Colour codes in a log and an old editor's closing Ctrl-Z do not make a file binary.
_HARMLESS_CONTROLS = bytes.maketrans(b"\x1a\x1b", b"  ")


def encoding_of(data: bytes, name: str) -> str:
    """The codec that reads `data`. `name` says where it came from, for the error."""
    # This is `chardet.detect` without its last step, a guess at the language, which unpacks
    # 20 MB of tables and takes ten times as long as the rest. It is not public, so chardet is
    # pinned to one minor release and a test checks that the two agree.
    from chardet import EncodingEra
    from chardet.pipeline.orchestrator import _run_pipeline_core as detect

    data = data.translate(_HARMLESS_CONTROLS)
    best = detect(data, EncodingEra.ALL, len(data) + 1, include_encodings=_ENCODINGS)[0]
    if best.encoding is None:
        raise ForewordError(f"{name}: not a text file")
    return best.encoding


def decode(data: bytes, name: str) -> str:
    """`data` as text, without its byte order mark. Line ends stay as they are."""
    return data.decode(encoding_of(data, name), "replace")
