"""Look-alikes written as one token: colours, hashes, part numbers and encoded data."""

import re

from foreword.redaction.detectors.encoded import is_in_base64
from foreword.redaction.detectors.postcodes.context import Context, words
from foreword.redaction.detectors.postcodes.directory import INWARD_LETTERS, has_district
from foreword.redaction.page import leading

# The gaps that can fall inside one token.
JOINERS = frozenset({"", "-", "_", "+", ".", "/"})

_HEX = re.compile(r"[0-9A-F]+|[0-9a-f]+")
_HEX_WORDS = words(
    "checksum crc digest etag fingerprint hash hashes hex hexadecimal opcode oui sha"
)
_GIT_WORDS = words("""
    bisect checkout cherry commit commits diff git rebase rebased regression rev revert reverted
    reverts revision squash
""")
_COLOUR_WORDS = words("""
    bgcolor color colors colour colours definecolor foreground palette rgb textcolor
""")
# These have everyday meanings too, so they count only when they stand next to the code.
_GIT_NEIGHBOURS = words("blame blob branch build fixes head merge merged parent pick tree")
_COLOUR_NEIGHBOURS = words("accent background bg border fg fill stroke")
_HASH_BEFORE = re.compile(
    r"(?:[0-9a-f]{6}\.{2,3}|\bU\+|\$|\bgit [a-z -]+ "
    r"|\b(?:fixed|introduced|landed|broke|broken) (?:in|by) )$",
    re.I,
)
_HASH_AFTER = re.compile(r"\.{2,3}(?:[0-9a-f]{6}|HEAD)|[~^][0-9]| \(HEAD")
_SHORT_HASH_BEFORE = re.compile(r"(?:`|\w@|[0-9]\.[0-9]+[-+]|\[(?:main|master) |^HEAD .*)$")
_COMMIT_SUBJECT = re.compile(r" (?:[A-Z][a-z]+ \S|[a-z]+(?:\([^)]*\))?!?: |- \()")

_LABEL_BACKWARDS = re.compile(r"[\"'`*]*(?: ?[:=#] ?| \.?|[/-])[\"']?([A-Za-z]+)(?![A-Za-z0-9])")

_JOINED = re.compile(r"[A-Za-z0-9_+.-]*")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{4,}|(?:[A-Z]?[a-z]{3,}){2,3}")
_HARMLESS = re.compile(r"v?[0-9]*[a-z]?|uk|gb|st|rd|to|in|at|of|no|pc", re.IGNORECASE)
_FILE_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}$")
_HALF = re.compile(rf"[0-9][{INWARD_LETTERS}]{{2}}|GIR", re.IGNORECASE)


def is_identifier(context: Context) -> bool:
    if _is_in_encoded_data(context):
        return True
    return context.candidate.gap in JOINERS and _is_code(context) and not context.follows_address()


def _is_code(context: Context) -> bool:
    gap, code = context.candidate.gap, context.candidate.outward + context.candidate.inward
    if gap == "" and _HEX.fullmatch(code) and _is_hex_number(context, code):
        return True
    if gap in (".", "/") and not code.isupper() and not context.is_listed:
        return not context.has_address_words()  # A file's name or path: "s3/2fa"
    return context.is_joined() and _is_in_code(context)


def _is_hex_number(context: Context, code: str) -> bool:
    if context.before.endswith("#"):
        return len(code) == 6
    if _HASH_BEFORE.search(context.before[-30:]) or _HASH_AFTER.match(context.after):
        return True

    hints, neighbours = set(_HEX_WORDS), {"commit"}
    if code.islower():
        hints |= _GIT_WORDS
        neighbours |= _GIT_NEIGHBOURS
    if len(code) == 6:
        hints |= _COLOUR_WORDS
        neighbours |= _COLOUR_NEIGHBOURS
    if _label(context) in hints | neighbours:
        return True
    if not hints.isdisjoint(context.page.header_at(context.candidate.start).split()):
        return True
    if context.has_address_words():
        return False
    if len(code) == 7 and code.islower():  # As git shortens a hash.
        in_log = not context.before.strip("*|\\/- ") and _COMMIT_SUBJECT.match(context.after)
        if in_log or _SHORT_HASH_BEFORE.search(context.before):
            return True
    return not context.is_listed and not hints.isdisjoint(context.nearby)


def _label(context: Context) -> str:
    """The word "colour" in "colour: DE14AB", but not in a row of fields: "colour,DE14AB"."""
    match = _LABEL_BACKWARDS.match(context.before[:-31:-1])
    return match[1][::-1].lower() if match else ""


def _is_in_code(context: Context) -> bool:
    """As in "XK-LS14AB-220", but not among words or in a file's name: "survey-LS14AB-2"."""
    before, after = context.attached
    if _FILE_EXTENSION.search(after) or (context.candidate.gap and "://" in before):
        return False
    rest = f"{leading(_JOINED, before[::-1])[::-1]}-{leading(_JOINED, after)}"
    parts = re.findall(r"[A-Za-z0-9]+", rest)
    if any(_PLAIN_WORD.fullmatch(part) or _is_postal(part) for part in parts):
        return False
    cryptic = [part for part in parts if not _HARMLESS.fullmatch(part)]
    if not all(part.isalpha() for part in cryptic):
        return True
    # Only initials are left, and a file may be named "JB_LS14AP_01".
    return bool(cryptic) and "_" not in rest and len(parts) > 1


def _is_postal(part: str) -> bool:
    """Whether it is a postcode or either half of one."""
    return (
        bool(_HALF.fullmatch(part)) or has_district(part, "") or has_district(part[:-3], part[-3:])
    )


def _is_in_encoded_data(context: Context) -> bool:
    candidate = context.candidate
    if candidate.gap.strip("\r\n") not in JOINERS or "://" in context.attached[0]:
        return False
    return is_in_base64(context.page.text, candidate.start, candidate.end)
