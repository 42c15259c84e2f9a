"""Look-alikes made of a name and an ordinal or a quantity: "B2 2nd attempt", "M1 8GB laptop"."""

import re
from typing import NamedTuple

from foreword.postcodes.context import Context, words


class Measure(NamedTuple):
    heads: frozenset[str]  # Words that settle the matter when they come directly after.
    topic: frozenset[str]  # Words that suggest it from anywhere nearby.


def _measure(heads: str, topic: str = "") -> Measure:
    return Measure(words(heads), words(heads) | words(topic))


_ORDINAL = Measure(
    words("""
        amendment anniversary annual argument attempt ave avenue battalion batch birthday byte
        century choice class col cohort column cycle day degree derivative division dose draft
        ed edition element entry episode exit fl flight floor flr game gear gen generation grade
        half harmonic heat hour infantry innings instalment item iteration junction lane lap
        leg level line move movement order overall page paragraph parameter party pass period person
        phase place platform position practice printing prize quarter race reading reprint
        revision round row run season semester series session set shift sitting stage step
        st storey street term test tier time try turn turning version wave week year
        january february march april may june july august september october november december
        jan feb mar apr jun jul aug sep sept oct nov dec
    """),
    words("came finished finishing placed qualified ranked ranking"),
)
_MEMORY = _measure(
    """
    base bundle cache card cards chip config configuration console ddr disk drive drives edition
    emmc flash gpu hdd instance instances laptop laptops macbook machine machines memory model
    models module modules nvme option phone phones ram rom sata sd smartphone ssd ssds stick
    sticks storage tablet unified variant version versions vram
    """,
    """
    air amd android apple asus aws benchmark benchmarks bucket chromebook core cores cpu crucial
    dell ec emulator galaxy gb geforce honor hp huawei imac intel ipad iphone kindle lenovo lg
    mac macbooks macos max mini moto motorola nas nokia nvidia oneplus oppo pixel poco pro radeon
    raspberry realme redmi refurbished sandisk samsung seagate server sony specs surface tab tb
    thinkpad ultra unlocked upload vivo vm wd xbox xiaomi xperia
    browsing gaming graphics gtx latitude multitasking rtx swap xcode
    """,
)
_VEHICLE = _measure(
    "auto automatic coupe diesel estate hatch hatchback manual petrol pickup saloon suv truck",
    "audi bmw chevrolet chevy citroen ford honda jaguar mercedes nissan sport toyota volvo",
)
_POWER = _measure(
    "batteries battery cell charger compressor engine motor outboard pack pump",
    "dewalt lithium makita milwaukee volt",
)
_LENGTH = _measure(
    "bar cable cables deep high hose lead length long pole rod tall tube tubes wide",
    "bolt bolts threaded usb",
)
_WEIGHT = _measure("bag box dumbbell hammer pack tub weight weights", "weighs weighing")
_TIME = _measure(
    "closure contract course delay delays drive exam fixed lesson old plan queue warranty window"
)
_TYPE = _measure(
    "bold border font grid italic line margin outline padding rule solid spacing stroke text type"
)
_SIGNAL = _measure("antenna attenuator boost cut filter gain louder pad signal sine tone wave")
_CLOTHES = _measure("hoodie jacket shirt shirts size", "sizes")
_PRINTING = _measure("booklet duplex imposition labels layout", "print printed printing")
_UNITS = {
    suffix: measure
    for suffixes, measure in {
        "GB TB": _MEMORY,
        "WD DR": _VEHICLE,
        "AH HP WH PH": _POWER,
        "FT YD": _LENGTH,
        "LB QT": _WEIGHT,
        "HR YR": _TIME,
        "PT PX": _TYPE,
        "DB HZ": _SIGNAL,
        "XL": _CLOTHES,
        "UP PP": _PRINTING,
    }.items()
    for suffix in suffixes.split()
}
_ORDINALS = ("1ST", "2ND", "3RD", *(f"{digit}TH" for digit in range(10)))

# What each inward code could be measuring.
MEASURES = dict.fromkeys(_ORDINALS, _ORDINAL) | {
    f"{digit}{suffix}": measure for suffix, measure in _UNITS.items() for digit in range(1, 10)
}

# Words after which "B2" names a thing, not a district.
_NAMERS = words("""
    apartment apt appendix band bay bench block bus category cell chapter class desk exercise
    exhibit fig figure flat form gate grade group heat item junction level line lot model module
    paper phase platform plot question room route row seat section stage stand step studio suite
    table task team test tier type unit version vitamin ward zone
""")
_DETERMINERS = words("a an another base each every new old used")
_OWNERS = words("her his its my our that the their this your")
# Words that may well follow a postcode, and so say nothing about it.
_NEUTRAL = words("""
    a about after again ago all already also an and any are around as at because before between
    but by can cheers could did does during earlier every first for from had has have he here i
    if in instead is it just last later many my near nearby next not now off on once only opposite
    or our over please pls recently regards she should since so soon tel than thank thanks that
    the then there they this though to today tomorrow tonight too under until via was we were
    when where which while who will with within would yesterday yet you
    monday tuesday wednesday thursday friday saturday sunday
""")
# Products, roads, rooms and grades nearly all have one letter, and most districts have two.
_LIKE_A_NAME = re.compile(r"[A-Z][0-9]+|EC2|SE[23]", re.IGNORECASE)
_NEW_PHRASE = re.compile(r" [A-Z][a-z]")
_FIELD_NAME = re.compile(r" [A-Za-z]+(?::| [0+(])")  # "Phone: ...", "phone 020 ..."
_ANOTHER_SIZE = re.compile(r"(?<![A-Za-z0-9])[0-9]{2,4} ?[GT]B\b|^ ?[/+] ?[0-9]", re.IGNORECASE)
_ANOTHER_ORDINAL = re.compile(r"(?:,| and| or| to|/|-| &) ?[0-9]+(?:st|nd|rd|th)\b| of ")


def is_measure(context: Context) -> bool:
    """Whether the context shows this. Adjacent words count for more than nearby ones."""
    _, outward, gap, inward, _ = context.candidate
    measure = MEASURES.get(inward.upper())
    if measure is None or (gap and inward.upper() in ("0TH", "1TH", "2TH", "3TH")):
        return False
    # "B2 2nd": whoever writes the outward code in capitals usually writes the inward code so too.
    changes_case = outward.isupper() and inward.islower()
    like_a_name = _LIKE_A_NAME.fullmatch(outward) is not None
    has_head = (
        context.next in measure.heads
        and not _FIELD_NAME.match(context.after)
        and (like_a_name or changes_case or not _NEW_PHRASE.match(context.after))
    )

    if has_head and (changes_case or context.next in ("floor", "flr")):
        return True  # Even in an address: "London E1 2nd floor"
    if context.is_labelled() or (not like_a_name and context.has_address_words()):
        return False
    if like_a_name and context.previous in _NAMERS:
        return True
    if measure is _ORDINAL and inward.isupper() and not _in_capitals(context):
        return False  # In ordinary prose the ordinal would be "2nd".
    if has_head or (measure is _MEMORY and context.previous in measure.topic):
        return True
    if not like_a_name or context.has_address_words():
        return False
    leads_on = context.next != "" and context.next not in _NEUTRAL
    if changes_case and (leads_on or any(mark in gap for mark in "\t\r\n")):
        return context.previous not in ("to", "at")
    return not context.suggests_address() and _is_hinted(context, measure)


def _in_capitals(context: Context) -> bool:
    return context.after[:12].isupper()


def _is_hinted(context: Context, measure: Measure) -> bool:
    # Beside a customer's postcode, another column may well say "laptop".
    hints = measure.topic - measure.heads if context.fills_field() else measure.topic
    if context.before.endswith(": ") and hints.isdisjoint(context.words_before[:1]):
        hints = hints - set(context.words_before)  # "Toyota dealer: B7 4WD"
    if not hints.isdisjoint(context.nearby) or context.previous in _DETERMINERS:
        return True
    if measure is _ORDINAL:
        return _ANOTHER_ORDINAL.match(context.after) is not None
    if measure is _MEMORY:
        sides = (context.before, context.after)
        return context.previous in _OWNERS or any(map(_ANOTHER_SIZE.search, sides))
    return False
