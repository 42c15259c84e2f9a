"""Words that are understood as context and never offered.

Only words whose usual sense is obscene or a slur are listed. Those that are mostly names or
everyday words ("hell", "Dick", "prick", "хрен", "сук") stay on offer.
"""

import re
from functools import cache

_ENGLISH = r"""
    \w*fuck\w* | f+u+c+k+\w* | (?:fck|fuk|fcuk|phuck)(?:e?d|ers?|ing?|ng?|s)? | wtf | stfu | omfg
  | lmfao | (?:ape|bat|bull|chicken|dip|dog|gob|horse|jack)?shit(?!ake|tim|tah|tu|al|o)\w* | shi+t+
  | cunt\w* | twat(?:s|ted|head)? | wank(?:s|ed|ers?|ing|y)? | bollock(?:s|ed|ing)? | tossers?
  | bugger(?:s|ed|ing|y)? | (?:bad|dumb|fat|jack|kick|smart)?ass(?:holes?|hats?|wipes?|e[ds])?
  | (?:smart)?arse(?:s|d|holes?)? | (?:sonofa)?bitch\w* | biatch | bastards? | bellends?
  | piss(?:es|ed|er|ing|y)? | crap(?:ped|per|ping|py)? | (?:god)?dam(?:n|nit|mit) | goddam(?:ned)?
  | dick(?:s|heads?|wads?) | knobheads? | cocks? | cocksuck\w* | pussy | pussies | tits | titties
  | blowjobs? | handjobs? | cumshots? | jizz | douche(?:bag)?s? | dildos? | slut(?:s|ty)?
  | whor(?:es?|ing|ehouses?) | skanks? | milfs?
  | nigg(?:er|a|ah|ar|uh)[sz]? | fag(?:s|gots?|goty|gy)? | kikes? | spics? | wetbacks? | gooks?
  | pakis? | japs? | wops? | wogs? | dago(?:e?s)? | dark(?:ies|e?y) | ragheads? | towelheads?
  | coons | chinam[ae]n | trann(?:y|ies) | shemales? | retard(?:s|ed)? | libtards?
"""
_OPEN_PREFIX = "(?:вы|до|за|на|недо|ни|о|обо|пере|по|подо|при|про|у)"
_CLOSED_PREFIX = "(?:в|вз|из|ис|об|от|под|раз|рас|с)"
_PREFIXES = f"(?:{_OPEN_PREFIX}|{_CLOSED_PREFIX}){{0,2}}"
# After a consonant the root takes a hard sign, which sets it apart from "себя" and "веб".
_RUSSIAN = rf"""
    (?!сух)(?:не|а)?{_PREFIXES}ху(?:[йяею]|и(?!зх))\w* | хули | нах | \w*пизд\w* | пезд\w*
  | \w*бляд\w* | бля(?:ть?|ха)?
  | \w+ъеб\w* | {_PREFIXES}ьеб\w*
  | (?:{_OPEN_PREFIX}{{1,2}}|долб[оа]|мозго|зло|невь?)?еб(?!ур|ол)(?:[аеилнотуыяк]\w*)?
  | муд(?:ак|ач|ил|озвон)\w* | пид[оа]р\w* | пидр\w* | педик(?:а|и|ов|ом|у|ами?)?
  | г[ао]ндон(?:а|ы|ов|ом|у)? | залуп\w* | манд(?:а|у|ой|ы|авош\w+) | {_PREFIXES}дроч\w*
  | сук(?:а|и|е|ой|ин\w*) | суч(?:к[аиеу]|кой|ар[аыеу]|ий) | шлюх\w* | шлюшк\w* | шалав\w*
  | ублюд\w* | г[оа]вн\w* | говен\w* | дерьм\w* | (?:хитро|черно|руко|толсто)?жоп\w*
  | {_PREFIXES}с[рс]а(?:ть(?:ся)?|л(?:ся|а|и|ась|ись)?) | {_PREFIXES}сра(?:н(?!ен)\w+|к[аиеу])
  | {_PREFIXES}трах(?<!страх)(?:а(?:ть|л|ю|е)|н[уе])\w*
  | {_PREFIXES}хер(?:а|у|ом|ь|ли|н[яиею]й?|ов(?!им)\w*|е(?:л|т|нн)\w*|и[лт]\w*|ач\w*|отень)?
  | жид(?:а|у|ы|ов|ом|ам|ами|ов(?:к|ск|очк)\w+) | жид | хач(?:и|ей|ик\w*) | ниггер\w* | хохлы
"""
_PROFANE_ENGLISH = re.compile(f"(?:{_ENGLISH})(?:'s?|'d)?", re.VERBOSE)
_LOOKALIKES = str.maketrans("abcekmopuxy", "авсекмориху")

_DISGUISED = re.compile(
    r"""(?:mother|bull|dumb|jack)?(?:
        f[*#@$%!_u-]{1,3}c?k | f[*#@$%](?=ed|ing) | f[*#@$%]{2,6} | fu[*#@$%]{2} | fuc[*#@$%]
      | s[h*#$][*#@$%!1i][t*] | sh?[*#@$%]{2,3}t? | [$5]h[i!1*]t | b[*#@$%!1i][*t][*c]h
      | b[*]{3,4}h? | c[*#@$%]{1,3}n?t | c[*]{3} | a[*$]{2} | a[*$]s | @(?:ss|[$]{2})
      | d[*#!1]{1,2}c?k | d[*@]mn | c[*0]ck | p[*!1]ss | p[*]+s?s?y | wh[*0]re | sl[*]t | tw[*@]t
      | w[*@]nk | b[*@]st[*@a]rd | n[*!1i][*g]{2,4}(?:e?r|a) | f[*@]g(?:g[o0]t)?
    )(?:s|t?e[dr]s?|t?ing?|t?y|holes?|es|head|load|less)?
    | [а-я]{1,4}[*#@]+[а-я]{1,8} | [а-я]{1,4}[*]{3,}""",
    re.VERBOSE,
)


def is_profane(word: str) -> bool:
    """Whether a whole folded word is profanity, also with Latin letters among its Russian ones."""
    if word.isascii():
        return _PROFANE_ENGLISH.fullmatch(word) is not None
    if min(word) <= "z":
        word = word.translate(_LOOKALIKES)
    return _profane_russian().fullmatch(word) is not None


@cache
def _profane_russian() -> re.Pattern[str]:
    """Slow to compile, so English text does not wait for it."""
    return re.compile(_RUSSIAN, re.VERBOSE)


def is_disguised(chunk: str) -> bool:
    """Whether folded text with symbols in it spells profanity, as "f*ck" does."""
    return _DISGUISED.fullmatch(chunk) is not None
