"""Words of violence, sex and abuse.

They are ordinary words, and a writer who needs one gets it. But guessed from a letter or two, next
to a name or a kind of person, one reads as a slur. Words whose usual sense is harmless ("hit",
"execute", "strike", "побить рекорд") are not listed.
"""

import re
from functools import cache

_ENGLISH_VIOLENCE = r"""
    terror(?:s|is\w+|iz\w+)? | jihad\w* | extremis\w+ | islamists? | militants? | insurgen\w+
  | radicali[sz]\w+ | fanatic\w* | (?:neo)?nazi\w* | fascis\w+ | supremac\w+ | hitler
  | murder\w* | kill(?:s|ed|ers?|ings?)? | slay(?:s|ers?|ings?)? | slain | slaughter\w*
  | manslaughter | massacr\w+ | assassin\w* | (?:homi|sui|geno|infanti)cid\w+ | holocaust
  | exterminat\w+ | annihilat\w+ | butchered | executioners? | lynch(?:ed|ings?) | hanged
  | behead\w* | decapitat\w+ | dismember\w* | mutilat\w+ | maim(?:s|ed|ing)? | castrat\w+
  | tortur\w+ | strangl\w+ | strangulat\w+ | suffocat\w+ | choked | drown(?:s|ed|ing)?
  | stab(?:s|bed|bings?)? | shoot(?:s|ers?|ings?)? | shot | gun(?:s|ned|m[ae]n|shots?|fire|point)?
  | bomb(?:s|ed|ers?|ings?)? | explosives? | hijack\w* | hostages? | kidnap\w* | abduct\w*
  | attack(?:s|ed|ers?|ing)? | assault\w* | violen(?:t|tly|ce) | brutal(?:ly|ity|i[sz]ed)?
  | beat(?:en|ings?) | battered | whipp(?:ed|ing) | flogg\w+ | slapp\w+ | punched | poison(?:ed|ing)
  | die[sd]? | dying | dead | corpses? | overdos\w+ | (?:en)?slave(?:s|d|ry|ment)? | arson\w*
  | criminals? | felons? | convicts | thie(?:f|ves) | thugs? | gang(?:s|sters?)? | robbers?
  | burglars? | looters? | traffick\w+ | smugglers?
"""
_ENGLISH_SEX = r"""
    sex(?:y|ier|iest|ed|ting|is\w+|ual\w*)? | (?:homo|hetero|bi|trans|hyper)sexual\w* | naked
  | nud(?:es?|ity|ists?) | topless | undress\w* | stripp(?:ed|ers?) | striptease | \w*porn\w*
  | erotic\w* | orgasm\w* | org(?:y|ies) | masturbat\w+ | ejaculat\w+ | erections? | aroused
  | arousal | horny | lust(?:s|ed|ing|ful|y)? | lewd | kinky | fetish\w* | bondage | bdsm
  | seduc\w+ | intercourse | copulat\w+ | fornicat\w+ | sodom\w+ | foreplay | threesomes?
  | penetrated | virgin(?:s|ity)? | promiscu\w+ | adulter(?:y|ers?|ess|ous) | incest\w*
  | prostitut\w+ | hookers? | harlots? | pimps? | brothels? | concubines? | mistress(?:es)?
  | penis(?:es)? | penile | vagin\w+ | vulva\w* | clitor\w+ | genital\w* | testic\w+ | scrot\w+
  | anus | anal | rectum | pubic | crotch | semen | sperm | breasts? | nipples? | boob(?:s|ies)?
  | busty | buttocks | butts? | booty | panties | lingerie | condoms? | vibrators?
  | rap(?:e[sd]?|ing|ists?) | molest\w* | grop(?:e[sd]?|ing) | fondl(?:e[sd]?|ing) | groomed
  | pa?edo\w* | perver(?:ts?|ted|sions?) | predators? | underage | voyeur\w* | spank\w*
"""
_ENGLISH_ABUSE = r"""
    abus(?:e[sd]?|ers?|ing|ive) | harass\w* | bull(?:y|ie[sd]|ying) | stalk(?:ed|ers?|ing)
  | humiliat\w+ | racis\w+ | bigot\w* | misogyn\w+ | idiot\w* | stupid\w* | moron\w* | imbecil\w+
  | cretin\w* | dumb(?:er|est)? | dimwit\w* | losers? | scum\w* | ugl(?:y|ier|iest) | hideous
  | fat(?:so|ty)? | obese | disgusting | repulsive | filthy | vile | worthless | pathetic | evil
  | savages? | barbari\w+ | subhuman | inferior | vermin | parasites? | degenerates? | freaks?
  | creeps? | jerks? | liars? | cowards? | traitors? | psycho(?:s|path\w*|tic)? | sociopath\w*
  | lunatics? | maniacs? | insane | crazy | deranged | cripple[sd]? | spastic | midgets?
  | junkies? | addicts? | drunkards? | bimbos? | hags? | tramps? | illegals | negro(?:es)?
  | gyps(?:y|ies) | dykes? | queers | siss(?:y|ies) | rednecks? | infidels? | heathens?
"""
_RUSSIAN = r"""
    террор\w* | теракт\w* | экстремис\w+ | джихад\w* | исламист\w* | шахид\w* | смертни[кц]\w*
  | боевик\w* | (?:нео)?наци(?:ст|зм)\w* | фаши(?:ст|зм)\w* | гитлер\w* | геноцид\w* | холокост\w*
  | (?:само)?убий\w+ | уби(?:ть|л[аио]?|т(?:[аоы]|ы[йехм]|ыми|ая|ую|ого|ой|ом|ому)?|в(?:а\w+|ш\w+)?)
  | уб(?:ью|ьет|ей)\w* | суицид\w* | (?:рас|за|при)стрел\w* | (?:за|при)резать | зарез(?:ал|ан)\w*
  | (?:за|у|при)душ[иеа]\w+ | казн(?:ь|и|ью|ей|ить|ил\w*|ен\w*) | повешен\w* | обезглав\w+
  | расчлен\w+ | резн[яиею] | пыт(?:к[аиеу]|кой|ок|кам\w*|ках|ать|ал[аи]?) | истяза\w+
  | изби(?:ть|л\w*|т\w*|ва\w+|ени\w+) | труп(?:а|у|ом|е|ы|ов|ами?|ах)? | мертв\w* | сдох\w*
  | подох\w+ | умр(?:и|ите) | бомб(?:[аыеу]|ой|ами?|ил\w*|ить)? | взорва\w+ | взрывчат\w+
  | заложни\w+ | похи[тщ]\w+ | \w*насил(?:и[еяюи]|ием|ов\w+|у\w+|ьни\w+|ьствен\w+)
  | бандит\w* | преступни[кц]\w* | вор(?:а|у|ом|ы|ов|ами?|овк\w+)? | грабител\w+ | маньяк\w*
  | раб(?:а|у|ом|ы|ов|ами?|ын\w+|ств\w+)? | наркоман\w* | алкаш\w* | алкоголи[кч]\w*
  | секс(?!т)\w* | \w*сексуал\w+ | порн\w+ | эроти\w+ | оргазм\w* | орги[яиюй] | мастурб\w+
  | гол(?:ая|ый|ые|ую|ой|ых|ым|ыми|ого|ому|ышом|еньк\w+) | наг(?:ая|ой|ие|ую|ишом) | обнаж\w+
  | раздет(?:а|ая|ой|ую|ый|ые|ым)? | стриптиз\w* | проститу\w+ | бордел\w+ | путан[аыу] | сутенер\w*
  | любовни[кц]\w* | девственн\w+ | совра[тщ]\w+ | растл\w+ | разврат\w* | извращен\w+ | педофил\w*
  | инцест\w* | похот[ьил]\w* | соблазни[лт]\w* | пенис\w* | вагин\w+ | влагалищ\w+ | генитали\w+
  | сперм\w+ | анальн\w+ | анус\w* | сись\w+ | сисек | задниц\w* | презерватив\w* | домога\w+
  | идиот\w* | дебил\w* | кретин\w* | дура(?:к\w*|ми?)? | дур(?:ы|е|у|ой) | придур\w+ | тупиц\w*
  | туп(?:ой|ая|ые|ую|ых|ым|ыми|ого) | урод\w* | мраз\w+ | твар(?:ь|и|ью|ей|ями?) | сволоч\w+
  | подон\w+ | подлец\w* | мерзав\w+ | негодя\w+ | гнид\w* | скотин\w+ | стерв\w+ | быдл\w+
  | ничтожеств\w* | недочелове\w+ | выродо?к\w* | жирн(?:ая|ую) | псих(?:и|а|ом|ов|опат\w*)?
  | предател\w+ | расис\w+ | дикар\w+ | чурк\w+ | негр(?:а|у|ом|ы|ов|ами?|ит\w+)? | калек\w*
"""
_ENGLISH = f"(?:{_ENGLISH_VIOLENCE}|{_ENGLISH_SEX}|{_ENGLISH_ABUSE})(?:'s)?"


def is_sensitive(word: str) -> bool:
    """Whether a whole folded word is one of these."""
    return _pattern(_ENGLISH if word.isascii() else _RUSSIAN).fullmatch(word) is not None


@cache
def _pattern(words: str) -> re.Pattern[str]:
    """Slow to compile, so one language does not wait for the other's."""
    return re.compile(words, re.VERBOSE)
