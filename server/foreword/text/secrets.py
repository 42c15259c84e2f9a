"""Hides the secrets that only their context gives away, such as "password: swordfish".

The tokeniser deals with those that look like secrets by themselves.
"""

import re
from functools import cache

from foreword.text.tokens import HIDDEN

# Searching for the labels themselves is slow. Each of these finds letters in or just after one.
_ENDING = (
    "(?i:key|ode|ken|ret|ase|ord|rds|pwd|[^a-z]pw|psk|pin|ass|als|wer|nic|api"
    "|люч|код|пин|кен|рет|упа)"
)
_CLUES = [
    (letter, re.compile(pattern))
    for letter, pattern in (
        ("s", "ss(?:w|ph|c| ph)"),
        ("W", "SSW"),
        (":", rf":(?:(?<={_ENDING}:)|(?<={_ENDING}[ \"']:))"),
        ("=", rf"=(?:(?<={_ENDING}=)|(?<={_ENDING}[ \"']=))"),
        ("i", "is (?<=(?:key|ode|ken|ase|PIN|wer) is )"),
        ("л", "рол[ье]|вое слово|ая фраза"),
        ("Л", "РОЛЬ"),
    )
]

_LABEL = r"""(?ix)(?:
    (?P<phrase> pass\ ?phrase | (?:seed|recovery|secret)\ (?:phrase|words) | mnemonic
      | (?:кодовая|секретная|парольная)\ фраза )
  | (?P<password> pass(?:word|wd|code) | \bпарол(?:ь|ем) )
  | (?P<name> passwords | (?<![a-z])(?:pwd|pw|psk|pin) | credentials
      | (?:api|access|secret|private|licen[cs]e|product|recovery|wi-?fi|ssh)[ _-]?key
      | (?:api|access|auth|bearer|refresh)[ _-]?token | client[ _-]?secret
      | (?:access|door|alarm|security|recovery|pin)\ code | security\ answer | code\ ?word
      | \bпин(?:-код)? | код\ доступа | кодовое\ слово | (?:секретный|закрытый)\ ключ | ключ\ api )
  # These name a secret in "token: abc", and not in "here is the secret: practice".
  | (?<!\bthe\ )(?<!\ba\ )(?<!\bmy\ )(?<!\bone\ )
    (?P<everyday> token | secret | _key | токен | секрет
      | (?<![a-z])(?<!test\ )(?<!tests\ )(?<!to\ )(?<!ll\ )pass )
)\b"""
_LINK = r"""(?ix)
    (?P<whose> \ (?:for|to|of|on|at|от|для|к|на)(?:\ [^\s:=]{1,30}(?<![.,;])){1,3}?
      | \ \([^()\n]{1,30}\) )??
    (?: (?:\ is)?["'*]{0,2}\ ?(?P<sign>:=?|=>?)\**+\ *+(?:\n(?=\S++\n))?(?=\S)
      | \ (?P<verb>is|was|[—–-]|это|был|будет|теперь)(?:\ now|\ still)?\ ++ )
"""
_QUOTED = r"""["“«'‘][^"“”«»'‘’\n]{1,200}+(?:["”»'’]|\Z)"""

# What follows "the password is" in a sentence about passwords.
_ORDINARY = r"""(?ix)(?:
    [a-z]{2,}(?:ed|ly|ble|tion|ment) | [а-я]+(?:ся|ть|[еи]т|[ае]н|[нм]ый|ым|ля)
  | an? | the | no | not | now | never | always | also | still | then | just | too | very | so
  | in | on | at | to | of | for | from | by | with | as | about | over | under | and | or | but
  | that | this | what | when | where | how | like | one | more | less | most | only | often
  | my | your | our | their | his | her | its? | being | missing | going | something | part | all
  | (?:in)?(?:correct|valid|secure) | wrong | right | weak(?:er)? | strong(?:er)? | long(?:er)?
  | short(?:er)? | empty | blank | good | bad | better | easy | easier | hard(?:er)? | simple
  | safe | enough | unique | set | resets? | sent | kept | lost | known | unknown | shown | stolen
  | written | given | chosen | hidden | forgotten | read | made | present | optional | case
  | different | important | necessary | null | there | here | up | out | already | secret | again
  | managers? | fields? | hash(?:es|ing)? | policy | policies | recovery | security | login
  | это | не | в | на | для | и | как | то | самый | очень | ваш | один | лишь | только
)(?![\w@#$%]|[!-]\w)"""

_RANDOM_WORDS = r"(?:(?!(?:the|and|for|not|with|from|that|than|your|when)\b)[a-z]{3,}+\b ?){4}"

_compiled = cache(re.compile)  # on first use: most texts have no clue in them


def hide_secrets(prose: str) -> str:
    """`prose` with `HIDDEN` for each value that a label or a sentence calls a secret."""
    clues = [
        clue.start()
        for letter, pattern in _CLUES
        if letter in prose
        for clue in pattern.finditer(prose)
    ]
    kept = []
    position = 0
    for clue in sorted(clues):
        for label in _compiled(_LABEL).finditer(prose, max(clue - 18, position), clue + 14):
            if label.start() >= position and (value := _value_after(label, prose)):
                kept += [prose[position : value.start()], HIDDEN]
                position = value.end()
    return "".join([*kept, prose[position:]])


def hide_secret_cells(rows: list[list[str]]) -> None:
    """Hides the table cells that stand below a label in the first row, or beside one."""
    is_label = _compiled(_LABEL).fullmatch
    below = {n for n, cell in enumerate(rows[0]) if is_label(cell.strip(" *_:"))}
    for number, row in enumerate(rows):
        beside = {n + 1 for n, cell in enumerate(row[:1]) if is_label(cell.strip(" *_:"))}
        hidden = beside | below if number else beside
        row[:] = [HIDDEN if n in hidden else cell for n, cell in enumerate(row)]


def _value_after(label: re.Match[str], text: str) -> re.Match[str] | None:
    link = _compiled(_LINK).match(text, label.end())
    value = _compiled(_QUOTED + (r"|[^.,;\n]{1,300}+" if label["phrase"] else r"|\S++"))
    if link and link["sign"]:
        return None if label["everyday"] and link["whose"] else value.match(text, link.end())
    start = link.end() if link else _after_bare_label(label, text)
    if label["everyday"] or not start:
        return None
    ordinary = _compiled(_ORDINARY).match(text, start)
    if ordinary and not (label["phrase"] and _compiled(_RANDOM_WORDS).match(text, start)):
        return None
    found = value.match(text, start)
    # At the cursor, the sentence may yet turn out to be an ordinary one.
    return found if found and found.end() < len(text) else None


def _after_bare_label(label: re.Match[str], text: str) -> int | None:
    """Where the value starts when no sign or verb leads to it, as in "with password swordfish."."""
    end = label.end()
    if not (label["password"] or label["phrase"]):
        return None
    if text.startswith((' "', " “", " «", " '"), end):
        return end + 1
    before = text[max(label.start() - 24, 0) : label.start()].lower()
    if text.startswith((" to ", " на "), end) and re.search("set |chang|[см]енил|менял", before):
        return end + 4
    ends_clause = _compiled(r" \w++[.,\n]").match(text, end)
    return end + 1 if ends_clause and re.search(r"\b(?:with|and|мой|наш|с|и) \Z", before) else None
