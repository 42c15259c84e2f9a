"""Bytes to text, in the encodings that people save prose in."""

import chardet

from foreword.errors import ForewordError

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "koi8-r"),
)


def encoding_of(data: bytes, name: str) -> str:
    """The codec that reads `data`. `name` says where it came from, for the error."""
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if encoding is None:
        raise ForewordError(f"{name}: not a text file")
    return encoding


def decode(data: bytes, name: str) -> str:
    """`data` as text, without its byte order mark. Line ends stay as they are."""
    return data.decode(encoding_of(data, name), "replace")
