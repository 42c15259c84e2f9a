"""Look-alikes written as one token: colours, hashes, part numbers and encoded data."""

import re

from foreword.postcodes.codes import could_exist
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
    r"(?:[0-9a-f]{6}\.{2,3}|\w@|U\+|\$|\b(?:fixed|introduced|landed|broke|broken) (?:in|by) )$",
    re.I,
)
_HASH_AFTER = re.compile(r"\.{2,3}(?:[0-9a-f]{6}|HEAD)|[~^][0-9]| \(HEAD")
_COMMIT_SUBJECT = re.compile(r" [A-Z][a-z]+ [a-zA-Z]")

_LABEL_END = re.compile(r"[A-Za-z][\"']?(?: ?[:=#] ?|[ /])[\"'`*]*$")
_ABBREVIATED_LABEL = re.compile(r"\b(?:part|model|serial|cat) no\. $", re.IGNORECASE)
_CODE_LABELS = words("""
    barcode batch booking callsign catalogue chip confirmation coupon discount error firmware
    flight isbn licence license model mpn part password plate pn product promo promotion sku
    serial token tracking variable version voucher
""")
_LABEL_FILLERS = words("code id is key no number ref reference was")

_JOINED = re.compile(r"[A-Za-z0-9_+.-]*")
_PLAIN_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{4,}|(?:[A-Z]?[a-z]{3,}){2,3}")
_HARMLESS = re.compile(r"v?[0-9]*[a-z]?|uk|gb|st|rd|to|in|at|of|no|pc", re.IGNORECASE)
_FILE_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}$")
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]*")
_CASE_FLIP = re.compile(r"[a-z][A-Z0-9]")


def is_identifier(context: Context) -> bool:
    _, outward, gap, inward, _ = context.candidate
    if gap not in JOINERS or context.is_labelled():
        return False
    if gap == "" and _HEX.fullmatch(outward + inward) and _is_hex_number(context):
        return True
    if gap in (".", "/") and not (outward + inward).isupper():
        return not context.has_address_words()  # A file's name or path: "s3/2fa"
    return _follows_code_label(context) or _is_in_code(context) or _is_in_encoded_data(context)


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
    if _is_attached_to_label(context) and context.words_before[0] in hints | neighbours:
        return True
    if context.has_address_words():
        return False
    if len(code) == 7 and code.islower():  # As git shortens a hash.
        in_log = not context.before.strip("*|\\/- ") and _COMMIT_SUBJECT.match(context.after)
        if in_log or context.before.endswith("`") or context.before.startswith("HEAD "):
            return True
    return not hints.isdisjoint(context.nearby)


def _is_attached_to_label(context: Context) -> bool:
    """As in "colour: DE14AB", but not in a row of fields: "colour,DE14AB"."""
    return bool(context.words_before and _LABEL_END.search(context.before[-8:]))


def _follows_code_label(context: Context) -> bool:
    """As in "part number LS14AB"."""
    if _ABBREVIATED_LABEL.search(context.before[-12:]):
        return True
    label = next((word for word in context.words_before if word not in _LABEL_FILLERS), None)
    return label in _CODE_LABELS and _is_attached_to_label(context)


def _is_in_code(context: Context) -> bool:
    """As in "XK-LS14AB-220", but not among words: "survey-LS14AB-2024.pdf"."""
    before, after = context.attached
    if _FILE_EXTENSION.search(after):
        return False
    rest = f"{_leading(_JOINED, before[::-1])[::-1]}-{_leading(_JOINED, after)}"
    parts = re.findall(r"[A-Za-z0-9]+", rest)
    if any(_PLAIN_WORD.fullmatch(part) or _is_postal(part) for part in parts):
        return False
    cryptic = [part for part in parts if not _HARMLESS.fullmatch(part)]
    return bool(cryptic) and (len(parts) > 1 or not cryptic[0].isalpha())


def _is_postal(part: str) -> bool:
    return len(part) > 2 and (could_exist(part, "") or could_exist(part[:-3], part[-3:]))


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
