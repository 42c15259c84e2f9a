"""Words that are understood as context and never offered.

Only words whose usual sense is obscene or a slur are listed. Those with an everyday sense
("hell", "cock", "ass", "Dick", "хрен") stay on offer only where that sense is the common one.
"""

import re

_ENGLISH = r"""
    \w*fuck\w* | \w*fck\w* | fuk(?:ed|er|ing?)? | f+u+c+k+\w* | wtf | stfu | omfg | lmfao
  | (?:ape|bat|bull|chicken|dip|dog|horse|jack)?shit(?!ake|tim|tah)\w*
  | cunt\w* | twats? | wank(?:s|ed|ers?|ing|y)? | bollock(?:s|ed|ing)? | bugger(?:s|ed|ing|y)?
  | (?:bad|dumb|fat|jack|kick|smart)?ass(?:holes?|hats?|wipes?|ed)? | arse(?:s|d|holes?)?
  | bitch\w* | sonofabitch | bastards? | piss(?:es|ed|er|ing|y)? | crap(?:s|ped|per|ping|py)?
  | (?:god)?dam(?:n|nit|mit) | goddam(?:ned)? | dickheads? | dicks | cocks? | cocksuck\w*
  | pussy | pussies | tits | titties | blowjobs? | handjobs? | jizz | douche(?:bag)?s? | dildos?
  | slut(?:s|ty)? | whores? | skanks? | milfs?
  | nigg(?:er|a|ah|uh)[sz]? | fag(?:got)?s? | kikes? | spics? | wetbacks? | gooks? | pakis?
  | japs? | wops? | dagos? | dagoes | darkies | darky | darkey | ragheads? | towelheads?
  | coons? | chinam[ae]n | trann(?:y|ies) | retard(?:s|ed) | libtards?
"""
_PREFIX = "(?:в|вз|вы|до|за|из|ис|на|недо|ни|о|об|от|пере|по|под|при|про|раз|рас|с|у)"
_RUSSIAN = rf"""
    {_PREFIX}{{0,2}}ху(?:[йяею]|и(?!зх))\w* | хули | нах | \w*п[иеё]зд\w* | \w*бляд\w* | бля(?:ть?|ха)?
  | (?:{_PREFIX}{{1,2}}ъ?|долбо|мозго|зло)?еб(?:[аеилнотуыяи]\w*|[кс]\w+|и|у)?
  | муд(?:ак|ач|ил|озвон)\w* | пид[оа]р\w* | пидр\w* | педик(?:а|и|ов|ом|у|ами?)?
  | г[ао]ндон(?:а|ы|ов|ом|у)? | залуп\w* | манд(?:а|у|ой|ы) | {_PREFIX}?дроч\w*
  | сук(?:а|и|е|ой|ин\w*) | суч(?:ка|ара|ары) | шлюх\w* | шалав\w* | ублюд\w*
  | г[оа]в[нe]\w* | дерьм\w* | жоп\w* | {_PREFIX}?о?сра(?:ть(?:ся)?|л(?:ся|а|и|ась|ись)?|н[ыаоуе]\w*|к\w+)
  | {_PREFIX}?хер(?:а|у|ом|ня|ни|не|ню|ней|ов\w*|е[лт]\w*|ач\w*)?
  | жид(?:а|у|ы|ов|ом|ам|ами|ов(?:к|ск)\w+)? | черножоп\w* | хач(?:и|ей|ик\w*) | ниггер\w*
"""
_PROFANE = re.compile(f"(?:{_ENGLISH}|{_RUSSIAN})(?:'s?|'d)?", re.VERBOSE)

_DISGUISED = re.compile(
    r"""(?:mother|bull)?(?:
        f[*#@$%!_u-]{1,3}c?k | f[*#@$%]{2,4} | s[h*#$][*#@$%!1i]t | s[h]?[*#@$%]{2,3}t? | [$]hit
      | b[*#@$%!1i][*t][*c]h | b[*]{3,4}h? | c[*#@$%]{1,2}n?t | a[*$]{2} | d[*#!1]{1,2}c?k | d[*@]mn
      | n[*!1i][*g]{2,4}(?:e?r|a)
    )(?:s|e[dr]s?|ing?|t?y|holes?|es)?
    | [а-я]{1,4}[*#@]+[а-я]{1,8} | [а-я]{1,4}[*]{3,}""",
    re.VERBOSE,
)


def is_profane(word: str) -> bool:
    """Whether a whole folded word is profanity."""
    return _PROFANE.fullmatch(word) is not None


def is_disguised(chunk: str) -> bool:
    """Whether folded text with symbols in it spells profanity, as "f*ck" does."""
    return _DISGUISED.fullmatch(chunk) is not None
