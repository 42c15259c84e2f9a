"""Words that say nothing of a text's subject, in folded form."""

# The English list, and most of the Russian one, are the Snowball project's (BSD 3-clause licence).
_ENGLISH = """
    i me my myself we our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves what which who whom
    this that these those am is are was were be been being have has had having do does did doing
    would should could ought i'm you're he's she's it's we're they're i've you've we've they've
    i'd you'd he'd she'd we'd they'd i'll you'll he'll she'll we'll they'll isn't aren't wasn't
    weren't hasn't haven't hadn't doesn't don't didn't won't wouldn't shan't shouldn't can't
    cannot couldn't mustn't let's that's who's what's here's there's when's where's why's how's
    a an the and but if or because as until while of at by for with about against between into
    through during before after above below to from up down in out on off over under again
    further then once here there when where why how all any both each few more most other some
    such no nor not only own same so than too very will
"""
_RUSSIAN = """
    а без более больше будем будет будто буду будут бы был была были было быть в вам вами вас
    ваш ваша ваше вашего вашей ваши вдруг ведь весь вместе во вот впрочем все всегда всего всей
    всем всеми всех всю вся вы где да даже два для до другой его ее ей ему если есть еще ж же за
    зачем здесь и из или им иногда их к каждый как какая какие какое какой когда кого кому
    конечно которая которого которое которой котором которому которую которые который которым
    которыми которых кроме кто куда ли либо лишь лучше между меня мне много мной могу могут мое
    моего моей может можно мои мой моя мы на над надо наконец нам нами нас наш наша наше нашего
    нашей наши наших не него нее ней нельзя нем нему нет ни нибудь никогда ним ними них ничего
    но ну нужно о об один одна однако одно около он она они оно опять от очень перед по под пока
    после потом потому почему почти поэтому при про просто раз разве с сам сама сами само свое
    своего своей своем свои своим своих свой свою своя себе себя сейчас со собой совсем среди та
    так такая также такие таким таких такого такое такой там те тебе тебя тем теперь тех то
    тогда того тоже той только том тому тот три ту тут ты у уж уже хорошо хоть хотя чего чем
    чему через что чтоб чтобы чуть эта эти этим этими этих это этого этой этом этому этот эту я
    является являются
"""
_MORE_ENGLISH = """
    across almost along already also although always among amongst another anybody anyone
    anything anyway anywhere around away became become becomes becoming behind beside besides
    beyond can done eg either else elsewhere enough etc even ever every everybody everyone
    everything everywhere get gets getting go goes going gone got hence however ie indeed
    instead it'll just last least less made make makes making many may maybe meanwhile might
    moreover mostly much must neither never nevertheless next nobody none nothing now often one
    ones onto others otherwise per perhaps please put quite rather really said say says see seem
    seemed seems several shall since somebody somehow someone something sometimes somewhere
    still take therefore though three throughout thus together toward towards two upon us via
    well whatever whenever whereas wherever whether whoever whose within without yet
"""

TEXTBOOK_STOP_WORDS = frozenset((_ENGLISH + _RUSSIAN).split())
STOP_WORDS = TEXTBOOK_STOP_WORDS | frozenset(_MORE_ENGLISH.split())
