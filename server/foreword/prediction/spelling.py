"""Spellings that differ from writer to writer: British or American, and Russian ё or е."""

import re
from functools import lru_cache

_OUR = (
    "arb|ard|arm|behavi|cand|clam|col|demean|endeav|fav|ferv|flav|harb|hon|hum|lab|neighb|od|parl"
    "|ranc|rig|rum|savi|sav|splend|tum|val|vap|vig"
)
_OUR_ENDINGS = "s|ed|ing|ings|ful|fully|less|able|ably|ite|ites|al|ally|hood|hoods|er|ers|y|ly|'s"
_ISE_STEMS = r"\w{2,}(?:[aeio]l|[aeio]n|[aeiou]r|[aio]m|[aei]t|ic|[io]d|og|gn|rn|rg|rd|th|as|mn)"
_ALWAYS_ISE = r"(?!\w*(?:prom|prem|surm|dem|parad|merchand|treat|sunr|mayonn|pract|exerc|prec))"
_DOUBLED = "cancel|channel|counsel|dial|fuel|label|level|marvel|model|signal|total|travel|tunnel"
_PAIRS = {
    "grey": "gray",
    "defence": "defense",
    "offence": "offense",
    "offences": "offenses",
    "catalogue": "catalog",
    "catalogues": "catalogs",
    "jewellery": "jewelry",
    "aluminium": "aluminum",
    "sceptical": "skeptical",
    "scepticism": "skepticism",
    "fulfil": "fulfill",
    "fulfilment": "fulfillment",
    "enrol": "enroll",
    "enrolment": "enrollment",
    "skilful": "skillful",
    "centred": "centered",
    "manoeuvre": "maneuver",
    "mould": "mold",
    "plough": "plow",
    "pyjamas": "pajamas",
    "aeroplane": "airplane",
    "artefact": "artifact",
    "artefacts": "artifacts",
    "ageing": "aging",
    "cosy": "cozy",
    "paediatric": "pediatric",
}

# What comes before the difference, the British and the American letters, and what comes after.
_RULES = [
    (f"(?:dis|un|mis|water|multi)?(?:{_OUR})", "our", "or", f"(?:{_OUR_ENDINGS})?"),
    (_ALWAYS_ISE + _ISE_STEMS, "is", "iz", "(?:e|es|ed|ing|ers?|able|ations?|ational|ation's)"),
    ("(?:an|par|cat)al", "ys", "yz", "(?:e|ed|ing|ers?)"),
    ("(?:cent|theat|fib|lit|(?:kilo|centi|milli)met|calib|somb|spect)", "re", "er", "s?"),
    (f"(?:un|re)?(?:{_DOUBLED})", "l", "", "(?:ed|ing|ers?|ors?|ous)"),
]
_ANY_RULE = re.compile(
    "|".join(f"{before}({gb}|{us}){after}" for before, gb, us, after in _RULES), re.ASCII
)
_AMERICAN_PAIRS = {us: gb for gb, us in _PAIRS.items()}

# Common words that a writer who uses ё would not write like this.
_WITHOUT_YO = frozenset(
    """
    еще ее свое твое мое идет дает придется трех четырех причем насчет счет вперед пришел нашел
    шел путем днем остается начнем ребенок ребенка черный зеленый серьезно
    """.split()
)


@lru_cache(maxsize=4096)
def variant(word: str) -> tuple[int, str]:
    """1 for a British spelling or -1 for an American one, with the other; else 0 and `word`."""
    if word in _PAIRS:
        return 1, _PAIRS[word]
    if word in _AMERICAN_PAIRS:
        return -1, _AMERICAN_PAIRS[word]
    match = _ANY_RULE.fullmatch(word)
    if not match or not match.lastindex:
        return 0, word
    _, british, american, _ = _RULES[match.lastindex - 1]
    start, end = match.span(match.lastindex)
    side, letters = (1, american) if word[start:end] == british else (-1, british)
    return side, word[:start] + letters + word[end:]


def leanings(form: str) -> tuple[int, int]:
    """What one word says of its writer: British (1) or American (-1); ё (1) or е (-1)."""
    if form.isascii():  # "Labor Day" and "Labour Party" say nothing, and "-ize" is British too
        side = variant(form)[0] if len(form) > 3 and form.islower() else 0
        return (side if "iz" in form else 2 * side), 0
    lower = form.lower()
    return 0, ("ё" in lower) - (lower in _WITHOUT_YO)
