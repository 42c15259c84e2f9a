"""Look-alikes written as one token: colours, hashes, part numbers and encoded data."""

import re

from foreword.postcodes.codes import INWARD_LETTERS, could_exist
from foreword.postcodes.context import Context, words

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
    r"(?:[0-9a-f]{6}\.{2,3}|\bU\+|\$|\b(?:fixed|introduced|landed|broke|broken) (?:in|by) )$",
    re.I,
)
_HASH_AFTER = re.compile(r"\.{2,3}(?:[0-9a-f]{6}|HEAD)|[~^][0-9]| \(HEAD")
_SHORT_HASH_BEFORE = re.compile(r"(?:`|\w@|[0-9]\.[0-9]+[-+]|\[(?:main|master) |^HEAD .*)$")
_COMMIT_SUBJECT = re.compile(r" (?:[A-Z][a-z]+ \S|[a-z]+(?:\([^)]*\))?!?: |- \()")

_LABEL_BACKWARDS = re.compile(r"[\"'`*]*(?: ?[:=#] ?| \.?|/)[\"']?([A-Za-z]+)(?![A-Za-z0-9])")
_CODE_NAMES = words("callsign coupon flight model mpn part password pn serial sku voucher")
# These name a code only with a word such as "number": "Booking: LS14AP" may be a place.
_CODE_OWNERS = _CODE_NAMES | words("""
    batch booking catalogue confirmation discount error item licence license order product promo
    promotion registration tail ticket tracking
""")
_NUMBER_WORDS = words("code id key no number ref reference")
_VERBS = words("is was")
_LABEL_ENDS = _CODE_NAMES | _NUMBER_WORDS | _VERBS

_JOINED = re.compile(r"[A-Za-z0-9_+.-]*")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{4,}|(?:[A-Z]?[a-z]{3,}){2,3}")
_HARMLESS = re.compile(r"v?[0-9]*[a-z]?|uk|gb|st|rd|to|in|at|of|no|pc", re.IGNORECASE)
_FILE_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}$")
_HALF = re.compile(rf"[0-9][{INWARD_LETTERS}]{{2}}|GIR", re.IGNORECASE)
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]*")
_CASE_FLIP = re.compile(r"[a-z][A-Z0-9]")


def is_identifier(context: Context) -> bool:
    return context.candidate.gap in JOINERS and _is_suspect(context) and not context.is_labelled()


def _is_suspect(context: Context) -> bool:
    _, outward, gap, inward, _ = context.candidate
    if gap == "" and _HEX.fullmatch(outward + inward) and _is_hex_number(context):
        return True
    if gap in (".", "/") and not (outward + inward).isupper():
        return not context.has_address_words()  # A file's name or path: "s3/2fa"
    if context.is_joined() and (_is_in_code(context) or _is_in_encoded_data(context)):
        return True
    return _follows_code_label(context)


def _is_hex_number(context: Context) -> bool:
    _, outward, _, inward, _ = context.candidate
    code = outward + inward
    if context.before.endswith("#"):
        return len(code) == 6
    if _HASH_BEFORE.search(context.before[-20:]) or _HASH_AFTER.match(context.after):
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
    if context.has_address_words():
        return False
    if len(code) == 7 and code.islower():  # As git shortens a hash.
        in_log = not context.before.strip("*|\\/- ") and _COMMIT_SUBJECT.match(context.after)
        if in_log or _SHORT_HASH_BEFORE.search(context.before):
            return True
    return not hints.isdisjoint(context.nearby)


def _label(context: Context) -> str:
    """The word "colour" in "colour: DE14AB", but not in a row of fields: "colour,DE14AB"."""
    match = _LABEL_BACKWARDS.match(context.before[:-31:-1])
    return match[1][::-1].lower() if match else ""


def _follows_code_label(context: Context) -> bool:
    """As in "part number LS14AB"."""
    label = _label(context)
    if label not in _LABEL_ENDS or context.before.endswith("/"):
        return False
    nearest, second, *_ = (*(word for word in context.words_before if word not in _VERBS), "", "")
    return nearest in _CODE_NAMES or (nearest in _NUMBER_WORDS and second in _CODE_OWNERS)


def _is_in_code(context: Context) -> bool:
    """As in "XK-LS14AB-220", but not among words or in a file's name: "survey-LS14AB-2"."""
    before, after = context.attached
    if _FILE_EXTENSION.search(after) or (context.candidate.gap and "://" in before):
        return False
    rest = f"{_leading(_JOINED, before[::-1])[::-1]}-{_leading(_JOINED, after)}"
    parts = re.findall(r"[A-Za-z0-9]+", rest)
    if any(_PLAIN_WORD.fullmatch(part) or _is_postal(part) for part in parts):
        return False
    cryptic = [part for part in parts if not _HARMLESS.fullmatch(part)]
    if not all(part.isalpha() for part in cryptic):
        return True
    # Only initials are left, and a file may be named "JB_LS14AP_01".
    is_named = not (_CODE_OWNERS | _NUMBER_WORDS).isdisjoint(context.words_before[:3])
    return bool(cryptic) and "_" not in rest and (len(parts) > 1 or is_named)


def _is_postal(part: str) -> bool:
    """Whether it is a postcode or either half of one."""
    return bool(_HALF.fullmatch(part)) or could_exist(part, "") or could_exist(part[:-3], part[-3:])


def _is_in_encoded_data(context: Context) -> bool:
    """Base64 changes from small letters to capitals or digits about every fourth character."""
    before, after = context.attached
    if "://" in before:
        return False
    run = _leading(_BASE64, before[::-1])[::-1] + _leading(_BASE64, after)
    return len(run) >= 24 and len(_CASE_FLIP.findall(run)) * 7 >= len(run)


def _leading(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""
