"""Whether a candidate is a postcode. A miss is a leak, so in doubt it is one."""

import re

from foreword.redaction.detectors.postcodes.candidates import Candidate
from foreword.redaction.detectors.postcodes.context import POSTCODE, Context
from foreword.redaction.detectors.postcodes.directory import has_district, is_listed
from foreword.redaction.detectors.postcodes.identifiers import is_identifier
from foreword.redaction.detectors.postcodes.measures import MEASURES, changes_case, is_measure
from foreword.redaction.findings import Verdict
from foreword.redaction.page import Page
from foreword.redaction.vocabulary import share_of

_TIME_OR_UNIT = re.compile(r"[0-9]+(?:[AP]M|[CKM]M|KG|ML|MB|KB|KW|OZ|MG|MO|IN|CC|[KMX])", re.I)
_ADDRESS_LINE = re.compile("addr|line|part")
_A_WORD = 2e-5  # of all words


def is_certain(outward: str, gap: str, inward: str) -> bool:
    """A real postcode in its usual form goes, whatever is near."""
    return gap == " " and inward.isupper() and is_listed(outward, inward)


def judge(page: Page, candidate: Candidate) -> Verdict | None:
    """None is for what is not even worth a mention."""
    outward, inward = candidate.outward, candidate.inward
    if is_certain(outward, candidate.gap, inward):
        return Verdict.REDACT
    context = Context(page, candidate)
    if candidate.join == "slip":
        return _mistyped(context)
    if candidate.join == "garbled":
        return _garbled(context)
    if not has_district(outward, inward):
        is_plain = (outward + inward).isupper() and inward not in MEASURES
        return Verdict.REDACT if is_plain or context.follows_address() else None
    if _spans_rows(page, candidate):
        return _in_two_fields(context, Verdict.DOUBTFUL)
    if candidate.join == "fields" and not _is_spaced_by_tab(context):
        return _in_two_fields(context, Verdict.REDACT)
    if candidate.join == "loose":
        return _over_punctuation(context)
    return Verdict.LOOK_ALIKE if is_measure(context) or is_identifier(context) else Verdict.REDACT


def gap_stays(page: Page, candidate: Candidate) -> bool:
    """Whether the gap holds a delimiter, or ends a row or a paragraph."""
    if candidate.join == "loose" and candidate.is_wrapped:
        return True
    if candidate.join != "fields" and not candidate.is_wrapped and "\t" not in candidate.gap:
        return False
    if page.tables.at(candidate.start) or page.tables.at(candidate.end - 1):
        return True
    context = Context(page, candidate)
    if candidate.join == "fields":
        return context.fills_field() or not (candidate.gap == ", " or _is_spaced_by_tab(context))
    return "\t" in candidate.gap and "\t" in context.before + context.after


def _is_spaced_by_tab(context: Context) -> bool:
    is_alone = context.candidate.gap.isspace() and "\t" not in context.before + context.after
    return is_alone and not context.fills_field() and not _in_table(context)


def _in_table(context: Context) -> bool:
    return context.page.tables.at(context.candidate.start) is not None


def _spans_rows(page: Page, candidate: Candidate) -> bool:
    table = page.tables.at(candidate.start) if candidate.is_wrapped else None
    return table is not None and table.cell_at(candidate.start)[1] < candidate.end <= table.end


def _in_two_fields(context: Context, if_listed: Verdict) -> Verdict | None:
    """Neighbouring cells are seldom one value, so this needs the list or a header."""
    candidate, page = context.candidate, context.page
    digit = candidate.end - len(candidate.inward)
    if page.has_label(digit, POSTCODE) and not _spans_rows(page, candidate):
        return Verdict.REDACT
    header = page.header_at(digit)
    if candidate.inward.upper() not in MEASURES:
        if context.is_listed or (not header and context.follows_address()):
            return Verdict.DOUBTFUL if header and not _ADDRESS_LINE.match(header) else if_listed
        return Verdict.LOOK_ALIKE
    if header or not context.is_listed or candidate.is_wrapped or changes_case(candidate):
        return None
    return Verdict.REDACT if context.follows_address() else Verdict.DOUBTFUL


def _over_punctuation(context: Context) -> Verdict | None:
    candidate = context.candidate
    if candidate.inward.upper() in MEASURES:
        if not context.is_listed or changes_case(candidate) or is_measure(context):
            return None  # "I live in NW1. 2nd, ..."
        return Verdict.REDACT if context.suggests_address() else Verdict.DOUBTFUL
    if context.is_listed or context.suggests_address():
        return Verdict.REDACT
    return Verdict.DOUBTFUL if candidate.outward[1].isalpha() else Verdict.LOOK_ALIKE


def _garbled(context: Context) -> Verdict | None:
    """A real outward code before something that is no inward code, or the reverse."""
    outward, inward = context.candidate.outward, context.candidate.inward
    if has_district(inward, ""):
        return None  # "postcodes N1 N2"
    in_capitals = (outward + inward).isupper()
    if _TIME_OR_UNIT.fullmatch(inward) or inward.upper() in MEASURES:
        return Verdict.REDACT if in_capitals and context.is_labelled() else None
    if context.is_labelled():
        return Verdict.REDACT
    return Verdict.DOUBTFUL if in_capitals and context.follows_address() else None


def _mistyped(context: Context) -> Verdict | None:
    """A repair is a guess, so the signs for it must outweigh those against."""
    candidate = context.candidate
    outward, inward = candidate.codes
    typed = candidate.outward + candidate.gap + candidate.inward
    last = candidate.inward.split()[-1]
    has_small_letters = not typed.replace("l", "1").isupper()
    score = context.is_listed + outward[1].isalpha() + (not typed.isascii())
    score += candidate.gap == " " and candidate.inward.upper() == inward and context.is_listed
    score += 3 if context.follows_address() else context.suggests_address() or context.fills_field()
    score -= has_small_letters + (" " not in typed)
    score -= (inward in MEASURES or inward.endswith("TH")) * (1 + 2 * candidate.inward.islower())
    if score > 0 and last.isalpha() and len(last) > 1 and share_of(last) > _A_WORD:
        if re.match(r" \w", context.after):
            # "Leeds LS6 OLD stock", "W12 TV studios"
            return Verdict.LOOK_ALIKE if context.is_listed and not has_small_letters else None
        score -= 1 + has_small_letters
    if score <= 0 or is_identifier(context) or (" " not in typed and context.is_joined()):
        return None
    return Verdict.REDACT if score > 1 else Verdict.DOUBTFUL
